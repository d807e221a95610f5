package art

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/ingot3d/ingot/render/text"
)

// FontSize is the text size at which a pixel of the font is a unit.
const FontSize = 10

// Font writes the two files of a BMFont font in memory, and loads them as a game would from its assets.
func Font() (*text.Font, error) {
	page := image.NewNRGBA(image.Rect(0, 0, 8*len(glyphs), 9))
	descriptor := fmt.Appendf(nil, "info face=\"Wren\" size=%d\ncommon lineHeight=11 base=8 scaleW=%d scaleH=9 pages=1\npage id=0 file=\"wren.png\"\n",
		FontSize, page.Rect.Dx())
	for i, r := range slices.Sorted(maps.Keys(glyphs)) {
		rows := strings.Fields(glyphs[r])
		stamp(page, 8*i, 0, rows)
		descriptor = fmt.Appendf(descriptor, "char id=%d x=%d y=0 width=%d height=%d xoffset=0 yoffset=1 xadvance=%d page=0 chnl=15\n",
			r, 8*i, len(rows[0]), len(rows), len(rows[0])+1)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, page); err != nil {
		return nil, err
	}
	return text.LoadFont(fstest.MapFS{"wren.fnt": {Data: descriptor}, "wren.png": {Data: encoded.Bytes()}}, "wren.fnt", text.FontOptions{})
}
