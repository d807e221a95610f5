package frame

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/ecs"
)

// SavedLetter is an event that waits, but for its value, which is kept with the others of its type.
type SavedLetter struct {
	route  int // of those listed
	target ecs.Entity
	chain  int
}

// Keep has a world's snapshots cover the values of the events that wait.
func (m *Mail) Keep(w *ecs.World) {
	for i, r := range m.listed {
		if !r.offered {
			r.offered, r.refused = true, w.Keep(fmt.Sprintf("ingot.events %d %v", i, r.event), r.events.Interface())
		}
		if events := r.events.Elem(); events.IsNil() { // which a hash tells from empty
			events.Set(reflect.MakeSlice(events.Type(), 0, 0))
		}
	}
}

// Save appends the letters that wait. It leaves out, with an error, any whose event cannot be copied.
func (m *Mail) Save(letters []SavedLetter) (_ []SavedLetter, err error) {
	for _, l := range m.letters {
		if l.route.refused != nil {
			err = fmt.Errorf("a snapshot lacks a %v that was waiting: %w", l.route.event, l.route.refused)
		} else {
			letters = append(letters, SavedLetter{slices.Index(m.listed, l.route), l.target, l.chain})
		}
	}
	return letters, err
}

// Restore undoes Save, once the world has put the values back.
func (m *Mail) Restore(letters []SavedLetter) {
	m.letters, m.next = m.letters[:0], 0
	for _, r := range m.listed {
		if r.next = 0; !r.offered || r.refused != nil {
			r.empty()
		}
	}
	for _, l := range letters {
		if uint(l.route) < uint(len(m.listed)) {
			m.letters = append(m.letters, letter{m.listed[l.route], l.target, l.chain})
		}
	}
}

// deliverRestored is for an event that came from another process, where this one has sent none of its type.
func (r *route) deliverRestored(c *Context, target ecs.Entity) {
	for _, receiver := range r.receivers {
		call := func(e ecs.Entity, script unsafe.Pointer) {
			c.state.Entity = e
			reflect.ValueOf(receiver.Handler).Call([]reflect.Value{reflect.ValueOf(script), reflect.ValueOf(c), r.events.Elem().Index(r.next - 1)})
		}
		if target == ecs.None {
			receiver.Each(func(run Run) {
				for i, e := range run.Entities {
					call(e, unsafe.Add(run.First, uintptr(i)*run.Size))
				}
			})
		} else if script := receiver.Find(target); script != nil {
			call(target, script)
		}
	}
}
