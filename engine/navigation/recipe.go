package navigation

import (
	"cmp"
	"runtime"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
	"github.com/ingot3d/ingot/physics"
)

// recipe is all of a [Surface] that bears on its baking.
type recipe struct {
	agent                nav.Agent
	cellSize, cellHeight float32
	mask                 physics.Layers
	region               math32.Box3 // in the world
	plane                bool
}

const (
	unlimited   = 1e30
	planeMargin = 4 // metres of ground beyond the last collider
)

func newRecipe(s *Surface, origin math32.Vector3) recipe {
	r := recipe{agent: s.Agent, cellSize: s.CellSize, cellHeight: s.CellHeight, mask: s.Mask.Or(physics.AllLayers), plane: s.Plane}
	half := math32.Vec3(halfOrAll(s.Size.X), halfOrAll(s.Size.Y), halfOrAll(s.Size.Z))
	if s.Plane {
		half.Z = cmp.Or(s.Agent.Radius, physics.DefaultCharacterRadius)
		r.agent = nav.Agent{Radius: s.Agent.Radius}
	}
	r.region = math32.Box3{Min: origin.Sub(half), Max: origin.Add(half)}
	return r
}

func halfOrAll(size float32) float32 {
	if size > 0 && size < unlimited {
		return float32(size / 2)
	}
	return unlimited
}

func (r *recipe) options() nav.Options {
	return nav.Options{Agent: r.agent, CellSize: r.cellSize, CellHeight: r.cellHeight, Workers: runtime.GOMAXPROCS(0)}
}

func (r *recipe) choose(all []solid) (chosen []solid) {
	for _, s := range all {
		if s.layers&r.mask != 0 && s.bounds().Overlaps(r.region) {
			chosen = append(chosen, s)
		}
	}
	return chosen
}

// extent returns a plane's ground, in the world.
func (r *recipe) extent(solids []solid) (ground math32.Box3) {
	if !r.plane {
		return ground
	}
	all := math32.EmptyBox3()
	for _, s := range solids {
		all = all.Union(s.bounds().Expand(planeMargin))
	}
	if ground = r.region; ground.Max.X >= unlimited {
		ground.Min.X, ground.Max.X = all.Min.X, all.Max.X
	}
	if ground.Max.Y >= unlimited {
		ground.Min.Y, ground.Max.Y = all.Min.Y, all.Max.Y
	}
	return ground
}

func (r *recipe) boxToMesh(b math32.Box3) math32.Box3 {
	if r.plane {
		return math32.Box3{Min: math32.Vec3(b.Min.X, -planeHeight, -b.Max.Y), Max: math32.Vec3(b.Max.X, planeHeight, -b.Min.Y)}
	}
	return b
}

// triangles are in the mesh's space. In a plane, each collider's outline hangs over the ground, too high to step on and too low to pass under.
func (r *recipe) triangles(solids []solid) (all []nav.Triangle) {
	region := r.boxToMesh(r.region)
	if ground := r.extent(solids); r.plane {
		if ground.IsEmpty() {
			return nil
		}
		g := r.boxToMesh(ground)
		a, b, c, d := math32.Vec3(g.Min.X, 0, g.Min.Z), math32.Vec3(g.Min.X, 0, g.Max.Z), math32.Vec3(g.Max.X, 0, g.Max.Z), math32.Vec3(g.Max.X, 0, g.Min.Z)
		all = append(all, nav.Triangle{A: a, B: b, C: c}, nav.Triangle{A: a, B: c, C: d})
	}
	for _, s := range solids {
		matrix, area := s.matrix(), s.area
		for corners := range s.shape.Triangles() {
			for i, p := range corners {
				if p = matrix.MulPoint(p); r.plane {
					p, area = math32.Vec3(p.X, planeHeight, -p.Y), nav.Blocked
				}
				corners[i] = p
			}
			all = appendClipped(all, corners, area, region)
		}
	}
	return all
}

// appendClipped appends the part of a triangle that is in a box, by Sutherland–Hodgman clipping.
func appendClipped(all []nav.Triangle, corners [3]math32.Vector3, area nav.Area, box math32.Box3) []nav.Triangle {
	if box.Contains(corners[0]) && box.Contains(corners[1]) && box.Contains(corners[2]) {
		return append(all, nav.Triangle{A: corners[0], B: corners[1], C: corners[2], Area: area})
	}
	var buffers [2][12]math32.Vector3
	polygon := append(buffers[1][:0], corners[:]...)
	for i, inward := range [...]math32.Vector3{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}} {
		side, kept := min(inward.Dot(box.Min), inward.Dot(box.Max)), buffers[i%2][:0]
		for j, p := range polygon {
			q := polygon[(j+1)%len(polygon)]
			here, there := inward.Dot(p)-side, inward.Dot(q)-side
			if here >= 0 {
				kept = append(kept, p)
			}
			if here < 0 != (there < 0) {
				kept = append(kept, p.Lerp(q, here/(here-there)))
			}
		}
		polygon = kept
	}
	for i := 2; i < len(polygon); i++ {
		all = append(all, nav.Triangle{A: polygon[0], B: polygon[i-1], C: polygon[i], Area: area})
	}
	return all
}
