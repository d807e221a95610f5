package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// joints keeps one physics joint for each Joint whose entities have bodies.
type joints struct {
	bodies  *Bodies
	physics *physics.World
	store   enabled[scene.Joint]
	changed *ecs.Tracker[scene.Joint]

	links    map[ecs.Entity]*jointRecord
	watchers map[ecs.Entity]map[ecs.Entity]struct{} // the joints that depend on each entity
	stale    []ecs.Entity
	rezeroed []ecs.Entity // whose components learn of it in the next step
}

// jointRecord is what physics was last told about a Joint.
type jointRecord struct {
	handle physics.Joint
	joint  scene.Joint                // with B filled in
	ends   [4]ecs.Entity              // A, B, and the entities of their bodies
	zero   opt.Value[scene.Transform] // ahead of joint.Rest until the next step
	turn   math32.Quaternion          // of B within its body
	moved  bool                       // its anchors, within their bodies
}

func newJoints(b *Bodies) *joints {
	j := &joints{
		bodies: b, physics: b.physics, store: enabledOf[scene.Joint](b.world), changed: ecs.NewTracker[scene.Joint](b.world),
		links: map[ecs.Entity]*jointRecord{}, watchers: map[ecs.Entity]map[ecs.Entity]struct{}{},
	}
	j.store.OnRemove(func(e ecs.Entity, _ *scene.Joint) { j.forget(e) })
	return j
}

// touch has the joints on e looked at, because its body comes or goes.
func (j *joints) touch(e ecs.Entity) {
	for joint := range j.watchers[e] {
		j.stale = append(j.stale, joint)
	}
}

// reanchor is touch for a body that stays. Physics cannot move an anchor, so a
// joint is made again if the body's scale has changed, or if it is tied to a part.
func (j *joints) reanchor(e ecs.Entity, scaled bool) {
	j.touch(e)
	for joint := range j.watchers[e] {
		l := j.links[joint]
		l.moved = l.moved || scaled || l.ends[0] != e && l.ends[1] != e
	}
}

func (j *joints) sync() {
	for e := range j.changed.All() {
		j.stale = append(j.stale, e)
	}
	slices.Sort(j.stale) // the order of joints reaches the results, so it cannot be a map's
	j.stale = slices.Compact(j.stale)
	for i := 0; i < len(j.stale); i++ {
		if e := j.stale[i]; j.store.Has(e) {
			j.refresh(e)
		}
	}
	j.stale = j.stale[:0]
}

func (j *joints) refresh(e ecs.Entity) *jointRecord {
	l := j.links[e]
	if l == nil {
		l = new(jointRecord)
		j.links[e] = l
	}
	b, next := j.bodies, *j.store.Read(e)
	next.B = cmp.Or(next.B, e)
	ends := [4]ecs.Entity{next.A, next.B, b.ownerOf(next.A), b.ownerOf(next.B)}
	retied := next.A != l.joint.A || next.B != l.joint.B
	if ends != l.ends || next.Broken {
		j.release(l)
		if retied || next.Broken || adopted(l.ends[2], ends[2]) || adopted(l.ends[3], ends[3]) {
			j.setZero(e, l, opt.Value[scene.Transform]{})
		}
		j.watch(e, l, ends)
	}
	if next.Rest != l.joint.Rest {
		l.zero = next.Rest
	}
	bodyA, bodyB := j.body(ends[2]), j.body(ends[3])
	if _, holds := j.physics.JointState(l.handle); holds && !l.moved && j.tune(l, &next) {
		return l
	}
	j.release(l)
	l.joint, l.moved = next, false
	switch {
	case next.Broken:
	case bodyB != 0 && (next.A == ecs.None || bodyA != 0):
		b.report(e, j.build(e, l, bodyA, bodyB))
	case retied:
		b.report(e, cmp.Or(j.checkEnd("A", next.A), j.checkEnd("B", next.B)))
	}
	return l
}

// adopted reports whether an end has gone straight from one body to another.
func adopted(was, is ecs.Entity) bool { return was != is && was != ecs.None && is != ecs.None }

