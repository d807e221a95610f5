package physics

import (
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
	"github.com/ingot3d/ingot/physics/internal/wire"
)

// noColor is stored for a constraint that has no seat.
const noColor = 255

// codeSeat codes the colour of a constraint, which decides the order of solving.
func (a *archive) codeSeat(seat *wide.Seat, id int32, class solver.Class, e *ends) {
	color := seat.Color
	if *seat == solver.Unseated {
		color = noColor
	}
	if wire.Byte(&a.Codec, &color); !a.Reading || color == noColor {
		return
	}
	x, y := a.movable(e.body[0]), a.movable(e.body[1])
	if a.Require(a.seating().solved(e) && !a.slack(e) && a.graph.Fits(color, x, y), "two constraints of one colour share a body") {
		*seat = a.graph.Add(id, class, color, x, y)
	}
}

func (a *archive) codeJoints() {
	slots := 1 + a.Count(len(a.links)-1, 5)
	for id := int32(1); int(id) < slots && a.Err == nil; id++ {
		if a.Reading {
			a.links, a.joints = append(a.links, link{}), append(a.joints, wide.Joint{})
		}
		wire.Word(&a.Codec, &a.links[id].generation)
		if a.Bools(&a.links[id].alive); a.links[id].alive {
			a.codeJoint(id)
		}
	}
	if a.Err == nil {
		a.codeFree(&a.freeJoints, slots, func(id int32) bool { return a.links[id].alive })
	}
}

func (a *archive) codeJoint(id int32) {
	c, l, j := &a.Codec, &a.links[id], &a.joints[id]
	for _, body := range [...]*int32{&j.BodyA, &j.BodyB} {
		wire.Word(c, body)
		c.Require(*body == 0 || uint(*body) < uint(len(a.infos)) && a.infos[*body].alive, "a joint holds a body that is not there")
	}
	c.Require(j.BodyA != j.BodyB, "a joint holds a body to itself")
	c.Vectors(&j.ArmA, &j.ArmB)
	c.Check(checkVector("an anchor", j.ArmA.Abs().Max(j.ArmB.Abs()), 4*maxPosition))
	c.Unit(&j.Frames[0])
	c.Unit(&j.Frames[1])
	wire.Long(c, &l.user)
	t := a.tuning(id)
	if a.codeTuning(&t); !c.Check(t.check()) {
		return
	}
	if a.Reading {
		a.jointTable().linkJoint(id)
		a.tune(id, &t)
		a.waitingJoints = append(a.waitingJoints, id)
	}
	a.codeSeat(&l.seat, id, l.class(), &l.ends)
	c.Vectors(&j.Force, &j.Torque)
	if t.counts() && a.version >= 2 {
		c.Floats(&j.Middle)
	} else if limit := stops(t.limit); t.counts() && a.Reading { // the angle was within 6 radians of its limit
		j.Middle = limit.Min + 3
		if limit.Min == -unlimited {
			j.Middle = limit.Max - 3
		}
	}
	if l.class() != solver.Pivots {
		c.Array(j.Hold[:])
		c.Floats(&j.Swing)
		a.codeDriveImpulses(j.Drives[:])
	}
	if l.targeted {
		c.Vectors(&a.jointExtras[id].Pull)
	} else if l.kind == JointSixAxis {
		a.codeDriveImpulses(a.jointExtras[id].Slides[:])
	}
}

func (a *archive) codeDriveImpulses(drives []wide.Drive) {
	for i := range drives {
		d := &drives[i]
		a.Floats(&d.Lower, &d.Upper, &d.Motor, &d.Spring)
	}
}

func (a *archive) codeTuning(t *jointTuning) {
	c := &a.Codec
	wire.Byte(c, &t.kind)
	c.Require(t.kind != JointSixAxis || a.version >= 2, "it has a kind of joint that its version lacks")
	c.Bools(&t.collide)
	c.Floats(&t.length, &t.motor.Speed, &t.spring.Target, &t.spring.Hertz, &t.spring.Damping, &t.spring.Mass)
	c.Bounds(&t.motor.MaxForce, &t.breakForce, &t.breakTorque)
	wire.Optional(c, &t.cone, func(cone *float32) { c.Floats(cone) })
	wire.Optional(c, &t.limit, func(r *Range) { c.Bounds(&r.Min, &r.Max) })
	if t.kind == JointBall && a.version >= 2 {
		c.Bools(&t.targeted)
	}
	if target := &t.target; t.targeted {
		c.Quaternion(&target.Rotation)
		c.Floats(&target.Hertz, &target.Damping, &target.Inertia)
		wire.Optional(c, &target.MaxTorque, func(torque *float32) { c.Bounds(torque) })
		c.Require(target.Hertz > 0, "a joint's target has no frequency")
	}
	if t.kind == JointSixAxis {
		for _, axis := range t.axes.all() {
			wire.Byte(c, &axis.Mode)
			c.Floats(&axis.Motor.Speed, &axis.Spring.Target, &axis.Spring.Hertz, &axis.Spring.Damping, &axis.Spring.Mass)
			c.Bounds(&axis.Motor.MaxForce, &axis.Limit.Min, &axis.Limit.Max)
		}
	}
}

