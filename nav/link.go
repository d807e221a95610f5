package nav

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

const maxLinks = 1 << (indexBits - 1)

// LinkKind tells a game how to cross a link. The mesh gives it no meaning, so a game may add its own.
type LinkKind uint8

const (
	// Jump is the default kind.
	Jump LinkKind = iota
	// Ladder is for a link that is climbed.
	Ladder
)

// Link is a way between two places that is not a walk. Each end attaches to the nearest ground within four of the
// agent's radii sideways and half its height up or down. While an end has none, the link is not used.
type Link struct {
	From, To math32.Vector3
	BothWays bool
	Kind     LinkKind
	Area     Area    // a Filter excludes or weighs the link by this
	Cost     float32 // the metres of walking that it is worth; 0 means its length. Less than that slows every search
	ID       uint64  // the game's own
}

// Crossing is a link in one direction.
type Crossing struct {
	Link     Link
	Index    int   // in the mesh's links
	From, To Point // on the mesh, in the direction of travel
}

type crossing struct {
	Crossing
	ref      Ref // 0 if it is not attached
	from, to id
	cost     float32
}

// Links returns a copy of the mesh's links.
func (m *Mesh) Links() []Link { return slices.Clone(m.links) }

// WithLinks returns the mesh that has these links in place of m's, or m itself if they are the same. It rebuilds no tile.
func (m *Mesh) WithLinks(links []Link) (*Mesh, error) {
	if err := m.checkLinks(links); err != nil {
		return nil, fmt.Errorf("nav: %w", err)
	}
	if slices.EqualFunc(links, m.links, func(a, b Link) bool { return a == b && a.hash() == b.hash() }) {
		return m, nil
	}
	next := m.derive(m.grid)
	next.links = slices.Clone(links)
	return next.finish(m)
}

// Crossing returns the link that r names, in r's direction. It reports false if r is stale or names a polygon.
func (m *Mesh) Crossing(r Ref) (Crossing, bool) {
	if c := m.findCrossing(r); c != nil {
		return c.Crossing, true
	}
	return Crossing{}, false
}

func (m *Mesh) findCrossing(r Ref) *crossing {
	if i := int(r.id().polygon); r.IsLink() && i < len(m.crossings) && m.crossings[i].ref == r {
		return &m.crossings[i]
	}
	return nil
}

func (s *settings) checkLinks(links []Link) error {
	if len(links) > maxLinks {
		return fmt.Errorf("%d links are over the limit of %d", len(links), maxLinks)
	}
	for i, l := range links {
		err := cmp.Or(s.checkPoint(l.From), s.checkPoint(l.To), l.Area.check())
		if !(l.Cost >= 0 && l.Cost <= 1e9) {
			err = fmt.Errorf("cost %v must be from 0 to 1e+09", l.Cost)
		}
		if err != nil {
			return fmt.Errorf("link %d: %w", i, err)
		}
	}
	return nil
}

func (l *Link) hash() uint64 {
	h := hash(0).add(l.ID).floats(l.From.X, l.From.Y, l.From.Z, l.To.X, l.To.Y, l.To.Z, l.Cost)
	return uint64(h.add(uint64(l.Kind)<<16 | uint64(l.Area)<<8 | uint64(bit(l.BothWays))))
}

func (m *Mesh) attachLinks() {
	m.crossings = make([]crossing, 2*len(m.links))
	m.thrift = 1
	q := Query{Mesh: m, Reach: math32.Vec3(4*m.agent.Radius, m.agent.Height/2, 4*m.agent.Radius)}
	for i, l := range m.links {
		from, hasFrom := q.Nearest(l.From)
		to, hasTo := q.Nearest(l.To)
		if !hasFrom || !hasTo || l.Area == Blocked {
			continue
		}
		for way := range 1 + int(bit(l.BothWays)) {
			index := int32(2*i + way)
			m.crossings[index] = crossing{
				Crossing{l, i, from, to}, makeRef(l.hash(), linkTile, index),
				from.Polygon.id(), to.Polygon.id(), cmp.Or(l.Cost, from.Position.Distance(to.Position)),
			}
			m.exits = append(m.exits, index)
			if c, span := m.crossings[index].cost, flat(from.Position).distance(flat(to.Position)); c < span {
				m.thrift = min(m.thrift, c/span)
			}
			from, to = to, from
		}
	}
	slices.SortStableFunc(m.exits, func(a, b int32) int {
		return cmp.Compare(m.number(m.crossings[a].from), m.number(m.crossings[b].from))
	})
	for i, index := range m.exits {
		t := &m.tiles[m.crossings[index].from.tile]
		if t.endExit == 0 {
			t.firstExit = int32(i)
		}
		t.endExit = int32(i + 1)
	}
}
