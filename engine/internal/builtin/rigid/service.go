package rigid

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// World implements [scene.Bodies].
func (b *Bodies) World() *physics.World { return b.physics }

// Spawned implements [scene.Bodies].
func (b *Bodies) Spawned(e ecs.Entity) { b.fresh.add(e) }

// BodyOf implements [scene.Bodies].
func (b *Bodies) BodyOf(e ecs.Entity) physics.Body { return b.of(e) }

// JointOf implements [scene.Bodies].
func (b *Bodies) JointOf(e ecs.Entity) physics.Joint {
	if !b.joints.store.Has(e) {
		return 0
	}
	return b.joints.refresh(e).handle
}

// PartOf implements [scene.Bodies].
func (b *Bodies) PartOf(e ecs.Entity, index int) ecs.Entity {
	if r := b.records.Get(e); r != nil && b.world.Alive(e) && uint(index) < uint(len(r.numbered)) {
		return r.numbered[index]
	}
	return e
}

// Unsheared implements [scene.Bodies].
func (b *Bodies) Unsheared(e ecs.Entity) (m math32.Matrix4, rigid bool) {
	if r := b.records.Get(e); r != nil && r.rigid {
		return b.spaceNow(e).matrix, true
	}
	return m, false
}

// Rotation implements [scene.Bodies].
func (b *Bodies) Rotation(e ecs.Entity) math32.Quaternion { return b.spaceNow(e).Rotation }

// FitShape implements [scene.Bodies].
func (b *Bodies) FitShape(model library.Model, scale math32.Vector3) (*physics.Shape, error) {
	return b.shapes.hulls.fit(b.scene.Assets(), model, scale)
}

// DecomposedShape implements [scene.Bodies].
func (b *Bodies) DecomposedShape(model library.Model, scale math32.Vector3) (*physics.Shape, error) {
	return b.shapes.hulls.decomposed(b.scene.Assets(), model, scale)
}

// Visits counts the entities that walks over the hierarchy have looked at.
func (b *Bodies) Visits() uint64 { return b.visits }
