package game

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// shape is a mesh of flat, coloured faces. One entity then draws many parts, which keeps the scene's snapshots small.
type shape struct{ asset.Mesh }

// face adds a convex polygon, whose corners run anticlockwise.
func (s *shape) face(rgb uint32, corners ...math32.Vector3) {
	first, normal := uint32(len(s.Positions)), corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
	for i, corner := range corners {
		s.Positions, s.Normals, s.Colors = append(s.Positions, corner), append(s.Normals, normal), append(s.Colors, math32.Hex(rgb).Alpha(1))
		if i >= 2 {
			s.Indices = append(s.Indices, first, first+uint32(i-1), first+uint32(i))
		}
	}
}

func (s *shape) box(middle, size math32.Vector3, rgb uint32) {
	s.wedge(middle, size, math32.Vector3{}, rgb)
}

// wedge adds a box whose top is drawn in: by inset's X at the sides, its Y at the front, and its Z at the back.
func (s *shape) wedge(middle, size, inset math32.Vector3, rgb uint32) {
	lo, hi := middle.AddScaled(size, -0.5), middle.AddScaled(size, 0.5)
	ring := func(y, left, right, front, back float32) [4]math32.Vector3 {
		return [4]math32.Vector3{vec(left, y, front), vec(left, y, back), vec(right, y, back), vec(right, y, front)}
	}
	bottom, top := ring(lo.Y, lo.X, hi.X, lo.Z, hi.Z), ring(hi.Y, lo.X+inset.X, hi.X-inset.X, lo.Z+inset.Y, hi.Z-inset.Z)
	s.face(rgb, top[:]...)
	s.face(rgb, bottom[3], bottom[2], bottom[1], bottom[0])
	for i := range 4 {
		s.face(rgb, bottom[i], bottom[(i+1)%4], top[(i+1)%4], top[i])
	}
}

// drum adds a cylinder along X.
func (s *shape) drum(radius, width float32, rgb uint32) {
	const sides = 16
	rim := func(i int, x float32) math32.Vector3 {
		sin, cos := math32.Sincos(2 * math32.Pi * float32(i) / sides)
		return vec(x, radius*cos, radius*sin)
	}
	for i := range sides {
		x := width / 2
		s.face(rgb, rim(i, -x), rim(i+1, -x), rim(i+1, x), rim(i, x))
		s.face(rgb, vec(x, 0, 0), rim(i, x), rim(i+1, x))
		s.face(rgb, vec(-x, 0, 0), rim(i+1, -x), rim(i, -x))
	}
}

// stripe adds a band on the ground, between two points that are not the same.
func (s *shape) stripe(from, to math32.Vector3, width float32, rgb uint32) {
	left := vec(0, width/2, 0).Cross(level(to.Sub(from)))
	s.face(rgb, from.Sub(left), to.Sub(left), to.Add(left), from.Add(left))
}
