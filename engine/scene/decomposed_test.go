package scene_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// arch is 3 m wide and 2 m high, stands on its origin, and has an opening of 2 by 1.5 m.
func (r rig) arch(t *testing.T) library.Model {
	cube, mesh := r.Assets().Model(library.Box), &asset.Mesh{}
	for _, block := range []scene.Transform{
		{Position: vec(-1.25, 1, 0), Scale: vec(0.5, 2, 1)}, {Position: vec(1.25, 1, 0), Scale: vec(0.5, 2, 1)}, {Position: vec(0, 1.75, 0), Scale: vec(3, 0.5, 1)},
	} {
		for p := range cube.RestPrimitives() {
			for _, i := range p.Mesh.Indices {
				mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions)))
				mesh.Positions = append(mesh.Positions, block.Matrix().MulPoint(p.Mesh.Positions[i]))
			}
		}
	}
	model, err := r.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: mesh}))
	require.NoError(t, err)
	return model
}

func TestADecomposedModelIsDynamicAndKeepsItsOpening(t *testing.T) {
	r := newRig(t)
	r.floor()
	model := r.arch(t)
	e := r.Spawn(scene.Transform{Position: vec(0, 0.5, 0), Scale: vec(-1, 0.5, 2)}, scene.Model{Asset: model}, scene.Collider{Shape: scene.ShapeDecomposed}, scene.Body{})
	crate := r.Spawn(scene.At(0, 0.25, 0), scene.Collider{Shape: scene.ShapeBox, Size: vec(1.8, 0.5, 1)}, scene.Body{})
	r.untilAsleep()
	near(t, vec(0, 0, 0), r.at(e), 0.01)
	near(t, vec(0, 0.25, 0), r.at(crate), 0.01)

	shape, err := r.Tools().DecomposedShape(model, vec(1, 1, 1))
	require.NoError(t, err)
	assert.InEpsilon(t, 3*2-2*1.5, shape.Volume(), 0.01)
	again, err := r.Tools().FitShape(model, vec(1, 1, 1))
	require.NoError(t, err)
	assert.InEpsilon(t, 3*2, again.Volume(), 0.01, "its one hull is kept apart")
}

func TestADecomposedModelCanBeAPart(t *testing.T) {
	r := newRig(t)
	body := r.Spawn(scene.Body{Motion: physics.Kinematic})
	arch := r.under(body, scene.At(10, 0, 0).WithAngle(math32.Pi), scene.Collider{Shape: scene.ShapeDecomposed, Model: r.arch(t)})
	block := r.under(body, scene.Collider{})
	require.NoError(t, r.Sync())
	for x, want := range map[float32]struct {
		part ecs.Entity
		top  float32
	}{0: {block, 0.5}, 8.75: {arch, 0}, 10: {arch, -1.5}, 11.25: {arch, 0}} {
		hit, ok := r.Physics().CastRay(math32.Ray{Origin: vec(x, 5, 0), Direction: vec(0, -1, 0)}, 9, physics.QueryFilter{})
		require.True(t, ok)
		assert.InDelta(t, 5-want.top, hit.Distance, 0.01)
		assert.Equal(t, want.part, r.PartOf(body, hit.Part))
	}
}

func TestADynamicMeshNamesTheWayOut(t *testing.T) {
	r := newRig(t)
	r.Spawn(scene.Collider{Shape: scene.ShapeMesh}, scene.Body{})
	assert.ErrorContains(t, r.Sync(), "ShapeDecomposed")
}

// The volume that each mesh encloses comes from the divergence theorem. The pillar has no underside.
func TestDecomposedPropsWeighWhatTheyEncloseAndStandOnTheFloor(t *testing.T) {
	kit := os.DirFS(need.Shared(t, "corpus/kit/dungeon"))
	for _, name := range []string{"chair", "table_long", "barrel_small", "pillar"} {
		t.Run(name, func(t *testing.T) {
			data, err := asset.Load(kit, name+".gltf.glb", asset.Options{})
			require.NoError(t, err)
			var volume float32
			for p, m := range data.RestPrimitives() {
				for i, at := p.Mesh.Indices, p.Mesh.Positions; len(i) >= 3; i = i[3:] {
					volume += m.MulPoint(at[i[0]]).Dot(m.MulPoint(at[i[1]]).Cross(m.MulPoint(at[i[2]]))) / 6
				}
			}
			r := newRig(t)
			model, err := r.Assets().AddModel(data)
			require.NoError(t, err)
			shape, err := r.Tools().DecomposedShape(model, vec(1, 1, 1))
			require.NoError(t, err)
			assert.InEpsilon(t, volume, shape.Volume(), 0.1)

			r.floor()
			e := r.Spawn(scene.At(0, 0.2, 0), scene.Collider{Shape: scene.ShapeDecomposed, Model: model}, scene.Body{})
			r.untilAsleep()
			near(t, vec(0, 0, 0), r.at(e), 0.01)
		})
	}
}

func TestADecomposedColliderIsStoredByName(t *testing.T) {
	r := newRig(t)
	data, err := r.Tools().Copy(r.Spawn(scene.Collider{Shape: scene.ShapeDecomposed}))
	require.NoError(t, err)
	assert.Contains(t, string(data), `"decomposed"`)
	pasted, err := r.Tools().Paste(data, ecs.None)
	require.NoError(t, err)
	assert.Equal(t, scene.ShapeDecomposed, scene.Edit[scene.Collider](r.Scene, pasted[0]).Shape)
}
