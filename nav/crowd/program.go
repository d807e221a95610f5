package crowd

import "github.com/ingot3d/ingot/math32"

// halfPlane allows the velocities v for which v·normal is at least offset. The normal has unit length.
type halfPlane struct {
	normal vec
	offset float32
}

func (h halfPlane) violation(v vec) float32 { return h.offset - v.Dot(h.normal) }

// program is a linear program over velocities, solved one constraint at a time as Seidel does.
type program struct {
	planes      [1 + maxWalls + 2*maxNeighbors]halfPlane
	count, hard int // the first hard planes are never relaxed; if they conflict, it stands still
	speed       float32
}

func (p *program) add(h halfPlane) {
	if h.offset > -p.speed {
		p.planes[p.count] = h
		p.count++
	}
}

// solve returns the allowed velocity that is nearest to a wish, as far as the first plane that cannot be met, or else count.
func (p *program) solve(wish vec) (v vec, unmet int) {
	v = wish
	if length := v.Length(); length > p.speed {
		v = v.Scale(p.speed / length)
	}
	for i, h := range p.planes[:p.count] {
		if h.violation(v) <= 0 {
			continue
		}
		low, high, ok := clip(h, p.planes[:i], p.speed)
		if !ok && i < p.hard {
			return vec{}, p.count
		} else if !ok {
			return v, i
		}
		along := perpendicular(h.normal)
		v = h.normal.Scale(h.offset).AddScaled(along, math32.Clamp(wish.Dot(along), low, high))
	}
	return v, p.count
}

// clip returns the stretch of h's edge that the others and a top speed allow, measured from its point nearest to zero.
func clip(h halfPlane, others []halfPlane, speed float32) (low, high float32, ok bool) {
	room := float32(speed*speed) - float32(h.offset*h.offset)
	if room < 0 {
		return 0, 0, false
	}
	high = math32.Sqrt(room)
	low = -high
	for _, o := range others {
		const parallel = 1e-5
		slope, need := h.normal.Cross(o.normal), o.offset-float32(h.offset*h.normal.Dot(o.normal))
		switch {
		case slope > parallel:
			low = math32.Max(low, need/slope)
		case slope < -parallel:
			high = math32.Min(high, need/slope)
		case need > parallel:
			return 0, 0, false
		}
	}
	return low, high, low <= high
}

// compromise returns the velocity whose worst violation is least. It goes on from the first plane that could not be met.
// Whenever a plane is the worst violated, it moves as far into that as it can while no earlier one is violated more.
func (p *program) compromise(v vec, first int) vec {
	var worst float32
	bounds := p.planes
	for i := first; i < p.count; i++ {
		h := p.planes[i]
		if h.violation(v) <= worst {
			continue
		}
		n := p.hard
		for _, o := range p.planes[p.hard:i] {
			between := o.normal.Sub(h.normal)
			if length := between.Length(); length > 1e-4 {
				bounds[n] = halfPlane{between.Scale(1 / length), (o.offset - h.offset) / length}
				n++
			}
		}
		if farthest, ok := extreme(h.normal, bounds[:n], p.speed); ok {
			v = farthest
		}
		worst = h.violation(v)
	}
	return v
}

// extreme returns the allowed velocity that is farthest in a direction.
func extreme(direction vec, planes []halfPlane, speed float32) (vec, bool) {
	v := direction.Scale(speed)
	for i, h := range planes {
		if h.violation(v) <= 0 {
			continue
		}
		low, high, ok := clip(h, planes[:i], speed)
		if !ok {
			return v, false
		}
		const level = 1e-3 // below this gain it is not worth a dash to one side
		along, at := perpendicular(h.normal), math32.Clamp(0, low, high)
		if gain := along.Dot(direction); gain > level {
			at = high
		} else if gain < -level {
			at = low
		}
		v = h.normal.Scale(h.offset).AddScaled(along, at)
	}
	return v, true
}
