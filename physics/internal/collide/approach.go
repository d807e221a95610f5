package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// nearestAgain is nearest for a shape that is asked about time after time as it moves. A round shape
// has closed forms for most of what it meets. The others go on from the simplex of the last time, which is empty at first.
func (c *piece) nearestAgain(b *geom.Shape, f *geom.Frame, memory *simplex) (Nearest, float32) {
	var onB, between vec
	radii := b.Radius
	if c.shape != nil {
		radii += c.shape.Radius
	}
	switch {
	case c.shape == nil && b.Kind == geom.Sphere:
		var s simplex
		t := &c.triangle.Corners
		s.triangle(corner{w: f[3].Sub(t[0])}, corner{w: f[3].Sub(t[1])}, corner{w: f[3].Sub(t[2])})
		onB, between = f[3], s.closest
	case c.shape != nil && c.shape.Kind <= geom.Capsule && b.Kind <= geom.Capsule:
		onB, between = betweenSegments(segmentOf(c.shape, &c.frame), segmentOf(b, f))
	case c.shape != nil && c.shape.Kind == geom.Box && b.Kind <= geom.Capsule:
		onB, between = fromBox(c.shape, &c.frame, segmentOf(b, f))
	case c.shape != nil && c.shape.Kind <= geom.Capsule && b.Kind == geom.Box:
		onA, back := fromBox(b, f, segmentOf(c.shape, &c.frame))
		onB, between = onA.Sub(back), back.Neg()
	default:
		onB, between = c.resume(&Core{Shape: b, Frame: f}, memory)
	}
	distance := between.Length()
	if distance < tiny {
		return Nearest{B: onB}, -radii
	}
	return Nearest{onB, between.Scale(1 / distance), distance}, distance - radii
}

// betweenSegments returns the point of b that is nearest to a, and the way there from a.
func betweenSegments(a, b segment) (onB, between vec) {
	share := func(f float32) float32 { return max(min(f, 1), -1) }
	offset, across := b.middle.Sub(a.middle), a.half.Cross(b.half)
	s := share(offset.Cross(b.half).Dot(across) / (across.LengthSq() + 1e-30))
	t := share(a.half.Scale(s).Sub(offset).Dot(b.half) / (b.half.LengthSq() + 1e-30))
	offset = offset.AddScaled(b.half, t)
	s = share(offset.Dot(a.half) / (a.half.LengthSq() + 1e-30))
	return b.middle.AddScaled(b.half, t), offset.AddScaled(a.half, -s)
}

// fromBox returns the point of a segment that is nearest to a box in f, and the way there from the box.
func fromBox(box *geom.Shape, f *geom.Frame, s segment) (on, between vec) {
	local := segment{middle: f.Unturn(s.middle.Sub(f[3])), half: f.Unturn(s.half)}
	on = closestToBox(box.Half, &local)
	return f.Apply(on), f.Turn(outside(on, box.Half))
}

// resume is GJK from a simplex. It returns the point of b that is nearest to c, and the way there from c.
func (c *piece) resume(b *Core, s *simplex) (onB, between vec) {
	a, d := Core{Points: c.triangle.Corners[:]}, b.Frame[3].Sub(c.triangle.Corners[0])
	if c.shape != nil {
		a, d = Core{Shape: c.shape, Frame: &c.frame}, b.Frame[3].Sub(c.frame[3])
	}
	if s.count == 0 || s.count == len(s.corners) {
		onB = b.support(d.Neg())
		s.corners[0], s.count = corner{onB.Sub(a.support(d)), onB}, 1
	}
	distanceSq := float32(math32.MaxFloat32)
	for range 32 {
		s.reduce()
		next := s.closest.LengthSq()
		if next >= distanceSq { // rounding has the last word
			break
		}
		distanceSq, between, onB = next, s.closest, vec{}
		for i := range s.count {
			onB = onB.AddScaled(s.corners[i].b, s.weights[i])
		}
		if next < tiny*tiny {
			break
		}
		far := b.support(between.Neg())
		w := far.Sub(a.support(between))
		if distanceSq-w.Dot(between) <= 1e-5*distanceSq {
			break
		}
		s.corners[s.count] = corner{w, far}
		s.count++
	}
	return onB, between
}

// carry moves the simplex with its second shape.
func (s *simplex) carry(by vec) {
	for i := range s.count {
		c := &s.corners[i]
		c.w, c.b = c.w.Add(by), c.b.Add(by)
	}
}
