package viewport

import (
	"image/color"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// mostStrokes bounds the segments of a frame's outlines, and again those of its highlights.
const mostStrokes = 20_000

// pen draws figures of the world: over everything, or if it has lines, hidden by what is nearer.
type pen struct {
	canvas *canvas
	lines  *render.Lines
	lens   lens
	width  float32
	tint   color.NRGBA
	drawn  int
}

func (p *pen) full() bool { return p.drawn >= mostStrokes }

func (p *pen) line(a, b vec3) {
	a, b, ok := p.lens.cut(a, b)
	if p.drawn++; !ok || p.full() {
		return
	}
	if p.lines != nil && !p.lens.flat {
		fade := 1 - float32(p.tint.A)/255
		*p.lines = append(*p.lines, render.Line{From: p.lens.lifted(a), To: p.lens.lifted(b), Color: p.canvas.backdrop.light(p.tint), FadeFrom: fade, FadeTo: fade})
		return
	}
	from, to := p.lens.project(a), p.lens.project(b)
	if p.tint.A == 255 { // ends that overlap close the corners, but would show through each other
		tail := to.Sub(from).Normalize().Scale(0.4 * p.width * p.canvas.point)
		from, to = from.Sub(tail), to.Add(tail)
	}
	p.canvas.line(from, to, p.width, p.canvas.backdrop.against(p.tint))
}

// arc goes from the end of x towards that of y.
func (p *pen) arc(middle, x, y vec3, from, to float32) {
	steps := max(int(math32.Ceil(min(math32.Abs(to-from), 7)*48/(2*math.Pi))), 1)
	var last vec3
	for i := range steps + 1 {
		sin, cos := math32.Sincos(math32.Lerp(from, to, float32(i)/float32(steps)))
		next := middle.AddScaled(x, cos).AddScaled(y, sin)
		if i > 0 {
			p.line(last, next)
		}
		last = next
	}
}

func (p *pen) ring(middle, x, y vec3) { p.arc(middle, x, y, 0, 2*math.Pi) }

// box draws the edges, or with a share below a half, that much of each from its corners.
func (p *pen) box(m *math32.Matrix4, b math32.Box3, share float32) {
	corner := func(i int) vec3 {
		return m.MulPoint(b.Min.Add(b.Size().Mul(math32.Vec3(float32(i&1), float32(i>>1&1), float32(i>>2)))))
	}
	corners := 8
	if p.lens.flat {
		corners = 4
	}
	for i := range corners {
		for bit := 1; bit < corners; bit <<= 1 {
			if a, b := corner(i), corner(i^bit); share < 0.5 {
				p.line(a, a.Lerp(b, share))
			} else if i&bit == 0 {
				p.line(a, b)
			}
		}
	}
}

// round draws a capsule along Y, or without caps a cylinder. Half is that of the straight part.
func (p *pen) round(m *math32.Matrix4, radius, half float32, caps bool) {
	x, y, z := m.MulDirection(vec3{X: radius}), m.MulDirection(vec3{Y: radius}), m.MulDirection(vec3{Z: radius})
	top, bottom := m.MulPoint(vec3{Y: half}), m.MulPoint(vec3{Y: -half})
	if p.ring(top, x, z); half > 0 {
		p.ring(bottom, x, z)
	}
	for _, side := range [...]vec3{x, z} {
		if half > 0 {
			p.line(top.Add(side), bottom.Add(side))
			p.line(top.Sub(side), bottom.Sub(side))
		}
		if caps {
			p.arc(top, side, y, 0, math.Pi)
			p.arc(bottom, side, y, math.Pi, 2*math.Pi)
		}
	}
}

func (p *pen) sphere(middle vec3, radius float32) {
	if p.lens.misses(middle, math32.Abs(radius)) {
		return
	}
	if p.lens.flat {
		p.ring(middle, vec3{X: radius}, vec3{Y: radius})
		return
	}
	m := math32.Mat4Translation(middle)
	p.round(&m, radius, 0, true)
}

// cone has its apex at from, and sides of the given length.
func (p *pen) cone(from, axis vec3, angle, length float32) {
	sin, cos := math32.Sincos(angle)
	x := axis.Perpendicular().Normalize().Scale(sin * length)
	middle, y := from.AddScaled(axis, cos*length), axis.Cross(x)
	p.ring(middle, x, y)
	for _, side := range [...]vec3{x, y, x.Neg(), y.Neg()} {
		p.line(from, middle.Add(side))
	}
}
