package library

import (
	"reflect"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Placeholder returns a stand-in for an asset that cannot be loaded: a magenta cube, material or check,
// silence, the Go font, or what a plugin's kind gives. It is of like's type, or nil if no kind has that.
// It has the missing asset's [Source], so that a scene is saved as it was, but a later load tries the
// file again. With HotReload it turns into the real asset once its file is mended.
func (h Host) Placeholder(like Handle, source Source) Handle {
	l := h.library
	k := l.Kind(reflect.TypeOf(like))
	if k == nil {
		return nil
	}
	e := l.insert(&entry{kind: k, missing: true})
	e.source = source
	k.placeholder(l, e)
	if f, err := l.locate(source.Path); err == nil {
		f.source.Part = source.Part
		l.follow(e, f, nil)
	}
	return k.handle(e.use())
}

// Missing reports whether h is only a placeholder, for an asset that could not be loaded.
func (l *Library) Missing(h Handle) bool {
	e := l.entry(h)
	return e != nil && e.missing
}

// StandInSurface returns the look of a missing material.
func (Host) StandInSurface() asset.Material { return magenta() }

// StandInImage returns a new copy of a missing texture's image.
func (Host) StandInImage() *asset.Image { return checkerboard() }

func magenta() asset.Material {
	return asset.Material{BaseColor: opt.Of(math32.RGBA(1, 0, 1, 1)), Unlit: true}
}
