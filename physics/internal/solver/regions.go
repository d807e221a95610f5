package solver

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

// arrange sorts a task's share of the batches.
func (s *Solver) arrange(task int) {
	for i := range s.batches {
		if b := &s.batches[i]; (i+i/2)%s.tasks == task && b.color != Overflow {
			s.graph.byRegion(b.ids, b.color, b.class, s.part)
		}
	}
}

// byRegion writes a list to sorted in the order of its constraints' regions.
func (g *Graph) byRegion(sorted []int32, color int, class Class, part Part) {
	ids, owners := g.list(color, class, part)
	regions := g.regions
	var next [Regions]int32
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
}