// codePairs codes the pairs in the order of their bodies.
func (a *archive) codePairs() {
	var queue []queued
	for id := range a.pairs {
		if p := &a.pairs[id]; p.channels != 0 {
			queue = append(queue, queued{p.key(), int32(id)})
		}
	}
	sortQueue(queue)
	var last uint64
	for i, n := 0, a.Count(len(queue), 73); i < n && a.Err == nil; i++ {
		var id int32
		if !a.Reading {
			id = queue[i].id
		}
		bodies := a.pairs[id].ends
		if !a.codeBodyIndex(&bodies.body[0]) || !a.codeBodyIndex(&bodies.body[1]) {
			return
		}
		if x, y := bodies.body[0], bodies.body[1]; a.Reading {
			channels := a.channelsBetween(x, y)
			if !a.Require(x != y && channels != 0 && bodies.key() > last, "it pairs bodies that cannot meet, or twice") {
				return
			}
			id, last = a.pairTable().addPair(x, y, channels), bodies.key()
			a.Require(a.pairs[id].key() == last, "it has a pair the wrong way round")
			a.waitingPairs = append(a.waitingPairs, id)
		}
		a.codePair(id)
	}
}

func (a *archive) codePair(id int32) {
	p := &a.pairs[id]
	wire.Byte(&a.Codec, &p.touching)
	a.Vectors(&p.axis)
	a.Require(p.touching&^p.channels == 0 && (p.axis == vec{} || isUnit(p.axis)), "a pair is at odds with its bodies")
	if a.Reading {
		a.pairTable().activate(id)
	}
	if watched := p.watch != 0; a.screen().hooked(p.body[0], p.body[1]) { // so that hooks are not asked about a sensor's sleepers
		if a.Bools(&watched); !watched {
			a.watcher().unwatch(p)
		}
	}
	slack := new(float32)
	if p.lane != 0 {
		block, lane := a.pairTable().laneAt(p.lane)
		slack = &block.Slack[lane]
	}
	a.Floats(slack)
	a.Vectors(&p.seen.between)
	a.Quaternion(&p.seen.rotations[0])
	a.Quaternion(&p.seen.rotations[1])

	var manifolds []wide.Manifold
	for m := p.manifold; m != 0; m = a.manifolds[m].Next {
		manifolds = append(manifolds, a.manifolds[m])
	}
	wire.List(&a.Codec, &manifolds, 93, func(m *wide.Manifold) { a.codeManifold(m, p) })
	many := a.shapes[p.body[0]].geom.Kind >= geom.Compound
	if !a.Require(len(manifolds) == 0 || p.channels&solid != 0 && (many || len(manifolds) == 1), "a pair has too many manifolds") {
		return
	}
	if a.Reading {
		a.narrowPhase().extend(p, manifolds)
	}
	for m := p.manifold; m != 0; m = a.manifolds[m].Next {
		a.codeSeat(&a.manifolds[m].Seat, m, p.class, &p.ends)
	}
}

func (a *archive) codeManifold(m *wide.Manifold, p *pair) {
	c := &a.Codec
	m.BodyA, m.BodyB = p.body[0], p.body[1]
	wire.Word(c, &m.PartA)
	wire.Word(c, &m.PartB)
	wire.Word(c, &m.Count)
	c.Vectors(&m.Normal, &m.ArmA, &m.ArmB)
	c.Floats(&m.Slide[0], &m.Slide[1], &m.Roll[0], &m.Roll[1], &m.Twist, &m.Total)
	if !c.Require(a.hasPart(m.BodyA, m.PartA) && a.hasPart(m.BodyB, m.PartB) && m.Count > 0 && m.Count <= wide.MaxPoints && isUnit(m.Normal),
		"a manifold is at odds with its bodies") {
		return
	}
	for i := range m.Count {
		c.Floats(&m.X[i], &m.Y[i], &m.Gap[i], &m.Push[i])
		wire.Word(c, &m.Feature[i])
	}
	a.coat(m)
}

func (s *state) hasPart(body, part int32) bool {
	shape := &s.shapes[body].geom
	if shape.Kind == geom.Mesh {
		return part >= 0 && part < shape.Triangles.Count()
	}
	return part >= 0 && part < shape.PartCount()
}
