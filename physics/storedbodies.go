package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
	"github.com/ingot3d/ingot/physics/internal/wire"
)

func (a *archive) codeBodies() {
	slots := 1 + a.Count(len(a.bodies)-1, 5)
	for i := int32(1); int(i) < slots && a.Err == nil; i++ {
		if a.Reading {
			a.bodies, a.infos, a.shapes = append(a.bodies, wide.Body{}), append(a.infos, bodyInfo{motion: Static}), append(a.shapes, nil)
		}
		wire.Word(&a.Codec, &a.infos[i].generation)
		if a.Bools(&a.infos[i].alive); a.infos[i].alive {
			a.codeBody(i)
		}
	}
	if a.Err != nil {
		return
	}
	a.codeFree(&a.freeBodies, slots, func(i int32) bool { return a.infos[i].alive })
	if a.Reading {
		a.graph.Grow(slots)
		a.trees[movingTree].Rebuild()
		a.trees[staticTree].Rebuild()
	}
}

func (a *archive) codeBody(i int32) {
	c, b, info := &a.Codec, &a.bodies[i], &a.infos[i]
	awake, moved := b.Read != 0, info.moved
	a.codeShapeNumber(&a.shapes[i])
	wire.Byte(c, &info.motion)
	wire.Byte(c, &info.listen)
	wire.Byte(c, &info.locks)
	wire.Long(c, &info.user)
	c.Bools(&info.sensor, &info.fast, &awake)
	a.codeSurface(&info.surface)
	a.codeFilter(&info.filter)
	c.Floats(&info.mass.kilograms, &info.mass.density, &b.LinearDamping, &b.AngularDamping, &b.GravityScale)
	c.Vectors(&info.mass.diag, &info.mass.off, &b.Center, &b.Velocity, &b.Spin, &b.Force, &b.Torque)
	c.Unit(&b.Rotation)

	// The rest only makes the next step the same to the bit.
	gate := a.gateFlags(i)
	tiered := info.strain != evenStrain(info.strain[0])
	c.Bits(&moved, &info.disabled, &gate.hooked, &gate.oneWay, &gate.dropping, &tiered)
	a.codeGate(i, gate)
	c.Floats(&b.Turn, &b.Rest)
	c.Vectors(&b.Shift, &b.FatMin, &b.FatMax, &b.InvInertiaDiag, &b.InvInertiaOff)
	if a.version >= 2 {
		info.strain.code(c, tiered)
		wire.Word(c, &info.soleBearer)
	}
	if !a.Reading || a.Err != nil || !a.Check(a.checkStoredBody(i, awake)) {
		return
	}
	stored := *b
	a.derive(i)
	if !info.disabled {
		a.treeOf(i).Insert(i, a.treeBox(i))
	}
	if moved {
		a.broadPhase().markMoved(i)
	}
	if awake {
		a.sleeper().enlist(i)
	}
	if info.strain[0] != 0 {
		a.lingering = append(a.lingering, i)
	}
	b.Rest = stored.Rest
	// Any other body has only zeros here, but their signs are kept too.
	if info.motion == Dynamic || stored.InvInertiaDiag == (vec{}) && stored.InvInertiaOff == (vec{}) {
		b.InvInertiaDiag, b.InvInertiaOff = stored.InvInertiaDiag, stored.InvInertiaOff
	}
}

func (a *archive) checkStoredBody(i int32, awake bool) error {
	b, info := &a.bodies[i], &a.infos[i]
	switch {
	case info.disabled && (awake || info.strain != strain{}):
		return invalid("a body is awake that is disabled")
	case !awake && (b.Shift != vec{} || b.Turn != 0) || awake && info.motion == Static,
		!awake && (!info.disabled || info.motion == Static) && (b.Velocity != vec{} || b.Spin != vec{}):
		return invalid("a body moves that is static or asleep")
	case b.FatMin.Min(b.FatMax) != b.FatMin || info.mass.diag.MinComponent() < 0:
		return invalid("a body's box or inertia is inside out")
	}
	options := BodyOptions{
		Shape: a.shapes[i], Motion: info.motion, Sensor: info.sensor, Locks: info.locks, Listen: info.listen,
		LinearDamping: b.LinearDamping, AngularDamping: b.AngularDamping,
	}
	const far = 1e3 * maxPosition // a body may have fallen a long way
	return cmp.Or(
		options.check(), checkGravityScale(b.GravityScale), checkVector("a position", b.Center, far),
		checkVector("a box", b.FatMin, far), checkVector("a box", b.FatMax, far), checkVector("a shift", b.Shift, far),
		checkVector("a velocity", b.Velocity, 2*maxRate), checkVector("a spin", b.Spin, 32*maxRate),
		checkRange("a mass", info.mass.kilograms, minMass, maxMass), checkOptional("a density", info.mass.density, minMass, maxMass),
	)
}

// codeBodyIndex codes a body that must be alive, and reports whether all is well.
func (a *archive) codeBodyIndex(i *int32) bool {
	wire.Word(&a.Codec, i)
	return a.Require(uint(*i) < uint(len(a.infos)) && a.infos[*i].alive, "it uses a body that it does not have")
}

// claim notes in a kinematic body its place in the list of drives or characters.
func (a *archive) claim(info *bodyInfo, field *int32, place int) {
	if a.Reading && a.Require(info.motion == Kinematic && info.drive == 0 && info.character == 0, "it moves a body in two ways") {
		*field = int32(place)
	}
}

func (a *archive) codeDrives() {
	place := 0
	wire.List(&a.Codec, &a.drives, 33, func(d *drive) {
		a.Vectors(&d.target.Position)
		a.Unit(&d.target.Rotation)
		a.Bools(&d.reached)
		a.Check(checkVector("a target", d.target.Position, 2*maxPosition))
		if place++; a.codeBodyIndex(&d.body) && a.Require(a.bodies[d.body].Read != 0, "it moves a body that is asleep") {
			a.claim(&a.infos[d.body], &a.infos[d.body].drive, place)
		}
	})
}

func (a *archive) codeControllers() { a.controllers.code(a) }

// codeExits codes the contacts that have ended since the last step, in the order that it will report.
func (a *archive) codeExits() {
	if !a.Reading {
		a.events = a.reporter().appendOrdered(nil)
	}
	wire.List(&a.Codec, &a.events, 33, func(e *Contact) {
		e.Kind = Exit
		a.Bools(&e.Sensor)
		wire.Long(&a.Codec, &e.A)
		wire.Long(&a.Codec, &e.B)
		wire.Long(&a.Codec, &e.UserA)
		wire.Long(&a.Codec, &e.UserB)
	})
}

// isUnit allows for the rounding of a rotated normal.
func isUnit(v vec) bool { return math32.Abs(v.LengthSq()-1) < 0.01 }
