package physics

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Joint names a joint of one [World], as [Body] names a body.
type Joint uint64

func (j Joint) index() int32       { return Body(j).index() }
func (j Joint) generation() uint32 { return Body(j).generation() }

func (j Joint) String() string { return fmt.Sprintf("joint %d.%d", j.index(), j.generation()) }

// link is the part of a joint that kernels do not use.
type link struct {
	ends
	seat       wide.Seat
	generation uint32
	alive      bool
	user       uint64
	jointSettings
}

// jointTable keeps the joints and their links to bodies.
type jointTable struct{ *World }

func (w *World) jointTable() jointTable { return jointTable{w} }

// AddJoint joins two bodies as they lie now, and wakes them.
func (w *World) AddJoint(options JointOptions) (Joint, error) {
	if options.A == options.B {
		return 0, invalid("a joint needs two different bodies, or one and the zero Body for the world")
	}
	for _, b := range [...]Body{options.A, options.B} {
		if err := w.checkBody(b); err != nil && b != 0 {
			return 0, err
		}
	}
	a, b := options.A.index(), options.B.index()
	poseA, poseB := w.pose(a), w.pose(b)
	anchorA := options.Anchor.Or(w.bodies[cmp.Or(b, a)].Center)
	anchorB := options.AnchorB.Or(anchorA)
	if options.Kind == JointDistance {
		anchorA = options.Anchor.Or(poseA.Position)
		anchorB = options.AnchorB.Or(poseB.Position)
	}
	tuning := options.tuning(anchorB.Distance(anchorA))
	frame, err := options.frame()
	if err := cmp.Or(
		checkVector("Anchor", anchorA, maxPosition), checkVector("AnchorB", anchorB, maxPosition),
		err, tuning.check(), options.Motor.checkOn(), options.Spring.checkOn(),
		checkPose(vec{}, options.Rest.Or(math32.QuatIdentity())),
	); err != nil {
		return 0, err
	}
	id := allocate(&w.links, &w.freeJoints)
	if int(id) == len(w.joints) {
		w.joints = append(w.joints, wide.Joint{})
	}
	frame = cycled(frame, options.Axes.twist())
	backA, backB := poseA.Rotation.Conjugate(), poseB.Rotation.Conjugate()
	frameB := backB.Mul(frame)
	if rest, ok := options.Rest.Get(); ok {
		frameB = unit(rest).Conjugate().Mul(backA.Mul(frame))
	}
	w.joints[id] = wide.Joint{
		ArmA: backA.Rotate(anchorA.Sub(poseA.Position)), BodyA: a, ArmB: backB.Rotate(anchorB.Sub(poseB.Position)), BodyB: b,
		Frames: [2]math32.Quaternion{backA.Mul(frame), frameB},
	}
	w.links[id] = link{generation: w.links[id].generation + 1, user: options.User}
	w.jointTable().linkJoint(id)
	w.jointTable().retune(id, &tuning)
	if !options.Collide {
		w.jointTable().reconsiderJoined(a, b)
	}
	return w.jointTable().jointHandle(id), nil
}

func (jt jointTable) jointHandle(id int32) Joint { return Joint(pack(id, jt.links[id].generation)) }

func (jt jointTable) linkJoint(id int32) {
	l, j := &jt.links[id], &jt.joints[id]
	l.body, l.seat, l.alive = [2]int32{j.BodyA, j.BodyB}, solver.Unseated, true
	at := func(id int32) *ends { return &jt.links[id].ends }
	attach(&jt.infos[j.BodyA].firstJoint, edge(2*id), at)
	attach(&jt.infos[j.BodyB].firstJoint, edge(2*id+1), at)
	for _, next := range l.next {
		jt.noteTips(next.id())
	}
}

