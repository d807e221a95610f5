package asset

import "github.com/ingot3d/ingot/math32"

// BoxOptions describes a box. The zero value is a 1 m cube.
type BoxOptions struct {
	Size math32.Vector3 // whole edges, in metres; each 0 means 1
}

// PlaneOptions describes a rectangle. The zero value is a 1 m square.
type PlaneOptions struct {
	Size     math32.Vector2 // along X and Z, in metres; each 0 means 1
	Segments int            // cells along each side, up to 1024; 0 means 1
}

// SphereOptions describes a sphere. The zero value is 1 m across.
type SphereOptions struct {
	Radius   float32 // metres; 0 means 0.5
	Segments int     // sides round the equator, from 3 to 1024; 0 means 32
}

// CapsuleOptions describes a capsule. The zero value is 1 m wide and 2 m tall.
type CapsuleOptions struct {
	Radius   float32 // metres; 0 means 0.5
	Height   float32 // tip to tip, and never less than two radii; 0 means four radii
	Segments int     // sides, from 3 to 1024; 0 means 32
}

// CylinderOptions describes a cylinder. The zero value is 1 m wide and tall.
type CylinderOptions struct {
	Radius   float32 // metres; 0 means 0.5
	Height   float32 // metres; 0 means 1
	Segments int     // sides, from 3 to 1024; 0 means 32
}

const maxSegments = 1024

// NewBox returns a box centred on the origin, with the whole texture on each
// face. Like every shape it has normals, tangents and UVs, and ignores the sign
// of its dimensions.
func NewBox(opts BoxOptions) *Mesh {
	size := math32.Vec3(lengthOr(opts.Size.X, 1), lengthOr(opts.Size.Y, 1), lengthOr(opts.Size.Z, 1))
	x, y, z := math32.Vec3(1, 0, 0), math32.Vec3(0, 1, 0), math32.Vec3(0, 0, 1)
	m := &Mesh{Name: "box"}
	for _, face := range [][2]math32.Vector3{{x, z.Neg()}, {x.Neg(), z}, {y, x}, {y.Neg(), x}, {z, x}, {z.Neg(), x.Neg()}} {
		m.addFace(face[0], face[1], size, 1)
	}
	return m
}

// NewPlane returns a rectangle at y = 0, centred on the origin and facing +Y,
// with the top of the texture towards -Z.
func NewPlane(opts PlaneOptions) *Mesh {
	size := math32.Vec3(lengthOr(opts.Size.X, 1), 0, lengthOr(opts.Size.Y, 1))
	m := &Mesh{Name: "plane"}
	m.addFace(math32.Vec3(0, 1, 0), math32.Vec3(1, 0, 0), size, min(max(opts.Segments, 1), maxSegments))
	return m
}

// NewSphere returns a sphere centred on the origin, with its poles on Y and an
// equirectangular mapping whose seam is at -Z.
func NewSphere(opts SphereOptions) *Mesh {
	return newRounded("sphere", lengthOr(opts.Radius, 0.5), 0, sidesOr(opts.Segments))
}

// NewCapsule returns a capsule along Y, centred on the origin. The texture is
// wrapped once round it, and evenly from tip to tip.
func NewCapsule(opts CapsuleOptions) *Mesh {
	radius := lengthOr(opts.Radius, 0.5)
	shaft := max(lengthOr(opts.Height, 4*radius)-2*radius, 0)
	return newRounded("capsule", radius, shaft, sidesOr(opts.Segments))
}

// NewCylinder returns a closed cylinder along Y, centred on the origin. The
// texture is wrapped once round it, and each end shows a disc cut from it.
func NewCylinder(opts CylinderOptions) *Mesh {
	radius, top, sides := lengthOr(opts.Radius, 0.5), lengthOr(opts.Height, 1)/2, sidesOr(opts.Segments)
	out := math32.Vec2(1, 0)
	m := &Mesh{Name: "cylinder"}
	m.addLathe([]ring{{radius, top, out, 0}, {radius, -top, out, 1}}, sides)
	m.addDisc(radius, top, 1, sides)
	m.addDisc(radius, -top, -1, sides)
	return m
}

func lengthOr(length, fallback float32) float32 {
	if length == 0 {
		return fallback
	}
	return math32.Abs(length)
}

func sidesOr(segments int) int {
	if segments == 0 {
		return 32
	}
	return min(max(segments, 3), maxSegments)
}

