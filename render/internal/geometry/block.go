package geometry

import (
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/spans"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// A block starts small, and doubles up to the larger size. Only a mesh that is larger still has a block past that.
const (
	firstVertices, mostVertices = 1 << 8, 1 << 20
	indicesToAVertex            = 6
	// deformAlignment is vertices whose attributes all end at an offset that any device can bind.
	deformAlignment = 64
)

// layout is what the meshes of a block have in common.
type layout struct {
	absent     host.AttributeSet
	topology   vk.PrimitiveTopology
	deformable bool
}

// block is the buffers that meshes share.
type block struct {
	layout
	serial            int
	vertices, indices table
	leases            int
	slack             bool // since the last trim
}

// table is rows that are leased in runs, with a buffer for each column.
type table struct {
	columns      [host.AttributeCount]column // indices have only the first
	rows         uint64
	fewest, most uint64
	free         spans.Free
}

type column struct {
	gpu.Buffer
	stride uint64 // 0 if the table lacks it
}

// lease is a mesh's part of a block.
type lease struct {
	block             *block
	vertices, indices spans.Span
}

func newBlock(l layout, serial int) *block {
	b := &block{
		layout: l, serial: serial,
		vertices: table{fewest: firstVertices, most: mostVertices},
		indices:  table{fewest: indicesToAVertex * firstVertices, most: indicesToAVertex * mostVertices},
	}
	b.indices.columns[0] = column{gpu.Buffer{Usage: vk.BUFFER_USAGE_INDEX_BUFFER_BIT}, 4}
	for a := range host.AttributeCount {
		if !l.absent.Has(a) {
			usage := vk.BUFFER_USAGE_VERTEX_BUFFER_BIT | vk.Bool(l.deformable)*vk.BUFFER_USAGE_STORAGE_BUFFER_BIT
			b.vertices.columns[a] = column{gpu.Buffer{Usage: usage}, uint64(4 * a.Floats())}
		}
	}
	return b
}

func (b *block) lease(d *gpu.Device, vertices, indices uint64, grow bool) (l lease, ok bool, err error) {
	if b.deformable {
		vertices = spans.AlignUp(vertices, deformAlignment)
	}
	if l.vertices, ok, err = b.vertices.take(d, vertices, grow); !ok {
		return lease{}, false, err
	}
	if l.indices, ok, err = b.indices.take(d, indices, grow); !ok {
		b.vertices.free.Give(l.vertices)
		return lease{}, false, err
	}
	b.leases++
	l.block = b
	return l, true, nil
}

func (b *block) free(d *gpu.Device) {
	for i := range b.vertices.columns {
		d.Free(&b.vertices.columns[i].Buffer)
	}
	d.Free(&b.indices.columns[0].Buffer)
}

func (t *table) take(d *gpu.Device, n uint64, grow bool) (_ spans.Span, ok bool, _ error) {
	if s, ok := t.free.Take(n, 1); ok || !grow {
		return s, ok, nil
	}
	needed := t.end() + n
	if needed > t.most && t.rows > 0 {
		return spans.Span{}, false, nil
	}
	rows := max(needed, min(max(2*t.rows, t.fewest), t.most))
	if err := t.resize(d, rows); err != nil {
		return spans.Span{}, false, err
	}
	t.free.Give(spans.Span{Offset: t.rows, Size: rows - t.rows})
	t.rows = rows
	s, ok := t.free.Take(n, 1)
	return s, ok, nil
}

// end returns the row past the last that is leased.
func (t *table) end() uint64 {
	if n := len(t.free) - 1; n >= 0 && t.free[n].Offset+t.free[n].Size == t.rows {
		return t.free[n].Offset
	}
	return t.rows
}

func (t *table) resize(d *gpu.Device, rows uint64) error {
	for i := range t.columns {
		if c := &t.columns[i]; c.stride != 0 {
			if err := d.Resize(&c.Buffer, int(rows*c.stride)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *table) trim(d *gpu.Device) {
	end := t.end()
	if rows := max(2*end, t.fewest); 2*rows <= t.rows {
		t.rows, t.free[len(t.free)-1].Size = rows, rows-end
		_ = t.resize(d, rows) // a buffer that stays larger does no harm
	}
}

// part returns a run of rows.
func (c *column) part(first, count uint64) gpu.Resource {
	return gpu.Resource{Buffer: c.Handle, Offset: first * c.stride, Size: count * c.stride}
}
