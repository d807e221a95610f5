package multiplayer

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// smoother hides the jump of a body that a rollback has put somewhere else. It is drawn where it was, and drifts to where it is.
type smoother struct {
	scene         *scene.Scene
	seconds, snap float32
	bodies        *ecs.Query1[scene.Transform]
	nudge         scene.Nudge

	before []placed // at the step that was shown
	shown  uint64
	errors map[ecs.Entity]offset
}

type placed struct {
	entity ecs.Entity
	offset
}

type offset struct {
	shift math32.Vector3
	turn  math32.Quaternion
}

// An offset within half a millimetre and a milliradian is dropped.
func (o offset) negligible() bool {
	return o.shift.LengthSq() < 25e-8 && math32.Vector4(o.turn).XYZ().LengthSq() < 25e-8
}

func newSmoother(s *scene.Scene, o *Options) *smoother {
	m := &smoother{
		scene: s, seconds: cmp.Or(o.Smoothing, 0.1), snap: cmp.Or(o.Snap, 3), errors: map[ecs.Entity]offset{},
		bodies: ecs.NewQuery1(s.World(), ecs.Read[scene.Transform](), ecs.Or(ecs.With[scene.Body](), ecs.With[scene.Character]())),
	}
	m.nudge = func(e ecs.Entity) (math32.Vector3, math32.Quaternion, bool) {
		o, ok := m.errors[e]
		return o.shift, o.turn, ok
	}
	return m
}

func (m *smoother) rewinding(shown uint64) {
	if m.before, m.shown = m.before[:0], shown; m.seconds < 0 {
		return
	}
	for e, t := range m.bodies.All() {
		if m.scene.World().Parent(e) == ecs.None {
			m.before = append(m.before, placed{e, offset{t.Position, t.Rotation}})
		}
	}
}

// stepped compares the two runs, once the second has reached the step that was shown.
func (m *smoother) stepped(step uint64) {
	if step != m.shown {
		return
	}
	for _, was := range m.before {
		now := m.scene.Local(was.entity)
		if now.Position == was.shift && now.Rotation == was.turn || !m.scene.World().Alive(was.entity) {
			continue
		}
		o := m.errors[was.entity]
		o.shift, o.turn = o.shift.Add(was.shift.Sub(now.Position)), o.turn.OrIdentity().Mul(was.turn.Normalize()).Mul(now.Rotation.Normalize().Conjugate())
		if m.errors[was.entity] = o; !(o.shift.Length() <= m.snap) {
			delete(m.errors, was.entity)
		}
	}
	m.before = m.before[:0]
}

func (m *smoother) forget() {
	m.before = m.before[:0]
	clear(m.errors)
}

// show shrinks the errors by a frame's time, and has the scene drawn with them.
func (m *smoother) show(seconds float32) {
	kept := math32.Exp(-seconds / m.seconds)
	for e, o := range m.errors {
		o = offset{o.shift.Scale(kept), math32.QuatIdentity().Nlerp(o.turn, kept)}
		if m.errors[e] = o; o.negligible() || !m.scene.World().Alive(e) || m.scene.World().Parent(e) != ecs.None {
			delete(m.errors, e)
		}
	}
	if len(m.errors) > 0 {
		m.scene.Tools().SetNudge(m.nudge)
	}
}
