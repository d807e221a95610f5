// Package raytrace meets rays with triangles on the CPU, through a bounding volume hierarchy.
package raytrace

import (
	"math"

	"github.com/ingot3d/ingot/math32"
)

// Triangle has its corners anticlockwise, seen from the front.
type Triangle struct {
	Corners [3]math32.Vector3
	// Doubtful has a ray's filter decide whether it is hit.
	Doubtful bool
}

// Tree is a hierarchy of triangles. Any number of goroutines may trace it.
type Tree struct {
	nodes []node
	faces []face
	root  child
}

// node has the boxes of both children, each as its lows and then its highs.
type node struct {
	boxes    [2][6]float32
	children [2]child
}

// child is a node, or with a count, a run of faces.
type child struct{ first, count int32 }

type face struct {
	origin, u, v math32.Vector3
	index        int32
	doubtful     bool
}

const (
	bins     = 12
	maxDepth = 64 // past half of this, the build splits evenly
)

type item struct {
	box   math32.Box3
	index int32
}

// New builds a tree by the binned surface area heuristic (Wald, 2007). The corners must be finite.
func New(triangles []Triangle) *Tree {
	t := &Tree{faces: make([]face, 0, len(triangles))}
	items := make([]item, len(triangles))
	for i := range triangles {
		items[i] = item{math32.BoundPoints(triangles[i].Corners[:]), int32(i)}
	}
	if len(items) > 0 {
		t.root, _ = t.build(triangles, items, 0)
	}
	return t
}

func (t *Tree) build(triangles []Triangle, items []item, depth int) (child, math32.Box3) {
	bounds, centers := math32.EmptyBox3(), math32.EmptyBox3()
	for i := range items {
		bounds, centers = bounds.Union(items[i].box), centers.Include(items[i].box.Center())
	}
	left := 0
	if len(items) > 2 && depth < maxDepth/2 {
		left = split(items, bounds, centers)
	}
	if left == 0 && len(items) > 8 {
		left = len(items) / 2
	}
	if left == 0 {
		for _, it := range items {
			c := &triangles[it.index].Corners
			t.faces = append(t.faces, face{c[0], c[1].Sub(c[0]), c[2].Sub(c[0]), it.index, triangles[it.index].Doubtful})
		}
		return child{int32(len(t.faces) - len(items)), int32(len(items))}, bounds
	}
	at := len(t.nodes)
	t.nodes = append(t.nodes, node{})
	for side, part := range [...][]item{items[:left], items[left:]} {
		c, b := t.build(triangles, part, depth+1)
		b = b.Expand(1e-6 * (1 + b.Min.Abs().Max(b.Max.Abs()).MaxComponent())) // so that rounding loses no flat box
		t.nodes[at].children[side], t.nodes[at].boxes[side] = c, [6]float32{b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z}
	}
	return child{first: int32(at)}, bounds
}

type bin struct {
	box   math32.Box3
	count int
}

func (b bin) with(o bin) bin { return bin{b.box.Union(o.box), b.count + o.count} }

func (b bin) cost() float32 { return halfArea(b.box) * float32(b.count) }

func halfArea(b math32.Box3) float32 {
	s := b.Size()
	return s.X*s.Y + s.Y*s.Z + s.Z*s.X
}

func along(v math32.Vector3, axis int) float32 { return [...]float32{v.X, v.Y, v.Z}[axis] }

// split puts the items in two runs and returns the length of the first, or 0 if one leaf costs less.
func split(items []item, bounds, centers math32.Box3) (left int) {
	binOf := func(it *item, axis int) int {
		share := (along(it.box.Center(), axis) - along(centers.Min, axis)) / along(centers.Size(), axis)
		return min(int(share*bins), bins-1)
	}
	best, bestAxis, bestBin := float32(math.Inf(1)), 0, 0
	for axis := range 3 {
		if size := along(centers.Size(), axis); !(size > 0) || !math32.IsFinite(size) {
			continue
		}
		var each, after [bins]bin
		for i := range each {
			each[i].box = math32.EmptyBox3()
		}
		for i := range items {
			b := &each[binOf(&items[i], axis)]
			*b = b.with(bin{items[i].box, 1})
		}
		after[bins-1] = each[bins-1]
		for i := bins - 2; i > 0; i-- {
			after[i] = after[i+1].with(each[i])
		}
		for i, before := 1, each[0]; i < bins; i, before = i+1, before.with(each[i]) {
			if cost := before.cost() + after[i].cost(); cost < best && before.count > 0 && after[i].count > 0 {
				best, bestAxis, bestBin = cost, axis, i
			}
		}
	}
	if bestBin == 0 || len(items) <= 8 && best+halfArea(bounds) >= halfArea(bounds)*float32(len(items)) {
		return 0
	}
	for i := range items {
		if binOf(&items[i], bestAxis) < bestBin {
			items[i], items[left] = items[left], items[i]
			left++
		}
	}
	return left
}