func (m *Mesh) addVertex(position, normal, tangent math32.Vector3, uv math32.Vector2) {
	m.Positions = append(m.Positions, position)
	m.Normals = append(m.Normals, normal)
	m.Tangents = append(m.Tangents, tangent.Vector4(1))
	m.UVs = append(m.UVs, uv)
}

// addGrid joins the last (columns+1) × (rows+1) vertices, which run left to
// right and top to bottom. It leaves out the triangles that collapse at a pole.
func (m *Mesh) addGrid(columns, rows int) {
	stride := uint32(columns + 1)
	first := uint32(len(m.Positions) - (columns+1)*(rows+1))
	for row := range uint32(rows) {
		for column := range uint32(columns) {
			upper := first + row*stride + column
			lower := upper + stride
			if m.Positions[upper] != m.Positions[upper+1] {
				m.Indices = append(m.Indices, upper, lower, upper+1)
			}
			if m.Positions[lower] != m.Positions[lower+1] {
				m.Indices = append(m.Indices, upper+1, lower, lower+1)
			}
		}
	}
}

// addFace adds the side of a box that faces along normal.
func (m *Mesh) addFace(normal, right, size math32.Vector3, cells int) {
	down := right.Cross(normal)
	for row := range cells + 1 {
		for column := range cells + 1 {
			uv := math32.Vec2(float32(column)/float32(cells), float32(row)/float32(cells))
			unit := normal.Scale(0.5).AddScaled(right, uv.X-0.5).AddScaled(down, uv.Y-0.5)
			m.addVertex(unit.Mul(size), normal, right, uv)
		}
	}
	m.addGrid(cells, cells)
}

// ring is one circle of a surface of revolution about Y.
type ring struct {
	radius, y float32
	normal    math32.Vector2 // outwards and upwards
	v         float32
}

// around returns the direction from the Y axis to a corner of a regular polygon,
// starting and ending at exactly -Z so that the seam is watertight.
func around(corner, sides int) math32.Vector3 {
	sin, cos := math32.Sincos(2 * math32.Pi * float32(corner%sides) / float32(sides))
	return math32.Vec3(-sin, 0, -cos)
}

func (m *Mesh) addLathe(rings []ring, sides int) {
	up := math32.Vec3(0, 1, 0)
	for _, r := range rings {
		for corner := range sides + 1 {
			out := around(corner, sides)
			m.addVertex(out.Scale(r.radius).AddScaled(up, r.y), out.Scale(r.normal.X).AddScaled(up, r.normal.Y),
				up.Cross(out), math32.Vec2(float32(corner)/float32(sides), r.v))
		}
	}
	m.addGrid(sides, len(rings)-1)
}

// addDisc adds a disc at height y that faces up (1) or down (-1).
func (m *Mesh) addDisc(radius, y, facing float32, sides int) {
	center := uint32(len(m.Positions))
	normal, tangent := math32.Vec3(0, facing, 0), math32.Vec3(1, 0, 0)
	m.addVertex(math32.Vec3(0, y, 0), normal, tangent, math32.Vec2(0.5, 0.5))
	for corner := range sides {
		out := around(corner, sides)
		uv := math32.Vec2(0.5, 0.5).AddScaled(math32.Vec2(out.X, facing*out.Z), 0.5)
		m.addVertex(math32.Vec3(out.X*radius, y, out.Z*radius), normal, tangent, uv)
		a, b := center+1+uint32(corner), center+1+uint32((corner+1)%sides)
		if facing < 0 {
			a, b = b, a
		}
		m.Indices = append(m.Indices, center, a, b)
	}
}

// newRounded returns two hemispheres with a shaft of the given length between.
func newRounded(name string, radius, shaft float32, sides int) *Mesh {
	steps := (sides + 3) / 4
	var rings []ring
	for step := range steps + 1 {
		angle := math32.Pi / 2 * float32(step) / float32(steps)
		sin, cos := math32.Sincos(angle)
		if step == steps {
			sin, cos = 1, 0
		}
		y := float32(shaft/2) + float32(radius*cos)
		rings = append(rings, ring{radius * sin, y, math32.Vec2(sin, cos), angle / (math32.Pi + shaft/radius)})
	}
	for step := steps; step >= 0; step-- {
		if r := rings[step]; r.y != 0 {
			rings = append(rings, ring{r.radius, -r.y, math32.Vec2(r.normal.X, -r.normal.Y), 1 - r.v})
		}
	}
	m := &Mesh{Name: name}
	m.addLathe(rings, sides)
	return m
}
