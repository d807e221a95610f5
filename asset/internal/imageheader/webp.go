package imageheader

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// webpChunks yields the name and contents of each whole chunk.
func webpChunks(data []byte) iter.Seq2[string, []byte] {
	const first, framing = 12, 8
	return func(yield func(string, []byte) bool) {
		for rest := data[min(first, len(data)):]; len(rest) >= framing; {
			end := framing + int64(binary.LittleEndian.Uint32(rest[4:]))
			if end > int64(len(rest)) || !yield(string(rest[:4]), rest[framing:end]) {
				return
			}
			rest = rest[min(end+end&1, int64(len(rest))):]
		}
	}
}

// WebP reads the chunks of a file.
func WebP(data []byte) (h Header) {
	const lossy, lossless = 1.5, 3 // planes of 4:2:0; pixels packed by a palette, and the images of transforms
	for name, contents := range webpChunks(data) {
		switch name {
		case "VP8 ":
			h.WorkingBytes += lossy
		case "VP8L":
			h.WorkingBytes += lossless
		case "ALPH": // a lossless image, and a byte from each of its pixels
			h.WorkingBytes += lossless + 4 + 1
		case "EXIF":
			h.Orientation = readOrientation(bytes.TrimPrefix(contents, []byte(exifMagic)))
		}
	}
	return h
}

// WebPPixels returns the most pixels that a file's first whole image can hold, which is 0 if it has none.
func WebPPixels(data []byte) int64 {
	const macroblock, losslessSide = 16 * 16, 1 << 14
	for name, contents := range webpChunks(data) {
		switch name {
		case "VP8 ": // where the modes of a macroblock take more than a bit
			return int64(len(contents)) * 8 * macroblock
		case "VP8L": // where one colour takes no bits at all
			return losslessSide * losslessSide
		}
	}
	return 0
}

// WebPAnimated reports whether a file holds an animation.
func WebPAnimated(data []byte) bool {
	for name := range webpChunks(data) {
		if name == "ANIM" {
			return true
		}
	}
	return false
}
