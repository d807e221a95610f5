package tilemap

import (
	"slices"
	"time"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// Tileset is a sheet, a collection of images, or the values of an LDtk IntGrid.
type Tileset struct {
	Name       string
	Tiles      []Tile         // by id. Those that a collection lacks are blank.
	Offset     math32.Vector2 // by which each is drawn from its place
	FitGrid    bool           // tiles in a layer are drawn at the size of its cells
	KeepAspect bool           // a tile that is drawn at another size is not stretched
	Properties Properties
}

// Image is a picture that a map's tiles share.
type Image struct {
	Pixels      *asset.Image
	Normals     *asset.Image // the file in a tile set's or a tile's property "normalMap", or nil
	Path        string       // from the map's folder
	Translucent bool         // some pixel is neither clear nor opaque
	Keyed       bool         // one of the file's colours was made clear
}

// Tile is one picture, and what it means.
type Tile struct {
	Image  *Image        // nil for a blank tile, and for an IntGrid value
	Source math32.Box2   // in the image
	Color  math32.Color4 // of an IntGrid value, linear

	Class      string   // or the name of an IntGrid value
	Tags       []string // LDtk's enum tags, or an IntGrid value's group
	Frames     []Frame
	Shapes     []Object // for collision, from its top left corner
	Properties Properties
}

// Frame is a part of a tile's animation.
type Frame struct {
	ID       int // in the same tile set
	Duration time.Duration
}

// Is reports whether the tile has a class or a tag.
func (t *Tile) Is(class string) bool { return t.Class == class || slices.Contains(t.Tags, class) }

// Animate returns the cell that is shown in place of c, so long after the start.
func (m *Map) Animate(c Cell, elapsed time.Duration) Cell {
	tile, whole := m.Tile(c), time.Duration(0)
	if tile == nil {
		return c
	}
	for _, f := range tile.Frames {
		whole += f.Duration
	}
	if whole > 0 {
		elapsed = max(elapsed, 0) % whole
	}
	for _, f := range tile.Frames {
		if elapsed -= f.Duration; elapsed < 0 || whole == 0 {
			return NewCell(c.Tileset(), f.ID) | c&Flips
		}
	}
	return c
}
