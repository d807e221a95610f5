package game

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

var pictures = flag.String("pictures", "", "keep a picture of each screen in this `FOLDER`")

// count returns how many pixels of a part of the picture are of a colour.
func count(picture *image.RGBA, part math32.Box2, rgb uint32) (n int) {
	near := func(a uint8, b uint32) bool { return max(int(a)-int(b&255), int(b&255)-int(a)) <= 2 }
	for y := int(part.Min.Y); y < int(part.Max.Y); y++ {
		for x := int(part.Min.X); x < int(part.Max.X); x++ {
			if c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA); near(c.R, rgb>>16) && near(c.G, rgb>>8) && near(c.B, rgb) {
				n++
			}
		}
	}
	return n
}

func TestEveryScreenIsDrawnAtAnySize(t *testing.T) {
	const shirt, lava, lettering = 0x2fa8a5, 0xf5792a, 0xfffbe6
	for _, o := range []engine.Options{{Width: 640, Height: 360, Scale: 2}, {Width: 450, Height: 700}, {Width: 1200, Height: 330}} {
		t.Run(fmt.Sprintf("%dx%d", o.Width, o.Height), func(t *testing.T) {
			o.Validate, o.Samples = true, 1
			p := open(t, o, Options{})
			w, h := p.Engine().Size()
			whole := math32.Rect(0, 0, float32(w), float32(h))
			look := func(screen string, texts ...string) *image.RGBA {
				picture := p.Screenshot()
				for _, text := range texts {
					box := p.Engine().UI().Find(text).Rect()
					assert.Equal(t, box, box.Intersect(whole), "%s is cut off", text)
					assert.Positive(t, count(picture, box, lettering), "%s is not drawn", text)
				}
				if *pictures != "" {
					file, err := os.Create(filepath.Join(*pictures, fmt.Sprintf("%s-%dx%d.png", screen, w, h)))
					require.NoError(t, err)
					require.NoError(t, png.Encode(file, picture))
					require.NoError(t, file.Close())
				}
				return picture
			}
			p.Run(4 * second)
			look("title", "Play", "Quit")
			p.ClickText("Options")
			look("options", "Music", "Jump", "Back")
			p.ClickText("Back")
			p.ClickText("Play")
			p.playWell(24 * second)
			picture := look("play", fmt.Sprint("Heat ", p.state.Round.Heat))
			at := p.Pixel(p.smith())
			assert.Positive(t, count(picture, math32.Box2{Min: at, Max: at}.Expand(whole.Max.Y/16), shirt), "the smith")
			for _, x := range []float32{0, whole.Max.X - 40} {
				assert.Positive(t, count(picture, math32.Rect(x, 0.75*whole.Max.Y, 40, whole.Max.Y/4), lava), "the lake at %v", x)
			}
			p.Tap(input.KeyEscape)
			look("pause", "Resume", "Give up")
			p.ClickText("Resume")
			p.lose()
			look("over", "Retry", "Title")
		})
	}
}
