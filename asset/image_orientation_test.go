package asset_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
)

const letterSide, letterStep = 8, 40

// lettered is "abc/def" in squares of grey.
func lettered() *image.Gray {
	img := image.NewGray(image.Rect(0, 0, 3*letterSide, 2*letterSide))
	for i := range img.Pix {
		x, y := i%img.Stride, i/img.Stride
		img.SetGray(x, y, color.Gray{Y: byte(letterStep * (x/letterSide + y/letterSide*3))})
	}
	return img
}

func letters(img *asset.Image) string {
	rows := make([]string, img.Height/letterSide)
	for y := range rows {
		for x := range img.Width / letterSide {
			rows[y] += string('a' + rune(img.At(x*letterSide, y*letterSide).R*255/letterStep+0.5))
		}
	}
	return strings.Join(rows, "/")
}

// exif is a TIFF structure whose second entry is the orientation.
func exif(order binary.ByteOrder, orientation uint16) []byte {
	data := []byte(map[binary.ByteOrder]string{binary.LittleEndian: "II", binary.BigEndian: "MM"}[order])
	for _, field := range []any{
		uint16(42), uint32(8), uint16(2),
		[]uint16{0x0100, 3}, uint32(1), []uint16{3, 0},
		[]uint16{0x0112, 3}, uint32(1), []uint16{orientation, 0}, uint32(0),
	} {
		data, _ = binary.Append(data, order, field)
	}
	return data
}

func letteredJPEG(t *testing.T, exif []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, jpeg.Encode(&out, lettered(), nil))
	xmp := []byte("\xff\xe1\x00\x06http")
	return slices.Insert(out.Bytes(), 2, slices.Concat(xmp, []byte{0xff, 0xe1, 0, byte(8 + len(exif))}, []byte("Exif\x00\x00"), exif)...)
}

func letteredPNG(t *testing.T, exif []byte) []byte {
	t.Helper()
	const afterHeader = 33
	chunk := append([]byte("eXIf"), exif...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	return slices.Insert(encodePNG(t, lettered()), afterHeader, append([]byte{0, 0, 0, byte(len(exif))}, chunk...)...)
}

func TestEXIFOrientationIsAppliedOutsideGLTF(t *testing.T) {
	// 1 to 8 put the stored "abc" along the top, top, bottom, bottom, left, right, right and left,
	// and the stored "ad" along the left, right, right, left, top, top, bottom and bottom.
	upright := []string{"abc/def", "abc/def", "cba/fed", "fed/cba", "def/abc", "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def"}
	for orientation, want := range upright {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			tiff := exif(order, uint16(orientation))
			for _, data := range [][]byte{letteredJPEG(t, tiff), letteredPNG(t, tiff)} {
				files, _ := imageRoutes(data)
				opts := asset.Options{Images: new(asset.ImageCache)}
				img, err := asset.LoadImage(files, "0", opts)
				require.NoError(t, err)
				for name, want := range map[string]string{"m.obj": want, "m.gltf": "abc/def"} {
					model, err := asset.Load(files, name, opts)
					require.NoError(t, err)
					assert.Equal(t, want, letters(model.Images[0]), "%s, %d", name, orientation)
				}
				assert.Equal(t, want, letters(img), "%d, %v", orientation, order)
			}
		}
	}
}

func TestDamagedEXIFIsPassedOver(t *testing.T) {
	whole := exif(binary.BigEndian, 6)
	damaged := [][]byte{slices.Concat(whole[:4], []byte{255, 255, 255, 255}, whole[8:]), slices.Concat([]byte("XX"), whole[2:])}
	for n := range len(whole) - 4 {
		damaged = append(damaged, whole[:n])
	}
	for _, tiff := range damaged {
		img, err := loadImage(letteredJPEG(t, tiff))
		require.NoError(t, err)
		assert.Equal(t, "abc/def", letters(img))
	}
}

func TestAPortraitPhotoStandsUpright(t *testing.T) {
	img, err := asset.LoadImage(os.DirFS(need.Shared(t, "cases")), "portrait.jpg", asset.Options{})
	require.NoError(t, err)
	assert.Equal(t, image.Pt(32, 48), image.Pt(img.Width, img.Height))
}
