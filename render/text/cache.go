package text

import (
	"github.com/go-text/typesetting/font"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

const (
	generationBytes = 16 << 20
	entryBytes      = 128 // what an entry costs beside its pixels
)

type glyphKey struct {
	id    font.GID
	size  float32 // pixels to the em
	phase uint8
	faux  emphasis
	_     uint8 // so that the key has no padding, and is hashed as one
	tone  tone
}

type bitmap struct {
	image  *asset.Image   // nil for a blank glyph
	corner math32.Vector2 // whole pixels from the pen to the image's top left
}

// glyphCache keeps two generations of glyphs. When the young one is full the
// old is dropped, less the glyphs that were used meanwhile. An image never
// changes, so layers that still hold a dropped one are unharmed.
type glyphCache struct {
	young, old map[glyphKey]bitmap
	youngBytes int
}

func (f *face) bitmap(k glyphKey) (b bitmap) {
	f.mu.Lock()
	defer f.unlock()
	c := &f.cache
	b, ok := c.young[k]
	if ok {
		return b
	}
	if b, ok = c.old[k]; !ok {
		b = f.rasterize(k)
	}
	cost := entryBytes
	if b.image != nil {
		cost += len(b.image.Pix)
	}
	if c.young == nil || c.youngBytes+cost > generationBytes {
		c.old, c.young, c.youngBytes = c.young, map[glyphKey]bitmap{}, 0
	}
	c.young[k] = b
	c.youngBytes += cost
	return b
}
