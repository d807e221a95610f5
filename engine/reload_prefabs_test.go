package engine_test

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

type turret struct {
	Range, Rate int
	Muzzle      ecs.Entity
}

type prefabRig struct {
	*enginetest.Game
	t     *testing.T
	files fstest.MapFS
	log   bytes.Buffer
}

func newPrefabRig(t *testing.T, files map[string]string) *prefabRig {
	r := &prefabRig{t: t, files: fstest.MapFS{}}
	for name, entities := range files {
		r.write(name, entities)
	}
	r.Game = enginetest.New(t, engine.Options{Files: r.files, HotReload: true, Logger: slog.New(slog.NewTextHandler(&r.log, nil))}, nil)
	require.NoError(t, engine.Register[turret](r.Engine(), "Turret"))
	require.NoError(t, r.Engine().ChangeScene("level.scene"))
	return r
}

func (r *prefabRig) write(name, entities string) {
	r.files[name] = &fstest.MapFile{Data: []byte(`{"format": "ingot.scene", "version": 2, "entities": [` + entities + `]}`)}
}

// edit checks that the living scene is then as a fresh load of the level is.
func (r *prefabRig) edit(name, entities string) {
	r.t.Helper()
	r.write(name, entities)
	r.Run(10)
	fresh, err := r.Engine().LoadScene("level.scene")
	require.NoError(r.t, err)
	defer fresh.Close()
	want, err := fresh.Marshal("level.scene")
	require.NoError(r.t, err)
	got, err := r.Engine().Scene().Marshal("level.scene")
	require.NoError(r.t, err)
	assert.JSONEq(r.t, string(want), string(got))
	assert.Equal(r.t, fresh.World().Len(), r.Engine().Scene().World().Len())
}

const (
	firstTower = `{"id": "t", "components": {"Turret": {"Range": 1, "Rate": 1}}},
		{"id": "gun", "parent": "t", "components": {"Turret": {"Range": 5}, "ingot.Name": {"Text": "gun"}}},
		{"id": "flag", "parent": "t"}, {"id": "door", "parent": "t"}`
	secondTower = `{"id": "t", "components": {"Turret": {"Range": 2, "Rate": 2, "Muzzle": "tip"}, "ingot.Transform": {"Position": [7, 0, 0], "Scale": [2, 2, 2]}}},
		{"id": "base", "parent": "t"}, {"id": "door", "parent": "t"},
		{"id": "gun", "parent": "base", "components": {"ingot.Name": {"Text": "cannon"}, "ingot.Sprite": {}}},
		{"id": "tip", "parent": "gun"}`
	towers = `{"id": "a", "prefab": "tower.prefab", "removed": ["door"], "overrides": {"Turret": {"Rate": 9}, "ingot.Transform": {"Position": [0, 0, 0]}}},
		{"id": "a/gun", "overrides": {"Turret": {"Rate": 4}}},
		{"id": "b", "prefab": "fort.prefab"}`
)

func TestASavedPrefabChangesItsLivingInstances(t *testing.T) {
	r := newPrefabRig(t, map[string]string{
		"tower.prefab": firstTower, "level.scene": towers,
		"fort.prefab": `{"id": "f"}, {"id": "keep", "parent": "f", "prefab": "tower.prefab"}`,
	})
	s := r.Engine().Scene()
	a, gun, flag := s.ByID("a"), s.ByID("a/gun"), s.ByID("a/flag")

	r.edit("tower.prefab", secondTower)
	assert.Equal(t, gun, s.ByID("a/gun"))
	assert.False(t, s.World().Alive(flag))
	assert.Equal(t, turret{2, 9, s.ByID("a/tip")}, enginetest.Get[turret](r.Game, a))
	assert.Equal(t, turret{2, 2, s.ByID("b/keep/tip")}, enginetest.Get[turret](r.Game, s.ByID("b/keep")))
	assert.Equal(t, scene.At(0, 0, 0).WithScale(math32.Vec3(2, 2, 2)), enginetest.Get[scene.Transform](r.Game, a))
	assert.Equal(t, "cannon", enginetest.Get[scene.Name](r.Game, gun).Text)

	r.edit("tower.prefab", firstTower)
	assert.Equal(t, turret{Range: 5, Rate: 4}, enginetest.Get[turret](r.Game, gun), "the override outlives its component")
	assert.Equal(t, ecs.None, s.ByID("a/door"))
	assert.NotContains(t, r.log.String(), "ERROR")
}

func TestABrokenPrefabKeepsItsLastGoodVersion(t *testing.T) {
	r := newPrefabRig(t, map[string]string{"tower.prefab": firstTower, "level.scene": `{"id": "a", "prefab": "tower.prefab"}`})
	s := r.Engine().Scene()
	rangeOfNew := func() int {
		e, err := s.Instantiate("tower.prefab", scene.InstanceOptions{})
		require.NoError(t, err)
		return enginetest.Get[turret](r.Game, e).Range
	}
	r.files["tower.prefab"].Data = r.files["tower.prefab"].Data[:70]
	r.Run(30)
	assert.Equal(t, 1, rangeOfNew())
	assert.Equal(t, 1, strings.Count(r.log.String(), "was not reloaded"))
	delete(r.files, "tower.prefab")
	r.Run(10)
	assert.Equal(t, 1, rangeOfNew())

	r.write("tower.prefab", secondTower)
	r.Run(10)
	assert.Equal(t, 2, rangeOfNew())
	assert.Equal(t, 2, enginetest.Get[turret](r.Game, s.ByID("a")).Range)
}

func TestAMissingPrefabThatAppearsTakesItsOverrides(t *testing.T) {
	r := newPrefabRig(t, map[string]string{"level.scene": towers, "fort.prefab": `{"id": "f"}`})
	r.edit("tower.prefab", firstTower)
	assert.Equal(t, turret{Range: 5, Rate: 4}, enginetest.Get[turret](r.Game, r.Engine().Scene().ByID("a/gun")))
}
