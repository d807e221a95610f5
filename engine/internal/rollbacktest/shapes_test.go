package rollbacktest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// gameWithArch has a model that is 3 m wide and 2 m high, stands on its origin, and has an opening of 2 by 1.5 m.
func gameWithArch(t *testing.T) (*enginetest.Game, library.Model) {
	var arch library.Model
	g := enginetest.New(t, engine.Options{}, func(e *engine.Engine) (err error) {
		mesh := &asset.Mesh{}
		for _, block := range []scene.Transform{
			{Position: vec(-1.25, 1, 0), Scale: vec(0.5, 2, 1)}, {Position: vec(1.25, 1, 0), Scale: vec(0.5, 2, 1)}, {Position: vec(0, 1.75, 0), Scale: vec(3, 0.5, 1)},
		} {
			for p := range e.Assets().Model(library.Box).RestPrimitives() {
				for _, i := range p.Mesh.Indices {
					mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions)))
					mesh.Positions = append(mesh.Positions, block.Matrix().MulPoint(p.Mesh.Positions[i]))
				}
			}
		}
		if arch, err = e.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: mesh})); err != nil {
			return err
		}
		return e.Assets().SetName(arch, "arch")
	})
	return g, arch
}

func TestDecomposedAndOffsetCollidersGoOnInAFreshEngine(t *testing.T) {
	host, arch := gameWithArch(t)
	s := host.Engine().Scene()
	s.Spawn(scene.Transform{Scale: vec(40, 1, 40)}, scene.Collider{Shape: scene.ShapeBox, Offset: vec(0, -0.5, 0)})
	s.Spawn(scene.At(10, 0, 0), scene.Collider{Shape: scene.ShapeMesh, Model: arch, Offset: vec(0, 3, 0)})
	s.Spawn(scene.At(0, 0.5, 0).WithScale(vec(1, 0.5, 2)), scene.Collider{Shape: scene.ShapeDecomposed, Model: arch}, scene.Body{})
	s.Spawn(scene.At(5, 1.5, 0), scene.Collider{Shape: scene.ShapeDecomposed, Model: arch, Offset: vec(0, -1, 0)}, scene.Body{})
	step(t, host, 10)
	data, err := snapshot(t, host).AppendBinary(nil)
	require.NoError(t, err)

	guest, _ := gameWithArch(t)
	join(t, guest, data)
	step(t, host, 90)
	step(t, guest, 90)
	require.Empty(t, snapshot(t, host).Differences(snapshot(t, guest)))
	assert.Equal(t, hash(t, host), hash(t, guest))
	for x, ceiling := range map[float32]float32{0: 0.75, 5: 1.5, 10: 4.5} {
		hit, _ := guest.Engine().Scene().Physics().CastRay(math32.Ray{Origin: vec(x, 0.25, 0), Direction: vec(0, 1, 0)}, 9, physics.QueryFilter{})
		assert.InDelta(t, ceiling, hit.Point.Y, 0.03, "the opening of the arch at %v", x)
	}
}
