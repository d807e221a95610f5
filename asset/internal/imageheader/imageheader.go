// Package imageheader reads what the decoders do not tell of
// a PNG, JPEG or WebP: which way up it is, and how much memory decoding it takes.
package imageheader

import (
	"bytes"
	"encoding/binary"
)

// Header describes an image that has yet to be decoded.
type Header struct {
	Orientation Orientation
	// WorkingBytes is what the decoder allocates for each pixel, besides the four
	// bytes of the result.
	WorkingBytes float64
}

// PNG reads the chunks before the pixels of a file that png.DecodeConfig has passed.
func PNG(data []byte) Header {
	const (
		firstChunk, depthAt, colorTypeAt, interlaceAt = 8, 24, 25, 28
		gray, paletted                                = 0, 3
		framing                                       = 12 // a chunk's length, type and checksum
	)
	var h Header
	hasColorKey := false
	for rest := data[firstChunk:]; len(rest) >= framing && string(rest[4:8]) != "IDAT"; {
		end := framing + int64(binary.BigEndian.Uint32(rest))
		if end > int64(len(rest)) {
			break
		}
		switch string(rest[4:8]) {
		case "tRNS":
			hasColorKey = true
		case "eXIf":
			h.Orientation = readOrientation(bytes.TrimPrefix(rest[8:end-4], []byte(exifMagic)))
		}
		rest = rest[end:]
	}
	decoded := 4.0
	if kind := data[colorTypeAt]; kind == paletted || kind == gray && !hasColorKey {
		decoded = 1
	}
	if data[depthAt] == 16 {
		decoded *= 2
	}
	if decoded != 4 { // else it is the result
		h.WorkingBytes = decoded
	}
	if data[interlaceAt] != 0 {
		h.WorkingBytes += decoded
	}
	return h
}

// JPEG reads the segments before the first scan. Like package jpeg, it passes
// over stray bytes between them.
func JPEG(data []byte) Header {
	const (
		baseline, progressive     = 0xc0, 0xc2
		firstRestart, lastRestart = 0xd0, 0xd7
		startOfScan, application1 = 0xda, 0xe1
	)
	h := Header{WorkingBytes: jpegWorkingBytes(nil, true)}
	for rest, seenExif := data[2:], false; len(rest) >= 4; {
		marker := rest[1]
		if rest[0] != 0xff || marker == 0xff || marker == 0 || marker >= firstRestart && marker <= lastRestart {
			rest = rest[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if marker == startOfScan || end < 4 || end > len(rest) {
			break
		}
		segment := rest[4:end]
		if exif, ok := bytes.CutPrefix(segment, []byte(exifMagic)); ok && marker == application1 && !seenExif {
			h.Orientation, seenExif = readOrientation(exif), true
		} else if marker >= baseline && marker <= progressive {
			h.WorkingBytes = jpegWorkingBytes(segment, marker == progressive)
		}
		rest = rest[end:]
	}
	return h
}

// jpegWorkingBytes takes a frame header, and assumes the worst of one that is cut short.
func jpegWorkingBytes(frame []byte, progressive bool) float64 {
	const firstComponent, componentSize, coefficientBytes, cmykBytes = 6, 3, 4, 4
	samples, components := 4.0, 4
	if len(frame) >= firstComponent+componentSize {
		components = (len(frame) - firstComponent) / componentSize
		blocks, most := 0, 1
		for i := range components {
			factors := frame[firstComponent+componentSize*i+1]
			n := int(factors>>4) * int(factors&15)
			blocks, most = blocks+n, max(most, n)
		}
		samples = float64(blocks) / float64(most)
	}
	if progressive {
		samples *= 1 + coefficientBytes
	}
	if components == 4 {
		samples += cmykBytes
	}
	return samples
}
