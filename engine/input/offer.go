package input

// fedEvent is an event that waits for a frame.
type fedEvent struct {
	Event
	taken bool
}

// Offer shows take the events that wait for the next frame, oldest first, and
// keeps from the game those for which it returns true: no frame, step or action
// sees them. A menu calls it just before [Queue.BeginFrame]. Several may, front
// one first, and each is shown what the others left.
//
//   - Taking a Press also hides its repeats, tilts and release, in whichever
//     frame they come. They are still offered.
//   - A Release goes where its Press went, whatever take returns, so that no
//     button sticks. Connect and Disconnect always reach the game.
//   - Taking a Move hides its motion, but [State.Cursor] still follows.
//   - Taking a Tilt leaves that trigger or direction at rest for the game.
func (q *Queue) Offer(take func(Event) bool) {
	for i := 0; i < len(q.pending); i++ { // take may feed the queue
		if e := q.pending[i]; !e.taken && take(q.fromOrigin(e.Event)) {
			q.pending[i].taken = e.Kind != Release && e.Kind != Connect && e.Kind != Disconnect
		}
	}
}

func (q *Queue) fromOrigin(e Event) Event {
	e.Cursor = e.Cursor.Sub(q.origin)
	return e
}

// admit moves to the backlog the pending events that the game is to see.
func (q *Queue) admit() {
	seen := q.frame.devices
	for _, p := range q.pending {
		e, hidden := q.fromOrigin(p.Event), &q.hidden[p.Pad]
		if p.taken && e.Kind == Press {
			hidden.add(e.Button)
		}
		taken := p.taken || hidden.has(e.Button)
		if e.Kind == Release {
			hidden.remove(e.Button)
		}
		if taken {
			if !e.Button.analog() || *seen.tiltOf(e.Pad, e.Button) == 0 {
				continue
			}
			e.Kind, e.Value = Tilt, 0
		}
		seen.follow(e)
		q.backlog = append(q.backlog, e)
	}
	q.pending = q.pending[:0]
}
