package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func grip(friction float32) physics.Surface { return physics.Surface{Friction: opt.Of(friction)} }

// rink is a level floor of the material "ice" from X = -20 to 0, and of "stone" from there to 20.
func (r rig) rink() library.Model {
	half := func(material string, x float32) asset.Primitive {
		return asset.Primitive{Material: &asset.Material{Name: material}, Mesh: &asset.Mesh{
			Positions: []math32.Vector3{vec(x, 0, -10), vec(x, 0, 10), vec(x+20, 0, 10), vec(x+20, 0, -10)}, Indices: []uint32{0, 1, 2, 0, 2, 3},
		}}
	}
	model, err := r.Assets().AddModel(asset.NewModel(half("ice", -20), half("stone", 0)))
	require.NoError(r.t, err)
	require.NoError(r.t, r.Assets().SetName(model, "rink"))
	return model
}

// frictions returns those of the ground at X = -5 and 5.
func (r rig) frictions() (both [2]float32) {
	require.NoError(r.t, r.Sync())
	for i, x := range []float32{-5, 5} {
		hit, ok := r.Physics().CastRay(math32.Ray{Origin: vec(x, 1, 3), Direction: vec(0, -1, 0)}, 2, physics.QueryFilter{})
		require.True(r.t, ok)
		both[i] = r.Physics().SurfaceAt(hit).Friction.Or(physics.DefaultFriction)
	}
	return both
}

func TestAPuckCrossesIceAndStopsOnStone(t *testing.T) {
	for name, spawn := range map[string]func(r rig) ecs.Entity{
		"mesh": func(r rig) ecs.Entity {
			return r.Spawn(scene.Collider{Shape: scene.ShapeMesh, Model: r.rink()}, scene.MeshSurfaces{Materials: map[string]physics.Surface{"ice": grip(0)}})
		},
		"height field": func(r rig) ecs.Entity {
			return r.Spawn(scene.At(-20, 0, -10).WithScale(vec(20, 1, 20)), scene.Collider{Shape: scene.ShapeHeightField},
				scene.HeightField{Columns: 3, Heights: make([]float32, 6), Surfaces: []physics.Surface{{}, grip(0)}, Kinds: []uint8{1, 0}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, copied, joined := newRig(t), newRig(t), newRig(t)
			copied.rink()
			joined.rink()
			ground := spawn(r)
			puck := r.Spawn(scene.At(-5, 0.05, 0), scene.Collider{Shape: scene.ShapeBox, Size: vec(0.2, 0.1, 0.2)}, scene.Body{Velocity: vec(6, 0, 0)})
			r.steps(10)

			text, err := r.Tools().Copy(ground)
			require.NoError(t, err)
			_, err = copied.Tools().Paste(text, ecs.None)
			require.NoError(t, err)
			assert.Equal(t, [2]float32{0, physics.DefaultFriction}, copied.frictions())

			var state, read scene.Snapshot
			require.NoError(t, r.Snapshot(&state))
			data, err := state.AppendBinary(nil)
			require.NoError(t, err)
			require.NoError(t, joined.ParseSnapshot(data, &read))
			require.NoError(t, joined.Restore(&read))

			r.steps(150)
			joined.steps(150)
			assert.InDelta(t, 6*6/(2*physics.DefaultFriction*9.81), r.at(puck).X, 0.15, "v²/2μg")
			assert.Equal(t, r.at(puck), joined.at(puck))
		})
	}
}

func TestAMeshFollowsChangesToItsSurfaces(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(scene.Collider{Shape: scene.ShapeMesh, Model: r.rink(), Surface: grip(1)})
	assert.Equal(t, [2]float32{1, 1}, r.frictions())
	body := r.BodyOf(e)

	r.World().Add(e, scene.MeshSurfaces{Materials: map[string]physics.Surface{"ice": grip(0.1)}})
	assert.Equal(t, [2]float32{0.1, 1}, r.frictions())
	var before scene.Snapshot
	require.NoError(t, r.Snapshot(&before))

	scene.Edit[scene.MeshSurfaces](r.Scene, e).Materials["ice"] = grip(0.2)
	assert.Equal(t, [2]float32{0.2, 1}, r.frictions())
	scene.Edit[scene.Collider](r.Scene, e).Surface = grip(2)
	assert.Equal(t, [2]float32{0.2, 2}, r.frictions())
	r.transform(e).Scale = vec(-1, 1, 1)
	assert.Equal(t, [2]float32{2, 0.2}, r.frictions())
	ecs.StoreOf[scene.MeshSurfaces](r.World()).Remove(e)
	assert.Equal(t, [2]float32{2, 2}, r.frictions())
	assert.Equal(t, body, r.BodyOf(e))

	require.NoError(t, r.Restore(&before))
	assert.Equal(t, [2]float32{0.1, 1}, r.frictions())
}

func TestMistakesInSurfacesAndOffsetsAreNamed(t *testing.T) {
	field := func(surfaces []physics.Surface, kinds ...uint8) func(rig) {
		return func(r rig) {
			r.Spawn(scene.Collider{Shape: scene.ShapeHeightField}, scene.HeightField{Columns: 3, Heights: make([]float32, 6), Surfaces: surfaces, Kinds: kinds})
		}
	}
	mesh := func(shape scene.Shape, material string, s physics.Surface) func(rig) {
		return func(r rig) {
			r.Spawn(scene.Collider{Shape: shape, Model: r.rink()}, scene.MeshSurfaces{Materials: map[string]physics.Surface{material: s}})
		}
	}
	for want, spawn := range map[string]func(rig){
		"0 Kinds for 2 cells":                        field([]physics.Surface{{}}),
		"cell 1 of its HeightField is of kind 1":     field([]physics.Surface{{}}, 0, 1),
		"Friction is -1":                             field([]physics.Surface{grip(-1)}, 0, 0),
		`the material "ice" of its MeshSurfaces`:     mesh(scene.ShapeMesh, "ice", grip(-1)),
		"the Offset of the Collider on 1v1 is not f": func(r rig) { r.Spawn(scene.Collider{Offset: vec(0, math32.Sqrt(-1), 0)}) },
	} {
		r := newRig(t)
		spawn(r)
		assert.ErrorContains(t, r.Sync(), want)
	}
	for want, spawn := range map[string]func(rig){
		`did you mean "stone"`:     mesh(scene.ShapeMesh, "stome", grip(0)),
		"no Collider of ShapeMesh": mesh(scene.ShapeFit, "ice", grip(0)),
	} {
		r := newRig(t)
		spawn(r)
		require.NoError(t, r.Sync())
		r.Review()
		require.Len(t, r.Warnings(), 1)
		assert.ErrorContains(t, r.Warnings()[0], want)
	}
}
