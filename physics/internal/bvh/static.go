package bvh

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// MaxRun is the most items in a leaf of a tree from [BuildRuns].
const MaxRun = 8

// Run returns which of the items a leaf of such a tree holds.
func Run(leaf int32) (first, end int32) { return leaf / MaxRun, leaf/MaxRun + leaf%MaxRun + 1 }

// BuildTight is [Build] by the surface area heuristic of MacDonald and Booth, with Wald's bins.
// It takes longer, and is much quicker to search where the boxes differ in size.
func BuildTight(items []Item) Tree { return buildStatic(items, 1) }

// BuildRuns is BuildTight for a tree of down to a seventh the size, whose ids are each a [Run] of the reordered items.
// Small items that lie close together share a run. Large and lone ones, which many searches meet, do not.
func BuildRuns(items []Item) Tree { return buildStatic(items, MaxRun) }

type staticBuilder struct {
	Tree
	all   []Item
	run   int
	small float32 // the largest area of an item that shares a run
}

// part is some items, and about how large a box they fill.
type part struct {
	first, end int
	area       float32
	// even items are dealt out by count, which fills the nodes.
	even bool
}

// uneven is the depth to which a tree may be unbalanced, leaving room in a [wide.Walk] for the rest.
const uneven = wide.MaxHeight / 2

func buildStatic(items []Item, run int) Tree {
	b := staticBuilder{Tree: Tree{count: len(items), serial: serials.Add(1)}, all: items, run: run}
	if run > 1 {
		var sum float64
		for i := range items {
			sum += float64(area(items[i].Box))
		}
		b.small = float32(8 * sum / float64(len(items))) // which an eighth of them can exceed, at most
	}
	b.nodes = make([]wide.Node, 0, len(items)/(5*run)+1)
	b.node(b.part(0, len(items), 0), 0)
	b.nodes = slices.Clone(b.nodes)
	return b.Tree
}

func (b *staticBuilder) part(first, end int, area float32) part {
	count := end - first
	return part{first, end, area, count <= width || b.run > 1 && count <= width*width*b.run && b.crowded(b.all[first:end])}
}

// crowded reports whether items are all small, and leave little of their box's area bare.
func (b *staticBuilder) crowded(items []Item) bool {
	all, sum := emptyBox, float32(0)
	for i := range items {
		own := area(items[i].Box)
		if own > b.small {
			return false
		}
		all, sum = all.Union(items[i].Box), sum+own
	}
	return area(all) <= 2*sum
}

func (b *staticBuilder) node(whole part, depth int) int32 {
	count, bottom := whole.end-whole.first, width*b.run
	parts := append(make([]part, 0, width), whole)
	switch {
	case !whole.even && depth < uneven:
		parts = b.divide(parts)
	case count <= bottom:
		return b.leaves(whole)
	default:
		parts = b.deal(parts[:0], whole, min((count+bottom-1)/bottom, width))
	}
	node := b.newNode(1)
	for _, p := range parts {
		child := b.node(p, depth+1)
		b.attach(node, Item{Box: bounds(&b.nodes[child]), ID: child})
	}
	return node
}

func (b *staticBuilder) leaves(whole part) int32 {
	node := b.newNode(0)
	if b.run == 1 {
		b.fill(node, b.all[whole.first:whole.end])
		return node
	}
	for _, p := range b.deal(make([]part, 0, width), whole, min(whole.end-whole.first, width)) {
		leaf := Item{Box: b.all[p.first].Box, ID: int32(p.first*MaxRun + p.end - p.first - 1)}
		for i := p.first + 1; i < p.end; i++ {
			leaf.Box = leaf.Box.Union(b.all[i].Box)
		}
		b.attach(node, leaf)
	}
	return node
}

// deal appends so many parts of equal counts.
func (b *staticBuilder) deal(parts []part, whole part, n int) []part {
	if n == 1 {
		return append(parts, whole)
	}
	middle := (whole.end - whole.first) * (n / 2) / n
	split(b.all[whole.first:whole.end], middle)
	parts = b.deal(parts, part{first: whole.first, end: whole.first + middle, even: true}, n/2)
	return b.deal(parts, part{first: whole.first + middle, end: whole.end, even: true}, n-n/2)
}

