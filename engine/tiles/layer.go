package tiles

import (
	"errors"
	"fmt"
	"image"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
)

var errNoPlugin = errors.New("tiles: the engine does not use the plugin; add e.Use(tiles.Plugin())")

// Layer reads and changes one layer of an entity's [Map], until the frame ends. Changes are the entity's
// own: they are saved and rolled back, outlast a reload, and leave the asset as it is.
type Layer struct {
	sub    *subsystem
	entity ecs.Entity
	state  *state
	own    *layerState
}

func stateOf(s *scene.Scene, e ecs.Entity) (*subsystem, *state, error) {
	sub := scene.Service[*subsystem](s)
	if sub == nil {
		return nil, nil, errNoPlugin
	}
	st := sub.state(e)
	if st == nil {
		return nil, nil, fmt.Errorf("tiles: entity %s has no Map, or that has no Asset", s.Describe(e))
	}
	return sub, st, nil
}

// Find returns the lowest layer of a name. In a project of several levels, "Level/Layer" chooses among them.
func Find(s *scene.Scene, e ecs.Entity, name string) (Layer, error) {
	return find(s, e, name, math32.Vector2{}, false)
}

// FindAt is [Find] for the level that holds a point of the world, or else the first.
func FindAt(s *scene.Scene, e ecs.Entity, name string, point math32.Vector2) (Layer, error) {
	return find(s, e, name, point, true)
}

func find(s *scene.Scene, e ecs.Entity, name string, point math32.Vector2, byPoint bool) (found Layer, err error) {
	sub, st, err := stateOf(s, e)
	if err != nil {
		return found, err
	}
	for i := range st.layers {
		l := Layer{sub, e, st, &st.layers[i]}
		if !l.own.isNamed(name) {
			continue
		} else if !byPoint || len(st.data.Levels) < 2 || st.data.Levels[l.own.Level].Bounds.Contains(l.toPicture(point)) {
			return l, nil
		} else if found.own == nil {
			found = l
		}
	}
	if found.own == nil {
		_, layers, _ := st.names()
		return found, fmt.Errorf("tiles: the map of entity %s shows no layer %q; %s", s.Describe(e), name, suggest.Advice(name, layers))
	}
	return found, nil
}

// Bounds returns the rectangle of the world that an entity's [Map] covers, such as a camera should stay in.
func Bounds(s *scene.Scene, e ecs.Entity) (box math32.Box2, err error) {
	_, st, err := stateOf(s, e)
	if err != nil {
		return box, err
	}
	m := s.WorldMatrix(e)
	return around(st.bounds, func(p math32.Vector2) math32.Vector2 { return apply(&m, st.toUnits(p)) }), nil
}

func apply(m *math32.Matrix4, p math32.Vector2) math32.Vector2 {
	to := m.MulPoint(math32.Vec3(p.X, p.Y, 0))
	return math32.Vec2(to.X, to.Y)
}

// around returns the box round the images of another's corners.
func around(b math32.Box2, to func(math32.Vector2) math32.Vector2) math32.Box2 {
	p, q, r, s := to(b.Min), to(b.Max), to(math32.Vec2(b.Min.X, b.Max.Y)), to(math32.Vec2(b.Max.X, b.Min.Y))
	return math32.Box2{Min: p.Min(q).Min(r.Min(s)), Max: p.Max(q).Max(r.Max(s))}
}

func (l Layer) toPicture(point math32.Vector2) math32.Vector2 {
	inverse, _ := l.sub.scene.WorldMatrix(l.entity).Inverse()
	return l.state.toPixels(apply(&inverse, point))
}

// Data returns the map and the layer as their file has them. Neither may be changed.
func (l Layer) Data() (*tilemap.Map, *tilemap.Layer) { return l.state.data, l.own.Layer }

// CellAt returns the cell that holds a point of the world. Rows count downwards, as in the editors.
func (l Layer) CellAt(point math32.Vector2) image.Point { return l.own.Grid.CellAt(l.toPicture(point)) }

// Center returns the middle of a cell, in the world.
func (l Layer) Center(at image.Point) math32.Vector2 {
	m := l.sub.scene.WorldMatrix(l.entity)
	return apply(&m, l.state.toUnits(l.own.Grid.Box(at).Center()))
}

// At returns what is in a cell now.
func (l Layer) At(at image.Point) tilemap.Cell {
	if c, edited := l.sub.store.Read(l.entity).edits[l.own.key][at]; edited {
		return c
	}
	return l.own.At(at)
}

// Is reports whether a cell's tile has a class, a tag or an IntGrid name.
func (l Layer) Is(at image.Point, class string) bool {
	tile := l.state.data.Tile(l.At(at))
	return tile != nil && tile.Is(class)
}

// Set replaces a cell, and any tiles that LDtk has stacked in it. Zero empties it. Collision follows before bodies next move.
func (l Layer) Set(at image.Point, c tilemap.Cell) {
	m, key := l.sub.store.Write(l.entity), l.own.key
	hash := func(c tilemap.Cell) uint64 {
		return mix(mix(mix(mixText(1, key), uint64(at.X)), uint64(at.Y)), uint64(c))
	}
	before, edited := m.edits[key][at]
	if edited {
		m.editHash ^= hash(before)
		delete(m.edits[key], at)
	} else {
		before = l.own.At(at)
	}
	if c != l.own.At(at) || len(l.own.Stamps[at]) > 0 {
		if m.edits == nil {
			m.edits = map[string]map[image.Point]tilemap.Cell{}
		}
		if m.edits[key] == nil {
			m.edits[key] = map[image.Point]tilemap.Cell{}
		}
		m.edits[key][at] = c
		m.editHash ^= hash(c)
	}
	if c != before && l.own.hasCells() && !m.Inert {
		m.stale = l.state.appendChunks(m.stale, l.own.Grid.Box(at).Expand(l.own.overhang+1))
	}
}

// Hidden reports whether the layer is not drawn.
func (l Layer) Hidden() bool { return l.sub.store.Read(l.entity).isHidden(l.own) }

// SetHidden hides or shows the layer, such as a roof. It is solid either way.
func (l Layer) SetHidden(hidden bool) {
	if hidden == l.Hidden() {
		return
	}
	m := l.sub.store.Write(l.entity)
	if m.hidden == nil {
		m.hidden = map[string]bool{}
	}
	m.hidden[l.own.key] = hidden
	m.editHash ^= mixText(2, l.own.key)
}

func (m *Map) isHidden(l *layerState) bool {
	if hidden, set := m.hidden[l.key]; set {
		return hidden
	}
	return l.Hidden
}
