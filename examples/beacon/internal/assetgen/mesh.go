package main

import (
	"math/rand/v2"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

type vertex struct {
	at    math32.Vector3
	color math32.Color4
}

// mesh is a list of triangles, which are shaded flat.
type mesh []vertex

// ring is a circle of a lathe's profile, with the colour of the band above it.
type ring struct {
	radius, y float32
	color     uint32
}

// lathe turns a profile, given from the bottom up, about Y.
func lathe(sides int, profile ...ring) (m mesh) {
	corner := func(r ring, side int) math32.Vector3 {
		sin, cos := math32.Sincos(2 * math32.Pi * (float32(side%sides) + 0.5) / float32(sides))
		return math32.Vec3(r.radius*sin, r.y, r.radius*cos)
	}
	for i, high := range profile[1:] {
		low := profile[i]
		c := math32.Hex(low.color).Alpha(1)
		for side := range sides {
			if low.radius > 0 {
				m = append(m, vertex{corner(low, side), c}, vertex{corner(low, side+1), c}, vertex{corner(high, side+1), c})
			}
			if high.radius > 0 {
				m = append(m, vertex{corner(low, side), c}, vertex{corner(high, side+1), c}, vertex{corner(high, side), c})
			}
		}
	}
	return m
}

// rod is a prism that stands on the origin.
func rod(sides int, radius, height float32, color uint32) mesh {
	return lathe(sides, ring{0, 0, color}, ring{radius, 0, color}, ring{radius, height, color}, ring{0, height, color})
}

// box is centred on the origin.
func box(x, y, z float32, color uint32) mesh {
	return rod(4, math32.Sqrt(0.5), 1, color).move(0, -0.5, 0).scale(x, y, z)
}

func ball(radius float32, c uint32) mesh {
	return lathe(8, ring{0, -1, c}, ring{0.6, -0.8, c}, ring{0.95, -0.3, c}, ring{0.95, 0.3, c}, ring{0.6, 0.8, c}, ring{0, 1, c}).
		scale(radius, radius, radius)
}

func join(parts ...mesh) mesh { return slices.Concat(parts...) }

func (m mesh) warp(f func(math32.Vector3) math32.Vector3) mesh {
	m = slices.Clone(m)
	for i := range m {
		m[i].at = f(m[i].at)
	}
	return m
}

func (m mesh) move(x, y, z float32) mesh  { return m.warp(math32.Vec3(x, y, z).Add) }
func (m mesh) scale(x, y, z float32) mesh { return m.warp(math32.Vec3(x, y, z).Mul) }

func (m mesh) turn(pitch, yaw, roll float32) mesh {
	return m.warp(math32.QuatEuler(pitch, yaw, roll).Rotate)
}

// around repeats the mesh evenly about Y.
func (m mesh) around(count int) (all mesh) {
	for i := range count {
		all = join(all, m.turn(0, 2*math32.Pi*float32(i)/float32(count), 0))
	}
	return all
}

// rough moves each corner sideways by up to an amount, and keeps the faces joined.
func (m mesh) rough(amount float32) mesh {
	random := rand.New(rand.NewPCG(uint64(len(m)), 1))
	moved := map[math32.Vector3]math32.Vector3{}
	return m.warp(func(p math32.Vector3) math32.Vector3 {
		if _, ok := moved[p]; !ok {
			moved[p] = p.AddScaled(math32.Vec3(2*random.Float32()-1, 0, 2*random.Float32()-1), amount)
		}
		return moved[p]
	})
}

// mottled darkens each face by up to a share.
func (m mesh) mottled(share float32) mesh {
	random := rand.New(rand.NewPCG(uint64(len(m)), 2))
	m = slices.Clone(m)
	for face := range slices.Chunk(m, 3) {
		c, k := face[0].color, 1-share*random.Float32()
		for i := range face {
			face[i].color = math32.RGBA(k*c.R, k*c.G, k*c.B, c.A)
		}
	}
	return m
}

// faded gives each corner an opacity.
func (m mesh) faded(opacity func(math32.Vector3) float32) mesh {
	m = slices.Clone(m)
	for i := range m {
		m[i].color.A = math32.Clamp(opacity(m[i].at), 0, 1)
	}
	return m
}