// divide cuts the part with the largest box in two, until a node is full.
func (b *staticBuilder) divide(parts []part) []part {
	for len(parts) < width {
		largest := -1
		for i, p := range parts {
			if !p.even && (largest < 0 || p.area > parts[largest].area) {
				largest = i
			}
		}
		if largest < 0 {
			break
		}
		p := parts[largest]
		middle, areas := cut(b.all[p.first:p.end])
		parts[largest] = b.part(p.first, p.first+middle, areas[0])
		parts = append(parts, b.part(p.first+middle, p.end, areas[1]))
	}
	return parts
}

const (
	bins = 16
	// sampled is about how many items choose a cut. All would choose little better.
	sampled = 96
)

// measures are what a cut can go by: each axis of an item's middle, and its size, which sets large ones apart.
var measures = [...]struct{ low, high math32.Vector3 }{
	{math32.Vector3{X: 1}, math32.Vector3{X: 1}}, {math32.Vector3{Y: 1}, math32.Vector3{Y: 1}}, {math32.Vector3{Z: 1}, math32.Vector3{Z: 1}},
	{math32.Vector3{X: -1, Y: -1, Z: -1}, math32.Vector3{X: 1, Y: 1, Z: 1}},
}

func measure(box *math32.Box3, by int) float32 {
	return box.Min.Dot(measures[by].low) + box.Max.Dot(measures[by].high)
}

func area(box math32.Box3) float32 {
	size := box.Size()
	return size.Dot(math32.Vec3(size.Y, size.Z, size.X))
}

// cut puts some items, and not all, before the rest, where that costs a search least.
func cut(items []Item) (middle int, areas [2]float32) {
	var room [sampled]math32.Box3
	sample := room[:min(len(items), sampled)]
	for i := range sample { // one from each stretch, at a place that no regular layout follows
		first, end := len(items)*i/len(sample), len(items)*(i+1)/len(sample)
		sample[i] = items[first+int(uint32(i)*2654435761>>8)%(end-first)].Box
	}
	best, by := candidate{cost: math32.MaxFloat32}, 0
	for m := range measures {
		if c := bestCut(sample, m); c.cost < best.cost {
			best, by = c, m
		}
	}
	for end := len(items); middle < end; {
		if measure(&items[middle].Box, by) < best.at {
			middle++
			continue
		}
		for end--; middle < end && !(measure(&items[end].Box, by) < best.at); end-- {
		}
		items[middle], items[end] = items[end], items[middle]
	}
	if middle == 0 || middle == len(items) { // they are all alike
		middle = len(items) / 2
		split(items, middle)
	}
	return middle, best.areas
}

type candidate struct {
	cost, at float32
	areas    [2]float32
}

func bestCut(sample []math32.Box3, by int) candidate {
	best := candidate{cost: math32.MaxFloat32}
	var keys [sampled]float32
	least, most := float32(math32.MaxFloat32), float32(-math32.MaxFloat32)
	for i := range sample {
		keys[i] = measure(&sample[i], by)
		least, most = math32.Min(least, keys[i]), math32.Max(most, keys[i])
	}
	step := (most - least) / bins
	if !(step > 1e-12) {
		return best
	}
	var boxes [bins]math32.Box3
	var counts [bins]int
	for i := range sample {
		bin := min(int((keys[i]-least)/step), bins-1)
		if counts[bin]++; counts[bin] == 1 {
			boxes[bin] = sample[i]
		} else {
			boxes[bin] = boxes[bin].Union(sample[i])
		}
	}
	var above [bins]float32
	for bin, box := bins-1, emptyBox; bin > 0; bin-- {
		if counts[bin] > 0 {
			box = box.Union(boxes[bin])
			above[bin] = area(box)
		}
	}
	for bin, box, below := 1, boxes[0], counts[0]; bin < bins; bin++ {
		if counts[bin] == 0 {
			continue
		}
		areas := [2]float32{area(box), above[bin]}
		if cost := float32(areas[0]*float32(below)) + float32(areas[1]*float32(len(sample)-below)); cost < best.cost {
			best = candidate{cost, least + float32(float32(bin)*step), areas}
		}
		box, below = box.Union(boxes[bin]), below+counts[bin]
	}
	return best
}
