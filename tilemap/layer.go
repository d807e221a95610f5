package tilemap

import (
	"image"

	"github.com/ingot3d/ingot/math32"
)

// Layer has cells, objects or a picture. Its settings include those of the groups that it was in.
type Layer struct {
	Name, Class string
	Path        string // its groups' names and its own, joined by slashes
	Level       int    // index into [Map.Levels]
	Properties  Properties

	Hidden bool
	Tint   math32.Color4 // linear, with the opacity as its alpha
	Blend  Blend
	// Parallax is the share of the camera's movement that it is seen from. It is in its
	// own place when the camera is at ParallaxOrigin.
	Parallax, ParallaxOrigin math32.Vector2

	Grid    Grid
	Bounds  image.Rectangle         // holds all of its cells that are not empty
	Stamps  map[image.Point][]Stamp // by the cell that they are in
	Objects []Object                // in the order of drawing
	Picture *Picture

	chunks map[image.Point]*chunk
}

// Blend is how a layer meets those beneath it.
type Blend uint8

// The blend modes.
const (
	Normal Blend = iota
	Add
)

// Stamp is a tile that LDtk has put over another, off the grid, or faded.
type Stamp struct {
	Cell    Cell
	Offset  math32.Vector2
	Opacity float32
	Order   int // from 1; stamps are drawn by it, after the layer's cells
}

// Picture is an image layer, or an LDtk level's background.
type Picture struct {
	Image            *Image // nil fills Bounds with the layer's Tint
	Source, Bounds   math32.Box2
	RepeatX, RepeatY bool
	Clip             math32.Box2 // outside which it is not repeated; zero is no limit
}

// ChunkCells is how many cells a layer keeps together, in a square that takes memory once any of them is set.
const (
	chunkBits  = 5
	chunkSide  = 1 << chunkBits
	ChunkCells = chunkSide * chunkSide
)

type chunk [ChunkCells]Cell

func split(at image.Point) (key image.Point, index int) {
	return image.Pt(at.X>>chunkBits, at.Y>>chunkBits), at.Y&(chunkSide-1)*chunkSide + at.X&(chunkSide-1)
}

// At returns a cell, without its stamps. Those outside the layer are empty.
func (l *Layer) At(at image.Point) Cell {
	key, index := split(at)
	if c := l.chunks[key]; c != nil {
		return c[index]
	}
	return 0
}

// Set replaces a cell, which may be anywhere.
func (l *Layer) Set(at image.Point, cell Cell) {
	key, index := split(at)
	c := l.chunks[key]
	if c == nil && cell != 0 {
		if c = new(chunk); l.chunks == nil {
			l.chunks = map[image.Point]*chunk{}
		}
		l.chunks[key] = c
	}
	if c != nil {
		c[index] = cell
	}
	if cell != 0 && !at.In(l.Bounds) {
		l.Bounds = l.Bounds.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
	}
}

// Chunks returns how many squares of cells take memory.
func (l *Layer) Chunks() int { return len(l.chunks) }

// AppendUsed appends, in no order, rectangles that together hold all of the cells that have been set.
func (l *Layer) AppendUsed(all []image.Rectangle) []image.Rectangle {
	for key := range l.chunks {
		all = append(all, image.Rectangle{Min: key.Mul(chunkSide), Max: key.Add(image.Pt(1, 1)).Mul(chunkSide)})
	}
	return all
}
