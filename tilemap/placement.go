package tilemap

import (
	"image"
	"math"

	"github.com/ingot3d/ingot/math32"
)

// Placement is where a tile is drawn: it is flipped, then sized, then turned about its centre.
type Placement struct {
	Tile         *Tile // nil if there is nothing
	Center, Size math32.Vector2
	Rotation     float32
	FlipX, FlipY bool
}

// Place returns where a cell is drawn, if it is at a place in a grid. A tile stands on its cell's bottom left corner.
func (m *Map) Place(g *Grid, at image.Point, c Cell) Placement {
	tile := m.Tile(c)
	if tile == nil {
		return Placement{}
	}
	set, box := m.Tilesets[c.Tileset()], g.Box(at)
	size := tile.Source.Size()
	if set.FitGrid || size == (math32.Vector2{}) {
		size = g.Cell
	}
	p, offset := set.fit(c, tile, size)
	switch {
	case g.Orientation == Hexagonal:
		p.Rotation = float32(c&FlipDiagonal/FlipDiagonal+2*(c&Turn120/Turn120)) * (math.Pi / 3)
	case c&FlipDiagonal != 0:
		p.Rotation, p.FlipX, p.FlipY = math.Pi/2, p.FlipY, !p.FlipX
		size = math32.Vec2(size.Y, size.X)
	}
	p.Center = math32.Vec2(box.Min.X, box.Max.Y).Add(size.Mul(math32.Vec2(0.5, -0.5))).Add(offset)
	return p
}

// fit sizes a tile for a box, and scales the set's offset with it.
func (s *Tileset) fit(c Cell, tile *Tile, box math32.Vector2) (p Placement, offset math32.Vector2) {
	p = Placement{Tile: tile, Size: box, FlipX: c&FlipX != 0, FlipY: c&FlipY != 0}
	own := tile.Source.Size()
	if own.X <= 0 || own.Y <= 0 {
		return p, offset
	}
	scale := box.Div(own)
	if least := min(scale.X, scale.Y); s.KeepAspect {
		scale, p.Size = math32.Vec2(least, least), own.Scale(least)
	}
	return p, s.Offset.Mul(scale)
}

// PlaceObject returns where an object's tile is drawn. The cell is the object's own, or a frame of that.
func (m *Map) PlaceObject(o *Object, c Cell) Placement {
	tile := m.Tile(c)
	if tile == nil {
		return Placement{}
	}
	p, offset := m.Tilesets[c.Tileset()].fit(c, tile, o.Size)
	p.Rotation, p.Center = o.Rotation, o.Position.Add(math32.Vec2(0.5, 0.5).Sub(o.Pivot).Mul(o.Size).Add(offset).Rotate(o.Rotation))
	return p
}

// Apply takes a point of the tile, as shares of its size from its top left corner, to the map.
func (p *Placement) Apply(share math32.Vector2) math32.Vector2 {
	v := share.Sub(math32.Vec2(0.5, 0.5)).Mul(p.Size)
	if p.FlipX {
		v.X = -v.X
	}
	if p.FlipY {
		v.Y = -v.Y
	}
	if p.Rotation != 0 {
		v = v.Rotate(p.Rotation)
	}
	return p.Center.Add(v)
}

// Overhang returns the most by which any tile of the map can reach out of its cell in a grid. It reads every tile.
func (m *Map) Overhang(g *Grid) (most float32) {
	for _, set := range m.Tilesets {
		for i := range set.Tiles {
			size, offset := set.Tiles[i].Source.Size(), set.Offset.Abs()
			if set.FitGrid || size == (math32.Vector2{}) {
				size = g.Cell
			}
			reach := max(size.X, size.Y) - min(g.Cell.X, g.Cell.Y)
			if g.Orientation == Hexagonal { // it may be turned
				reach += float32(max(size.X, size.Y) / 4)
			}
			most = max(most, max(reach, 0)+max(offset.X, offset.Y))
		}
	}
	return most
}