// body leaves a body that has been tried as it is: trying a refused one again
// would touch its joints again, without end.
func (j *joints) body(owner ecs.Entity) physics.Body {
	if r := j.bodies.records.Get(owner); r != nil && r.built {
		return r.handle
	}
	return j.bodies.of(owner)
}

func (j *joints) checkEnd(name string, end ecs.Entity) error {
	if j.bodies.scene.Enabled(end) && !j.bodies.solid(end) {
		return fmt.Errorf("its joint's %s, entity %s, has no body; give that a Collider, or name another", name, j.bodies.scene.Describe(end))
	}
	return nil
}

// tune changes what a living joint can take, and reports whether that was all.
func (j *joints) tune(l *jointRecord, next *scene.Joint) bool {
	tuned := l.joint
	tuned.Limit, tuned.Motor, tuned.Spring = next.Limit, next.Motor, next.Spring
	tuned.Target, tuned.Axes = next.Target, next.Axes
	length, given := next.Length.Get()
	if given {
		tuned.Length = next.Length
	}
	switch {
	case tuned != *next,
		next.Length != l.joint.Length && j.physics.SetJointLength(l.handle, length) != nil,
		next.Limit != l.joint.Limit && j.physics.SetJointLimit(l.handle, next.Limit) != nil,
		next.Motor != l.joint.Motor && j.physics.SetJointMotor(l.handle, next.Motor) != nil,
		next.Spring != l.joint.Spring && j.physics.SetJointSpring(l.handle, next.Spring) != nil,
		next.Target != l.joint.Target && j.physics.SetJointTarget(l.handle, l.inBody(next.Target)) != nil,
		next.Axes != l.joint.Axes && j.physics.SetJointAxes(l.handle, next.Axes) != nil:
		return false
	}
	l.joint = tuned
	return true
}

// inBody takes a target from B's axes to those of its body.
func (l *jointRecord) inBody(target physics.Target) physics.Target {
	if l.ends[1] != l.ends[3] && target.Hertz > 0 {
		target.Rotation = l.turn.Mul(target.Rotation).Mul(l.turn.Conjugate())
	}
	return target
}

// build makes the joint. Physics takes a joint's zero from the way its bodies
// lie, so for one that had a zero before, B is put there for the moment.
func (j *joints) build(e ecs.Entity, l *jointRecord, bodyA, bodyB physics.Body) error {
	c := &l.joint
	if _, given := c.AnchorA.Get(); c.Kind == physics.JointDistance && c.A == ecs.None && !given {
		return errors.New("its Distance joint has only one end; set A or AnchorA")
	}
	a, now := j.poseOf(bodyA), j.poseOf(bodyB)
	b := now
	if zero, ok := l.zero.Get(); ok {
		b = a.mul(pose{zero.Position, zero.Rotation.OrIdentity()})
		if err := j.physics.SetPose(bodyB, b.position, b.rotation); err != nil {
			return err
		}
		defer j.putBack(j.bodies.records.Get(l.ends[3]), now)
	}
	spaceA, spaceB := j.space(c.A, l.ends[2], a), j.space(c.B, l.ends[3], b)
	anchorB := spaceB.MulPoint(c.Anchor)
	anchorA := anchorB
	if point, given := c.AnchorA.Get(); given || c.Kind == physics.JointDistance {
		anchorA = spaceA.MulPoint(point)
	}
	rotation, axis, axisY := decompose(spaceB).Rotation, cmp.Or(c.Axis, math32.Vec3(1, 0, 0)), c.AxisY
	if c.Kind == physics.JointSixAxis {
		axisY = cmp.Or(axisY, math32.QuatBetween(math32.Vec3(1, 0, 0), axis.Normalize()).Rotate(math32.Vec3(0, 1, 0)))
	}
	axis = rotation.Rotate(axis)
	if r := j.bodies.records.Get(l.ends[3]); r.flat {
		if anchorA, anchorB = r.inPlane(anchorA), r.inPlane(anchorB); c.Kind == physics.JointHinge && c.Axis == (math32.Vector3{}) {
			axis = math32.Vec3(0, 0, 1)
		}
	}
	l.turn = b.rotation.Conjugate().Mul(rotation)
	var err error
	l.handle, err = j.physics.AddJoint(physics.JointOptions{
		Kind: c.Kind, A: bodyA, B: bodyB, Anchor: opt.Of(anchorA), AnchorB: opt.Of(anchorB),
		Axis: axis, AxisY: rotation.Rotate(axisY),
		Length: c.Length, Cone: c.Cone, Limit: c.Limit, Motor: c.Motor, Spring: c.Spring, Target: l.inBody(c.Target), Axes: c.Axes,
		BreakForce: c.BreakForce, BreakTorque: c.BreakTorque, Collide: c.Collide, User: uint64(e),
	})
	if _, had := l.zero.Get(); err == nil && !had {
		zero := a.inverse().mul(b)
		j.setZero(e, l, opt.Of(scene.Transform{Position: zero.position, Rotation: zero.rotation}))
	}
	return err
}

