package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// AxisMode is how far a six-axis joint may move along or about one axis.
type AxisMode uint8

// The modes, from the least free.
const (
	AxisLocked AxisMode = iota
	AxisLimited
	AxisFree
)

// Axis is one degree of freedom of a six-axis joint, in metres or radians. The zero Axis is locked.
type Axis struct {
	Mode   AxisMode
	Limit  Range // for AxisLimited
	Motor  Motor
	Spring Spring
}

// Axes is what a six-axis joint allows. The axes are fixed in A, and the zero Axes locks them all.
//
// The rotation is measured as a twist about X, which may go all the way round, and then a swing, whose rotation vector
// gives the other two angles. Where AboutY or AboutZ has a freer Mode than both others, the twist is about that axis.
type Axes struct {
	X, Y, Z                Axis
	AboutX, AboutY, AboutZ Axis
}

var axisNames = [wide.Freedoms]string{"X", "Y", "Z", "AboutX", "AboutY", "AboutZ"}

// SetJointAxes changes the axes of a six-axis joint.
func (w *World) SetJointAxes(j Joint, axes Axes) error {
	return w.jointTable().adjust(j, func(s jointTuning) jointTuning { s.axes = axes; return s })
}

func (a *Axes) all() [wide.Freedoms]*Axis {
	return [...]*Axis{&a.X, &a.Y, &a.Z, &a.AboutX, &a.AboutY, &a.AboutZ}
}

// twist is the number of the axis that the twist is about.
func (a *Axes) twist() int {
	switch x, y, z := a.AboutX.Mode, a.AboutY.Mode, a.AboutZ.Mode; {
	case y > max(x, z):
		return 1
	case z > max(x, y):
		return 2
	}
	return 0
}

// freedom returns what the kernels take for a freedom. Their X is the twist's axis, and the others follow in turn.
func (a *Axes) freedom(f int) *Axis { return a.all()[f/3*3+(f+a.twist())%3] }

// cycled returns a frame whose X is the given frame's axis of that number, counted round and round.
func cycled(frame math32.Quaternion, axis int) math32.Quaternion {
	for range (axis + 3) % 3 {
		frame = unit(frame.Mul(math32.Quaternion{X: 0.5, Y: 0.5, Z: 0.5, W: 0.5}))
	}
	return frame
}

// uncycled takes a vector from the kernels' axes to the joint's.
func (a *Axes) uncycled(v vec) vec {
	for range a.twist() {
		v = vec{X: v.Z, Y: v.X, Z: v.Y}
	}
	return v
}

func (a *Axes) modes() (modes [wide.Freedoms]AxisMode) {
	for i, axis := range a.all() {
		modes[i] = axis.Mode
	}
	return modes
}

func (a *Axes) check() error {
	for i, axis := range a.all() {
		if err := axis.check(i >= 3); err != nil {
			return fmt.Errorf("%w (in Axes.%s)", err, axisNames[i])
		}
	}
	for f := wide.Freedoms - 2; f < wide.Freedoms; f++ {
		swing := a.freedom(f)
		beyond := func(angle float32) bool {
			return math32.Abs(angle) > math32.Pi && math32.Abs(angle) <= math32.MaxFloat32
		}
		if slices.ContainsFunc([]float32{swing.Limit.Min, swing.Limit.Max, swing.Spring.Target}, beyond) {
			return invalid("Axes." + axisNames[3+(f+a.twist())%3] + " is part of the swing, so its Limit and Spring.Target must be within ±π")
		}
	}
	return nil
}

func (a *Axis) check(angular bool) error {
	switch {
	case a.Mode > AxisFree:
		return invalid("Mode must be AxisLocked, AxisLimited or AxisFree")
	case a.Mode != AxisLimited && a.Limit != Range{}:
		return invalid("a Limit does nothing unless Mode is AxisLimited")
	case a.Mode == AxisLocked && *a != Axis{}:
		return invalid("a locked axis cannot have a motor or spring; set its Mode")
	}
	return cmp.Or(a.Motor.checkOn(), a.Spring.checkOn(), checkDrive(a.Limit, a.Motor, a.Spring, angular))
}

func (a *Axis) limit() (limit opt.Value[Range]) {
	if a.Mode == AxisLimited {
		return opt.Of(a.Limit)
	}
	return limit
}

func (a *Axes) configure(j *wide.Joint, x *wide.JointExtra) {
	drives := [...]*wide.Drive{&j.Drives[wide.Travel], &x.Slides[0], &x.Slides[1], &j.Drives[wide.Twist], &j.Drives[wide.SwingY], &j.Drives[wide.SwingZ]}
	for f, d := range drives {
		axis := a.freedom(f)
		if j.Held[f] = 0; axis.Mode == AxisLocked {
			j.Held[f] = 1
		}
		configureDrive(d, axis.limit(), axis.Motor, axis.Spring)
	}
	j.Pinned = j.Held[0] * j.Held[1] * j.Held[2]
}
