package asset_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func loadHDR(text string) (*asset.Image, error) {
	return asset.LoadImage(fstest.MapFS{"sky.hdr": {Data: []byte(text)}}, "sky.hdr", asset.Options{})
}

func TestHDREncodings(t *testing.T) {
	img, err := loadHDR(hdrHeader + "-Y 1 +X 8\n" + hdrRuns)
	require.NoError(t, err)
	require.NoError(t, img.Validate())
	assert.Equal(t, math32.RGBA(1, 0.25, 0, 1), img.At(1, 0))
	assert.Equal(t, math32.RGBA(65536, 65536, 0, 1), img.At(7, 0))

	// One pixel, then 1 + 256 repeats of it.
	img, err = loadHDR("#?RGBE\r\nEXPOSURE=2\r\n\r\n-Y 1 +X 258\r\n\x80\x40\x20\x82\x01\x01\x01\x01\x01\x01\x01\x01")
	require.NoError(t, err)
	assert.Equal(t, math32.RGBA(2, 1, 0.5, 1), img.At(257, 0))

	img, err = loadHDR("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\x80\x80\x80\x81")
	require.NoError(t, err)
	white := img.At(0, 0)
	assertNear(t, vec3(1, 1, 1), vec3(white.R, white.G, white.B), 1e-3)
}

func TestHDROrientations(t *testing.T) {
	// Each is the picture with 1 2 3 above 4 5 6.
	for size, order := range map[string][]byte{
		"-Y 2 +X 3": {1, 2, 3, 4, 5, 6}, "-Y 2 -X 3": {3, 2, 1, 6, 5, 4}, "+Y 2 +X 3": {4, 5, 6, 1, 2, 3}, "+Y 2 -X 3": {6, 5, 4, 3, 2, 1},
		"+X 3 -Y 2": {1, 4, 2, 5, 3, 6}, "+X 3 +Y 2": {4, 1, 5, 2, 6, 3}, "-X 3 -Y 2": {3, 6, 2, 5, 1, 4}, "-X 3 +Y 2": {6, 3, 5, 2, 4, 1},
	} {
		data := []byte(hdrHeader + size + "\n")
		for _, red := range order {
			data = append(data, red, 0, 0, 136)
		}
		img, err := loadHDR(string(data))
		require.NoError(t, err)
		for i := range 6 {
			assert.Equal(t, float32(i+1), img.At(i%3, i/3).R, size)
		}
	}
}

func TestBrokenHDRIsRefusedBeforeAllocating(t *testing.T) {
	for text, cause := range map[string]string{
		"#?RADIANCE\n":                                    "no blank line",
		"#?RADIANCE\nFORMAT=other\n":                      `FORMAT "other"`,
		hdrHeader + "-Y 2 -Y 2\n":                         "not of the form",
		hdrHeader + "-Y 2000000000 +X 2000000000\n":       "outside 1 to 32768",
		hdrHeader + "-Y 20000 +X 20000\n":                 "cannot hold",
		hdrHeader + "-Y 1000 +X 1000\n":                   "scanline 1 of 1000: the file is cut short",
		hdrHeader + "-Y 1 +X 9\n" + hdrRuns:               "8 pixels where the header says 9",
		hdrHeader + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00": "a run does not fit",
	} {
		var err error
		assert.Less(t, allocatedBy(func() { _, err = loadHDR(text) }), uint64(1<<20), cause)
		require.ErrorContains(t, err, cause)
	}
}
