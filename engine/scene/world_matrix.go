package scene

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

// WorldMatrix returns the matrix from e's space to the world's, which for
// [ecs.None] or a dead entity is the identity. It is never out of date: each
// call multiplies the Transforms of e's ancestors.
//
// A body that physics has moved beneath an uneven scale keeps its shape as it
// turns, so its matrix has no shear.
func (s *Scene) WorldMatrix(e ecs.Entity) math32.Matrix4 {
	parent := s.world.Parent(e)
	if parent == ecs.None {
		return s.Local(e).Matrix()
	}
	return s.beneath(s.WorldMatrix(parent), e)
}

// DrawnMatrix is like [Scene.WorldMatrix], for where e is drawn. Frames fall between
// fixed steps, so they show a moving body part of the way through its last. A camera
// that follows a body needs this in OnUpdate. During a fixed step the two agree.
func (s *Scene) DrawnMatrix(e ecs.Entity) math32.Matrix4 {
	m, _ := s.Tools().Drawn(e)
	return m
}

// Drawn is [Scene.DrawnMatrix], and reports whether an attachment, or a body that moved in the last step, is e or carries it.
func (tools Tools) Drawn(e ecs.Entity) (m math32.Matrix4, moving bool) {
	return tools.scene.drawnAt(e, tools.scene.clock.Blend)
}

func (s *Scene) drawnAt(e ecs.Entity, through float32) (m math32.Matrix4, moving bool) {
	parent := s.world.Parent(e)
	if t, ok := s.between(e, through); ok && (parent == ecs.None || !s.poses.attachments.Has(e)) {
		return t.Matrix(), true
	}
	if parent == ecs.None {
		return s.Local(e).Matrix(), false
	}
	m, carried := s.drawnAt(parent, through)
	m, moving = s.drawnUnder(m, e, through)
	return m, moving || carried
}

// DrawnUnder is [Tools.Drawn] for an entity whose parent is drawn at a known matrix. It reports
// only whether e itself is an attachment or a body that moved.
func (tools Tools) DrawnUnder(parent math32.Matrix4, e ecs.Entity) (m math32.Matrix4, moving bool) {
	return tools.scene.drawnUnder(parent, e, tools.scene.clock.Blend)
}

func (s *Scene) drawnUnder(parent math32.Matrix4, e ecs.Entity, through float32) (m math32.Matrix4, moving bool) {
	if local, ok := s.attachedAt(e, through); ok {
		return parent.Mul(local), true
	}
	if t, ok := s.between(e, through); ok {
		return t.Matrix(), true
	}
	return s.beneath(parent, e), false
}

// beneath returns e's matrix, given its parent's.
func (s *Scene) beneath(parent math32.Matrix4, e ecs.Entity) math32.Matrix4 {
	m := parent.Mul(s.Local(e).Matrix())
	if rigid, ok := s.bodies.Unsheared(e); ok {
		copy(m[:12], rigid[:12])
	}
	return m
}

// DrawnRotation returns the way that e faces, which a scale of nothing takes out of its matrix m.
func (tools Tools) DrawnRotation(e ecs.Entity, m math32.Matrix4) math32.Quaternion {
	if m.Matrix3().Determinant() == 0 {
		return tools.scene.bodies.Rotation(e)
	}
	_, rotation, _ := m.Decompose()
	return rotation
}

// Local returns e's Transform, filled in, or one at the origin if it has none. It is quicker than [Get].
func (s *Scene) Local(e ecs.Entity) Transform {
	if t := s.transforms.Read(e); t != nil {
		return t.Filled()
	}
	return At(0, 0, 0)
}

// Nudge says how far from its place an entity with no parent is drawn, as one is while a correction is smoothed out.
type Nudge func(ecs.Entity) (shift math32.Vector3, turn math32.Quaternion, ok bool)

// SetNudge sets the scene's, or with nil removes it. There must be none during a fixed step.
func (tools Tools) SetNudge(n Nudge) { tools.scene.nudge = n }

// between returns the world pose of an entity that is not drawn at its Transform.
func (s *Scene) between(e ecs.Entity, through float32) (Transform, bool) {
	t, moving := s.bodies.Between(e, through)
	if s.nudge == nil {
		return t, moving
	}
	shift, turn, nudged := s.nudge(e)
	if !nudged {
		return t, moving
	}
	if !moving {
		t = s.Local(e)
	}
	t.Position, t.Rotation = t.Position.Add(shift), turn.Mul(t.Rotation)
	return t, true
}
