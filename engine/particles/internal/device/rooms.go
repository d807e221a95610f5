package device

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/render"
)

// Linger is how many seconds a system keeps room that it does not need, in case it is about to again.
const Linger = 5

// NoRoomError says that the pool could not be made large enough. The update has changed nothing, and can be
// tried again without the system.
type NoRoomError struct {
	Largest int // the index of the system that wants the most
	Cause   error
}

func (e *NoRoomError) Error() string { return e.Cause.Error() }

// Release gives back a system's room. If it is updated again, its particles are made again.
func (s *System) Release() {
	if d := s.held.device; d != nil {
		d.pool.give(s.held.room)
	}
	s.held = held{}
}

// wanted returns the length of room that the system should have.
func (s *System) wanted() int {
	count, length := s.Births.Len(), s.held.room.length
	switch need := max(count, s.Expected); {
	case count <= length && (4*need >= length || s.Now-s.held.filled < Linger):
		return length
	case count == 0:
		return 0
	case count <= s.Expected || length == 0:
		return min(need+need/8+8, MaxParticles)
	default:
		return min(need+need/2+8, MaxParticles)
	}
}

// findRooms sets each system's next room. The old ones stay taken until their particles have been copied.
func (d *Device) findRooms(systems []*System) error {
	fits := d.pool.buffer != nil && !d.pool.sparse()
	for _, s := range systems {
		h := &s.held
		if h.device != d {
			*h = held{device: d}
		}
		if 4*max(s.Births.Len(), s.Expected) >= h.room.length {
			h.filled = s.Now
		}
		if h.next = h.room; fits && s.wanted() != h.room.length {
			if h.next = (run{}); s.wanted() > 0 {
				h.next, fits = d.pool.take(s.wanted())
			}
		}
	}
	if fits {
		return nil
	}
	for _, s := range systems {
		if s.held.next != s.held.room {
			d.pool.give(s.held.next)
		}
	}
	return d.repack(systems)
}

// repack gives every system a room in a new pool.
func (d *Device) repack(systems []*System) error {
	total := 0
	for _, s := range systems {
		total += s.wanted()
	}
	var err error
	if total > MaxParticles {
		err = fmt.Errorf("a scene has room for %d", MaxParticles)
	} else {
		err = d.pool.replace(d.renderer, total)
	}
	if err != nil && total > leastPool && !errors.Is(err, render.ErrDeviceLost) {
		largest := slices.MaxFunc(systems, func(a, b *System) int { return cmp.Compare(a.wanted(), b.wanted()) })
		return &NoRoomError{slices.Index(systems, largest), err}
	} else if err != nil {
		return err
	}
	for _, s := range systems {
		if s.held.next = (run{}); s.wanted() > 0 {
			s.held.next, _ = d.pool.take(s.wanted())
		}
	}
	d.emitters.hasten()
	d.keys.hasten()
	d.batches.hasten()
	d.ranks.hasten()
	return nil
}

// settle follows the dispatch that has moved the particles to their next rooms.
func (d *Device) settle(systems []*System) {
	for _, s := range systems {
		h := &s.held
		if h.next != h.room && d.pool.previous == nil {
			d.pool.give(h.room)
		}
		h.start, h.room = int(s.Emitter.Ring.Start), h.next
		h.first, h.end, h.time = s.Births.First(), s.Births.End(), s.Now
	}
	d.pool.closePrevious()
}
