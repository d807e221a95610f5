package xvfb

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
)

// Screenshot returns the whole screen as it is now, with the pointer if that
// is showing.
func (d *Display) Screenshot() *image.RGBA {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatalf("xvfb: %v", err)
	}
	img, err := decodeScreen(data)
	if err != nil {
		d.t.Fatalf("xvfb: screenshot: %v", err)
	}
	return img
}

// xwdHeader is the start of the X Window Dump in which Xvfb keeps its screen.
type xwdHeader struct {
	HeaderSize    uint32
	_             [3]uint32
	Width, Height uint32
	_             uint32
	MSBFirst      uint32
	_             [3]uint32
	BitsPerPixel  uint32
	BytesPerLine  uint32
	_             [6]uint32
	Colors        uint32
}

const xwdColorSize = 12

func decodeScreen(data []byte) (*image.RGBA, error) {
	var h xwdHeader
	if err := binary.Read(bytes.NewReader(data), binary.BigEndian, &h); err != nil {
		return nil, err
	}
	if h.BitsPerPixel != 32 {
		return nil, fmt.Errorf("the screen has %d bits a pixel, not 32", h.BitsPerPixel)
	}
	start := int(h.HeaderSize) + int(h.Colors)*xwdColorSize
	width, height, stride := int(h.Width), int(h.Height), int(h.BytesPerLine)
	if stride < 4*width || start+height*stride > len(data) {
		return nil, errors.New("the screen's file is shorter than its header says")
	}
	var order binary.ByteOrder = binary.LittleEndian
	if h.MSBFirst != 0 {
		order = binary.BigEndian
	}
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p := order.Uint32(data[start+y*stride+4*x:])
			img.SetRGBA(x, y, color.RGBA{R: uint8(p >> 16), G: uint8(p >> 8), B: uint8(p), A: 255})
		}
	}
	return img, nil
}
