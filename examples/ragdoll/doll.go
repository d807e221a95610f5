package main

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// spawnDoll makes a body of each bone, joined to its parent's. They are children
// of the entity returned, so destroying that removes the doll.
func (f figure) spawnDoll(s *scene.Scene, place scene.Transform, velocity math32.Vector3, cloth uint32) (ecs.Entity, error) {
	doll, limbs := s.Spawn(place), make([]ecs.Entity, len(f))
	for i, b := range f {
		components := []any{
			scene.Transform{Position: b.middle}, b.look(cloth), Limb{},
			scene.Collider{Shape: scene.ShapeCapsule, Radius: b.radius, Height: b.height},
			scene.Body{Velocity: velocity, AngularDamping: 0.3},
		}
		if b.parent >= 0 {
			b.joint.A = limbs[b.parent]
			components = append(components, b.joint)
		}
		limbs[i] = s.Spawn(components...)
		if err := s.World().SetParent(limbs[i], doll); err != nil {
			return doll, err
		}
	}
	return doll, nil
}

// Shove is the event of being clicked.
type Shove struct{ Impulse, Point math32.Vector3 }

// Limb is a part of a doll.
type Limb struct{}

// OnShove knocks the limb away.
func (Limb) OnShove(ctx *script.Context, shove Shove) {
	ctx.Fail(ctx.Physics().ApplyImpulseAt(ctx.Body(), shove.Impulse, shove.Point))
}