// noteTips marks each body that has only this joint, if that is a hinge or a ball.
func (s *state) noteTips(id int32) {
	l := &s.links[id]
	for side, body := range l.body {
		s.joints[id].Tips[side] = 0
		if body != 0 && s.infos[body].firstJoint.id() == id && l.next[side] == 0 && (l.kind == JointHinge || l.kind == JointBall) {
			s.joints[id].Tips[side] = 1
		}
	}
}

// RemoveJoint removes a joint, and wakes its bodies.
func (w *World) RemoveJoint(j Joint) error {
	if err := w.jointTable().checkJoint(j); err != nil {
		return err
	}
	w.jointTable().removeJoint(j.index())
	return nil
}

func (jt jointTable) removeJoint(id int32) {
	l := &jt.links[id]
	a, b, collide := l.body[0], l.body[1], l.collide
	jt.sleeper().wakeDynamic(a)
	jt.sleeper().wakeDynamic(b)
	jt.seating().unseatJoint(id)
	at := func(id int32) *ends { return &jt.links[id].ends }
	detach(&jt.infos[a].firstJoint, edge(2*id), at)
	detach(&jt.infos[b].firstJoint, edge(2*id+1), at)
	jt.noteTips(jt.infos[a].firstJoint.id())
	jt.noteTips(jt.infos[b].firstJoint.id())
	if l.hasExtra() {
		jt.jointExtras[id] = wide.JointExtra{}
	}
	*l, jt.joints[id] = link{generation: l.generation}, wide.Joint{}
	jt.freeJoints = append(jt.freeJoints, id)
	if !collide {
		jt.reconsiderJoined(a, b)
	}
}

// reconsiderJoined follows a change in whether two bodies may collide.
func (jt jointTable) reconsiderJoined(a, b int32) {
	if a == 0 || b == 0 {
		return
	}
	if jt.infos[a].motion != Dynamic { // it may have many more pairs
		a, b = b, a
	}
	for id := range jt.pairsOf(a) {
		if jt.pairs[id].other(a) == b {
			jt.pairTable().reconsiderPair(id)
		}
	}
	jt.broadPhase().markMoved(a)
}

func (jt jointTable) checkJoint(j Joint) error {
	if uint(j.index()) < uint(len(jt.links)) && jt.links[j.index()].alive && jt.links[j.index()].generation == j.generation() {
		return jt.hooks.checkIdle()
	}
	return jt.missing(j)
}

// Joints yields every joint, in an order that depends only on the calls made.
func (w *World) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		for id := 1; id < len(w.links); id++ {
			if w.links[id].alive && !yield(w.jointTable().jointHandle(int32(id))) {
				return
			}
		}
	}
}

func (s *state) jointsOf(body int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for e := s.infos[body].firstJoint; e != 0; e = s.links[e.id()].next[e.side()] {
			if !yield(e.id()) {
				return
			}
		}
	}
}

// joinedApart reports whether a joint keeps two bodies from colliding. It walks
// both lists, and so stops with the shorter.
func (s *state) joinedApart(a, b int32) bool {
	for x, y := s.infos[a].firstJoint, s.infos[b].firstJoint; x != 0 && y != 0; {
		l, m := &s.links[x.id()], &s.links[y.id()]
		if l.other(a) == b && !l.collide || m.other(b) == a && !m.collide {
			return true
		}
		x, y = l.next[x.side()], m.next[y.side()]
	}
	return false
}

// Break is a joint that was loaded beyond its strength, and has been removed.
type Break struct {
	Joint Joint
	A, B  Body
	User  uint64
}

// Breaks returns the joints that broke in the last step. The slice is good until the next Step or Restore.
func (w *World) Breaks() []Break { return w.report.breaks }

func (jt jointTable) breakJoints() {
	slices.Sort(jt.scratch.broken)
	for _, id := range jt.scratch.broken {
		l := &jt.links[id]
		jt.report.breaks = append(jt.report.breaks, Break{jt.jointHandle(id), jt.handle(l.body[0]), jt.handle(l.body[1]), l.user})
		jt.removeJoint(id)
	}
}
