package scene_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestEveryEntityHasATransformThatArithmeticWorksOn(t *testing.T) {
	p := newProject(t)
	p.write("bare.prefab", sceneFile(`{"id": "root"}`))
	s := p.keep(p.parse(sceneFile(`{"id": "bare"}, {"id": "instance", "prefab": "bare.prefab"},
		{"id": "removed", "prefab": "bare.prefab", "overrides": {"ingot.Transform": null}},
		{"id": "zeros", "components": {"ingot.Transform": {"Rotation": [0, 0, 0, 0], "Scale": [0, 0, 0]}}}`)))
	_, err := s.Instantiate(scene.Prefab(p.path("bare.prefab")), scene.InstanceOptions{})
	require.NoError(t, err)
	s.Spawn()
	s.Spawn(scene.Transform{})
	s.Spawn(&scene.Transform{})
	identity := scene.Transform{Rotation: math32.Quaternion{W: 1}, Scale: vec(1, 1, 1)}
	assert.Equal(t, identity, scene.At(0, 0, 0))
	for e := range s.World().Entities() {
		at, _ := scene.Get[scene.Transform](s, e)
		assert.Equal(t, identity, at, s.ID(e))
	}

	text := p.text(s)
	assert.NotContains(t, text, "Rotation")
	assert.NotContains(t, text, "Scale")
	*scene.Edit[scene.Transform](s, s.ByID("bare")) = scene.Transform{}
	ecs.StoreOf[scene.Transform](s.World()).Remove(s.ByID("instance"))
	assert.Equal(t, text, p.text(s))
}

func TestComponentsOnAnInstanceAreMergedWithThePrefabs(t *testing.T) {
	p := newProject(t)
	p.write("big.prefab", sceneFile(`{"id": "root", "components": {"ingot.Transform": {"Scale": [2, 2, 2]}}}`))
	s := p.keep(p.parse(sceneFile(`{"id": "a", "prefab": "big.prefab", "components": {"ingot.Transform": {"Position": [1, 0, 0]}}}`)))
	at := byID[scene.Transform](t, p.reload(s), "a")
	assert.Equal(t, []math32.Vector3{vec(1, 0, 0), vec(2, 2, 2)}, []math32.Vector3{at.Position, at.Scale})
}

func TestAScaleOfOneOutlivesAMissingPrefab(t *testing.T) {
	p := newProject(t)
	s := p.keep(p.parse(sceneFile(`{"id": "a", "prefab": "gone.prefab", "overrides": {"ingot.Transform": {"Scale": [1, 1, 1]}}}`)))
	assert.Contains(t, p.text(s), `"Scale": [1, 1, 1]`)
}

func TestAnInstanceIsInPlaceBeforeAnythingHearsOfIt(t *testing.T) {
	p := newProject(t)
	p.write("big.prefab", sceneFile(`{"id": "root", "components": {"ingot.Body": {}, "ingot.Transform": {"Position": [7, 7, 7], "Scale": [2, 2, 2]}}}`))
	s := p.empty()
	var seen math32.Matrix4
	ecs.StoreOf[scene.Body](s.World()).OnAdd(func(e ecs.Entity, _ *scene.Body) { seen = s.WorldMatrix(e) })
	_, err := s.Instantiate(scene.Prefab(p.path("big.prefab")), scene.InstanceOptions{Parent: s.Spawn(scene.At(0, 3, 0)), Position: opt.Of(vec(0, 0, 0))})
	require.NoError(t, err)
	assert.Equal(t, scene.Transform{Position: vec(0, 3, 0), Scale: vec(2, 2, 2)}.Matrix(), seen)
}

func TestNewIDsRepeatOnlyWithASeed(t *testing.T) {
	p := newProject(t)
	next := func(s *scene.Scene) scene.ID { return s.ID(s.Spawn()) }
	s := p.load("hall.scene")
	clone := p.keep(s.Clone())
	first := next(s)
	assert.NotEqual(t, first, next(p.load("hall.scene")))
	assert.NotEqual(t, first, next(clone))
	assert.NotEqual(t, next(p.empty()), next(p.empty()))
	p.options.IDSeed = 7
	assert.Equal(t, next(p.load("hall.scene")), next(p.load("hall.scene")))
	assert.Equal(t, next(p.empty()), next(p.empty()))
}

func TestByNameFindsTheFirstWithThatName(t *testing.T) {
	r := newRig(t)
	r.Spawn(scene.Name{Text: "Bat"})
	ball := r.Spawn(scene.Name{Text: "Ball"}, scene.Sun{})
	r.Spawn(scene.Name{Text: "Ball"})
	assert.Equal(t, ball, r.ByName("Ball"))
	assert.Equal(t, ecs.None, r.ByName("ball"))
}

func TestPickMeasuresInMetres(t *testing.T) {
	r := newRig(t)
	r.Spawn(scene.Model{Asset: library.Box})
	hit, _ := r.Pick(math32.Ray{Origin: vec(0.1, 5, 0.2), Direction: vec(0, -10, 0)})
	assert.InDelta(t, 4.5, hit.Distance, 1e-4)
	near(t, vec(0.1, 0.5, 0.2), hit.Position, 1e-4)
}

func TestSpawningABareHandleNamesTheMistake(t *testing.T) {
	r := newRig(t)
	assert.PanicsWithValue(t, "scene: Spawn was given a library.Model, which is a handle and not a component; put it in one, as in scene.Model{Asset: library.Box}", func() { r.Spawn(library.Box) })
	assert.Zero(t, r.World().Len())
}

type lateCollider struct{}

func (lateCollider) OnUpdate(ctx *script.Context) {
	ctx.Scene().World().Add(ctx.Entity(), scene.Collider{})
}

func TestABodyThatEndsAFrameWithNoColliderIsWarnedOf(t *testing.T) {
	for editing, want := range map[bool]int{false: 2, true: 0} {
		e, err := engine.New(engine.Options{Editing: editing, Logger: slog.New(slog.DiscardHandler)})
		require.NoError(t, err)
		t.Cleanup(e.Close)
		require.NoError(t, engine.Register[lateCollider](e, "Late"))
		s := e.Scene()
		s.Spawn(scene.Body{}, lateCollider{})
		require.NoError(t, s.World().SetParent(s.Spawn(scene.Collider{}), s.Spawn(scene.Body{})))
		require.NoError(t, e.Frame())
		assert.Empty(t, s.Warnings())
		for range 2 {
			s.Spawn(scene.Body{}, scene.Name{Text: "Ball"})
			require.NoError(t, e.Frame())
			require.NoError(t, e.Frame())
		}
		require.Len(t, s.Warnings(), want)
		for _, warning := range s.Warnings() {
			assert.ErrorContains(t, warning, `"Ball": it has a Body but no Collider`)
		}
	}
}
