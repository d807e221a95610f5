package tiles

import (
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
)

// state is what follows from a Map's file and settings. It is in no snapshot.
type state struct {
	data    *tilemap.Map
	key     uint64  // a hash of all that its children are made from
	density float32 // pixels to a unit
	layers  []layerState
	bounds  math32.Box2

	side     float32 // of a chunk, in pixels
	outliner *tilemap.Outliner
	edits    []map[image.Point]tilemap.Cell // for each layer, while the outliner runs
	chunks   map[chunk]ecs.Entity           // nil until it is needed

	drawing  drawing
	reviewed bool

	// A painter's scratch.
	areas  []math32.Box2
	spans  []math32.Vector2 // each from X to Y
	stamps []stamp
}

type layerState struct {
	*tilemap.Layer
	key      string
	overhang float32
}

// mix is a step of FNV-1a, by words, and then a shift that lets high bits count.
func mix(h, word uint64) uint64 {
	h = (h ^ word) * 0x100000001b3
	return h ^ h>>29
}

func mixText(h uint64, text string) uint64 {
	for i := range len(text) {
		h = mix(h, uint64(text[i]))
	}
	return mix(h, uint64(len(text))+256)
}

func (m *Map) key(data *tilemap.Map, density float32) uint64 {
	var rules uint64 // a sum, which has no order
	for name, kind := range m.Collision {
		rules += mixText(uint64(kind)+1, name)
	}
	for class := range m.Prefabs { // not their paths, which differ between machines
		rules += mixText(0, class)
	}
	return mix(mix(mixText(uint64(data.Checksum), m.Level), rules), uint64(math.Float32bits(density))) | 1
}

// state returns nil for an entity with no map.
func (s *subsystem) state(e ecs.Entity) *state {
	m := s.store.Read(e)
	if m == nil {
		return nil
	}
	data := m.Asset.Get(s.scene.Assets())
	if data == nil {
		return nil
	}
	density := s.scene.SpriteLayer(m.Layer).PixelsPerUnit
	key, st := m.key(data, density), s.states[e]
	if st == nil || st.data != data || st.key != key {
		s.forget(e)
		st = newState(m, data, key, density)
		s.states[e] = st
	}
	return st
}

func newState(m *Map, data *tilemap.Map, key uint64, density float32) *state {
	st := &state{data: data, key: key, density: density}
	shown := func(l *tilemap.Level) bool {
		return l.Name == m.Level || m.Level == "" && l.World == data.Levels[0].World && l.Depth == data.Levels[0].Depth
	}
	for i := range data.Levels {
		if l := &data.Levels[i]; shown(l) && st.bounds == (math32.Box2{}) {
			st.bounds = l.Bounds
		} else if shown(l) {
			st.bounds = st.bounds.Union(l.Bounds)
		}
	}
	overhangs, keys, solid := map[tilemap.Grid]float32{}, map[string]int{}, []*tilemap.Layer{}
	for _, l := range data.Layers {
		own := layerState{Layer: l, key: l.Path}
		if l.Level < len(data.Levels) && !shown(&data.Levels[l.Level]) {
			continue
		} else if len(data.Levels) > 1 {
			own.key = data.Levels[l.Level].Name + "/" + l.Path
		}
		if keys[own.key]++; keys[own.key] > 1 {
			own.key += "#" + strconv.Itoa(keys[own.key])
		}
		if size := (tilemap.Grid{Orientation: l.Grid.Orientation, Cell: l.Grid.Cell}); own.hasCells() {
			if _, known := overhangs[size]; !known {
				overhangs[size] = data.Overhang(&size)
			}
			own.overhang, st.side = overhangs[size], max(st.side, math32.Ceil(chunkCells*min(size.Cell.X, size.Cell.Y)))
		}
		st.layers, solid = append(st.layers, own), append(solid, l)
	}
	st.side, st.edits = max(st.side, 256), make([]map[image.Point]tilemap.Cell, len(solid))
	st.outliner = tilemap.NewOutliner(data, tilemap.OutlineOptions{Layers: solid, Rules: m.Collision, At: func(layer int, at image.Point) tilemap.Cell {
		if c, edited := st.edits[layer][at]; edited {
			return c
		}
		return solid[layer].At(at)
	}})
	return st
}

func (l *layerState) hasCells() bool { return l.Grid.Cell.X > 0 && l.Grid.Cell.Y > 0 }

func (l *layerState) isNamed(name string) bool {
	return l.Name == name || l.Path == name || l.key == name
}

// toUnits takes a point or a vector of the picture to the map entity's space, and toPixels brings it back.
func (st *state) toUnits(p math32.Vector2) math32.Vector2 {
	return math32.Vec2(p.X/st.density, -p.Y/st.density)
}

func (st *state) toPixels(p math32.Vector2) math32.Vector2 {
	return p.Mul(math32.Vec2(st.density, -st.density))
}

func (s *subsystem) forget(e ecs.Entity) {
	if st := s.states[e]; st != nil {
		st.drawing.close()
		delete(s.states, e)
	}
}

func (s *subsystem) followRestore() {
	s.unfilled = s.unfilled[:0]
	for e, st := range s.states {
		if st.chunks = nil; !s.store.Has(e) {
			s.forget(e)
		}
	}
}

// review names what a file or a component asks for in vain, once.
func (s *subsystem) review() {
	for e, m := range s.maps.All() {
		st := s.state(e)
		if st == nil || st.reviewed || s.scene.Assets().Missing(m.Asset) {
			continue
		}
		st.reviewed = true
		for _, line := range st.data.Warnings {
			s.scene.Warn(e, "its tile map: "+line)
		}
		levels, layers, classes := st.names()
		check := func(field, name string, known []string) {
			if name != "" && !slices.Contains(known, name) {
				s.scene.Warn(e, fmt.Sprintf("its %s names %q, which the map lacks; %s", field, name, suggest.Advice(name, known)))
			}
		}
		check("Level", m.Level, levels)
		check("Front", m.Front, layers)
		for _, name := range slices.Sorted(maps.Keys(m.Collision)) {
			check("Collision", name, append(classes, layers...))
		}
		// Maps share a table of prefabs, so a spare key is amiss only if it looks like a class that nothing spawns.
		unspawned := slices.DeleteFunc(slices.Clone(classes), func(class string) bool { return s.spawns(m, class) })
		for _, name := range slices.Sorted(maps.Keys(m.Prefabs)) {
			if _, near := suggest.Closest(name, unspawned); near && !slices.Contains(classes, name) {
				check("Prefabs", name, unspawned)
			}
		}
	}
}

func (st *state) names() (levels, layers, classes []string) {
	for i := range st.data.Levels {
		levels = append(levels, st.data.Levels[i].Name)
	}
	for _, l := range st.data.Layers {
		layers, classes = append(layers, l.Name, l.Path), append(classes, l.Class)
		for i := range l.Objects {
			classes = append(classes, l.Objects[i].Class)
		}
	}
	for _, set := range st.data.Tilesets {
		for i := range set.Tiles {
			classes = append(append(classes, set.Tiles[i].Class), set.Tiles[i].Tags...)
		}
	}
	distinct := func(all []string) []string {
		slices.Sort(all)
		return slices.DeleteFunc(slices.Compact(all), func(name string) bool { return name == "" })
	}
	return levels, distinct(layers), distinct(classes)
}
