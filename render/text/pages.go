package text

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/bidi"
	"github.com/ingot3d/ingot/render/internal/bmfont"
)

// pages is a BMFont font, which never changes. A glyph's ID is its index in Chars, and 0 is the missing one.
type pages struct {
	*bmfont.Font
	ids    map[rune]font.GID
	images []*asset.Image
	masks  []bool // for each image: it is opaque and grey, so its lightness is coverage
}

// loadPages reads a descriptor, and the images that it names in a folder.
func loadPages(fsys fs.FS, folder string, data []byte) (*face, error) {
	d, err := bmfont.Parse(data)
	if err != nil {
		return nil, err
	}
	p, total := &pages{Font: d, ids: map[rune]font.GID{}}, 0
	for i, name := range d.Pages {
		image := new(asset.Image)
		if name != "" {
			if image, err = loadPage(fsys, folder, name); err != nil {
				return nil, fmt.Errorf("page %d: %w", i, err)
			}
		}
		if total += len(image.Pix); total > maxFontBytes {
			return nil, errTooLarge
		}
		p.images, p.masks = append(p.images, image), append(p.masks, isMask(image))
	}
	d.Chars = append([]bmfont.Char{{Advance: d.Size / 2}}, d.Chars...)
	for i, c := range d.Chars[1:] {
		if c.Width > 0 && c.Height > 0 {
			if page := p.images[c.Page]; c.X+c.Width > page.Width || c.Y+c.Height > page.Height {
				return nil, fmt.Errorf("character %d lies outside the %d x %d pixels of %s", c.ID, page.Width, page.Height, d.Pages[c.Page])
			}
		}
		if p.ids[c.ID] = font.GID(i + 1); c.ID == -1 {
			d.Chars[0] = c
		}
	}
	em := float32(d.Size)
	stroke := p.stroke() / em
	return &face{
		name: d.Name, pages: p, unitsPerEm: em, ascent: float32(d.Base) / em, descent: float32(d.LineHeight-d.Base) / em,
		underline: rule{stroke, stroke}, strikethrough: rule{-math32.Round(0.4*float32(d.Base)) / em, stroke},
	}, nil
}

// loadPage also looks beside the descriptor, since some tools write the path that the artist's machine had.
func loadPage(fsys fs.FS, folder, name string) (*asset.Image, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	found, err := asset.FindFile(fsys, path.Join(folder, name))
	if err != nil {
		beside, missing := asset.FindFile(fsys, path.Join(folder, path.Base(name)))
		if found = beside; missing != nil {
			return nil, err
		}
	}
	image, err := asset.LoadImage(fsys, found, asset.Options{})
	if err == nil && len(image.Pix) != 4*image.Width*image.Height {
		err = errors.New(name + ": a page has 8 bits to a channel; save it as PNG")
	}
	return image, err
}

func isMask(image *asset.Image) bool {
	for p := image.Pix; len(p) >= 4; p = p[4:] {
		if p[3] != 255 || p[0] != p[1] || p[0] != p[2] {
			return false
		}
	}
	return true
}

// stroke returns the pixels by which faux bold thickens a glyph, which is also the width of an underline.
func (p *pages) stroke() float32 { return max(math32.Round(float32(p.Size)*fauxWeight), 1) }

func (p *pages) has(runes []rune) bool {
	for _, r := range runes {
		if p.ids[r] == 0 && !harfbuzz.IsDefaultIgnorable(r) {
			return false
		}
	}
	return true
}

// shape is [face.shape]. Such a font has nothing to go by but advances and kerning.
func (p *pages) shape(para *paragraph, r run, with pen) {
	scale, previous := with.size/float32(p.Size), rune(-1)
	for n := r.firstCell; n < r.endCell; n++ {
		i := n
		if r.level.RightToLeft() {
			i = r.firstCell + r.endCell - 1 - n
		}
		for _, letter := range para.runes[para.cells[i].first:para.cells[i].end] {
			if harfbuzz.IsDefaultIgnorable(letter) {
				continue
			}
			id := p.ids[letter]
			if r.level.RightToLeft() {
				id = cmp.Or(p.ids[bidi.Mirror(letter)], id)
			}
			c := &p.Chars[id]
			if previous >= 0 {
				para.shaped[len(para.shaped)-1].advance += float32(p.Kerning[[2]rune{previous, c.ID}]) * scale
			}
			advance := float32(c.Advance)
			if with.faux&bold != 0 && advance > 0 {
				advance += p.stroke()
			}
			para.shaped, previous = append(para.shaped, shapedGlyph{glyph{pen: with, id: id}, advance * scale, i}), c.ID
		}
	}
}
