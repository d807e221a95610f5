package imageheader

import "encoding/binary"

const exifMagic = "Exif\x00\x00"

// Orientation is how stored pixels become upright: they are mirrored, and then
// transposed. The zero value leaves them as they are.
type Orientation struct {
	MirrorX, MirrorY, Transpose bool
}

// orientations is indexed by the value of EXIF's Orientation tag, which names
// the sides of the picture that the first stored row and column lie along.
var orientations = [...]Orientation{
	1: {},                                              // top, left
	2: {MirrorX: true},                                 // top, right
	3: {MirrorX: true, MirrorY: true},                  // bottom, right
	4: {MirrorY: true},                                 // bottom, left
	5: {Transpose: true},                               // left, top
	6: {MirrorY: true, Transpose: true},                // right, top
	7: {MirrorX: true, MirrorY: true, Transpose: true}, // right, bottom
	8: {MirrorX: true, Transpose: true},                // left, bottom
}

// readOrientation looks in the first directory of EXIF's TIFF structure. Damaged
// metadata leaves the picture as it is stored.
func readOrientation(tiff []byte) Orientation {
	const headerSize, entrySize, orientationTag, typeLong = 8, 12, 0x0112, 4
	if len(tiff) < headerSize {
		return Orientation{}
	}
	order, ok := map[string]binary.ByteOrder{"II*\x00": binary.LittleEndian, "MM\x00*": binary.BigEndian}[string(tiff[:4])]
	if !ok || int64(order.Uint32(tiff[4:])) > int64(len(tiff)-2) {
		return Orientation{}
	}
	directory := tiff[order.Uint32(tiff[4:]):]
	for i := range min(int(order.Uint16(directory)), (len(directory)-2)/entrySize) {
		entry := directory[2+entrySize*i:]
		value := uint32(order.Uint16(entry[8:]))
		if order.Uint16(entry[2:]) == typeLong {
			value = order.Uint32(entry[8:])
		}
		if order.Uint16(entry) == orientationTag && value < uint32(len(orientations)) {
			return orientations[value]
		}
	}
	return Orientation{}
}

// Apply returns an image of four bytes a pixel made upright, and its size.
func (o Orientation) Apply(pix []byte, width, height int) (upright []byte, w, h int) {
	if o == (Orientation{}) {
		return pix, width, height
	}
	w, h = width, height
	first, stepX, stepY := 0, 4, 4*width // in upright, for a step in pix
	if o.Transpose {
		w, h, stepX, stepY = height, width, 4*height, 4
	}
	if o.MirrorX {
		first, stepX = first+(width-1)*stepX, -stepX
	}
	if o.MirrorY {
		first, stepY = first+(height-1)*stepY, -stepY
	}
	upright = make([]byte, len(pix))
	for y := range height {
		row := pix[4*width*y:]
		for x := range width {
			*(*[4]byte)(upright[first+x*stepX+y*stepY:]) = [4]byte(row[4*x:])
		}
	}
	return upright, w, h
}
