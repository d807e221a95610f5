package sprites_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"log/slog"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/builtin/sprites"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
)

func TestReloadedTexturesAndFontsAreShown(t *testing.T) {
	files := fstest.MapFS{}
	write := func(width int, font []byte) {
		var data bytes.Buffer
		require.NoError(t, png.Encode(&data, image.NewRGBA(image.Rect(0, 0, width, 1))))
		files["a.png"], files["a.ttf"] = &fstest.MapFile{Data: data.Bytes()}, &fstest.MapFile{Data: font}
	}
	font := must(os.ReadFile(need.Shared(t, "corpus/fonts/FiraMono-Medium.ttf")))
	write(1, font)
	s := enginetest.New(t, engine.Options{Files: files, HotReload: true, Logger: slog.New(slog.DiscardHandler)}, nil).Engine().Scene()
	s.Spawn(scene.Sprite{Texture: must(s.Assets().LoadTexture("a.png"))}, scene.Text{Text: "ii", Font: must(s.Assets().LoadFont("a.ttf"))})
	layers := sprites.NewSprites(s)
	before := listed(layers, s)

	head := binary.BigEndian.Uint32(font[bytes.Index(font, []byte("head"))+8:])
	unitsPerEm := binary.BigEndian.Uint16(font[head+18:])
	doubled := bytes.Clone(font)
	binary.BigEndian.PutUint16(doubled[head+18:], unitsPerEm/2)
	write(2, doubled)
	s.Assets().Host().Reload(false, nil)
	after := listed(layers, s)
	assert.Equal(t, 2, after[0].Image.Width)
	assert.InEpsilon(t, 2*(before[2].Position.X-before[1].Position.X), after[2].Position.X-after[1].Position.X, 0.15)
}
