package animate

import (
	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// mover applies root motion.
type mover struct {
	scene      *scene.Scene
	characters *ecs.Store[scene.Character]
}

func newMover(s *scene.Scene) mover { return mover{s, ecs.StoreOf[scene.Character](s.World())} }

// moved returns the Character that an entity is or is beneath, or else the entity. What is attached to a bone moves no one.
func (m mover) moved(e ecs.Entity) ecs.Entity {
	for above := e; above != ecs.None && !m.scene.Tools().Attached(above); above = m.scene.World().Parent(above) {
		if m.characters.Has(above) {
			return above
		}
	}
	return e
}

func (m mover) move(model ecs.Entity, step anim.Step, dt float32) {
	e, toWorld := m.moved(model), m.scene.WorldMatrix(model)
	move, turn := toWorld.MulDirection(step.Move), float32(step.Turn*math32.Copysign(1, toWorld.Determinant()))
	if c := m.characters.Read(e); c != nil {
		if walk := move.Scale(1 / dt); walk != c.Walk {
			scene.Edit[scene.Character](m.scene, e).Walk = walk
		}
		move = math32.Vector3{}
	}
	if move == (math32.Vector3{}) && turn == 0 {
		return
	}
	toParent, ok := m.scene.WorldMatrix(m.scene.World().Parent(e)).Inverse()
	if t := scene.Edit[scene.Transform](m.scene, e); t != nil && ok {
		axis := toParent.MulDirection(toWorld.Column(1).XYZ()).Scale(math32.Copysign(1, toParent.Determinant()))
		t.Position, t.Rotation = t.Position.Add(toParent.MulDirection(move)), math32.QuatAxisAngle(axis, turn).Mul(t.Rotation.OrIdentity()).Normalize()
	}
}
