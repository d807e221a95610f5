package library

import (
	"maps"
	"weak"

	"github.com/ingot3d/ingot/asset"
)

// CurrentImage returns the image that a texture has now, given one that it had before a reload or its
// first edit. Any other comes back as it is, and so does one that another loaded file still has.
// Menus follow their images through it; call it for a render.Layer of your own.
func (l *Library) CurrentImage(image *asset.Image) *asset.Image {
	if image == nil || len(l.formerImages) == 0 || len(l.imageFiles[image]) > 0 {
		return image
	}
	if e := l.find(l.formerImages[weak.Make(image)]); e != nil {
		return e.texture.image
	}
	return image
}

// noteFormer remembers whose an image was, for as long as anyone keeps it.
func (l *Library) noteFormer(image *asset.Image, e *entry) {
	maps.DeleteFunc(l.formerImages, func(image weak.Pointer[asset.Image], had id) bool { return image.Value() == nil || l.find(had) == nil })
	if l.formerImages == nil {
		l.formerImages = map[weak.Pointer[asset.Image]]id{}
	}
	l.formerImages[weak.Make(image)] = e.id
}
