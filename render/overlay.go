package render

import (
	"fmt"
	"image"
	"image/color"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Overlay is triangles that are drawn over the whole of a frame, in order and from either
// side, as an immediate-mode GUI gives them. Unlike all else in the renderer, their colours
// and images are filtered and blended as sRGB numbers, which is what such GUIs assume.
// The slices are read during [Renderer.Render], and can then be reused.
type Overlay struct {
	Vertices []OverlayVertex
	Indices  []uint32       // of Vertices, three to a triangle
	Batches  []OverlayBatch // each takes the indices that follow those of the one before
}

// OverlayVertex is a corner of a triangle. It has the layout of Dear ImGui's.
type OverlayVertex struct {
	Position math32.Vector2 // pixels from the top left corner of the window, not of the viewport
	UV       math32.Vector2 // 0 to 1 across the image, from its top left corner; clamped
	Color    color.NRGBA    // multiplies the image
}

// OverlayBatch is a run of triangles with one image and one clip.
type OverlayBatch struct {
	Count int                        // of indices
	Clip  opt.Value[image.Rectangle] // the pixels that may be touched; unset means all

	// Image has 8-bit pixels with straight alpha, and nil is white. It is copied to the GPU when
	// it is first drawn, and the copy is freed when 120 frames have not drawn it.
	Image *asset.Image
	// Revision is any number that changes when the image's pixels or size do, to have it copied again.
	Revision int
}

func (o *Overlay) check() error {
	left := len(o.Indices)
	for i, b := range o.Batches {
		if b.Count < 0 || b.Count > left || b.Count%3 != 0 {
			return fmt.Errorf("overlay: batch %d has a count of %d; give a multiple of 3, within the %d indices that are left", i, b.Count, left)
		}
		if b.Image != nil && b.Image.Format != asset.RGBA8 {
			return fmt.Errorf("overlay: batch %d: image %q is not of 8-bit pixels", i, b.Image.Name)
		}
		left -= b.Count
	}
	for _, index := range o.Indices {
		if uint64(index) >= uint64(len(o.Vertices)) {
			return fmt.Errorf("overlay: index %d is past the %d vertices", index, len(o.Vertices))
		}
	}
	return nil
}