// putBack cannot fail, as physics has had both poses before.
func (j *joints) putBack(r *record, at pose) {
	_ = j.physics.SetPose(r.handle, at.position, at.rotation)
	if r.driven {
		_ = j.physics.MoveTo(r.handle, r.inPlane(r.pose.Position), r.pose.Rotation)
	}
}

func (j *joints) setZero(e ecs.Entity, l *jointRecord, zero opt.Value[scene.Transform]) {
	if l.zero != zero {
		l.zero = zero
		j.rezeroed = append(j.rezeroed, e)
	}
}

func (j *joints) poseOf(body physics.Body) pose {
	state, _ := j.physics.BodyState(body)
	return pose{state.Position, state.Rotation.OrIdentity()}
}

// space returns the matrix from an end's space to the world's, were its body at the given pose.
func (j *joints) space(end, owner ecs.Entity, at pose) math32.Matrix4 {
	if end == ecs.None {
		return math32.Mat4Identity()
	}
	matrix := math32.Mat4Identity()
	for ; end != owner; end = j.bodies.world.Parent(end) {
		matrix = j.bodies.scene.Local(end).Matrix().Mul(matrix)
	}
	r := j.bodies.records.Get(owner)
	return math32.Mat4Compose(at.position.Sub(r.lift), at.rotation, r.pose.Scale).Mul(matrix)
}

// writeBack runs only after a step, so a scene that is just edited is left as it is.
func (j *joints) writeBack() {
	for _, broken := range j.physics.Breaks() {
		e := ecs.Entity(broken.User)
		if l := j.links[e]; l != nil && l.handle == broken.Joint {
			l.handle = 0
			j.setZero(e, l, opt.Value[scene.Transform]{})
			j.store.Write(e).Broken = true
		}
	}
	for _, e := range j.rezeroed {
		if l := j.links[e]; l != nil {
			j.store.Write(e).Rest, l.joint.Rest = l.zero, l.zero
		}
	}
	j.rezeroed = j.rezeroed[:0]
}

func (j *joints) watch(e ecs.Entity, l *jointRecord, ends [4]ecs.Entity) {
	for _, end := range l.ends {
		if delete(j.watchers[end], e); len(j.watchers[end]) == 0 {
			delete(j.watchers, end)
		}
	}
	l.ends = ends
	for _, end := range ends {
		if end == ecs.None {
			continue
		}
		if j.watchers[end] == nil {
			j.watchers[end] = map[ecs.Entity]struct{}{}
		}
		j.watchers[end][e] = struct{}{}
	}
}

func (j *joints) release(l *jointRecord) {
	if l.handle != 0 && !j.bodies.scene.Closed() {
		_ = j.physics.RemoveJoint(l.handle) // fails only if it went with a body
	}
	l.handle = 0
}

func (j *joints) forget(e ecs.Entity) {
	if l := j.links[e]; l != nil {
		j.release(l)
		j.watch(e, l, [4]ecs.Entity{})
		delete(j.links, e)
	}
}

func (p pose) mul(o pose) pose {
	return pose{p.position.Add(p.rotation.Rotate(o.position)), p.rotation.Mul(o.rotation)}
}

func (p pose) inverse() pose {
	back := p.rotation.Conjugate()
	return pose{back.Rotate(p.position).Neg(), back}
}
