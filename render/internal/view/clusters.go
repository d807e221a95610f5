package view

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// slabs is how many slices the view is cut into along each of its three axes.
const slabs = 64

// Clusters finds the lights that can reach each part of the view.
//
// Each column, row and depth slice has a mask with a bit for each light, and a cluster's lights
// are those in all three of its masks. Unlike a list for each cluster, that has no limit and
// grows only with the lights. A mask starts with a summary, which has a bit for each of its
// words that is not zero. Lights are in Morton order, so a cluster's lie in few words.
type Clusters struct {
	found []foundLight
	order []uint64 // a found light's Morton code, then its index
	rows  []host.Light
	// There is a shadow for each light, or for none.
	foundShadows, shadows []host.LampShadow
	// table has the masks of the columns, then the rows, then the slices.
	table                          []uint32
	rowData, tableData, shadowData gpu.Buffer
}

type foundLight struct {
	row                   host.Light
	columns, rows, slices span
	near, far             float32
}

// span is a run of slabs, with both ends included.
type span struct{ first, last int }

// Close frees the buffers.
func (c *Clusters) Close(d *gpu.Device) {
	d.Free(&c.rowData)
	d.Free(&c.tableData)
	d.Free(&c.shadowData)
}

// AddLight gives the view a light that reaches no farther than a sphere, if that is in sight, and reports whether it is.
func (v *View) AddLight(row host.Light, center math32.Vector3, radius float32) bool {
	b := &v.Frame
	center = center.Sub(b.CameraPosition)
	depth := center.Dot(b.Forward)
	l := foundLight{row: row, near: max(depth-radius, v.Camera.Near), far: min(depth+radius, v.Camera.Far)}
	if !(radius > 0 && l.near <= l.far) {
		return false
	}
	l.columns = covered(center.Dot(b.Right.Normalize()), depth, radius, b.Right.Length(), b.Orthographic != 0)
	l.rows = covered(center.Dot(b.Up.Normalize()), depth, radius, b.Up.Length(), b.Orthographic != 0)
	if l.columns.first > l.columns.last || l.rows.first > l.rows.last {
		return false
	}
	v.Lights.found = append(v.Lights.found, l)
	return true
}

// ShadeLight follows each AddLight that returns true, if the view has lamp shadows.
func (v *View) ShadeLight(s *host.LampShadow) {
	v.Lights.foundShadows = append(v.Lights.foundShadows, *s)
}

// UploadLights follows the last AddLight.
func (v *View) UploadLights(g *graph.Graph) {
	c := &v.Lights
	if len(c.found) == 0 {
		return
	}
	c.fill(&v.Frame)
	c.found, c.rowData.Usage, c.tableData.Usage = c.found[:0], vk.BUFFER_USAGE_STORAGE_BUFFER_BIT, vk.BUFFER_USAGE_STORAGE_BUFFER_BIT
	g.Fail(cmp.Or(g.Device.Replace(&c.rowData, gpu.Bytes(c.rows)), g.Device.Replace(&c.tableData, gpu.Bytes(c.table))))
	v.Inputs[host.Lights], v.Inputs[host.Clusters] = c.rowData.Whole(), c.tableData.Whole()
	if len(c.foundShadows) == 0 {
		return
	}
	c.shadows, c.shadowData.Usage = c.shadows[:0], vk.BUFFER_USAGE_STORAGE_BUFFER_BIT
	for _, key := range c.order {
		c.shadows = append(c.shadows, c.foundShadows[uint32(key)])
	}
	g.Fail(g.Device.Replace(&c.shadowData, gpu.Bytes(c.shadows)))
	c.foundShadows, v.Inputs[host.LampShadows] = c.foundShadows[:0], c.shadowData.Whole()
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

func (c *Clusters) fill(b *host.FrameBlock) {
	c.order, c.rows, c.table = c.order[:0], c.rows[:0], c.table[:0]
	near, far := c.found[0].near, c.found[0].far
	for i := range c.found {
		near, far = min(near, c.found[i].near), max(far, c.found[i].far)
	}
	words := (len(c.found) + 31) / 32
	b.LightsNear, b.LightsScale, b.LightWords, b.Slabs = near, 1/max(far-near, 1e-6), uint32(words), slabs
	slice := func(depth float32) int { return min(int(math32.Sqrt((depth-near)*b.LightsScale)*slabs), slabs-1) }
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
