package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

const maxParts = 1 << 16

// Part is a sphere, box, capsule, cylinder or hull within a compound.
type Part struct {
	Shape    *Shape
	Position math32.Vector3
	Rotation math32.Quaternion
	Surface  opt.Value[Surface] // the body's unless set
	Filter   opt.Value[Filter]  // the body's unless set
	Sensor   bool               // it reports overlaps, stops nothing and has no mass
	OneWay   math32.Vector3     // from which alone it is solid, in its own frame; the body's unless set
}

// CompoundOptions adjusts [NewCompound].
type CompoundOptions struct {
	// CenterOfMass is that of the parts, at one density, unless set.
	CenterOfMass opt.Value[math32.Vector3]
}

// NewCompound joins up to 65,536 parts into one shape. Hits and contacts name a
// part by its index in parts.
func NewCompound(parts []Part, options CompoundOptions) (*Shape, error) {
	if err := checkRange("the number of parts", float32(len(parts)), 1, maxParts); err != nil {
		return nil, err
	}
	s := &Shape{parts: slices.Clone(parts)}
	solid := slices.ContainsFunc(parts, func(p Part) bool { return !p.Sensor })
	placed := make([]geom.Part, len(parts))
	for i := range parts {
		part := &parts[i]
		if err := part.check(); err != nil {
			return nil, fmt.Errorf("%w, in part %d", err, i)
		}
		placed[i] = geom.Part{Shape: &part.Shape.geom, Pose: part.Shape.centered(part.Position, part.Rotation)}
		if !part.Sensor || !solid {
			placed[i].Volume = part.Shape.geom.Volume
		}
		s.varied = s.varied || part.Sensor || part.Surface != opt.Value[Surface]{} || part.Filter != opt.Value[Filter]{}
		s.oneWay = s.oneWay || part.OneWay != vec{}
		s.rolls = s.rolls || part.Surface.Or(Surface{}).RollingResistance > 0
		s.runs = s.runs || part.Surface.Or(Surface{}).Velocity != vec{}
	}
	center := options.CenterOfMass.Or(geom.Centroid(placed))
	if err := checkVector("the centre of mass", center, 2*maxSize); err != nil {
		return nil, err
	}
	s.geom = geom.NewCompound(placed, center)
	return s, nil
}

// Parts returns a copy of a compound's parts, or nil for any other shape.
func (s *Shape) Parts() []Part { return slices.Clone(s.parts) }

func (p *Part) check() error {
	if err := checkShape(p.Shape); err != nil {
		return err
	}
	if p.Shape.geom.Kind >= geom.Compound {
		return invalid("a part must be convex, not a compound, mesh or height field")
	}
	return cmp.Or(checkPose(p.Position, p.Rotation), checkVector("position", p.Position, maxSize), p.Surface.Or(Surface{}).check(), checkOneWay(p.OneWay))
}

func (s *Shape) scaledCompound(scale vec) (*Shape, error) {
	// A mirror about each axis is the same mirror in the part's own frame, after a turn.
	signs := math32.Vec3(math32.Copysign(1, scale.X), math32.Copysign(1, scale.Y), math32.Copysign(1, scale.Z))
	axis := signs.Scale(signs.X * signs.Y * signs.Z)
	parts := slices.Clone(s.parts)
	for i := range parts {
		part, q := &parts[i], unit(parts[i].Rotation)
		axes := geom.Pose{Rotation: q}.Frame()
		stretch := math32.Vec3(axes[0].Mul(scale).Length(), axes[1].Mul(scale).Length(), axes[2].Mul(scale).Length())
		shape, err := part.Shape.Scaled(stretch.Mul(signs))
		if err != nil {
			return nil, fmt.Errorf("%w, in part %d", err, i)
		}
		part.Shape, part.Position = shape, part.Position.Mul(scale)
		if part.OneWay != (vec{}) {
			part.OneWay = part.OneWay.Div(stretch.Mul(signs)).Normalize()
		}
		part.Rotation = math32.Quaternion{X: q.X * axis.X, Y: q.Y * axis.Y, Z: q.Z * axis.Z, W: q.W}
	}
	return NewCompound(parts, CompoundOptions{CenterOfMass: opt.Of(s.geom.Center.Mul(scale))})
}
