package render

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/passes/lamps"
)

// Light is a point light or, with a direction, a spot light.
// One whose numbers are not finite is left out.
type Light struct {
	Position  math32.Vector3
	Color     opt.Value[math32.Color] // unset means white
	Intensity opt.Value[float32]      // that of a [Sun] which is as bright as this is at 1 m; unset means 10
	Range     float32                 // metres, beyond which it lights nothing; 0 means 10

	Direction math32.Vector3 // of a spot's axis; zero shines every way
	// A spot fades between these angles from its axis, in radians. An OuterAngle of 0 means 45 degrees.
	InnerAngle, OuterAngle float32

	// Shadow has it cast shadows. They are drawn again only when it, or something within its range, moves.
	Shadow bool
}

func (l *Light) reach() float32 { return min(cmp.Or(l.Range, DefaultLightRange), 1e6) }
func (l *Light) angle() float32 { return min(cmp.Or(l.OuterAngle, DefaultOuterAngle), math.Pi) }

func (l *Light) color() math32.Color {
	return l.Color.Or(math32.RGB(1, 1, 1)).Scale(l.Intensity.Or(DefaultLightIntensity))
}

func (l *Light) lamp() lamps.Light {
	c, on := l.color(), *l
	on.Color, on.Intensity = opt.Value[math32.Color]{}, opt.Value[float32]{}
	lamp := lamps.Light{Position: l.Position, Range: l.reach()}
	if _, lamp.Center, lamp.Radius = on.row(); math32.IsFinite(c.R + c.G + c.B) {
		lamp.Brightness = max(c.R, c.G, c.B, 0)
	}
	if l.Direction != (math32.Vector3{}) {
		lamp.Axis, lamp.Angle = l.Direction.Normalize(), math32.Abs(l.angle())
	}
	return lamp
}

// row returns the light as the shader has it, and a sphere that holds all that it reaches.
func (l *Light) row() (row host.Light, center math32.Vector3, radius float32) {
	center, radius = l.Position, l.reach()
	row = host.Light{
		Position: l.Position, InverseRangeSq: 1 / (radius * radius), ConeOffset: 1,
		Color: l.color(),
	}
	if l.Direction != (math32.Vector3{}) {
		angle, axis := l.angle(), l.Direction.Normalize()
		outer := math32.Cos(angle)
		scale := 1 / max(math32.Cos(min(l.InnerAngle, angle))-outer, 1e-4)
		row.Cone, row.ConeOffset = axis.Scale(scale), -outer*scale
		if outer > 0.5 { // the sphere through the tip and the rim
			radius /= 2 * outer
			center = center.AddScaled(axis, radius)
		}
	}
	if c := row.Color; !(max(c.R, c.G, c.B) > 0) || !math32.IsFinite(c.R+c.G+c.B+row.ConeOffset) || !center.IsFinite() || !row.Cone.IsFinite() {
		radius = 0
	}
	return row, center, radius
}
