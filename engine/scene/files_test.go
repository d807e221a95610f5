package scene_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

type patrol struct {
	Target ecs.Entity
	Speed  float32 `was:"Pace"`
	Stops  []patrolStop
	Spawns scene.Prefab
}

type patrolStop struct {
	At    math32.Vector3
	Wait  float32
	Watch ecs.Entity
}

// project is a folder of scene files, with a library and types to read them.
type project struct {
	testing.TB
	folder  string
	assets  *library.Library
	types   *scene.Types
	options scene.Options
}

func newProject(t testing.TB) *project {
	p := &project{t, t.TempDir(), library.New(library.Options{}), scenetest.NewTypes(), scene.Options{Logger: slog.New(slog.DiscardHandler)}}
	require.NoError(t, os.CopyFS(p.folder, os.DirFS("testdata/v1")))
	require.NoError(t, scene.Register(p.types, "Patrol", scene.TypeOptions[patrol]{
		Default: func() patrol { return patrol{Speed: 3} }, Aliases: []string{"Walker"},
	}))
	return p
}

func (p *project) path(name string) string { return filepath.Join(p.folder, name) }

func (p *project) write(name, text string) {
	require.NoError(p, os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p *project) read(name string) string {
	data, err := os.ReadFile(p.path(name))
	require.NoError(p, err)
	return string(data)
}

func (p *project) keep(s *scene.Scene, err error) *scene.Scene {
	p.Helper()
	require.NoError(p, err)
	p.Cleanup(s.Close)
	return s
}

func (p *project) empty() *scene.Scene {
	return p.keep(scenetest.Factory(p.assets, p.types).New(p.options))
}

func (p *project) load(name string) *scene.Scene {
	p.Helper()
	return p.keep(scenetest.Factory(p.assets, p.types).Load(p.path(name), p.options))
}

func (p *project) parse(text string) (*scene.Scene, error) {
	return scenetest.Factory(p.assets, p.types).Parse(p.path("level.scene"), []byte(text), p.options)
}

func (p *project) text(s *scene.Scene) string {
	p.Helper()
	data, err := s.Marshal(p.path("level.scene"))
	require.NoError(p, err)
	return string(data)
}

// reload saves and loads, and checks that the loaded scene saves to the same bytes.
func (p *project) reload(s *scene.Scene) *scene.Scene {
	p.Helper()
	require.NoError(p, s.Save(p.path("level.scene")))
	loaded := p.load("level.scene")
	require.Equal(p, p.read("level.scene"), p.text(loaded))
	return loaded
}

// upgraded returns a file of version 1 as a save writes it, if it holds nothing that version 2 changed.
func upgraded(text string) string { return strings.Replace(text, `"version": 1`, `"version": 2`, 1) }

// sceneFile has its entities from line 2.
func sceneFile(entities string) string {
	return `{"format": "ingot.scene", "version": 1, "entities": [` + "\n" + entities + "]}"
}

func byID[T any](t testing.TB, s *scene.Scene, id scene.ID) T {
	t.Helper()
	value, ok := scene.Get[T](s, s.ByID(id))
	require.True(t, ok, "entity %q has no %T", id, value)
	return value
}
