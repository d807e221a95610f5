// Package tiles is the plugin for tile maps from Tiled and LDtk. It draws them, makes them solid, and spawns their objects.
//
//	e.Use(tiles.Plugin())
//	cave, err := tiles.Load(e.Assets(), "cave.tmx")
//	s.Spawn(tiles.Map{Asset: cave, Collision: tilemap.Rules{"ground": tilemap.Solid}})
package tiles

import (
	"io/fs"
	"path"
	"strings"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/ldtk"
	"github.com/ingot3d/ingot/tilemap/tiled"
)

// Name is the plugin's, for others to order themselves by.
const Name = "ingot.tiles"

// Asset is the handle of a map, from [Load] or from [library.Add].
type Asset = library.Asset[tilemap.Map]

// Load reads an LDtk project if the path ends in .ldtk, and otherwise a Tiled map. It then hot-reloads, with its tile sets and images.
func Load(l *library.Library, path string) (Asset, error) {
	return library.Load[Asset](l, library.Source{Path: path})
}

// Read is what [Load] does, with no library.
func Read(fsys fs.FS, name string) (*tilemap.Map, error) {
	if strings.EqualFold(path.Ext(name), ".ldtk") {
		return ldtk.Load(fsys, name)
	}
	return tiled.Load(fsys, name)
}

// Plugin returns the feature, for an engine's Use.
func Plugin() plugin.Plugin {
	return plugin.Plugin{
		Name: Name, Before: []string{plugin.RigidBodies}, Components: components(), Subsystem: newSubsystem,
		Assets: []*library.Kind{library.NewKind("tile map", library.KindOptions[tilemap.Map]{Extensions: []string{".tmx", ".tmj", ".ldtk"}, Load: Read})},
	}
}

type subsystem struct {
	scene   *scene.Scene
	maps    *ecs.Query1[Map]
	store   *ecs.Store[Map]
	chunks  *ecs.Query1[chunk]
	objects *ecs.Query1[Object]

	states   map[ecs.Entity]*state
	due      []ecs.Entity // scratch
	unfilled []spawned
}

func newSubsystem(s *scene.Scene) (plugin.Subsystem, error) {
	w := s.World()
	sub := &subsystem{
		scene: s, maps: ecs.NewQuery1(w, ecs.Read[Map]()), store: ecs.StoreOf[Map](w), states: map[ecs.Entity]*state{},
		chunks: ecs.NewQuery1(w, ecs.Read[chunk](), ecs.IncludeDisabled()), objects: ecs.NewQuery1(w, ecs.Read[Object](), ecs.IncludeDisabled()),
	}
	scene.Provide(s, sub)
	sub.store.OnRemove(func(e ecs.Entity, _ *Map) { sub.forget(e) })
	w.AfterRestore(sub.followRestore)
	const running = plugin.Simulate | plugin.Play
	return plugin.Subsystem{
		Tasks: []plugin.Task{ // what one spawns is there for the next
			{Phase: plugin.PreStep, Modes: running, Run: func(ctx *script.Context) { ctx.Fail(sub.build()) }},
			{Phase: plugin.PreStep, Modes: running, Run: func(*script.Context) { sub.fillAll() }},
			{Phase: plugin.Physics, Modes: running, Run: func(*script.Context) { sub.mendAll() }},
			{Phase: plugin.EndFrame, Modes: plugin.Always, Run: func(*script.Context) { sub.review() }},
		},
		Prepare: sub.draw,
		Close: func() {
			for e := range sub.states {
				sub.forget(e)
			}
		},
	}, nil
}

// Build makes the collision and spawns the objects of a scene's maps now, and not in the next fixed step, so that
// setup can find them. It is not for a script's handler, in which spawning waits.
func Build(s *scene.Scene) error {
	sub := scene.Service[*subsystem](s)
	if sub == nil {
		return errNoPlugin
	}
	err := sub.build()
	sub.fillAll()
	return err
}

// build brings each map's entities up to date with its file and its settings.
func (s *subsystem) build() error {
	s.due = s.due[:0]
	for e, m := range s.maps.All() {
		if !m.Inert {
			s.due = append(s.due, e)
		}
	}
	for _, e := range s.due {
		st := s.state(e)
		if st != nil {
			s.followSurface(e, st)
		}
		if st == nil || s.store.Read(e).built == st.key {
			continue
		}
		m := s.store.Write(e)
		m.built = st.key
		s.remakeCollision(e, m, st)
		if err := s.spawnObjects(e, m, st); err != nil {
			return err
		}
	}
	return nil
}
