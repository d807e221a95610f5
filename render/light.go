package render

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/host"
)

// Light is a point light or, with a direction, a spot light. It casts no shadow.
// One whose numbers are not finite is left out.
type Light struct {
	Position  math32.Vector3
	Color     opt.Value[math32.Color] // unset means white
	Intensity opt.Value[float32]      // that of a [Sun] which is as bright as this is at 1 m; unset means 10
	Range     float32                 // metres, beyond which it lights nothing; 0 means 10

	Direction math32.Vector3 // of a spot's axis; zero shines every way
	// A spot fades between these angles from its axis, in radians. An OuterAngle of 0 means 45 degrees.
	InnerAngle, OuterAngle float32
}

// row returns the light as the shader has it, and a sphere that holds all that it reaches.
func (l *Light) row() (row host.Light, center math32.Vector3, radius float32) {
	center, radius = l.Position, min(cmp.Or(l.Range, DefaultLightRange), 1e6)
	row = host.Light{
		Position: l.Position, InverseRangeSq: 1 / (radius * radius), ConeOffset: 1,
		Color: l.Color.Or(math32.RGB(1, 1, 1)).Scale(l.Intensity.Or(DefaultLightIntensity)),
	}
	if l.Direction != (math32.Vector3{}) {
		angle, axis := min(cmp.Or(l.OuterAngle, DefaultOuterAngle), math.Pi), l.Direction.Normalize()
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
