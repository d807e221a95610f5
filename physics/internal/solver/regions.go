package solver

import "github.com/ingot3d/ingot/physics/internal/wide"

// Regions is the number of parts that space is cut into when workers share a
// step. Neighbouring regions have neighbouring numbers, and every list is dealt
// out in their order, so that most bodies stay in the cache of one worker.
const Regions = 32

// WantsRegions reports whether so many awake bodies are worth placing.
func WantsRegions(awake, workers int) bool { return workers > 1 && awake >= 128 }

// SetRegion places a body, which changes no result.
func (g *Graph) SetRegion(body int32, region uint8) { g.regions[body] = region }

// Region returns what SetRegion set.
func (g *Graph) Region(body int32) uint8 { return g.regions[body] % Regions }

// Owner returns the one of two bodies in whose region a constraint on them is solved. It is
// always on the same side of a border, so that only the bodies on the other change caches.
func (g *Graph) Owner(a, b int32) int32 {
	if x, y := g.regions[a], g.regions[b]; x != y {
		if x > y {
			return a
		}
		return b
	}
	return max(a, b)
}

// arrangeJob sorts a task's share of the batches.
type arrangeJob Solver

func (s *arrangeJob) Run(_, task int) {
	for i := range s.batches {
		if b := &s.batches[i]; (i+i/2)%s.tasks == task && b.color != Overflow {
			ends := s.graph.byRegion(b.ids, b.color, b.class, s.part)
			b.cutAtBorders(&ends)
		}
	}
}

// cutAtBorders moves the cuts towards where the tasks' own regions begin, as far as leaves their shares about even.
func (b *batch) cutAtBorders(ends *[Regions]int32) {
	tasks := len(b.cuts) - 1
	leeway := (b.end-b.first)/tasks/4 + 1
	for task := 1; task < tasks; task++ {
		region, begin := task*Regions/tasks, 0
		if region > 0 {
			begin = int(ends[region-1])
		}
		border := (begin + (int(ends[region])-begin)*(task*Regions%tasks)/tasks + wide.Width/2) / wide.Width
		b.cuts[task] = max(min(border, b.cuts[task]+leeway), b.cuts[task]-leeway, b.cuts[task-1])
	}
}

// byRegion writes a list to sorted in the order of its constraints' regions, and returns where each ends.
func (g *Graph) byRegion(sorted []int32, color int, class Class, part Part) (next [Regions]int32) {
	ids, owners := g.list(color, class, part)
	regions := g.regions
	for _, body := range owners {
		next[regions[body]%Regions]++
	}
	var total int32
	for r, count := range next {
		next[r], total = total, total+count
	}
	for i, id := range ids[:len(owners)] {
		place := &next[regions[owners[i]]%Regions]
		sorted[*place] = id
		*place++
	}
	return next
}
