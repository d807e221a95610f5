package scene

import (
	"reflect"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

// Transform places an entity relative to its parent, or to the world if it has
// none. Every entity that a scene spawns, loads or instantiates has one, in which an
// all-zero Rotation or Scale has been filled in, so that it can be multiplied.
//
// On a body it is the simulated pose as of the last fixed step. Writing it
// teleports a dynamic or static body, and drives a kinematic one there over the
// next step. The same happens to every body beneath the entity.
type Transform struct {
	Position math32.Vector3    // metres
	Rotation math32.Quaternion // all zero means none
	Scale    math32.Vector3    // all zero means 1
}

var transformType = reflect.TypeFor[Transform]()

// At returns a Transform at a position, with the identity rotation and a scale of 1.
func At(x, y, z float32) Transform {
	return Transform{math32.Vec3(x, y, z), math32.QuatIdentity(), math32.Vec3(1, 1, 1)}
}

// filled returns t with what an all-zero rotation or scale stands for in its place.
func (t Transform) filled() Transform {
	return Transform{t.Position, t.Rotation.OrIdentity(), t.Scale.OrOne()}
}

// LookAt returns t turned so that -Z points at target, with +Y upward.
func (t Transform) LookAt(target math32.Vector3) Transform {
	t.Rotation = math32.QuatLookAt(target.Sub(t.Position), math32.Vec3(0, 1, 0))
	return t
}

// Forward returns the direction of -Z.
func (t Transform) Forward() math32.Vector3 {
	return t.Rotation.OrIdentity().Rotate(math32.Vec3(0, 0, -1))
}

// Angle returns the turn about Z, as a [Sprite] has it: that of the X axis as seen
// from +Z, from -π to π, anticlockwise where Y is up.
func (t Transform) Angle() float32 {
	q := t.Rotation
	if q.X == 0 && q.Y == 0 && q.Z == 0 {
		return 0
	}
	sin := float32(q.X*q.Y) + float32(q.W*q.Z)
	cos := float32(q.W*q.W) + float32(q.X*q.X) - float32(q.Y*q.Y) - float32(q.Z*q.Z)
	return math32.Atan2(2*sin, cos)
}

// WithAngle returns t with a Rotation of only that many radians about Z.
func (t Transform) WithAngle(angle float32) Transform {
	t.Rotation = math32.QuatAxisAngle(math32.Vec3(0, 0, 1), angle)
	return t
}

// Matrix returns the matrix that scales, then rotates, then moves.
func (t Transform) Matrix() math32.Matrix4 {
	return math32.Mat4Compose(t.Position, t.Rotation.OrIdentity(), t.Scale.OrOne())
}

func decompose(m math32.Matrix4) (t Transform) {
	t.Position, t.Rotation, t.Scale = m.Decompose()
	return t
}

// WorldMatrix returns the matrix from e's space to the world's, which for
// [ecs.None] or a dead entity is the identity. It is never out of date: each
// call multiplies the Transforms of e's ancestors.
func (s *Scene) WorldMatrix(e ecs.Entity) math32.Matrix4 {
	m := s.local(e).Matrix()
	for p := s.world.Parent(e); p != ecs.None; p = s.world.Parent(p) {
		m = s.local(p).Matrix().Mul(m)
	}
	return m
}

// DrawnMatrix is like [Scene.WorldMatrix], for where e is drawn. Frames fall between
// fixed steps, so they show a moving body part of the way through its last. A camera
// that follows a body needs this in OnUpdate. During a fixed step the two agree.
func (s *Scene) DrawnMatrix(e ecs.Entity) math32.Matrix4 {
	m, _ := s.drawn(e)
	return m
}

func (s *Scene) setBlend(blend float32) { s.blend = blend }

// drawn also reports whether a body that moved in the last step is e or carries it.
func (s *Scene) drawn(e ecs.Entity) (m math32.Matrix4, moving bool) {
	for at := e; at != ecs.None && !moving; at = s.world.Parent(at) {
		var t Transform
		if t, moving = s.bodies.between(at, s.blend); !moving {
			t = s.local(at)
		}
		if at == e {
			m = t.Matrix()
		} else {
			m = t.Matrix().Mul(m)
		}
	}
	if e == ecs.None {
		m = math32.Mat4Identity()
	}
	return m, moving
}

func (s *Scene) local(e ecs.Entity) Transform {
	if t := s.transforms.Read(e); t != nil {
		return *t
	}
	return Transform{}
}

// placement returns e's place in the world, without shear and with no field left zero.
func (s *Scene) placement(e ecs.Entity) Transform {
	if s.world.Parent(e) != ecs.None {
		return decompose(s.WorldMatrix(e))
	}
	return s.local(e).filled()
}
