package tilemap

import (
	"github.com/ingot3d/ingot/math32"
)

// Map is a Tiled map, or all of an LDtk project.
type Map struct {
	Levels   []Level  // a Tiled map has one
	Layers   []*Layer // of all levels, from the bottom. Groups are dissolved into their layers.
	Tilesets []*Tileset

	// Warnings has a line for each of the first 32 things that the files ask for and the map does without.
	Warnings []string
	// Checksum changes when the text of any of its files does.
	Checksum uint32
}

// Level is a rectangle of a map.
type Level struct {
	Name       string
	Bounds     math32.Box2   // of its grid, widened by its layers' offsets
	Background math32.Color4 // linear; clear if it has none
	// World and Depth tell apart the levels of an LDtk project that may lie in one place.
	World      string
	Depth      int
	Properties Properties
}

// Layer returns the lowest of that name, or nil. For one in a group, the name may be its whole [Layer.Path].
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.Layers {
		if l.Name == name || l.Path == name {
			return l
		}
	}
	return nil
}

// Tile returns what a cell shows, or nil.
func (m *Map) Tile(c Cell) *Tile {
	if set := c.Tileset(); uint(set) < uint(len(m.Tilesets)) && c.ID() < len(m.Tilesets[set].Tiles) {
		return &m.Tilesets[set].Tiles[c.ID()]
	}
	return nil
}

// Find returns a cell that shows the first tile of a class, or with that tag or IntGrid name, or else 0.
func (m *Map) Find(class string) Cell {
	for set, tileset := range m.Tilesets {
		for id := range tileset.Tiles {
			if class != "" && tileset.Tiles[id].Is(class) {
				return NewCell(set, id)
			}
		}
	}
	return 0
}
