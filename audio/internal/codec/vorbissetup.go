package codec

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// Limits on the codebooks of one file, all told. libvorbis stays far below them.
const (
	maxEntries    = 1 << 17
	maxValues     = 1 << 21
	maxDimensions = 256
)

var errSetup = errors.New("the Vorbis setup header is damaged")

// setupReader walks a setup header (Vorbis I, 4.2.4) before the library does. That allocates
// whatever a codebook declares, never returns from some, and does not tell a packet's length.
type setupReader struct {
	data            []byte
	at              int // in bits
	entries, values int
	patches         []patch // in order
}

// patch is bits to insert, which keep the header's meaning and steer the library round a fault.
type patch struct{ at, value, width int }

// checkSetup returns the header to give to the library, and whether each mode has long blocks.
func checkSetup(packet []byte, channels int) (header []byte, long []bool, err error) {
	r := &setupReader{data: packet, at: 7 * 8}
	for range r.read(8) + 1 {
		if err := r.codebook(); err != nil {
			return nil, nil, err
		}
	}
	r.skip(16 * (r.read(6) + 1)) // time domain transforms
	for range r.read(6) + 1 {
		if kind := r.read(16); kind == 0 && !r.overrun() {
			return nil, nil, unsupported("Vorbis with floor type 0, from encoders older than 1.0,")
		}
		r.floor()
	}
	for range r.read(6) + 1 {
		r.residue()
	}
	for range r.read(6) + 1 {
		r.mapping(channels)
	}
	for range r.read(6) + 1 {
		long = append(long, r.read(1) == 1)
		r.skip(16 + 16 + 8)
	}
	if r.read(1) != 1 {
		return nil, nil, errSetup
	}
	return r.patched(), long, nil
}

func (r *setupReader) overrun() bool { return r.at > 8*len(r.data) }
func (r *setupReader) skip(n int)    { r.at += n }

// read gives zeros past the end.
func (r *setupReader) read(n int) (v int) {
	for i := range n {
		if r.at < 8*len(r.data) {
			v |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return v
}

func (r *setupReader) codebook() error {
	sync, dimensions, entries := r.read(24), r.read(16), r.read(24)
	if sync != 0x564342 || dimensions == 0 || entries == 0 {
		return errSetup
	}
	if r.entries += entries; r.entries > maxEntries || dimensions > maxDimensions {
		return fmt.Errorf("the Vorbis codebooks are past the limit of %d entries or %d dimensions", maxEntries, maxDimensions)
	}
	if entries == 1 {
		return unsupported("Vorbis with a codebook of one entry")
	}
	if !r.codewordLengths(entries) {
		return errSetup
	}
	lookup := r.read(4)
	if lookup == 0 {
		return nil
	}
	if r.values += entries * dimensions; r.values > maxValues {
		return fmt.Errorf("the Vorbis codebooks are past the limit of %d values", maxValues)
	}
	r.skip(32 + 32)
	width, count := r.read(4)+1, entries*dimensions
	if lookup == 1 {
		// The library takes this root in floating point, which can fall just short.
		root := math.Pow(float64(entries), 1/float64(dimensions))
		if count = int(root); count != int(root+1e-9) {
			return unsupported(fmt.Sprintf("Vorbis with a lattice codebook of %d entries in %d dimensions", entries, dimensions))
		}
	}
	if r.skip(1 + width*count); lookup > 2 || r.overrun() {
		return errSetup
	}
	return nil
}

func (r *setupReader) codewordLengths(entries int) (valid bool) {
	if ordered := r.read(1) == 1; ordered {
		for length := r.read(5) + 1; entries > 0 && length <= 32; length++ {
			entries -= r.read(bits.Len(uint(entries)))
		}
		return entries == 0
	}
	sparse, used := r.read(1) == 1, false
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.skip(5)
			used = true
		}
	}
	if !used {
		// An encoder may write an empty book and never use it. If a damaged packet did, the library would
		// search it for ever. So the last entry becomes used and one bit long, ending with its old flag.
		r.patches = append(r.patches, patch{at: r.at - 1, value: 1, width: 5})
	}
	return !r.overrun()
}

func (r *setupReader) floor() {
	classes, highest := make([]int, r.read(5)), -1
	for i := range classes {
		classes[i] = r.read(4)
		highest = max(highest, classes[i])
	}
	if len(classes) == 0 { // as in the low-frequency channel of 5.1; the library reads a class even so
		r.patches = append(r.patches, patch{at: r.at, width: 3 + 2 + 8})
	}
	var dimensions [16]int
	for class := range highest + 1 {
		dimensions[class] = r.read(3) + 1
		subclasses := r.read(2)
		r.skip(8*min(subclasses, 1) + 8<<subclasses)
	}
	r.skip(2)
	width := r.read(4)
	for _, class := range classes {
		r.skip(width * dimensions[class])
	}
}

func (r *setupReader) residue() {
	r.skip(16 + 3*24)
	classes, books := r.read(6)+1, 0
	r.skip(8)
	for range classes {
		books += bits.OnesCount(uint(r.read(3)))
		books += bits.OnesCount(uint(r.read(5 * r.read(1))))
	}
	r.skip(8 * books)
}

func (r *setupReader) mapping(channels int) {
	r.skip(16)
	submaps := r.read(4*r.read(1)) + 1
	if coupled := r.read(1) == 1; coupled {
		r.skip((r.read(8) + 1) * 2 * bits.Len(uint(channels-1)))
	}
	if r.skip(2); submaps > 1 {
		r.skip(4 * channels)
	}
	r.skip(3 * 8 * submaps)
}

// patched returns a copy of the header, with the patches.
func (r *setupReader) patched() []byte {
	out, size := make([]byte, 0, len(r.data)+2*len(r.patches)), 0
	put := func(value, width int) {
		for i := range width {
			if size%8 == 0 {
				out = append(out, 0)
			}
			out[size/8] |= byte(value>>i&1) << (size % 8)
			size++
		}
	}
	patches := r.patches
	for r.at = 0; r.at < 8*len(r.data); put(r.read(1), 1) {
		if len(patches) > 0 && patches[0].at == r.at {
			put(patches[0].value, patches[0].width)
			patches = patches[1:]
		}
	}
	return out
}
