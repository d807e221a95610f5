package rigid

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// space is an entity's place in the world: exactly, and as a rigid body can take it.
type space struct {
	matrix math32.Matrix4
	// Transform has the product of the ancestors' rotations, so that scaling one never turns
	// a body, and a scale with the volume of the matrix.
	scene.Transform
	skewed bool // it is turned beneath an uneven scale, so the matrix may have shear
}

func rootSpace(local scene.Transform) space {
	local.Rotation = unit(local.Rotation)
	return space{matrix: local.Matrix(), Transform: local}
}

// child returns the space that a filled Transform makes within s.
func (s *space) child(local scene.Transform) (c space) {
	c.matrix = s.matrix.Mul(local.Matrix())
	c.Position, c.Rotation = c.matrix.Translation(), unit(s.Rotation.Mul(s.reflect(local.Rotation)))
	scale, q := s.Scale.Mul(local.Scale), local.Rotation
	c.skewed = s.skewed || s.isUneven() && (q.X != 0 || q.Y != 0 || q.Z != 0)
	if c.skewed {
		scale = unshearedSize(&c.matrix).Mul(signs(scale))
	}
	c.Transform = c.WithScale(scale)
	return c
}

func (s *space) isUneven() bool {
	size := s.Scale.Abs()
	return s.skewed || size.X != size.Y || size.Y != size.Z
}

// reflect returns a rotation as it looks through the mirrors of s. It is its own inverse.
func (s *space) reflect(q math32.Quaternion) math32.Quaternion {
	sign := signs(s.Scale)
	return math32.Quaternion{X: float32(q.X * sign.Y * sign.Z), Y: float32(q.Y * sign.Z * sign.X), Z: float32(q.Z * sign.X * sign.Y), W: q.W}
}

func signs(v math32.Vector3) math32.Vector3 {
	return math32.Vec3(math32.Copysign(1, v.X), math32.Copysign(1, v.Y), math32.Copysign(1, v.Z))
}

// unshearedSize returns the lengths of a matrix's axes. Those that lean on each other are
// shortened until a box of that size has the matrix's volume.
func unshearedSize(m *math32.Matrix4) math32.Vector3 {
	x, y, z := m.Column(0).XYZ(), m.Column(1).XYZ(), m.Column(2).XYZ()
	size := math32.Vec3(x.Length(), y.Length(), z.Length())
	x, y, z = x.Normalize(), y.Normalize(), z.Normalize()
	cos := math32.Vec3(y.Dot(z), z.Dot(x), x.Dot(y))
	sum, volume := cos.LengthSq(), math32.Abs(x.Dot(y.Cross(z)))
	if !(sum > 1e-8 && volume > 0) {
		return size
	}
	shorten := func(opposite float32) float32 { return math32.Pow(volume, (sum-float32(opposite*opposite))/(2*sum)) }
	return size.Mul(math32.Vec3(shorten(cos.X), shorten(cos.Y), shorten(cos.Z)))
}

// localPosition returns the point of s that lies at a point of the world. An axis
// that s flattens, as a sprite's may Z, counts as unscaled.
func (s *space) localPosition(world math32.Vector3) math32.Vector3 {
	axis := func(i int, unscaled math32.Vector3) math32.Vector3 {
		if column := s.matrix.Column(i).XYZ(); column != (math32.Vector3{}) {
			return column
		}
		return s.Rotation.Rotate(unscaled)
	}
	offset := world.Sub(s.Position)
	inverse, ok := math32.Mat3Columns(axis(0, math32.Vec3(1, 0, 0)), axis(1, math32.Vec3(0, 1, 0)), axis(2, math32.Vec3(0, 0, 1))).Inverse()
	if !ok {
		return s.Rotation.Conjugate().Rotate(offset)
	}
	return inverse.MulVector3(offset)
}

// localRotation returns the rotation within s that gives one in the world.
func (s *space) localRotation(world math32.Quaternion) math32.Quaternion {
	return unit(s.reflect(s.Rotation.Conjugate().Mul(world)))
}

// spaceUnder returns e's space, given its parent's, and whether it has its record's scale.
// A body does not change shape as it turns beneath an uneven scale: it keeps the one it had
// until the game turns it or changes a scale.
func (b *Bodies) spaceUnder(parent *space, e ecs.Entity) (s space, rigid bool) {
	b.visits++
	local := b.scene.Local(e)
	s = parent.child(local)
	r := b.records.Get(e)
	if r != nil && r.rigid && local.Rotation == r.local.Rotation && local.Scale == r.local.Scale && sameScale(parent.Scale, r.parentScale) {
		return rootSpace(s.WithScale(r.pose.Scale)), true
	}
	return s, false
}

// spaceNow returns e's space, at a cost in proportion to its depth.
func (b *Bodies) spaceNow(e ecs.Entity) space {
	parent := b.world.Parent(e)
	if parent == ecs.None {
		return rootSpace(b.scene.Local(e))
	}
	above := b.spaceNow(parent)
	s, _ := b.spaceUnder(&above, e)
	return s
}

// spaceOf is spaceNow for a walk, which works each space out once. The result is valid until the next call.
func (b *Bodies) spaceOf(e ecs.Entity) *space {
	if s := b.spaces.Get(e); s != nil {
		return s
	}
	parent := b.world.Parent(e)
	if parent == ecs.None {
		return b.spaces.Put(e, rootSpace(b.scene.Local(e)))
	}
	s, _ := b.spaceUnder(b.spaceOf(parent), e)
	return b.spaces.Put(e, s)
}

// beginWalk forgets what the last walk found, since the game may have run meanwhile.
func (b *Bodies) beginWalk() {
	b.spaces.Reset()
	b.carried.Reset()
	b.wearers.Reset()
	b.looks.known.Reset()
}

// placement returns where a record's components put its body, during a walk.
func (b *Bodies) placement(r *record) scene.Transform {
	parent := b.world.Parent(r.entity)
	if parent == ecs.None {
		local := b.scene.Local(r.entity)
		local.Rotation, r.rigid = unit(local.Rotation), false
		return local
	}
	s, rigid := b.spaceUnder(b.spaceOf(parent), r.entity)
	r.rigid = rigid
	return s.Transform
}

// sameScale ignores the rounding that comes of multiplying matrices.
func sameScale(a, b math32.Vector3) bool {
	off, slack := a.Sub(b).Abs(), b.Abs().Scale(1e-4)
	return off.X <= slack.X && off.Y <= slack.Y && off.Z <= slack.Z
}

// samePlace does likewise, so that an ancestor's idle write lets a body sleep on.
func samePlace(a, b scene.Transform) bool {
	return a.Position.Sub(b.Position).LengthSq() <= 1e-12*(1+a.Position.LengthSq()) && sameRotation(a.Rotation, b.Rotation)
}

func sameRotation(a, b math32.Quaternion) bool {
	turn := a.Mul(b.Conjugate())
	return math32.Vec3(turn.X, turn.Y, turn.Z).LengthSq() <= 1e-12
}

// unit normalises q, and leaves the bits of one that is off only by rounding.
func unit(q math32.Quaternion) math32.Quaternion {
	if math32.Abs(q.Dot(q)-1) <= 1e-6 {
		return q
	}
	return q.Normalize()
}

func decompose(m math32.Matrix4) scene.Transform {
	position, rotation, scale := m.Decompose()
	return scene.Transform{Position: position, Rotation: rotation}.WithScale(scale)
}
