package main

import (
	"slices"

	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"
)

// A joint is solved in six relative velocities: along three axes, then about three.
const (
	travel     = 0
	slideY     = 1
	slideZ     = 2
	firstAngle = 3
	twistX     = 3
	swingY     = 4
	swingZ     = 5
)

// jointClass is what the joints of one class can do. Its kernels have no code for the rest.
type jointClass struct {
	name, block string
	held        []int // the freedoms that are always held
	holdable    []int // those, and the ones that each joint may hold
	driven      []int // those that have a motor, and a spring unless there is a target
	limited     []int // those that also have limits, and a speed and a position to be driven to
	pinned      bool  // the first three are held along the world's axes
	cone        bool  // the swing is limited as a whole
	radial      bool  // X may run from anchor to anchor
	target      bool  // the last three are about A's axes, and pulled to a rotation
	sixAxis     bool  // each part of the swing may be wide and limited, and each joint may be pinned
}

var (
	everyFreedom  = []int{travel, slideY, slideZ, twistX, swingY, swingZ}
	moves, angles = everyFreedom[:firstAngle], everyFreedom[firstAngle:]
)

var jointClasses = []jointClass{
	{
		name: "Hinges", block: "JointBlock", pinned: true,
		held: []int{travel, slideY, slideZ, swingY, swingZ}, holdable: everyFreedom, driven: angles[:1], limited: angles[:1],
	},
	{name: "Balls", block: "JointBlock", pinned: true, cone: true, held: moves, holdable: moves, driven: angles, limited: angles[:1]},
	{name: "Rails", block: "JointBlock", radial: true, holdable: everyFreedom, driven: moves[:1], limited: moves[:1]},
	{name: "Targets", block: "TargetBlock", pinned: true, cone: true, target: true, held: moves, holdable: moves, driven: angles, limited: angles[:1]},
	{name: "SixAxes", block: "SixAxisBlock", sixAxis: true, holdable: everyFreedom, driven: everyFreedom, limited: everyFreedom},
}

// jointKernel is a kernel for one class.
type jointKernel struct {
	*kernel
	jointClass
}

func jointKernels(l *simd.Layout) (kernels []*kernel) {
	for _, class := range jointClasses {
		define := func(verb, doc string, body func(jointKernel)) {
			kernels = append(kernels, simd.Define(l, verb+class.name, class.block, doc, func(k *kernel) { body(jointKernel{k, class}) }))
		}
		define("Prepare", "fills blocks from their joints and bodies.", jointKernel.prepare)
		define("Warm", "applies the impulses of the last step.", jointKernel.warm)
		define("Solve", "holds, limits and drives the freedoms, softly.", jointKernel.solve)
		define("Relax", "measures the freedoms, and takes away the speed that correcting left.", jointKernel.relax)
		define("Store", "writes the impulses back, and flags the joints that broke.", jointKernel.store)
	}
	for _, c := range [][2]string{{"Joints", "JointBlock"}, {"Targets", "TargetBlock"}, {"SixAxes", "SixAxisBlock"}} {
		kernels = append(kernels,
			simd.Define(l, "Turn"+c[0], c[1], "turns the inertias of bodies that spin fast.", turnInertias(jointMoment)),
			simd.Define(l, "Mend"+c[0], c[1], "mends the warm start for that.", mendWarmStart))
	}
	return kernels
}

func (c jointClass) alwaysHolds(f int) bool { return slices.Contains(c.held, f) }
func (c jointClass) limits(f int) bool      { return slices.Contains(c.limited, f) }

// ifHeld is v where a freedom is held, and otherwise 0.
func (k jointKernel) ifHeld(f int, v float) float {
	if k.alwaysHolds(f) {
		return v
	}
	return v.Mul(k.Load(at("Held", f)))
}

// drive is the path to a field of a freedom's drive, in a block and in its record.
func drive(f int, field string) string {
	switch f {
	case travel:
		return "Drives[0]." + field
	case slideY, slideZ:
		return at("Slides", f-slideY) + "." + field
	}
	return at("Drives", f-slideZ) + "." + field
}

// jointRecords is the two records of a joint. A class that reads nothing of the second has none.
type jointRecords struct{ joint, extra *simd.Record }

func (k jointKernel) records() jointRecords {
	return jointRecords{k.Record("Joints", "ID"), k.Record("JointExtras", "ID")}
}

// of returns the record that has a freedom's drive.
func (r jointRecords) of(f int) memory {
	if f == slideY || f == slideZ {
		return r.extra
	}
	return r.joint
}

// eachImpulse visits what a joint and its block both accumulate.
func (k jointKernel) eachImpulse(r jointRecords, visit func(record memory, path string)) {
	for _, f := range k.holdable {
		visit(r.joint, at("Hold", f))
	}
	if k.cone {
		visit(r.joint, "Swing")
	}
	for _, f := range k.driven {
		if k.limits(f) {
			visit(r.of(f), drive(f, "Lower"))
			visit(r.of(f), drive(f, "Upper"))
		}
		if visit(r.of(f), drive(f, "Motor")); !k.target {
			visit(r.of(f), drive(f, "Spring"))
		}
	}
	if k.target {
		for _, path := range []string{"Pull.X", "Pull.Y", "Pull.Z"} {
			visit(r.extra, path)
		}
	}
}

// direction is a weighted sum of freedoms.
type direction []summand

type summand struct {
	freedom int
	weight  float // none stands for 1
}

func (t summand) times(v float) float {
	if t.weight == (float{}) {
		return v
	}
	return v.Mul(t.weight)
}

// plus is a + b, where a may be none.
func plus(a, b float) float {
	if a == (float{}) {
		return b
	}
	return a.Add(b)
}

func (d direction) dot(u six) (sum float) {
	for _, t := range d {
		sum = plus(sum, t.times(u[t.freedom]))
	}
	return sum
}

func (d direction) addTo(p *six, amount float) {
	for _, t := range d {
		p[t.freedom] = plus(p[t.freedom], t.times(amount))
	}
}

// along is the direction in which a freedom's drive acts.
func (k jointKernel) along(f int) direction {
	if k.target && f == twistX {
		axis := loadVec(k, "TwistAxis")
		return direction{{twistX, axis.x}, {swingY, axis.y}, {swingZ, axis.z}}
	}
	return direction{{freedom: f}}
}

// intoCone is the direction that lessens the swing.
func (k jointKernel) intoCone() direction {
	return direction{{swingY, k.Load("SwingAxis[0]").Neg()}, {swingZ, k.Load("SwingAxis[1]").Neg()}}
}
