package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// onEitherEnd is the short way for two cylinders of which one lies or stands on an end of the other.
func onEitherEnd(p *Patch, a, b *geom.Shape, f *geom.Frame) bool {
	if onEnd(p, a, b, f) {
		return true
	}
	var back geom.Frame
	if back.SetInverse(f); !onEnd(p, b, a, &back) {
		return false
	}
	p.Flip()
	p.Move(f)
	return true
}

// onEnd makes p the contact of b in f with an end of a, if that end gives its normal.
func onEnd(p *Patch, a, b *geom.Shape, f *geom.Frame) bool {
	p.Normal = vec{Y: math32.Copysign(1, f[3].Y)}
	var room [6]Point
	var points []Point
	if rolls(b, f, p.Normal) {
		points = lineOnDisc(room[:0], a.Half.X, underside(b, f, p.Normal), p.Normal)
	} else {
		points = discOnDisc(room[:0], a.Half.X, b, f, p.Normal)
	}
	kept := 0
	for _, point := range points {
		point.Gap = float32(p.Normal.Y*point.Position.Y) - a.Half.Y
		points[kept] = point
		kept += positive(Margin - point.Gap)
	}
	if p.keep(points[:kept]); p.Gap >= -Slop {
		return len(points) > 0
	}
	// What lies deep may have a shorter way out through the side.
	beside := a.Half.X - flat(f[3]).Length() + flat(f.Turn(b.Support(f.Unturn(flat(f[3]).Neg())))).Length()
	for _, point := range p.Points[:p.Count] {
		if point.Gap == p.Gap {
			beside = math32.Min(beside/2, math32.Max(a.Half.X-flat(point.Position).Length(), Margin))
			break
		}
	}
	return p.Gap > -math32.Min(math32.Min(a.Thickness, b.Thickness)/2, beside)
}

func flat(v vec) vec { return vec{X: v.X, Z: v.Z} }

// lineOnDisc appends the ends of the part of a line that is over a disc about Y. It
// appends none if the line comes down past the rim too steeply for the disc to give the normal.
func lineOnDisc(points []Point, radius float32, line segment, up vec) []Point {
	way, from := flat(line.half), flat(line.middle)
	lengthSq, ahead := way.LengthSq(), from.Dot(way)
	chordSq := float32(ahead*ahead) + float32(lengthSq*(float32(radius*radius)-from.LengthSq()))
	if chordSq <= 0 {
		return points
	}
	enter, leave, rise := (-math32.Sqrt(chordSq)-ahead)/lengthSq, (math32.Sqrt(chordSq)-ahead)/lengthSq, line.half.Dot(up)
	overhangs := rise > 0 && enter > -1 || rise < 0 && leave < 1
	if enter >= 1 || leave <= -1 || overhangs && float32(rise*radius*rise*radius) > (1-aligned*aligned)*chordSq {
		return points
	}
	return append(points, Point{Position: line.middle.AddScaled(line.half, math32.Max(enter, -1)), Feature: 1},
		Point{Position: line.middle.AddScaled(line.half, math32.Min(leave, 1)), Feature: 2})
}

// discOnDisc appends points around the part of an end of b in f that is over a disc about Y, with the lowest among them.
// It appends none if that end leans too much on the disc's rim, or is not over it.
func discOnDisc(points []Point, radius float32, b *geom.Shape, f *geom.Frame, up vec) []Point {
	down := f[1].Scale(-math32.Copysign(1, f[1].Dot(up)))
	center, own := f[3].AddScaled(down, b.Half.Y), b.Half.X
	lowest, level := f[0], -down.Dot(up) > aligned
	if lean := up.AddScaled(down, -up.Dot(down)); lean.LengthSq() > square*square {
		lowest = lean.Normalize().Neg()
	}
	add := func(at vec, feature uint32) { // on the plane of that end
		at.Y = center.Y - flat(down).Dot(at.Sub(center))/down.Y
		points = append(points, Point{Position: at, Feature: feature})
	}
	tip, distance := center.AddScaled(lowest, own), flat(center).Length()
	tipOver := flat(tip).Length() < radius
	switch {
	case !level: // it rests on the rim, and the points to either side are near enough to catch it as it rolls
		aside := down.Cross(lowest).Scale(own / 4)
		for i, at := range [3]vec{tip, tip.Add(aside).AddScaled(lowest, -own/31), tip.Sub(aside).AddScaled(lowest, -own/31)} {
			if tipOver && flat(at).Length() < radius {
				add(at, uint32(3+i))
			}
		}
	case distance <= math32.Abs(radius-own)+Slop/5: // one lies within the other
		middle, out := center, lowest.Scale(own)
		if own > radius {
			middle, out = vec{}, flat(lowest).Normalize().Scale(radius)
		}
		for i := range uint32(4) {
			add(middle.Add(out), 3+i)
			out = up.Cross(out)
		}
	case distance < radius+own-Slop: // the corners and the middles of the sides of a lens
		toward := flat(center).Scale(1 / distance)
		along := (float32(distance*distance) + float32((radius-own)*(radius+own))) / (2 * distance)
		across := up.Cross(toward).Scale(math32.Sqrt(math32.Max(float32((radius-along)*(radius+along)), 0)))
		if along > distance { // the wider part of the smaller disc is over the other
			along, across = distance, up.Cross(toward).Scale(own)
		} else if along < 0 {
			along, across = 0, up.Cross(toward).Scale(radius)
		}
		add(toward.Scale(radius), 7)
		add(across.AddScaled(toward, along), 8)
		add(toward.Scale(distance-own), 9)
		add(across.Neg().AddScaled(toward, along), 10)
		if tipOver && lowest != f[0] {
			add(tip, 3)
		} else if far := flat(lowest).Normalize().Scale(radius); lowest != f[0] && far.Distance(flat(center)) < own {
			add(far, 4)
		}
	}
	return points
}

// onWall is the short way for a cylinder that lies all over one face of a box in f, or is parted from the box by one.
func (s *Scratch) onWall(p *Patch, a, b *geom.Shape, f *geom.Frame) bool {
	var normal vec
	gap, within := float32(-unseen), 0
	for i, half := range [3]float32{b.Half.X, b.Half.Y, b.Half.Z} {
		along, reach := f[i].Dot(f[3]), f[i].Dot(a.Support(f[i]))
		if here := math32.Abs(along) - half - reach; here > gap {
			normal, gap = f[i].Scale(math32.Copysign(1, along)), here
		}
		within += positive(half - reach - math32.Abs(along))
	}
	if gap > Margin {
		p.apart(normal, gap)
		return true
	}
	if within < 2 || gap < -a.Thickness {
		return false
	}
	level, own := normal.Dot(a.Support(normal))+gap, geom.Identity()
	points := s.clipped[0][:2]
	if rolls(a, &own, normal) {
		line := underside(a, &own, normal.Neg())
		points[0], points[1] = Point{Position: line.middle.Sub(line.half), Feature: 1}, Point{Position: line.middle.Add(line.half), Feature: 2}
	} else {
		turn, _ := towards(normal)
		points = s.load(a.Prism.Poly, positive(-normal.Y), &turn)
	}
	kept := 0
	for _, point := range points {
		point.Gap = level - normal.Dot(point.Position)
		points[kept] = Point{point.Position.AddScaled(normal, point.Gap), point.Gap, point.Feature}
		kept += positive(Margin - point.Gap)
	}
	p.Normal = normal
	p.keep(points[:kept])
	return true
}
