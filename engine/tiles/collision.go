package tiles

import (
	"cmp"
	"image"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
)

// chunkCells is the side of the squares into which collision is cut, so that an edit makes only one or a few again.
const chunkCells = 32

// appendChunks adds those that an area touches, unless they were the last few to be added.
func (st *state) appendChunks(all []image.Point, area math32.Box2) []image.Point {
	index := func(x float32) int { return int(math32.Floor(x / st.side)) }
	for y := index(area.Min.Y); y <= index(area.Max.Y); y++ {
		for x := index(area.Min.X); x <= index(area.Max.X); x++ {
			if !slices.Contains(all[max(len(all)-4, 0):], image.Pt(x, y)) {
				all = append(all, image.Pt(x, y))
			}
		}
	}
	return all
}

// remakeCollision makes every chunk again that has anything solid, or had.
func (s *subsystem) remakeCollision(e ecs.Entity, m *Map, st *state) {
	for _, area := range st.outliner.AppendAreas(nil) {
		m.stale = st.appendChunks(m.stale, area)
	}
	for i := range st.layers {
		for at := range m.edits[st.layers[i].key] {
			m.stale = st.appendChunks(m.stale, st.layers[i].Grid.Box(at).Expand(st.layers[i].overhang+1))
		}
	}
	for c := range s.chunksOf(e, st) {
		m.stale = append(m.stale, c.At)
	}
	s.mend(e, st)
}

// followSurface gives a map's chunks its Surface and Filter, when those have changed.
func (s *subsystem) followSurface(e ecs.Entity, st *state) {
	m := s.store.Read(e)
	now := scene.Collider{Shape: scene.ShapeChain, Surface: m.Surface, Filter: m.Filter}
	if now == m.collider {
		return
	}
	s.store.Write(e).collider = now
	for _, child := range s.chunksOf(e, st) {
		if c := scene.Edit[scene.Collider](s.scene, child); c != nil {
			c.Surface, c.Filter = now.Surface, now.Filter
		}
	}
}

func (s *subsystem) chunksOf(e ecs.Entity, st *state) map[chunk]ecs.Entity {
	if st.chunks == nil {
		st.chunks = map[chunk]ecs.Entity{}
		for child, c := range s.chunks.All() {
			if s.scene.World().Parent(child) == e {
				st.chunks[*c] = child
			}
		}
	}
	return st.chunks
}

func (s *subsystem) mendAll() {
	s.due = s.due[:0]
	for e, m := range s.maps.All() {
		if len(m.stale) > 0 {
			s.due = append(s.due, e)
		}
	}
	for _, e := range s.due {
		if st := s.state(e); st != nil {
			s.mend(e, st)
		}
	}
}

// mend makes a map's stale chunks again, in an order that is the same everywhere.
func (s *subsystem) mend(e ecs.Entity, st *state) {
	m := s.store.Write(e)
	stale, collider := m.stale, m.collider
	m.stale = nil
	for i := range st.layers {
		st.edits[i] = m.edits[st.layers[i].key]
	}
	slices.SortFunc(stale, func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	for _, at := range slices.Compact(stale) {
		solid, oneWay := st.outliner.Outline(math32.Rect(float32(float32(at.X)*st.side), float32(float32(at.Y)*st.side), st.side, st.side))
		s.setChunk(e, st, chunk{at, false}, solid, collider)
		s.setChunk(e, st, chunk{at, true}, oneWay, collider)
	}
}

func (s *subsystem) setChunk(e ecs.Entity, st *state, c chunk, paths []tilemap.Path, collider scene.Collider) {
	var outline scene.Outline
	for _, p := range paths {
		for i := range p.Points {
			p.Points[i] = st.toUnits(p.Points[i])
		}
		outline.Paths = append(outline.Paths, scene.Path(p))
	}
	chunks := s.chunksOf(e, st)
	had, exists := scene.Get[scene.Outline](s.scene, chunks[c])
	same := func(a, b scene.Path) bool { return a.Open == b.Open && slices.Equal(a.Points, b.Points) }
	switch {
	case slices.EqualFunc(had.Paths, outline.Paths, same):
	case len(paths) == 0:
		s.scene.Destroy(chunks[c])
		delete(chunks, c)
	case exists:
		*scene.Edit[scene.Outline](s.scene, chunks[c]) = outline
	default:
		if c.OneWay {
			collider.OneWay.Y = 1
		}
		chunks[c] = s.scene.Spawn(c, outline, collider)
		_ = s.scene.World().SetParent(chunks[c], e) // both are alive, and a new entity closes no cycle
	}
}
