// Package sheet reads the sprite sheets that Aseprite and TexturePacker export as JSON, in
// the hash and the array form, and tells which frame of an animation is shown when.
//
//	hero, err := sheet.Load(os.DirFS("art"), "hero.json")
//	frame := hero.Tags["walk"].At(seconds)
//
// Lengths are in pixels, with Y down.
package sheet

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Sheet is an image of many frames, and the animations through them.
type Sheet struct {
	Image     *asset.Image // nil from Parse
	ImageFile string       // as the file names it
	Frames    []Frame      // in the file's order

	// Tags has the animations by name. It also has one of each frame alone by the frame's
	// name, unless an animation has that, and one of all the frames by the empty name.
	Tags map[string]*Tag

	Warnings []string // what the file has that is not used
}

// Frame is one picture. The packer may have trimmed its clear borders, and turned it.
type Frame struct {
	Name    string
	Source  math32.Box2    // in the image, as it lies there
	Rotated bool           // it lies a quarter turn clockwise
	Size    math32.Vector2 // upright, and before it was trimmed
	Offset  math32.Vector2 // from the top left of Size to that of what was kept

	Pivot    opt.Value[math32.Vector2] // as a share of Size, from the top left
	Duration float32                   // seconds, above 0
	Events   []string
	Slices   []Slice
}

// Slice is a named rectangle of a frame, such as a hit box. It is placed from the top left of the untrimmed frame.
type Slice struct {
	Name, Data string
	Bounds     math32.Box2
	Center     math32.Box2 // of a nine-slice; zero if it is not one
	Pivot      opt.Value[math32.Vector2]
}

// Kept returns the part of the upright frame that the image has.
func (f *Frame) Kept() math32.Box2 {
	size := f.Source.Size()
	if f.Rotated {
		size.X, size.Y = size.Y, size.X
	}
	return math32.Box2{Min: f.Offset, Max: f.Offset.Add(size)}
}

// FlippedPivot returns the pivot once the frame is mirrored in its rectangle, so that it stays on the same pixel of the art.
func (f *Frame) FlippedPivot(flipX, flipY bool) math32.Vector2 {
	pivot := f.Pivot.Or(math32.Vec2(0.5, 0.5))
	if flipX {
		pivot.X = 1 - pivot.X
	}
	if flipY {
		pivot.Y = 1 - pivot.Y
	}
	return pivot
}
