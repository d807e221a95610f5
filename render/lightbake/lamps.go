package lightbake

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// housing is how many metres round a lamp cast no shadow of it, as in its shadow map.
const housing = 0.03

type lamp struct {
	position, axis math32.Vector3
	color          math32.Color
	reach          float32
	inner, outer   float32 // cosines; outer is -1 for a point light
}

func newLamp(l *render.Light) (_ lamp, shines bool) {
	p := lamp{
		position: l.Position, axis: math32.Vec3(0, 1, 0), reach: min(cmp.Or(l.Range, render.DefaultLightRange), 1e6), outer: -1, inner: -1,
		color: l.Color.Or(math32.RGB(1, 1, 1)).Scale(l.Intensity.Or(render.DefaultLightIntensity)),
	}
	if l.Direction != (math32.Vector3{}) {
		angle := min(cmp.Or(l.OuterAngle, render.DefaultOuterAngle), math.Pi)
		p.axis, p.outer, p.inner = l.Direction.Normalize(), math32.Cos(angle), math32.Cos(min(l.InnerAngle, angle))
	}
	return p, brightness(p.color) > 0 && p.reach > 0 && p.outer < 1 && math32.IsFinite(brightness(p.color)+p.inner) && p.position.IsFinite() && p.axis.IsFinite()
}

func (l *lamp) solidAngle() float32 { return 2 * math.Pi * (1 - l.outer) }

// shine returns what the lamp's colour is multiplied by for the irradiance at a point, as ingot/lamps_.glsl
// has it, and the solid angle at the lamp of a square metre there.
func (l *lamp) shine(p *point) (share, spread float32) {
	to := l.position.Sub(p.position)
	distanceSq, facing := to.LengthSq(), to.Dot(p.normal)
	if facing <= 0 || distanceSq >= l.reach*l.reach {
		return 0, 0
	}
	inverse, far := 1/math32.Sqrt(distanceSq+1e-6), distanceSq/(l.reach*l.reach)
	spread = facing * inverse * inverse * inverse
	share = spread * (1 - far*far)
	if cosine := -to.Dot(l.axis) * inverse; cosine < l.inner {
		cone := math32.Clamp((cosine-l.outer)/max(l.inner-l.outer, 1e-4), 0, 1)
		share *= cone * cone
	}
	return share, spread
}

// holdsLamp tells a torch or a lantern as the renderer's culling does. Light passes through it, so none bounces off it.
func holdsLamp(o *Object, lamps []lamp) bool {
	const longest, widest, beside = 1.25, 0.7, 0.15 // metres
	bounds, m := o.Mesh.Bounds(), &o.Matrix
	scale := math32.Vec3(m.Column(0).XYZ().Length(), m.Column(1).XYZ().Length(), m.Column(2).XYZ().Length())
	size := bounds.Size().Mul(scale)
	if size.MaxComponent() >= longest || size.X+size.Y+size.Z-size.MaxComponent()-size.MinComponent() >= widest {
		return false
	}
	inverse, _ := m.Inverse()
	return slices.ContainsFunc(lamps, func(l lamp) bool {
		return inverse.MulPoint(l.position).Sub(bounds.Center()).Abs().Mul(scale).Sub(size.Scale(0.5)).MaxComponent() < beside
	})
}

const lampCells = 16

// lampGrid lists the lamps that reach each part of a level.
type lampGrid struct {
	origin, cell math32.Vector3
	lists        [lampCells * lampCells * lampCells][]int32
}

func newLampGrid(lamps []lamp, bounds math32.Box3) *lampGrid {
	bounds = bounds.Expand(0.01)
	g := &lampGrid{origin: bounds.Min, cell: bounds.Size().Scale(1.0 / lampCells)}
	for i := range g.lists {
		low := g.origin.Add(g.cell.Mul(math32.Vec3(float32(i%lampCells), float32(i/lampCells%lampCells), float32(i/lampCells/lampCells))))
		for n := range lamps {
			if l := &lamps[n]; l.position.Max(low).Min(low.Add(g.cell)).Distance(l.position) < l.reach {
				g.lists[i] = append(g.lists[i], int32(n))
			}
		}
	}
	return g
}

func (g *lampGrid) near(position math32.Vector3) []int32 {
	p := position.Sub(g.origin).Div(g.cell)
	index := func(x float32) int { return min(max(int(x), 0), lampCells-1) }
	return g.lists[index(p.X)+lampCells*(index(p.Y)+lampCells*index(p.Z))]
}
