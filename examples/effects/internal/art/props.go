package art

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// ring is a circle of a shape that is turned about Y, with the colour of the band above it.
type ring struct {
	radius, y float32
	color     uint32
}

// turned returns a flat-shaded shape from its rings, bottom first. Each corner strays by up to a share of its radius.
func turned(sides int, stray float32, rings ...ring) *asset.Mesh {
	corner := func(level, side int) math32.Vector3 {
		r, side := rings[level], side%sides
		sin, cos := math32.Sincos(2 * math32.Pi * (float32(side) + 0.5) / float32(sides))
		offset := math32.Vec3(hash(level, side)-0.5, hash(side, level+9)-0.5, hash(level+side, 77)-0.5)
		return math32.Vec3(r.radius*sin, r.y, r.radius*cos).AddScaled(offset, 2*stray*r.radius)
	}
	mesh := new(asset.Mesh)
	for level, r := range rings[:len(rings)-1] {
		for side := range sides {
			a, b, c, d := corner(level, side), corner(level, side+1), corner(level+1, side+1), corner(level+1, side)
			addTriangle(mesh, r.color, a, b, c)
			addTriangle(mesh, r.color, a, c, d)
		}
	}
	return mesh
}

func addTriangle(mesh *asset.Mesh, color uint32, a, b, c math32.Vector3) {
	if a == b || b == c {
		return
	}
	for _, p := range [...]math32.Vector3{a, b, c} {
		mesh.Indices = append(mesh.Indices, uint32(len(mesh.Positions)))
		mesh.Positions = append(mesh.Positions, p)
		mesh.Normals = append(mesh.Normals, b.Sub(a).Cross(c.Sub(a)).Normalize())
		mesh.Colors = append(mesh.Colors, math32.Hex(color).Alpha(1))
	}
}

// Pine is 4 m tall.
func Pine() *asset.Mesh {
	const bark, shade, needles = 0x6b4632, 0x1f4a38, 0x3c7d4b
	return turned(7, 0.1, ring{0.16, -0.5, bark}, ring{0.12, 0.9, shade},
		ring{1.15, 0.75, needles}, ring{0.45, 1.85, shade}, ring{0.9, 1.7, needles}, ring{0.3, 2.75, shade}, ring{0.6, 2.6, needles}, ring{0, 4, 0})
}

// Boulder is about 1 m across.
func Boulder() *asset.Mesh {
	const stone = 0x97908f
	return turned(6, 0.16, ring{0, -0.3, stone}, ring{0.45, -0.25, stone}, ring{0.55, 0.08, stone}, ring{0.33, 0.38, stone}, ring{0, 0.44, 0})
}

// Tent is a cone of canvas, 2.6 m tall.
func Tent() *asset.Mesh {
	const canvas, band, pole = 0xf0e2c8, 0xd4553a, 0x6b4632
	return turned(7, 0, ring{1.4, -0.2, canvas}, ring{1.13, 0.3, band}, ring{0.97, 0.6, canvas}, ring{0.42, 1.62, band}, ring{0.08, 2.25, pole},
		ring{0.17, 2.6, pole}, ring{0, 2.55, 0})
}

// Camper is 1.3 m tall, with a coat and a hat of one colour.
func Camper(coat uint32) *asset.Mesh {
	const boots, skin, wool = 0x3d3140, 0xf2b88c, 0xfff4e0
	return turned(12, 0, ring{0.15, 0, boots}, ring{0.17, 0.2, coat}, ring{0.29, 0.18, coat}, ring{0.25, 0.5, coat}, ring{0.18, 0.68, wool},
		ring{0.2, 0.74, wool}, ring{0.12, 0.78, skin}, ring{0.19, 0.85, skin}, ring{0.2, 0.99, wool}, ring{0.22, 1, wool}, ring{0.22, 1.06, coat},
		ring{0.15, 1.18, coat}, ring{0.02, 1.23, wool}, ring{0.06, 1.28, wool}, ring{0, 1.33, 0})
}
