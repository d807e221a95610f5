package physics

import "cmp"

// Snapshot is everything in a world at one moment, but its number of workers.
// The zero Snapshot is empty, and ready for [World.Save] or [Snapshot.UnmarshalBinary].
type Snapshot struct {
	state state
}

// Save copies the world into s. It allocates nothing once s has held a world as large.
func (w *World) Save(s *Snapshot) { s.state.copyFrom(&w.state) }

// Restore makes the world what s holds, whichever world that came from. The same
// calls then give the same handles, bits and events as they did there. It reports
// no events of its own, so restore your record of what touches along with it.
// Contacts, Moves and Breaks are empty until the next step. An empty snapshot is
// an error, and changes nothing. Many worlds may restore one snapshot at once.
func (w *World) Restore(s *Snapshot) error {
	if err := cmp.Or(w.checkMade(), s.check()); err != nil {
		return err
	}
	w.copyFrom(&s.state)
	w.report.clear()
	w.revision++
	return nil
}

func (s *Snapshot) check() error {
	if s == nil || len(s.state.bodies) == 0 {
		return invalid("the snapshot is empty")
	}
	return nil
}
