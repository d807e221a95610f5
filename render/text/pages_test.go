package text_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// "A" is a diagonal on page 0, and "B" and "C" share the pixels of page 1, in red and in blue.
const descriptor = `info face="Tiny Font" size=-13 charset="" unicode=1 padding=0,0,0,0
common lineHeight=6 base=4 pages=2 packed=0 alphaChnl=0
page id=0 file="Page 0.PNG"
page id=1 file="C:\art\p1.png"
char id=65 x=0 y=0 width=2 height=2 xoffset=1 yoffset=2 xadvance=4 page=0 chnl=15
char id=66 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=1 chnl=4
char id=67 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=1 chnl=1
kerning first=65 second=66 amount=-1
`

func descriptorForms() map[string][]byte {
	elements := regexp.MustCompile(`=([^" \n]+)`).ReplaceAllString(descriptor, `="$1"`)
	block := func(kind byte, parts ...[]byte) []byte {
		body := slices.Concat(parts...)
		return append(binary.LittleEndian.AppendUint32([]byte{kind}, uint32(len(body))), body...)
	}
	shorts := func(values ...int16) []byte {
		data, _ := binary.Append(nil, binary.LittleEndian, values)
		return data
	}
	return map[string][]byte{
		"text": []byte("\ufeff" + strings.ReplaceAll(descriptor, "\n", "\r\n")),
		"XML":  []byte(`<?xml version="1.0"?><font>` + regexp.MustCompile(`(?m)^(.+)$`).ReplaceAllString(elements, "<$1/>") + "</font>"),
		"binary": slices.Concat([]byte("BMF\x03"),
			block(1, shorts(-13, 0x40, 100, 0, 0, 0, 0), []byte("Tiny Font\x00")), block(2, shorts(6, 4, 2, 2, 2), make([]byte, 5)),
			block(3, []byte("page 0.png\x00p1.png\x00")),
			block(4, shorts(65, 0, 0, 0, 2, 2, 1, 2, 4, 15<<8), shorts(66, 0, 0, 0, 2, 2, 0, 0, 3, 4<<8|1), shorts(67, 0, 0, 0, 2, 2, 0, 0, 3, 1<<8|1)),
			block(5, shorts(65, 0, 66, 0, -1))),
	}
}

func loadPages(data []byte) (*text.Font, error) {
	page := func(pixels ...color.NRGBA) *fstest.MapFile {
		picture, file := image.NewNRGBA(image.Rect(0, 0, 2, 2)), new(bytes.Buffer)
		for i, p := range pixels {
			picture.SetNRGBA(i%2, i/2, p)
		}
		_ = png.Encode(file, picture) // to memory
		return &fstest.MapFile{Data: file.Bytes()}
	}
	ink := color.NRGBA{255, 255, 255, 255}
	return text.LoadFont(fstest.MapFS{
		"f/tiny.fnt": {Data: data}, "f/page 0.png": page(ink, color.NRGBA{}, color.NRGBA{}, ink),
		"f/p1.png": page(color.NRGBA{R: 255}, color.NRGBA{R: 255, B: 255}, color.NRGBA{}, color.NRGBA{B: 255}),
	}, "f/tiny.fnt", text.FontOptions{})
}

// inkOf returns the opacity of each pixel that sprites cover at their own size.
func inkOf(sprites []render.Sprite) map[image.Point]byte {
	ink := map[image.Point]byte{}
	for _, s := range sprites {
		for i := range s.Image.Width * s.Image.Height {
			if alpha := s.Image.Pix[4*i+3]; alpha != 0 {
				ink[image.Pt(int(s.Position.X)+i%s.Image.Width, int(s.Position.Y)+i/s.Image.Width)] = alpha
			}
		}
	}
	return ink
}

func TestBMFontIsExactAtWholeScales(t *testing.T) {
	pixels := []image.Point{{1, 2}, {2, 3}, {3, 0}, {4, 0}, {7, 0}, {7, 1}, {1, 8}, {2, 9}}
	for form, data := range descriptorForms() {
		font, err := loadPages(data)
		require.NoError(t, err, form)
		assert.Equal(t, "Tiny Font", font.Name())
		for _, scale := range []int{1, 2, 11} {
			want := map[image.Point]byte{}
			for _, p := range pixels {
				for i := range scale * scale {
					want[p.Mul(scale).Add(image.Pt(1+i%scale, i/scale))] = 255
				}
			}
			o := text.DrawOptions{Position: math32.Vec2(0.5, 0.2), Scale: math32.Vec2(float32(scale), float32(scale))}
			assert.Equal(t, want, inkOf(spritesOf(text.NewLayout("ABC\nA", text.Style{Font: font}), o)), "%s at %d", form, scale)
		}
		assert.Equal(t, "Go", text.NewLayout("z", text.Style{Font: font}).Placed()[0].Font)
	}
}

func TestBMFontKeepsItsInkAtOtherScalesAndInOutlines(t *testing.T) {
	font, err := loadPages([]byte(descriptor))
	require.NoError(t, err)
	l := text.NewLayout("A", text.Style{Font: font, Size: 13 * 2.5})
	var ink, area float32
	for _, alpha := range inkOf(spritesOf(l, text.DrawOptions{})) {
		ink += float32(alpha) / 255
	}
	assert.InEpsilon(t, 2*2.5*2.5, ink, 0.01)
	for g := range l.Glyphs() {
		for _, c := range g.AppendOutline(nil) {
			area += (c.Start.X*c.End.Y - c.End.X*c.Start.Y) / 2
		}
	}
	assert.InEpsilon(t, 2.0/13/13, area, 1e-4)
	assert.Len(t, inkOf(spritesOf(rich(t, "[b]A", text.Style{Font: font}), text.DrawOptions{})), 4)
}

func TestBMFontErrorsNameTheirCause(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"x=0", "x=1"}: "character 65 lies outside the 2 x 2 pixels", {"page=1", "page=7"}: "page 7, which names no file",
		{"p1.png", "gone.png"}: "gone.png", {"yoffset=2", "yoffset=two"}: "line 5: char: yoffset", {"common", "c"}: "lineHeight",
		{"kerning", "distanceField"}: "distance field", {"id=1", "id=99999"}: "256",
	} {
		_, err := loadPages([]byte(strings.Replace(descriptor, change[0], change[1], 1)))
		assert.ErrorContains(t, err, want)
	}
	_, err := text.ParseFont([]byte(descriptor), text.FontOptions{})
	assert.ErrorContains(t, err, "use LoadFont")
}

func FuzzBMFont(f *testing.F) {
	for _, data := range descriptorForms() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if font, err := loadPages(data); err == nil {
			l := rich(t, "AB[b][i][u]C(א)", text.Style{Font: font, Size: 20, Width: 30})
			require.True(t, l.Size().IsFinite())
			spritesOf(l, text.DrawOptions{})
		}
	})
}
