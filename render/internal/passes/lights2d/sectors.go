package lights2d

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/host"
)

const sectors = 64 // as in the shader

// nearEdge is one within a light's range, and the sectors that its shadow falls in.
type nearEdge struct {
	host.SpriteEdge
	first, count int
}

// fillSectors lists, for each of a light's sectors, the edges that can shade it, nearest first.
func (s *Lists) fillSectors(l *host.SpriteLight) {
	if s.findNear(l); len(s.near) == 0 {
		return
	}
	slices.SortFunc(s.near, func(a, b nearEdge) int { return cmp.Compare(a.Distance, b.Distance) })
	var next [sectors]uint32
	for _, e := range s.near {
		for i := range e.count {
			next[(e.first+i)%sectors]++
		}
	}
	end := uint32(len(s.sectored))
	for i, count := range next {
		next[i], end = end, end+count
	}
	l.Sectors, s.words = uint32(len(s.words)), append(append(s.words, next[:]...), end)
	s.sectored = slices.Grow(s.sectored, int(end)-len(s.sectored))[:end]
	for _, e := range s.near {
		for i := range e.count {
			at := &next[(e.first+i)%sectors]
			s.sectored[*at] = e.SpriteEdge
			*at++
		}
	}
}

func (s *Lists) findNear(l *host.SpriteLight) {
	s.near = s.near[:0]
	for _, e := range s.edges {
		from, to := e.From.Sub(l.Position), e.To.Sub(l.Position)
		if beyond(from.X, to.X, l.Range) || beyond(from.Y, to.Y, l.Range) {
			continue
		}
		along := to.Sub(from)
		distance := from.AddScaled(along, min(max(-from.Dot(along)/along.LengthSq(), 0), 1)).Length()
		if !(distance < l.Range) {
			continue
		}
		near := nearEdge{SpriteEdge: host.SpriteEdge{From: from, To: to, Distance: distance, PerRim: 1}}
		if e.Rim > 1 {
			near.PerRim = 1 / e.Rim
		}
		near.first, near.count = sectorsOf(from, to, l.Radius/distance)
		s.near = append(s.near, near)
	}
}

func beyond(a, b, reach float32) bool { return a > reach && b > reach || a < -reach && b < -reach }

// sectorsOf returns those that an edge spans, with a penumbra to each side whose angle has that sine.
func sectorsOf(from, to math32.Vector2, sine float32) (first, count int) {
	if sine += 1e-3; !(sine < 0.9) { // the shader may round the other way
		return 0, sectors
	}
	if from.Cross(to) < 0 {
		from, to = to, from
	}
	cosine := math32.Sqrt(1 - sine*sine)
	first = sectorOf(from.Scale(cosine).AddScaled(math32.Vec2(from.Y, -from.X), sine))
	last := sectorOf(to.Scale(cosine).AddScaled(math32.Vec2(-to.Y, to.X), sine))
	return first, (last-first+sectors)%sectors + 1
}

// sectorOf goes by the diamond angle, which rises with the true one from 0 to 4.
func sectorOf(d math32.Vector2) int {
	angle := 1 - d.X/(math32.Abs(d.X)+math32.Abs(d.Y))
	if d.Y < 0 {
		angle = 4 - angle
	}
	return int(angle*(sectors/4)) & (sectors - 1)
}
