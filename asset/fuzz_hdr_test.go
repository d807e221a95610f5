package asset_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
)

const hdrHeader = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

// hdrRuns is a scanline of 8 pixels, stored channel by channel.
const hdrRuns = "\x02\x02\x00\x08" + "\x88\x80" + "\x04\x00\x20\x40\x60\x84\x80" + "\x88\x00" + "\x87\x81\x01\x91"

// fuzzOptions keeps each input quick.
var fuzzOptions = asset.Options{MaxBytes: 4 << 20, Workers: 1}

func FuzzHDR(f *testing.F) {
	f.Add([]byte(hdrHeader + "-Y 2 +X 8\n" + hdrRuns + hdrRuns))
	f.Add([]byte(hdrHeader + "+X 1 +Y 4\n\x80\x40\x20\x81\x01\x01\x01\x03"))
	f.Add([]byte("#?RGBE\r\nFORMAT=32-bit_rle_xyze\r\n\r\n+Y 1 -X 2\r\n\xff\x00\x00\xff\x80\x80\x80\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		img, err := asset.LoadImage(fstest.MapFS{"sky.hdr": {Data: data}}, "sky.hdr", fuzzOptions)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		require.NoError(t, img.Validate())
		for i := range img.Width * img.Height {
			c := img.At(i%img.Width, i/img.Width)
			if v := vec3(c.R, c.G, c.B); !v.IsFinite() || v.MinComponent() < 0 {
				t.Fatalf("pixel %d is %v", i, c)
			}
		}
	})
}
