package library

import (
	"iter"
	"slices"

	"github.com/ingot3d/ingot/asset"
)

// EditTexture returns h's image for writing its pixels, which the next picture shows wherever the image is: on
// materials, sprites and menus. Call it again in each frame that writes, and keep the image's size and format.
// It is nil if h is not alive, or is a target.
//
// An image from a file may be shared with other files, so its first edit moves h to a copy.
// What is written during Play is undone by Stop, but a snapshot does not hold it.
func (l *Library) EditTexture(h Texture) *asset.Image {
	e := l.find(id(h))
	if e == nil || e.texture.image == nil || l.uses[e.texture.image].target {
		return nil
	}
	if !l.uses[e.texture.image].own {
		own := *e.texture.image
		own.Pix = slices.Clone(own.Pix)
		l.replaceImage(e, &own)
		l.changed(e)
		l.uses[&own].own = true
	}
	image := e.texture.image
	l.markEdited(image)
	return image
}

func (l *Library) markEdited(image *asset.Image) {
	if l.unedited != nil && l.unedited[image] == nil {
		l.unedited[image] = slices.Clone(image.Pix)
	}
	l.edited++
	l.edits[image] = l.edited
}

// Edited counts the calls of [Library.EditTexture] so far.
func (h Host) Edited() uint64 { return h.library.edited }

// EditedSince yields the images that have been edited since [Host.Edited] gave a count.
func (h Host) EditedSince(count uint64) iter.Seq[*asset.Image] {
	return func(yield func(*asset.Image) bool) {
		for image, at := range h.library.edits {
			if at > count && !yield(image) {
				return
			}
		}
	}
}

func (l *Library) checkpointPixels() (restore func()) {
	outer, saved := l.unedited, map[*asset.Image][]byte{}
	l.unedited = saved
	return func() {
		l.unedited = outer
		for image, pixels := range saved {
			if copy(image.Pix, pixels); l.uses[image] != nil {
				l.markEdited(image)
			}
		}
	}
}
