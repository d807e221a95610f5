package render

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// slabs is how many slices the view is cut into along each of its three axes.
const slabs = 64

// clusters finds the lights that can reach each part of the view.
//
// Each column, row and depth slice has a mask with a bit for each light, and a cluster's lights
// are those in all three of its masks. Unlike a list for each cluster, that has no limit and
// grows only with the lights. A mask starts with a summary, which has a bit for each of its
// words that is not zero. Lights are in Morton order, so a cluster's lie in few words.
type clusters struct {
	found []foundLight
	order []uint64 // a found light's Morton code, then its index
	rows  []lightRow
	// table has the masks of the columns, then the rows, then the slices.
	table              []uint32
	rowData, tableData gpu.Buffer
}

type foundLight struct {
	row                   lightRow
	columns, rows, slices span
	near, far             float32
}

// span is a run of slabs, with both ends included.
type span struct{ first, last int }

func newClusters() clusters {
	return clusters{rowData: storageBuffer(gpu.OnDevice), tableData: storageBuffer(gpu.OnDevice)}
}

func (c *clusters) free(d *gpu.Device) {
	d.Free(&c.rowData)
	d.Free(&c.tableData)
}

// supplyLights uploads the lights in view. The caller places the barriers.
func (r *Renderer) supplyLights(f *Frame, block *frameBlock) error {
	c := &r.clusters
	c.find(f.Lights, &f.Camera, block)
	c.fill(block)
	err := cmp.Or(replace(r.dev, &c.rowData, gpu.Bytes(c.rows)), replace(r.dev, &c.tableData, gpu.Bytes(c.table)))
	r.supplies.lights, r.supplies.clusters = c.rowData.Whole(), c.tableData.Whole()
	return err
}

func (c *clusters) find(lights []Light, camera *Camera, b *frameBlock) {
	c.found = c.found[:0]
	right, up := b.right.Normalize(), b.up.Normalize()
	halfWidth, halfHeight := b.right.Length(), b.up.Length()
	for i := range lights {
		row, center, radius := lights[i].row()
		center = center.Sub(camera.Position)
		depth := center.Dot(b.forward)
		l := foundLight{row: row, near: max(depth-radius, camera.Near), far: min(depth+radius, camera.Far)}
		if !(radius > 0 && l.near <= l.far) {
			continue
		}
		l.columns = covered(center.Dot(right), depth, radius, halfWidth, b.orthographic != 0)
		l.rows = covered(center.Dot(up), depth, radius, halfHeight, b.orthographic != 0)
		if l.columns.first <= l.columns.last && l.rows.first <= l.rows.last {
			c.found = append(c.found, l)
		}
	}
}

// covered returns the columns or rows that a sphere touches, from the view's two tangents to it.
func covered(side, depth, radius, half float32, orthographic bool) span {
	low, high := side-radius, side+radius
	if !orthographic {
		tangentSq := side*side + depth*depth - radius*radius
		if tangentSq <= 0 {
			return span{0, slabs - 1}
		}
		tangent := math32.Sqrt(tangentSq)
		// A tangent that points behind the eye leaves that side open.
		low = (side*tangent - depth*radius) / max(depth*tangent+side*radius, 1e-20)
		high = (side*tangent + depth*radius) / max(depth*tangent-side*radius, 1e-20)
	}
	slab := func(x float32) int { return int(math32.Floor(math32.Clamp((0.5+0.5*x/half)*slabs, -1, slabs))) }
	return span{max(slab(low), 0), min(slab(high), slabs-1)}
}

func (c *clusters) fill(b *frameBlock) {
	c.order, c.rows, c.table = c.order[:0], c.rows[:0], c.table[:0]
	if len(c.found) == 0 {
		return
	}
	near, far := c.found[0].near, c.found[0].far
	for i := range c.found {
		near, far = min(near, c.found[i].near), max(far, c.found[i].far)
	}
	words := (len(c.found) + 31) / 32
	b.lightsNear, b.lightsScale, b.lightWords, b.slabs = near, 1/max(far-near, 1e-6), uint32(words), slabs
	slice := func(depth float32) int { return min(int(math32.Sqrt((depth-near)*b.lightsScale)*slabs), slabs-1) }
	for i := range c.found {
		l := &c.found[i]
		l.slices = span{slice(l.near), slice(l.far)}
		c.order = append(c.order, (l.slices.spread()<<2|l.rows.spread()<<1|l.columns.spread())<<32|uint64(i))
	}
	slices.Sort(c.order)

	summary := (words + 31) / 32
	size := 3 * slabs * (summary + words)
	c.table = slices.Grow(c.table, size)[:size]
	clear(c.table)
	for n, key := range c.order {
		l, word := &c.found[uint32(key)], n/32
		c.rows = append(c.rows, l.row)
		for axis, s := range [...]span{l.columns, l.rows, l.slices} {
			for i := s.first; i <= s.last; i++ {
				mask := c.table[(axis*slabs+i)*(summary+words):]
				mask[word/32] |= 1 << (word % 32)
				mask[summary+word] |= 1 << (n % 32)
			}
		}
	}
}

// spread returns the middle of a span, with two zeros after each of its bits.
func (s span) spread() (code uint64) {
	for bit, middle := 0, (s.first+s.last)/2; 1<<bit < slabs; bit++ {
		code |= uint64(middle>>bit&1) << (3 * bit)
	}
	return code
}
