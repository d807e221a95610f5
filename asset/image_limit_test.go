package asset_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
)

// The colour types of PNG.
const pngGray, pngPaletted, pngRGBA = 0, 3, 6

// blankPNG has the header and length of a blank picture compressed as far as deflate goes.
func blankPNG(t *testing.T, side uint32, colorType, depth byte) []byte {
	t.Helper()
	data := dotPNG(t, color.NRGBA{})
	if colorType == pngPaletted {
		data = encodePNG(t, image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.Black}))
	}
	copy(data[16:], binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, side), side))
	data[24], data[25] = depth, colorType
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return append(data, make([]byte, int(side/8)*int(side/1024)*int(depth))...)
}

// blankJPEG is the like for JPEG, whose frame marker says whether it is progressive.
func blankJPEG(t *testing.T, side uint16, frameMarker byte) []byte {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, jpeg.Encode(&out, image.NewRGBA(image.Rect(0, 0, 1, 1)), nil))
	data := out.Bytes()
	start := bytes.Index(data, []byte{0xff, 0xc0})
	require.Positive(t, start)
	frame := data[start:]
	frame[1] = frameMarker
	binary.BigEndian.PutUint16(frame[5:], side)
	binary.BigEndian.PutUint16(frame[7:], side)
	return append(data, make([]byte, int(side/8)*int(side/32))...)
}

// imageRoutes loads the files "0", "1" and so on in each way that a model can have images.
func imageRoutes(images ...[]byte) (fstest.MapFS, []string) {
	files := fstest.MapFS{}
	var materials, textures, uris []string
	object, library := "mtllib m.mtl\nv 0 0 0\n", ""
	for i, data := range images {
		files[fmt.Sprint(i)] = &fstest.MapFile{Data: data}
		materials = append(materials, fmt.Sprintf(`{"emissiveTexture": {"index": %d}}`, i))
		textures, uris = append(textures, fmt.Sprintf(`{"source": %d}`, i)), append(uris, fmt.Sprintf(`{"uri": "%d"}`, i))
		object, library = object+fmt.Sprintf("usemtl m%d\np 1\n", i), library+fmt.Sprintf("newmtl m%d\nmap_Ke %[1]d\n", i)
	}
	files["m.gltf"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "materials": [%s], "textures": [%s], "images": [%s]}`,
		strings.Join(materials, ","), strings.Join(textures, ","), strings.Join(uris, ","))}
	files["m.obj"], files["m.mtl"] = &fstest.MapFile{Data: []byte(object)}, &fstest.MapFile{Data: []byte(library)}
	return files, []string{"m.gltf", "m.obj"}
}

func TestSmallFilesOfHugeImagesAreRefusedBeforeAllocating(t *testing.T) {
	eightK := blankPNG(t, 8192, pngRGBA, 8)
	for name, images := range map[string][][]byte{
		"one bit a pixel":  {blankPNG(t, 32768, pngGray, 1)},
		"paletted":         {blankPNG(t, 20480, pngPaletted, 1)},
		"sixteen bits":     {blankPNG(t, 16384, pngRGBA, 16)},
		"JPEG":             {blankJPEG(t, 32768, 0xc0)},
		"progressive JPEG": {blankJPEG(t, 16384, 0xc2)},
		"two of 16K":       {blankPNG(t, 16384, pngGray, 1), blankPNG(t, 16384, pngGray, 1)},
		"seven of 8K":      {eightK, eightK, eightK, eightK, eightK, eightK, eightK},
	} {
		files, models := imageRoutes(images...)
		refused := func(load func() error) {
			var err error
			assert.Less(t, allocatedBy(func() { err = load() }), uint64(16<<20), name)
			require.ErrorContains(t, err, "over the limit", name)
		}
		for _, model := range models {
			refused(func() error { _, err := asset.Load(files, model, asset.Options{}); return err })
		}
		if len(images) == 1 {
			refused(func() error { _, err := asset.LoadImage(files, "0", asset.Options{}); return err })
		}
	}
	_, err := loadHDR(hdrHeader + "-Y 16384 +X 16384\n" + strings.Repeat(" ", 5<<20))
	require.ErrorContains(t, err, "over the limit")
}

// cancelAt cancels a load as it opens a file.
type cancelAt struct {
	fs.FS
	name   string
	cancel func()
}

func (c cancelAt) Open(name string) (fs.File, error) {
	if name == c.name {
		c.cancel()
	}
	return c.FS.Open(name)
}

// Decoding these would take seconds, so the load is cancelled as it reads the last, and ends once that is admitted.
func TestLargeTexturesAreAdmitted(t *testing.T) {
	photo := append(blankJPEG(t, 8192, 0xc0), make([]byte, 6<<20)...)
	for name, c := range map[string]struct {
		images   [][]byte
		maxBytes int64
	}{
		"16K":                {images: [][]byte{blankPNG(t, 16384, pngRGBA, 8)}},
		"16K grey":           {images: [][]byte{blankPNG(t, 16384, pngGray, 8)}},
		"16K JPEG":           {images: [][]byte{blankJPEG(t, 16384, 0xc0)}},
		"ten photos of 8K":   {images: [][]byte{photo, photo, photo, photo, photo, photo, photo, photo, photo, photo}},
		"32K, with MaxBytes": {[][]byte{blankPNG(t, 32768, pngGray, 1)}, 5 << 30},
	} {
		files, models := imageRoutes(c.images...)
		ctx, cancel := context.WithCancel(t.Context())
		_, err := asset.Start(ctx, cancelAt{files, fmt.Sprint(len(c.images) - 1), cancel}, models[0], asset.Options{MaxBytes: c.maxBytes}).Wait()
		require.ErrorIs(t, err, context.Canceled, name)
	}
}
