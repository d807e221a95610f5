package asset_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
)

// convert runs a program that takes options, a file and "-o" with another.
func convert(t testing.TB, data []byte, program string, options ...string) []byte {
	need.Program(t, program)
	in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out")
	require.NoError(t, os.WriteFile(in, data, 0o600))
	text, err := exec.Command(program, append(options, in, "-o", out)...).CombinedOutput()
	require.NoError(t, err, "%s", text)
	data, err = os.ReadFile(out)
	require.NoError(t, err)
	return data
}

// stripesWebP has strong colours, sharp edges and alpha.
func stripesWebP(t testing.TB, width, height int, options ...string) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, color.NRGBA{uint8(x / 3 % 2 * 255), uint8(y / 5 % 2 * 255), uint8(x * y), uint8(255 - 3*x)})
		}
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	return convert(t, file.Bytes(), "cwebp", options...)
}

func loadPicture(data []byte, o asset.Options) (*asset.Image, error) {
	return asset.LoadImage(fstest.MapFS{"picture.webp": {Data: data}}, "picture.webp", o)
}

var webpKinds = []string{"-noalpha", "-exact", "-lossless"}

func TestWebPHasTheColoursThatDwebpGives(t *testing.T) {
	for _, kind := range webpKinds {
		for _, size := range []image.Point{{37, 21}, {32, 48}, {1, 1}} {
			data := stripesWebP(t, size.X, size.Y, kind)
			got, err := loadPicture(data, asset.Options{})
			require.NoError(t, err)
			want, err := loadPicture(convert(t, data, "dwebp"), asset.Options{})
			require.NoError(t, err)
			require.Equal(t, size, image.Pt(got.Width, got.Height))
			require.InDeltaSlice(t, want.Pix, got.Pix, 2, kind) // dwebp rounds chroma to whole levels
		}
	}
}

func TestAWebPThatDeclaresAHugeSizeIsRefused(t *testing.T) {
	const frameSizeAt, canvasSizeAt = 26, 24
	lossy, extended := stripesWebP(t, 8, 8, "-noalpha"), stripesWebP(t, 8, 8)
	binary.LittleEndian.PutUint32(lossy[frameSizeAt:], 16000<<16|16000)
	copy(extended[canvasSizeAt:], []byte{0, 0, 1, 0, 1, 0})
	lossless := stripesWebP(t, 8, 8, "-lossless")
	binary.LittleEndian.PutUint32(lossless[21:], 1<<28-1)
	for want, data := range map[string][]byte{"cannot hold 16000 x 16000": lossy, "65537 x 257 pixels is outside": extended, "over the limit": lossless} {
		_, err := loadPicture(data, asset.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestATexturesWebPIsPreferredToItsFallback(t *testing.T) {
	uri := `{"uri": "data:image/webp;base64,` + base64.StdEncoding.EncodeToString(stripesWebP(t, 5, 4)) + `"}`
	for _, fallback := range []string{"0", ""} {
		f := newFixture(t).set("images.1", uri, "textures.0.source", fallback, "textures.0.extensions.EXT_texture_webp.source", "1",
			"extensionsRequired", `["EXT_texture_webp"]`)
		assert.Equal(t, 5, f.model().Images[0].Width)
	}
}

func FuzzWebP(f *testing.F) {
	for _, kind := range webpKinds {
		f.Add(stripesWebP(f, 19, 7, kind))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		img, err := loadPicture(data, fuzzOptions)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		require.Len(t, img.Pix, img.Format.Size()*img.Width*img.Height)
	})
}

func BenchmarkWebP(b *testing.B) {
	photo, err := os.ReadFile(need.Shared(b, "corpus/gltf-extensions/TransmissionTest.jpg"))
	require.NoError(b, err)
	for _, kind := range []string{"-noalpha", "-lossless"} {
		data := convert(b, photo, "cwebp", kind)
		b.Run(kind[1:], func(b *testing.B) {
			for b.Loop() {
				img, err := loadPicture(data, asset.Options{})
				require.NoError(b, err)
				b.SetBytes(int64(len(img.Pix)))
			}
		})
	}
}
