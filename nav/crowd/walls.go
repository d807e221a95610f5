package crowd

import "github.com/ingot3d/ingot/math32"

const (
	maxWalls    = 6
	wallHorizon = 0.1 // seconds in which an agent may reach a wall
)

// walls are the nearest edges of the mesh, kept until the agent has walked out of their cover.
type walls struct {
	from     vec
	cover    float32 // no wall within this of from is missing
	count    uint8
	segments [maxWalls]segment
}

// segment has walkable ground on the side of the perpendicular of its direction.
type segment struct {
	start, direction vec
	length           float32
	low, high        float32 // the stretch along it that is heeded
}

func (s *segment) distance(p vec) float32 {
	offset := p.Sub(s.start)
	return offset.AddScaled(s.direction, -math32.Clamp(offset.Dot(s.direction), 0, s.length)).Length()
}

func (c *Crowd) gatherWalls(a *Agent, radius float32) {
	w := &a.walls
	*w = walls{from: flat(a.at.Position), cover: radius}
	var distances [maxWalls]float32
	c.walls = c.query.Walls(c.walls[:0], a.at, radius)
	for _, wall := range c.walls {
		along := flat(wall.B).Sub(flat(wall.A))
		s := segment{start: flat(wall.A), length: along.Length()}
		if s.length < tolerance {
			continue
		}
		if s.direction = along.Scale(1 / s.length); s.direction.Cross(flat(wall.Normal)) < 0 {
			s.start, s.direction = flat(wall.B), s.direction.Neg()
		}
		s.low, s.high = tolerance, s.length-tolerance
		distance, at := s.distance(w.from), int(w.count)
		if at == maxWalls {
			if at--; distance >= distances[at] {
				w.cover = min(w.cover, distance)
				continue
			}
			w.cover = min(w.cover, distances[at])
		}
		for w.count = uint8(at + 1); at > 0 && distances[at-1] > distance; at-- {
			w.segments[at], distances[at] = w.segments[at-1], distances[at-1]
		}
		w.segments[at], distances[at] = s, distance
	}
	w.closeCorners()
}

// closeCorners has walls heeded right into a hollow corner. They stop short of a jutting one, which an agent must be free to round.
func (w *walls) closeCorners() {
	all := w.segments[:w.count]
	for i := range all {
		s := &all[i]
		end := s.start.AddScaled(s.direction, s.length)
		for j := range all {
			if next := &all[j]; next.start.Sub(end).LengthSq() < tolerance*tolerance/4 && s.direction.Cross(next.direction) > -1e-3 {
				s.high, next.low = s.length+tolerance, -tolerance
			}
		}
	}
}

// keepOffWalls limits the approach to each wall that the agent is beside. Its path and sliding take it round their ends.
func (c *Crowd) keepOffWalls(p *program, a *Agent) {
	seconds := max(wallHorizon, c.dt)
	w, position, reach := &a.walls, flat(a.at.Position), float32(p.speed*seconds)
	if moved := position.Distance(w.from); w.cover == 0 || moved+reach > w.cover && moved > reach/4 {
		c.gatherWalls(a, 6*reach)
	}
	// One that the game moves can stray, round a corner or in a crush, and must not go on over a ledge.
	if back := position.Sub(flat(a.Position)); back != (vec{}) {
		if strayed := back.Length(); strayed > tolerance {
			p.add(halfPlane{back.Scale(1 / strayed), min((strayed-float32(c.size.Radius/4))/seconds, p.speed/4)})
		}
	}
	for i := range min(w.count, maxWalls) {
		s := &w.segments[i]
		offset := position.Sub(s.start)
		gap, along := s.direction.Cross(offset), offset.Dot(s.direction)
		if gap > -tolerance && gap < reach && along > s.low && along < s.high {
			p.add(halfPlane{perpendicular(s.direction), -max(gap, 0) / seconds})
		}
	}
}
