// Package radiance decodes Radiance pictures (.hdr, .pic).
package radiance

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/math32"
)

// Magic begins every picture. The name of the program that wrote it follows.
const Magic = "#?"

const maxHeaderBytes = 1 << 20

// Picture is a file whose header has been read.
type Picture struct {
	Width, Height int

	xyz          bool
	across, down axis // along a scanline, and from one scanline to the next
	scanlines    []byte
}

// axis is one half of the resolution line, such as "-Y 512".
type axis struct {
	vertical, reversed bool // reversed is right to left, or bottom to top
	length             int
}

// Open reads the header. EXPOSURE, GAMMA and PRIMARIES are ignored, as they are
// by the programs in which environment maps are made and judged.
func Open(data []byte) (*Picture, error) {
	p := &Picture{}
	rest := data[:min(len(data), maxHeaderBytes)]
	for ended := false; ; {
		line, after, ok := bytes.Cut(rest, []byte("\n"))
		if !ok {
			return nil, fmt.Errorf("the header has no blank line and size within its first %d bytes", min(len(data), maxHeaderBytes))
		}
		line, rest = bytes.TrimSpace(line), after
		format, isFormat := bytes.CutPrefix(line, []byte("FORMAT="))
		switch {
		case len(line) == 0:
			ended = true
		case ended:
			p.scanlines = data[min(len(data), maxHeaderBytes)-len(rest):]
			return p, p.readSize(string(line))
		case isFormat:
			name := strings.ToLower(string(bytes.TrimSpace(format)))
			if p.xyz = name == "32-bit_rle_xyze"; !p.xyz && name != "32-bit_rle_rgbe" {
				return nil, fmt.Errorf("FORMAT %.40q is neither 32-bit_rle_rgbe nor 32-bit_rle_xyze", format)
			}
		}
	}
}

func (p *Picture) readSize(line string) error {
	bad := fmt.Errorf("the size %.40q is not of the form \"-Y 512 +X 1024\"", line)
	fields := strings.Fields(strings.ToUpper(line))
	if len(fields) != 4 {
		return bad
	}
	directions := map[string]axis{"+X": {}, "-X": {reversed: true}, "-Y": {vertical: true}, "+Y": {vertical: true, reversed: true}}
	for i, a := range []*axis{&p.down, &p.across} {
		direction, ok := directions[fields[2*i]]
		length, err := strconv.ParseUint(fields[2*i+1], 10, 31)
		if !ok || err != nil {
			return bad
		}
		*a = direction
		if a.length = int(length); a.vertical {
			p.Height = a.length
		} else {
			p.Width = a.length
		}
	}
	if p.down.vertical == p.across.vertical {
		return bad
	}
	return nil
}

// Check reports damaged or missing scanlines. It allocates only one of them.
func (p *Picture) Check() error { return p.scan(func(int, [][4]byte, int) error { return nil }) }

// Decode gives set each pixel's colour and its index, counted in rows from the
// top left. After each scanline it gives advance the number of bytes consumed,
// and stops if that fails.
func (p *Picture) Decode(set func(index int, c math32.Color), advance func(n int) error) error {
	var scales [256]float32
	for e := 1; e < len(scales); e++ {
		scales[e] = float32(math.Ldexp(1, e-128-8))
	}
	return p.scan(func(line int, pixels [][4]byte, consumed int) error {
		start := p.offset(p.down, line)
		for i, v := range pixels {
			c := math32.RGB(float32(v[0]), float32(v[1]), float32(v[2]))
			if p.xyz {
				c = fromXYZ(c.R, c.G, c.B)
			}
			s := scales[v[3]]
			set(start+p.offset(p.across, i), math32.RGB(min(c.R*s, math.MaxFloat32), min(c.G*s, math.MaxFloat32), min(c.B*s, math.MaxFloat32)))
		}
		return advance(consumed)
	})
}

func (p *Picture) offset(a axis, i int) int {
	if a.reversed {
		i = a.length - 1 - i
	}
	if a.vertical {
		return i * p.Width
	}
	return i
}

// fromXYZ converts to the sRGB primaries, with the format's equal-energy white.
func fromXYZ(x, y, z float32) math32.Color {
	return math32.RGB(
		max(2.6897*x-1.2759*y-0.4138*z, 0),
		max(-1.0221*x+1.9783*y+0.0438*z, 0),
		max(0.0612*x-0.2245*y+1.1633*z, 0))
}

func (p *Picture) scan(visit func(line int, pixels [][4]byte, consumed int) error) error {
	pixels, data := make([][4]byte, p.across.length), p.scanlines
	for line := range p.down.length {
		rest, err := readScanline(pixels, data)
		if err != nil {
			return fmt.Errorf("scanline %d of %d: %w", line+1, p.down.length, err)
		}
		if err := visit(line, pixels, len(data)-len(rest)); err != nil {
			return err
		}
		data = rest
	}
	return nil
}

var (
	errShort = errors.New("the file is cut short")
	errRun   = errors.New("a run does not fit in it")
)

func readScanline(pixels [][4]byte, data []byte) (rest []byte, err error) {
	const shortest, longest = 8, 0x7fff // other lengths are never split into channels
	if len(pixels) < shortest || len(pixels) > longest || len(data) < 4 || data[0] != 2 || data[1] != 2 || data[2] >= 128 {
		return readPixels(pixels, data)
	}
	if length := int(data[2])<<8 | int(data[3]); length != len(pixels) {
		return nil, fmt.Errorf("it has %d pixels where the header says %d", length, len(pixels))
	}
	data = data[4:]
	for channel := range 4 {
		if data, err = readChannel(pixels, channel, data); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// readChannel reads runs of one byte, and of bytes that differ.
func readChannel(pixels [][4]byte, channel int, data []byte) (rest []byte, err error) {
	for len(pixels) > 0 {
		if len(data) == 0 {
			return nil, errShort
		}
		count, size, step := int(data[0]), int(data[0]), 1
		if count > 128 {
			count, size, step = count-128, 1, 0
		}
		switch data = data[1:]; {
		case count > len(pixels):
			return nil, errRun
		case size > len(data):
			return nil, errShort
		}
		for i := range count {
			pixels[i][channel] = data[i*step]
		}
		pixels, data = pixels[count:], data[size:]
	}
	return data, nil
}

// readPixels reads whole pixels, among which 1, 1, 1, n repeats the one before.
// Each such marker in a row gives the next byte of the count.
func readPixels(pixels [][4]byte, data []byte) (rest []byte, err error) {
	for i, shift := 0, 0; i < len(pixels); data = data[4:] {
		if len(data) < 4 {
			return nil, errShort
		}
		v := [4]byte(data)
		if i == 0 || [3]byte(data) != [3]byte{1, 1, 1} {
			pixels[i], i, shift = v, i+1, 0
			continue
		}
		count := int(v[3]) << shift
		if shift > 16 || count > len(pixels)-i {
			return nil, errRun
		}
		for range count {
			pixels[i], i = pixels[i-1], i+1
		}
		shift += 8
	}
	return data, nil
}
