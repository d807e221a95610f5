package physics

import (
	"math"
	"math/bits"
)

// Hash sums up the handle, pose, velocity and wakefulness of every body, which are disabled, hooked, one-way
// or dropping, and the Target or Axes of every joint.
// Worlds that have had the same calls have the same hash, so it finds a loss of step
// between machines. It is no defence against forgery.
func (w *World) Hash() uint64 { return w.hash() }

// Hash is what [World.Hash] was when s was saved, and zero if s is empty. It allocates nothing.
func (s *Snapshot) Hash() uint64 { return s.state.hash() }

func (s *state) hash() uint64 {
	h := hasher(len(s.bodies))
	for i := range s.bodies {
		if b := &s.bodies[i]; s.infos[i].alive {
			h.word(uint64(s.handle(int32(i))))
			h.floats(b.Center.X, b.Center.Y)
			h.floats(b.Center.Z, float32(min(b.Read, 1)))
			if s.infos[i].disabled {
				h.word(1)
			}
			h.floats(b.Rotation.X, b.Rotation.Y)
			h.floats(b.Rotation.Z, b.Rotation.W)
			h.floats(b.Velocity.X, b.Velocity.Y)
			h.floats(b.Velocity.Z, b.Spin.X)
			h.floats(b.Spin.Y, b.Spin.Z)
		}
	}
	s.hashGates(&h)
	for id := range s.extraSettings {
		if s.links[id].hasExtra() {
			h.word(uint64(id))
			h.extra(&s.extraSettings[id])
		}
	}
	return uint64(h)
}

func (h *hasher) extra(s *extraSettings) {
	t := &s.target
	h.floats(t.Rotation.X, t.Rotation.Y)
	h.floats(t.Rotation.Z, t.Rotation.W)
	h.floats(t.Hertz, t.Damping)
	h.floats(t.Inertia, t.MaxTorque.Or(-1))
	for _, a := range s.axes.all() {
		if h.word(uint64(a.Mode)); a.Mode != AxisLocked {
			h.floats(a.Limit.Min, a.Limit.Max)
			h.floats(a.Motor.Speed, a.Motor.MaxForce)
			h.floats(a.Spring.Target, a.Spring.Hertz)
			h.floats(a.Spring.Damping, a.Spring.Mass)
		}
	}
}

type hasher uint64

func (h *hasher) word(v uint64) {
	*h = hasher(bits.RotateLeft64((uint64(*h)^v)*0x9e3779b97f4a7c15, 29))
}

func (h *hasher) floats(a, b float32) {
	h.word(uint64(math.Float32bits(a))<<32 | uint64(math.Float32bits(b)))
}
