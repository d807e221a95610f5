package asset_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
)

func loadImage(data []byte) (*asset.Image, error) {
	return asset.LoadImage(fstest.MapFS{"picture.png": {Data: data}}, "picture.png", asset.Options{})
}

// pngClaiming is a one-pixel PNG whose header gives another size.
func pngClaiming(t *testing.T, width, height uint32) []byte {
	t.Helper()
	data := dotPNG(t, color.NRGBA{})
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func TestEveryKindOfPNGKeepsItsPixels(t *testing.T) {
	r, hidden := image.Rect(5, 5, 6, 7), color.NRGBA{R: 200, G: 100, B: 50}
	for _, c := range []struct {
		src  image.Image
		want []byte
	}{
		{&image.NRGBA{Pix: []byte{200, 100, 50, 0, 9, 9, 9, 9, 1, 2, 3, 4}, Stride: 8, Rect: r}, []byte{200, 100, 50, 0, 1, 2, 3, 4}},
		{&image.RGBA{Pix: []byte{1, 2, 3, 255, 4, 5, 6, 255}, Stride: 4, Rect: r}, []byte{1, 2, 3, 255, 4, 5, 6, 255}},
		{&image.RGBA{Pix: []byte{51, 0, 0, 51, 0, 0, 0, 0}, Stride: 4, Rect: r}, []byte{255, 0, 0, 51, 0, 0, 0, 0}},
		{&image.NRGBA64{Pix: []byte{1, 1, 2, 2, 3, 3, 0, 0, 5, 5, 6, 6, 7, 7, 8, 8}, Stride: 8, Rect: r}, []byte{1, 2, 3, 0, 5, 6, 7, 8}},
		{&image.Gray{Pix: []byte{7, 9}, Stride: 1, Rect: r}, []byte{7, 7, 7, 255, 9, 9, 9, 255}},
		{&image.Gray16{Pix: []byte{7, 7, 9, 9}, Stride: 2, Rect: r}, []byte{7, 7, 7, 255, 9, 9, 9, 255}},
		{&image.Paletted{Pix: []byte{1, 0}, Stride: 1, Rect: r, Palette: color.Palette{color.White, hidden}}, []byte{200, 100, 50, 0, 255, 255, 255, 255}},
	} {
		assert.Equal(t, &asset.Image{Width: 1, Height: 2, Pix: c.want}, asset.NewImage(c.src), "%T", c.src)
		loaded, err := loadImage(encodePNG(t, c.src))
		require.NoError(t, err)
		assert.Equal(t, &asset.Image{Name: "picture.png", Width: 1, Height: 2, Pix: c.want}, loaded, "%T", c.src)
	}
}

func TestJPEGIsKnownByItsContents(t *testing.T) {
	src := image.NewRGBA(image.Rect(0, 0, 21, 11))
	draw.Draw(src, src.Rect, image.NewUniform(color.RGBA{R: 200, G: 100, B: 50, A: 255}), image.Point{}, draw.Src)
	var data bytes.Buffer
	require.NoError(t, jpeg.Encode(&data, src, nil))
	img, err := loadImage(data.Bytes())
	require.NoError(t, err)
	require.NoError(t, img.Validate())
	assert.Equal(t, 21, img.Width)
	assert.InDeltaSlice(t, src.Pix, img.Pix, 3)
}

func TestTheMostCompressibleImagesAreAdmitted(t *testing.T) {
	r := image.Rect(0, 0, 2048, 1024)
	for _, blank := range []image.Image{image.NewGray(r), image.NewPaletted(r, color.Palette{color.Black})} {
		_, err := loadImage(encodePNG(t, blank))
		require.NoError(t, err)
	}
}

func TestBadImages(t *testing.T) {
	for data, cause := range map[string]string{
		"":                  "picture.png: the file is empty",
		"RIFF....WEBP":      "unreadable WebP",
		"\xff\xd8\xff":      "unreadable JPEG",
		"\x89PNG\r\n\x1a\n": "unreadable PNG",
	} {
		img, err := loadImage([]byte(data))
		require.ErrorContains(t, err, cause)
		assert.Nil(t, img)
	}
	for _, img := range []asset.Image{{}, {Width: 2, Height: 1, Pix: make([]byte, 9)}, {Width: 1, Height: 1, Format: 9, Pix: make([]byte, 4)}} {
		assert.Error(t, img.Validate())
	}
}
