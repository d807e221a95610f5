// Package scenefile reads the engine-neutral scenes that physics is measured on.
//
// A scene has one record on each line, with fields split by white space. Lines
// that start with # are comments, and letter case does not matter.
package scenefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// Limits of a scene.
const (
	MaxLine  = 16 << 20
	MaxBytes = 1 << 30
	MaxSteps = 100_000_000
)

// Scene is a world and how to step it.
type Scene struct {
	World  *physics.World
	Bodies []physics.Body // in the order of the file
	Steps  int
	Step   float32
}

type reader struct {
	Scene
	workers  int
	shapes   []*physics.Shape
	vertices []math32.Vector3
	indices  []uint32
}

// Read builds a scene whose world has the given number of workers.
func Read(from io.Reader, workers int) (*Scene, error) {
	r := reader{workers: workers}
	limited := &io.LimitedReader{R: from, N: MaxBytes + 1}
	lines := bufio.NewScanner(limited)
	lines.Buffer(nil, MaxLine)
	lines.Split(scanLines)
	for number := 1; lines.Scan(); number++ {
		words := strings.Fields(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if limited.N == 0 {
			return nil, fmt.Errorf("the scene is longer than %d bytes", MaxBytes)
		}
		if len(words) == 0 || words[0][0] == '#' {
			continue
		}
		if err := r.record(strings.ToLower(words[0]), &fields{words: words[1:]}); err != nil {
			return nil, fmt.Errorf("line %d: %.20q: %w", number, words[0], err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("a line is longer than %d bytes", MaxLine)
	case err != nil:
		return nil, err
	case r.World == nil:
		return nil, errors.New("the scene has no world record")
	}
	return &r.Scene, nil
}

// scanLines ends a line at LF, CRLF or a lone CR.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		switch {
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\n' || c == '\r' && (i+1 < len(data) || atEOF):
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

func (r *reader) record(kind string, f *fields) error {
	switch kind {
	case "world":
		return r.world(f)
	case "body", "ball", "hinge", "cone":
		if r.World == nil {
			return errors.New("it comes before the world record")
		}
		if kind == "body" {
			return r.body(f)
		}
		return r.joint(kind, f)
	case "vertex":
		r.vertices = append(r.vertices, f.vector())
	case "triangle":
		for range 3 {
			r.indices = append(r.indices, uint32(f.below(1<<31-1, "vertex")))
		}
	case "bounds", "still": // for the quality check
		return nil
	default:
		shape, err := r.shape(kind, f)
		r.shapes = append(r.shapes, shape)
		return f.finish(err)
	}
	return f.finish(nil)
}

func (r *reader) shape(kind string, f *fields) (*physics.Shape, error) {
	switch kind {
	case "box":
		return physics.NewBox(f.vector().Scale(2))
	case "sphere":
		return physics.NewSphere(f.float())
	case "capsule":
		radius, half := f.float(), f.float()
		return physics.NewCapsule(radius, 2*(half+radius))
	case "cylinder":
		return physics.NewCylinder(f.float(), 2*f.float())
	case "hull":
		points := make([]math32.Vector3, f.below(len(f.words)/3+1, "point count"))
		for i := range points {
			points[i] = f.vector()
		}
		return physics.NewHull(points, physics.HullOptions{MaxVertices: 128})
	case "compound":
		return r.compound(f)
	case "mesh":
		vertices, indices := r.vertices, r.indices
		r.vertices, r.indices = nil, nil
		return physics.NewMesh(vertices, indices)
	}
	return nil, errors.New("there is no such record")
}

func (r *reader) compound(f *fields) (*physics.Shape, error) {
	const fieldsOfAPart = 8
	parts := make([]physics.Part, f.below(len(f.words)/fieldsOfAPart+1, "part count"))
	for i := range parts {
		shape := f.below(len(r.shapes), "shape")
		if f.err != nil {
			return nil, f.err
		}
		parts[i] = physics.Part{Shape: r.shapes[shape], Position: f.vector(), Rotation: f.quaternion()}
	}
	return physics.NewCompound(parts, physics.CompoundOptions{})
}

func (r *reader) world(f *fields) (err error) {
	if r.World != nil {
		return errors.New("the scene already has one")
	}
	r.Steps, r.Step = f.below(MaxSteps+1, "step count"), f.float()
	options := physics.Options{Gravity: opt.Of(f.vector()), NoSleep: f.below(2, "sleep flag") == 0, Workers: r.workers}
	if err := f.finish(nil); err != nil {
		return err
	}
	if !(r.Step > 0 && r.Step <= 1) {
		return fmt.Errorf("the time step is %v, and must be above 0 and at most 1", r.Step)
	}
	r.World, err = physics.NewWorld(options)
	return err
}

func (r *reader) body(f *fields) error {
	shape, motion := f.below(len(r.shapes), "shape"), f.motion()
	options := physics.BodyOptions{
		Motion: motion, Position: f.vector(), Rotation: f.quaternion(),
		Density: f.float(), Surface: physics.Surface{Friction: opt.Of(f.float()), Restitution: f.float()},
		Velocity: f.vector(), Spin: f.vector(),
	}
	if err := f.finish(nil); err != nil {
		return err
	}
	options.Shape = r.shapes[shape]
	body, err := r.World.AddBody(options)
	r.Bodies = append(r.Bodies, body)
	return err
}

func (r *reader) joint(kind string, f *fields) error {
	a, b := f.below(len(r.Bodies), "body"), f.below(len(r.Bodies), "body")
	options := physics.JointOptions{Kind: physics.JointBall, Anchor: opt.Of(f.vector())}
	switch kind {
	case "hinge":
		options.Kind, options.Axis = physics.JointHinge, f.vector()
		options.Limit = opt.Of(physics.Range{Min: f.float(), Max: f.float()})
	case "cone":
		options.Axis, options.Cone = f.vector(), opt.Of(f.float())
		twist := f.float()
		options.Limit = opt.Of(physics.Range{Min: -twist, Max: twist})
	}
	if err := f.finish(nil); err != nil {
		return err
	}
	options.A, options.B = r.Bodies[a], r.Bodies[b]
	_, err := r.World.AddJoint(options)
	return err
}
