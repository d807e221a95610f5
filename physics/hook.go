package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// Hook lets a game filter pairs and change contacts before they are solved. It is asked only about
// pairs with a body that is Hooked, and a body that is awake. Either function may be nil.
//
// It runs on the goroutine that calls Step, in an order that does not depend on the number of workers, and may be
// asked about a pair several times in a step. It may read the world; a call that would change that returns an error.
// No answer is kept for the next step, but sleepers are not asked: wake them when it would change.
// A world whose hook has panicked within a step refuses to take another.
type Hook struct {
	// Filter reports whether two bodies that are near each other may meet. Those that may not have no contact and no events.
	Filter func(Pair) bool
	// Modify may change a contact, or what a sweep or a character is about to hit. It must not keep the pointer.
	Modify func(*PreContact)
}

// Pair is two bodies that a [Hook] is asked about. A is Hooked; if both are, it is the first in [World.Bodies].
type Pair struct {
	A, B         Body
	UserA, UserB uint64
	Sensor       bool // the question is whether a sensor notices the other
}

// PreContact is one patch of contact, before it is solved. The bodies may still be up to 2 cm apart, or a step's travel if they are fast.
type PreContact struct {
	Pair
	PartA, PartB int            // the index of a compound's part or a mesh's triangle
	Normal       math32.Vector3 // from A to B
	Point        math32.Vector3 // its middle, in the world

	// A hook may change the rest.
	Disabled              bool    // the bodies pass through each other here, with no event
	Friction, Restitution float32 // at first, what the two surfaces give
	// Velocity is added to that at which A's surface runs, as a conveyor belt's does, in m/s in the world.
	Velocity math32.Vector3
}

// hooks is those of a world. They are no part of its state.
type hooks struct {
	added   []*Hook
	asking  bool
	inStep  bool       // it stays set if a hook panics
	contact PreContact // that is being asked about
	err     error      // the first bad answer since the last step
}

// AddHook adds a hook, which is asked after those added before it, and returns the function that removes it.
// No snapshot holds hooks, and Restore leaves them as they are. For a rollback to give the same bits,
// their answers must follow from what is rolled back.
func (w *World) AddHook(hook Hook) (remove func()) {
	h := &w.hooks
	h.added = append(h.added, &hook)
	return func() { // in a new slice, since a hook may remove itself
		h.added = slices.DeleteFunc(slices.Clone(h.added), func(added *Hook) bool { return added == &hook })
	}
}

// SetHooked changes whether hooks are asked about a body, and wakes it and all that is near it.
func (w *World) SetHooked(b Body, hooked bool) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	w.screen().change(b.index(), hooked, w.gateOf(b.index()).oneWay)
	return nil
}

func (h *hooks) checkIdle() error {
	if h.asking {
		return invalid("a hook may read the world but not change it; note what to do, and do it after Step")
	}
	return nil
}

func (h *hooks) checkFinished() error {
	if h.inStep {
		return invalid("a panic, as in a hook, left the last step half done; restore a snapshot into a new world")
	}
	return nil
}

func (h *hooks) takeError() error {
	err := h.err
	h.err = nil
	return err
}

func (h *hooks) filter(pair Pair) bool {
	defer func(was bool) { h.asking = was }(h.asking)
	h.asking = true
	for _, hook := range h.added {
		if hook.Filter != nil && !hook.Filter(pair) {
			return false
		}
	}
	return true
}

// response is the part of a PreContact that a hook may change.
type response struct {
	disabled              bool
	friction, restitution float32
	velocity              vec
}

// modify leaves a contact as it was if the hooks make nonsense of it.
func (h *hooks) modify(c *PreContact) response {
	defer func(was bool) { h.asking = was }(h.asking)
	h.asking, h.contact = true, *c
	for _, hook := range h.added {
		if hook.Modify != nil {
			hook.Modify(&h.contact)
		}
	}
	changed := &h.contact
	if err := cmp.Or(
		checkRange("Friction", changed.Friction, 0, maxRate), checkRange("Restitution", changed.Restitution, 0, 1),
		checkVector("Velocity", changed.Velocity, maxRate),
	); err != nil {
		if h.err == nil {
			h.err = fmt.Errorf("%w, as a hook left the contact of %v and %v", err, c.A, c.B)
		}
		return response{changed.Disabled, c.Friction, c.Restitution, vec{}}
	}
	return response{changed.Disabled, changed.Friction, changed.Restitution, changed.Velocity}
}

// hooked reports whether either of two bodies is.
func (s *screen) hooked(a, b int32) bool { return s.infos[a].hooked || s.infos[b].hooked }

// hookPair names two bodies to a hook, and reports whether that swaps them.
func (s *screen) hookPair(a, b int32) (pair Pair, swapped bool) {
	if swapped = !s.infos[a].hooked || s.infos[b].hooked && b < a; swapped {
		a, b = b, a
	}
	return Pair{A: s.handle(a), B: s.handle(b), UserA: s.infos[a].user, UserB: s.infos[b].user}, swapped
}

// allows reports whether the hooks let two bodies meet in a channel.
func (s *screen) allows(c channels, a, b int32) bool {
	if len(s.hooks.added) == 0 || !s.hooked(a, b) {
		return true
	}
	pair, _ := s.hookPair(a, b)
	pair.Sensor = c == sensing
	return s.hooks.filter(pair)
}

// respond asks the hooks about a meeting that has a hooked body. The velocity is that of the first body's surface.
func (s *screen) respond(m *meeting, friction, restitution float32) response {
	c := PreContact{PartA: int(m.part[0]), PartB: int(m.part[1]), Normal: m.normal, Point: m.point, Friction: friction, Restitution: restitution}
	pair, swapped := s.hookPair(m.body[0], m.body[1])
	if c.Pair = pair; swapped {
		c.PartA, c.PartB, c.Normal = c.PartB, c.PartA, c.Normal.Neg()
	}
	r := s.hooks.modify(&c)
	if swapped {
		r.velocity = r.velocity.Neg()
	}
	return r
}
