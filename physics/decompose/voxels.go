package decompose

import "math"

const (
	// A voxel's distance from the solid is in thirds of a voxel: the 3-4-5 chamfer metric (Borgefors).
	faceStep  = 3
	unreached = math.MaxUint16 - 8

	border     = 3 // voxels around the mesh: room for a sheet, for the flood fill, and a wall to stop it
	maxSamples = 1 << 28
)

// voxels is the solid that a mesh encloses, and the distance to it from outside.
type voxels struct {
	size      [3]int
	pitch     float64
	density   float64 // 1 / pitch
	tolerance float64
	surface   []bool
	distance  []uint16
}

func voxelize(m *mesh, tolerance float64) (*voxels, error) {
	v := &voxels{tolerance: float64(tolerance * span), pitch: min(tolerance, 0.03) * span / 1.5}
	v.density = 1 / v.pitch
	for i, axis := range axes {
		v.size[i] = int(m.size.dot(axis)/v.pitch) + 2*border + 2
	}
	// With samples half a voxel apart, the flood fill cannot pass between them.
	spacing, samples := float64(v.pitch/2), 0.0
	for _, t := range m.triangles {
		samples += t.areaVector().length()/(spacing*spacing) + (t[1].sub(t[0]).length()+t[2].sub(t[0]).length())/spacing
	}
	if samples > maxSamples {
		return nil, invalid("the mesh has too many large triangles on top of each other; use a simpler mesh or a larger Tolerance")
	}
	v.surface = make([]bool, v.size[0]*v.size[1]*v.size[2])
	for _, t := range m.triangles {
		sample(t[0], t[1], t[2], spacing, func(p point) { v.surface[v.index(p)] = true })
	}
	v.floodOutside()
	v.measure()
	return v, nil
}

// sample visits points of a triangle, in rows, no farther apart than spacing.
func sample(a, b, c point, spacing float64, visit func(point)) {
	ab, bc, ca := b.sub(a).length(), c.sub(b).length(), a.sub(c).length()
	if ab < bc && ab <= ca { // rows run along the shortest side
		a, b, c = c, a, b
	} else if ca < bc {
		a, b, c = b, c, a
	}
	rows, base := int(max(ab, bc, ca)/spacing)+1, min(ab, bc, ca)/spacing
	visit(a)
	for row := 1; row <= rows; row++ {
		t := float64(row) / float64(rows)
		from, steps := a.lerp(b, t), int(base*t)+1
		step := a.lerp(c, t).sub(from).scale(1 / float64(steps))
		for range steps + 1 {
			visit(from)
			from = from.add(step)
		}
	}
}

func (v *voxels) index(p point) int {
	p = p.scale(v.density)
	cell := func(at float64, size int) int { return min(max(int(at+(border+0.5)), 1), size-2) }
	return cell(p.x, v.size[0]) + v.size[0]*(cell(p.y, v.size[1])+v.size[1]*cell(p.z, v.size[2]))
}

// inside reports whether p is in the solid, and clear of its surface.
func (v *voxels) inside(p point) bool {
	i := v.index(p)
	return v.distance[i] == 0 && !v.surface[i]
}

// floodOutside marks as unreached all that is joined to the border.
func (v *voxels) floodOutside() {
	v.distance = make([]uint16, len(v.surface))
	nx, ny, nz := v.size[0], v.size[1], v.size[2]
	for z := range nz {
		for y := range ny {
			row := v.distance[nx*(y+ny*z):][:nx]
			row[0], row[nx-1] = unreached, unreached
			if y == 0 || z == 0 || y == ny-1 || z == nz-1 {
				for x := range row {
					row[x] = unreached
				}
			}
		}
	}
	stack := []int32{int32(1 + nx + nx*ny)}
	for len(stack) > 0 {
		at := int(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		for _, i := range [...]int{at - nx*ny, at + nx*ny, at - nx, at + nx, at - 1, at + 1} {
			if v.distance[i] == 0 && !v.surface[i] {
				v.distance[i], stack = unreached, append(stack, int32(i))
			}
		}
	}
}

// measure spreads distances from the solid, in one pass forwards and one back.
func (v *voxels) measure() {
	var offsets [13]int
	var steps [13]uint16
	for i := range offsets {
		x, y, z := i%3-1, i/3%3-1, i/9-1
		offsets[i], steps[i] = x+v.size[0]*(y+v.size[1]*z), uint16(faceStep-1+x*x+y*y+z*z)
	}
	relax := func(at, direction int) {
		if d := v.distance[at]; d > 0 {
			for i, offset := range offsets {
				d = min(d, v.distance[at+direction*offset]+steps[i])
			}
			v.distance[at] = d
		}
	}
	first, last := -offsets[0], len(v.distance)-1+offsets[0]
	for at := first; at <= last; at++ {
		relax(at, 1)
	}
	for at := last; at >= first; at-- {
		relax(at, -1)
	}
}

// excess is how a hull stands off the solid.
type excess struct {
	depth   float64 // the greatest distance
	deepest point
	volume  float64 // the distance, summed over the hull's surface
}

func (v *voxels) excess(h *hull) (e excess) {
	var most uint16
	for _, f := range h.facets {
		var sum, count int
		sample(h.vertices[f.corners[0]], h.vertices[f.corners[1]], h.vertices[f.corners[2]], 1.5*v.pitch, func(p point) {
			d := v.distance[v.index(p)]
			if sum, count = sum+int(d), count+1; d > most {
				most, e.deepest = d, p
			}
		})
		e.volume += float64(sum) * v.pitch / (2 * faceStep * float64(count) * f.inverse)
	}
	e.depth = float64(most) * v.pitch / faceStep
	return e
}
