package text

// Placed is a glyph as the tests see it.
type Placed struct {
	Font string
	ID   int
	X, Y float32
}

func (l *Layout) Placed() (all []Placed) {
	for _, g := range l.glyphs {
		if g.face != nil {
			all = append(all, Placed{g.face.name, int(g.id), g.x, g.y})
		}
	}
	return all
}

// CachedBytes counts the pixels that the font's cache keeps alive.
func (f *Font) CachedBytes() (n int) {
	c := &f.list()[0].cache
	for _, generation := range []map[glyphKey]bitmap{c.young, c.old} {
		for _, b := range generation {
			if b.image != nil {
				n += len(b.image.Pix)
			}
		}
	}
	return n
}
