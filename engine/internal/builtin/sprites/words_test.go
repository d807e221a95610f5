package sprites_test

import (
	"bytes"
	"image"
	"image/png"
	"log/slog"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/builtin/sprites"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func pngFile(picture image.Image) *fstest.MapFile {
	var data bytes.Buffer
	_ = png.Encode(&data, picture) // to memory
	return &fstest.MapFile{Data: data.Bytes()}
}

func TestRichTextInABitmapFontIsRevealedAndReloaded(t *testing.T) {
	page := func(light byte) *fstest.MapFile {
		return pngFile(&image.Gray{Pix: []byte{light}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
	}
	files := fstest.MapFS{"page.png": page(255), "coin.png": page(9), "a.fnt": {Data: []byte(
		"info size=8\ncommon lineHeight=8 base=8\npage id=0 file=page.png\nchar id=97 width=1 height=1 xadvance=3")}}
	s := enginetest.New(t, engine.Options{Files: files, HotReload: true, Logger: slog.New(slog.DiscardHandler)}, nil).Engine().Scene()
	coin := must(s.Assets().LoadTexture("coin.png"))
	words := scene.Text{
		Text: "a[color=#f00]a[img=coin]", Markup: true, Font: must(s.Assets().LoadFont("a.fnt")),
		Names: []scene.TextName{{Name: "coin", Image: coin}}, Spans: []scene.TextSpan{{Text: "a", Color: tint(blue)}},
	}
	s.Spawn(scene.SpriteLayer{Screen: true})
	e, layers := s.Spawn(words), sprites.NewSprites(s)
	shown := func() (all []render.Sprite) {
		for _, sprite := range listed(layers, s) {
			if !sprite.Hidden {
				all = append(all, sprite)
			}
		}
		return all
	}
	all := shown()
	require.Len(t, all, 4)
	assert.Equal(t, 4, words.Graphemes(s.Assets()))
	assert.Equal(t, tint(red), all[1].Tint)
	assert.Equal(t, vec2(8, 8), all[2].Size)
	assert.InDelta(t, 3+3+8, all[3].Position.X-all[0].Position.X, 1e-4)

	scene.Edit[scene.Text](s, e).Spans[0].Color = tint(green)
	assert.Equal(t, tint(green), shown()[3].Tint)
	scene.Edit[scene.Text](s, e).Reveal = opt.Of(2)
	assert.Equal(t, all[:2], shown())
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for count := range 5 {
			scene.Edit[scene.Text](s, e).Reveal = opt.Of(count)
			layers.Update(sprites.View{})
		}
	}))

	files["page.png"] = page(100)
	files["page.png"].Data = append(files["page.png"].Data, 0) // another size tells of the change
	s.Assets().Host().Reload(false, nil)
	assert.EqualValues(t, 100, shown()[0].Image.Pix[4*4+3], "the middle of 3 by 3")

	for _, typo := range []string{"[img=cion]", "a[img=cion]"} {
		scene.Edit[scene.Text](s, e).Text = typo
		shown()
	}
	require.Len(t, s.Warnings(), 1)
	assert.ErrorContains(t, s.Warnings()[0], `did you mean "coin"`)
}
