// Package webp decodes still WebP images to RGBA. The package that it wraps leaves a lossy one as a YCbCr image,
// which Go would convert as it does a JPEG, with the wrong range and blocky colour.
package webp

import (
	"image"
	"io"

	"golang.org/x/image/webp"
)

// DecodeConfig reads the size, to which [Decode] holds the image.
func DecodeConfig(r io.Reader) (image.Config, error) { return webp.DecodeConfig(r) }

// Decode returns an [image.NRGBA].
func Decode(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	switch d := decoded.(type) {
	case *image.YCbCr:
		return fromYCbCr(d), nil
	case *image.NYCbCrA:
		img := fromYCbCr(&d.YCbCr)
		for y := range d.Rect.Dy() {
			row := img.Pix[y*img.Stride:]
			for x, alpha := range d.A[y*d.AStride:][:d.Rect.Dx()] {
				row[4*x+3] = alpha
			}
		}
		return img, nil
	}
	return decoded, err
}

// fromYCbCr converts 4:2:0 in BT.601's limited range. Chroma samples lie amid four pixels, and are interpolated bilinearly.
func fromYCbCr(from *image.YCbCr) *image.NRGBA {
	width, height := from.Rect.Dx(), from.Rect.Dy()
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	columns, rows := (width+1)/2, (height+1)/2
	blend := make([]chroma, columns+2) // with the edges repeated
	for y := range height {
		near, far := y/2*from.CStride, min(max(y/2+y%2*2-1, 0), rows-1)*from.CStride
		for x := range columns {
			blend[x+1] = chroma{3*int32(from.Cb[near+x]) + int32(from.Cb[far+x]), 3*int32(from.Cr[near+x]) + int32(from.Cr[far+x])}
		}
		blend[0], blend[columns+1] = blend[1], blend[columns]
		convertRow(img.Pix[y*img.Stride:], from.Y[y*from.YStride:][:width], blend)
	}
	return img
}

// chroma is in quarters of a level.
type chroma struct{ blue, red int32 }

// BT.601's weights, and from them the matrix with 16 bits of fraction, for luma in levels and chroma in sixteenths.
const (
	kr, kb, kg = 0.299, 0.114, 1 - kr - kb

	lumaScale   = 255 << 16 / 219
	chromaScale = 255 << 12 / 112.0
)

func convertRow(out, lumas []byte, blend []chroma) {
	fixed := func(v float64) int32 { return int32(v*chromaScale + 0.5) }
	redByCr, blueByCb, greenByCb, greenByCr := fixed(1-kr), fixed(1-kb), fixed((1-kb)*kb/kg), fixed((1-kr)*kr/kg)
	level := func(v int32) byte { return byte(min(max(v>>16, 0), 255)) }
	for x, luma := range lumas {
		near, far := blend[x>>1+1], blend[x>>1+x&1*2]
		cb, cr := 3*near.blue+far.blue-128*16, 3*near.red+far.red-128*16
		y := (int32(luma)-16)*lumaScale + 1<<15
		*(*[4]byte)(out[4*x:]) = [4]byte{level(y + redByCr*cr), level(y - greenByCb*cb - greenByCr*cr), level(y + blueByCb*cb), 255}
	}
}
