package probegrid

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"

	"github.com/ingot3d/ingot/math32"
)

const (
	magic   = "INGOTLIT"
	version = 1
	// probeSize is that of a record, which docs/baked-light.md describes.
	probeSize = 5*Directions + 64
)

type header struct {
	Magic       [len(magic)]byte
	Version     uint32
	Fingerprint uint64
	Layout      Layout
}

var le = binary.LittleEndian

// Encode returns the grid's file.
func (g *Grid) Encode() []byte {
	// Neither a fixed struct nor a bytes.Buffer can fail.
	head, _ := binary.Append(nil, le, header{[len(magic)]byte([]byte(magic)), version, g.fingerprint, g.layout})
	file := bytes.NewBuffer(le.AppendUint32(head, crc32.ChecksumIEEE(head)))
	body, record := zlib.NewWriter(file), make([]byte, 0, probeSize)
	for i := range g.probes {
		_, _ = body.Write(g.probes[i].appendTo(record))
	}
	_ = body.Close()
	return file.Bytes()
}

func (p *Probe) appendTo(b []byte) []byte {
	for _, c := range p.Light {
		b = le.AppendUint32(b, uint32(c))
	}
	b = append(b, p.Sky[:]...)
	for _, w := range p.Walls {
		for _, x := range [...]float32{w.X, w.Y, w.Z, w.W} {
			b = le.AppendUint32(b, math.Float32bits(x))
		}
	}
	return b
}

// Decode reads what Encode wrote. Its memory grows with the probes that the file really holds.
func Decode(data []byte) (*Grid, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("it is not a file of baked light")
	}
	var h header
	size, err := binary.Decode(data, le, &h)
	switch l := h.Layout; {
	case err != nil || len(data) < size+4:
		return nil, damaged(io.ErrUnexpectedEOF)
	case h.Version != version:
		return nil, fmt.Errorf("the baked light is of version %d, and this release reads %d; upgrade Ingot, or bake it again", h.Version, version)
	case le.Uint32(data[size:]) != crc32.ChecksumIEEE(data[:size]):
		return nil, damaged(errors.New("its header fails its checksum"))
	case min(l.Counts[0], l.Counts[1], l.Counts[2]) < 2 || float64(l.Counts[0])*float64(l.Counts[1])*float64(l.Counts[2]) > MaxProbes:
		return nil, fmt.Errorf("the baked light has %d probes along its axes; there must be 2 or more along each, and at most %d in all", l.Counts, MaxProbes)
	case !(l.Spacing >= 1e-6) || !l.Origin.IsFinite() || !l.Bounds().Max.IsFinite():
		return nil, damaged(fmt.Errorf("its grid starts at %v, with a spacing of %v", l.Origin, l.Spacing))
	}
	g := &Grid{layout: h.Layout, fingerprint: h.Fingerprint}
	if err := g.readProbes(bytes.NewReader(data[size+4:])); err != nil {
		return nil, damaged(err)
	}
	return g, nil
}

func damaged(cause error) error {
	return fmt.Errorf("the baked light is damaged (%w); bake it again", cause)
}

func (g *Grid) readProbes(from io.Reader) error {
	body, err := zlib.NewReader(from)
	if err != nil {
		return err
	}
	var record [probeSize]byte
	for i := range g.layout.Len() {
		if _, err := io.ReadFull(body, record[:]); err != nil {
			return fmt.Errorf("probe %d: %w", i, err)
		}
		if g.probes = append(g.probes, Probe{}); !g.probes[i].read(record[:]) {
			return fmt.Errorf("probe %d has a plane that is out of range", i)
		}
	}
	extra, err := io.ReadFull(body, record[:1]) // which checks the sum
	if extra > 0 {
		return errors.New("it has more probes than its grid")
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (p *Probe) read(b []byte) (valid bool) {
	for i := range p.Light {
		p.Light[i], b = Packed(le.Uint32(b)), b[4:]
	}
	b, valid = b[copy(p.Sky[:], b):], true
	next := func() (x float32) {
		x, b = math.Float32frombits(le.Uint32(b)), b[4:]
		valid = valid && math32.Abs(x) < 1e12
		return x
	}
	for i := range p.Walls {
		p.Walls[i] = math32.Vec4(next(), next(), next(), next())
	}
	return valid
}
