package tween

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

// move is a change of an entity's Transform.
type move struct {
	Entity   ecs.Entity
	From, To scene.Transform
}

// interpolator shows entities part of the way through the last fixed step, as bodies are shown. It writes their
// Transforms for the end of a frame only, so no step and no snapshot depends on where frames fall.
type interpolator struct {
	moves   []move // of the last step; in snapshots
	blended []move // of this frame

	scene      *scene.Scene
	transforms *ecs.Store[scene.Transform]
	colliders  *ecs.Store[scene.Collider]
	bodies     *ecs.Store[scene.Body]
	characters *ecs.Store[scene.Character]
}

func newInterpolator(s *scene.Scene) interpolator {
	w := s.World()
	return interpolator{
		scene: s, transforms: ecs.StoreOf[scene.Transform](w),
		colliders: ecs.StoreOf[scene.Collider](w), bodies: ecs.StoreOf[scene.Body](w), characters: ecs.StoreOf[scene.Character](w),
	}
}

func (in *interpolator) blend() {
	in.undo() // in case a panic ended the last frame
	t := in.scene.Tools().Clock().Blend
	if t >= 1 {
		return
	}
	for _, m := range in.moves {
		if now := in.transforms.Read(m.Entity); now == nil || *now != m.To || in.solid(m.Entity) {
			continue
		}
		between := scene.Transform{
			Position: m.From.Position.Lerp(m.To.Position, t), Rotation: m.From.Rotation.Nlerp(m.To.Rotation, t),
		}.WithScale(m.From.Scale.Lerp(m.To.Scale, t))
		*in.transforms.Write(m.Entity) = between
		in.blended = append(in.blended, move{m.Entity, m.To, between})
	}
}

// undo keeps the fields that a script has written since blend.
func (in *interpolator) undo() {
	for _, m := range in.blended {
		if now := in.transforms.Write(m.Entity); now != nil {
			revert(&now.Position, m.From.Position, m.To.Position)
			revert(&now.Rotation, m.From.Rotation, m.To.Rotation)
			revert(&now.Scale, m.From.Scale, m.To.Scale)
		}
	}
	in.blended = in.blended[:0]
}

func revert[T comparable](value *T, original, written T) {
	if *value == written {
		*value = original
	}
}

// solid reports whether physics would see a write to e's Transform. It interpolates moving bodies itself.
func (in *interpolator) solid(e ecs.Entity) bool {
	if in.colliders.Has(e) || in.bodies.Has(e) || in.characters.Has(e) {
		return true
	}
	w := in.scene.World()
	for child := w.FirstChild(e); child != ecs.None; child = w.NextSibling(child) {
		if in.solid(child) {
			return true
		}
	}
	return false
}
