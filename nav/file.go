package nav

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav/internal/ground"
)

const (
	fileMagic   = "INGOTNAV"
	fileVersion = 1
	maxFileSize = 1 << 30
	maxLayers   = 256 // floors over one cell
)

// The records of a file, which README.md describes. All are little-endian.
type (
	fileHeader struct {
		Agent                 Agent
		Cell, CellHeight      float32
		TileCells             int32
		X, Z, Width, Depth    int32
		Volumes, Links, Tiles uint32
	}
	fileVolume struct {
		Center, HalfSize math32.Vector3
		Yaw              float32
		Cylinder, Area   uint8
	}
	fileLink struct {
		From, To             math32.Vector3
		Cost                 float32
		ID                   uint64
		BothWays, Kind, Area uint8
	}
	fileTile struct{ Index, Runs uint32 }
)

const runSize = 12

// Encode returns the mesh as a file, with its volumes and links. Equal meshes give equal bytes.
func (m *Mesh) Encode() []byte {
	data := binary.LittleEndian.AppendUint32([]byte(fileMagic), fileVersion)
	h := fileHeader{
		m.agent, m.cell, m.cellHeight, int32(m.cells),
		int32(m.grid.x0), int32(m.grid.z0), int32(m.grid.x1 - m.grid.x0), int32(m.grid.z1 - m.grid.z0),
		uint32(len(m.volumes)), uint32(len(m.links)), 0,
	}
	for _, t := range m.tiles {
		h.Tiles += uint32(bit(t.patch != nil))
	}
	data = appendRecord(data, h)
	for _, v := range m.volumes {
		data = appendRecord(data, fileVolume{v.Center, v.HalfSize, v.Yaw, bit(v.Cylinder), uint8(v.Area)})
	}
	for _, l := range m.links {
		data = appendRecord(data, fileLink{l.From, l.To, l.Cost, l.ID, bit(l.BothWays), uint8(l.Kind), uint8(l.Area)})
	}
	for i, t := range m.tiles {
		if t.patch == nil {
			continue
		}
		data = appendRecord(data, fileTile{uint32(i), uint32(len(t.baked.Runs))})
		for _, r := range t.baked.Runs {
			data = append(binary.LittleEndian.AppendUint32(data, uint32(r.Y)), r.Drop[0], r.Drop[1], r.Drop[2], r.Drop[3], r.X0, r.X1, r.Z, r.Area)
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

type record interface {
	fileHeader | fileVolume | fileLink | fileTile
}

func appendRecord[R record](data []byte, r R) []byte {
	data, _ = binary.Append(data, binary.LittleEndian, r) // a record has a fixed size, so this cannot fail
	return data
}

var errShort = errors.New("it ends early")

func readRecord[R record](data *[]byte) (r R, _ error) {
	n, err := binary.Decode(*data, binary.LittleEndian, &r)
	if err != nil {
		return r, errShort
	}
	*data = (*data)[n:]
	return r, nil
}

// Decode returns the mesh that Encode wrote. It does not keep data.
func Decode(data []byte) (*Mesh, error) {
	const lead = len(fileMagic) + 4
	switch {
	case !bytes.HasPrefix(data, []byte(fileMagic)):
		return nil, errors.New("nav: not a navigation mesh: it does not start with " + fileMagic)
	case len(data) < lead+4:
		return nil, fmt.Errorf("nav: corrupt mesh: %w", errShort)
	case len(data) > maxFileSize:
		return nil, fmt.Errorf("nav: a mesh of %d bytes is over the limit of %d", len(data), maxFileSize)
	}
	if version := binary.LittleEndian.Uint32(data[len(fileMagic):]); version != fileVersion {
		return nil, fmt.Errorf("nav: the mesh is of version %d, and this build reads %d; bake it again, or upgrade", version, fileVersion)
	}
	end := len(data) - 4
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New("nav: corrupt mesh: its checksum is wrong, so it was cut short or changed; bake it again")
	}
	m, err := decodeBody(data[lead:end])
	if err != nil {
		return nil, fmt.Errorf("nav: corrupt mesh: %w", err)
	}
	return m.finish(&Mesh{})
}

func decodeBody(data []byte) (*Mesh, error) {
	h, err := readRecord[fileHeader](&data)
	if err != nil {
		return nil, err
	}
	m := &Mesh{settings: settings{h.Agent, h.Cell, h.CellHeight, int(h.TileCells)}}
	if err := m.check(); err != nil {
		return nil, err
	}
	m.grid = rect{int(h.X), int(h.Z), int(h.X) + int(h.Width), int(h.Z) + int(h.Depth)}
	if h.Width < 0 || h.Depth < 0 || max(-m.grid.x0, -m.grid.z0, m.grid.x1, m.grid.z1) > maxCoordinate/m.cells+2 {
		return nil, fmt.Errorf("its %d by %d tiles at %d, %d are out of range", h.Width, h.Depth, h.X, h.Z)
	}
	if err := m.checkGrid(m.grid); err != nil {
		return nil, err
	}
	if err := m.decodeExtras(&data, h); err != nil {
		return nil, err
	}
	if err := m.decodeTiles(&data, h.Tiles); err != nil {
		return nil, err
	}
	if len(data) > 0 {
		return nil, fmt.Errorf("%d bytes follow its last tile", len(data))
	}
	return m, nil
}

func (m *Mesh) decodeExtras(data *[]byte, h fileHeader) (err error) {
	for range min(h.Volumes, maxVolumes+1) {
		v, err := readRecord[fileVolume](data)
		if err != nil {
			return err
		}
		m.volumes = append(m.volumes, Volume{v.Center, v.HalfSize, v.Yaw, v.Cylinder != 0, Area(v.Area)})
	}
	if m.volumes, err = m.sortVolumes(m.volumes); err != nil {
		return err
	}
	for range min(h.Links, maxLinks+1) {
		l, err := readRecord[fileLink](data)
		if err != nil {
			return err
		}
		m.links = append(m.links, Link{l.From, l.To, l.BothWays != 0, LinkKind(l.Kind), Area(l.Area), l.Cost, l.ID})
	}
	return m.checkLinks(m.links)
}

func (m *Mesh) decodeTiles(data *[]byte, count uint32) error {
	m.tiles = make([]tile, m.grid.count())
	volumes, err := m.binVolumes()
	if err != nil {
		return err
	}
	b := newBuilder(&m.settings)
	for last := -1; count > 0; count-- {
		t, err := readRecord[fileTile](data)
		if err != nil || int(t.Runs) > len(*data)/runSize {
			return errShort
		}
		if int(t.Index) <= last || int(t.Index) >= len(m.tiles) {
			return fmt.Errorf("tile %d is out of order, or past the %d of the grid", t.Index, len(m.tiles))
		}
		last = int(t.Index)
		runs := make([]ground.Run, t.Runs)
		for i := range runs {
			d := (*data)[i*runSize:]
			runs[i] = ground.Run{Y: int32(binary.LittleEndian.Uint32(d)), Drop: [4]uint8(d[4:8]), X0: d[8], X1: d[9], Z: d[10], Area: d[11]}
		}
		*data = (*data)[len(runs)*runSize:]
		if err := m.checkRuns(runs); err != nil {
			return fmt.Errorf("tile %d: %w", last, err)
		}
		x, z := m.grid.place(last)
		m.tiles[last].patch = b.build(x, z, ground.Index(runs, m.cells), volumes[last])
	}
	return nil
}

// checkRuns refuses ground that no bake could have given.
func (s *settings) checkRuns(runs []ground.Run) error {
	apart, row := 2*s.voxels().Step, 0
	for i, r := range runs {
		if r.X0 >= r.X1 || int(r.X1) > s.cells || int(r.Z) >= s.cells || r.Z < runs[row].Z || r.Area >= MaxAreas || r.Y < -2*maxHeight || r.Y > 2*maxHeight {
			return fmt.Errorf("run %d is out of range or out of order", i)
		}
		if r.Z != runs[row].Z {
			row = i
		}
		if i-row >= maxLayers*s.cells {
			return fmt.Errorf("row %d has over %d runs", r.Z, maxLayers*s.cells)
		}
		if slices.ContainsFunc(runs[row:i], func(o ground.Run) bool { return o.X0 < r.X1 && r.X0 < o.X1 && ground.Near(o.Y, r.Y, apart) }) {
			return fmt.Errorf("run %d lies in another", i)
		}
	}
	return nil
}
