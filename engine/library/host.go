package library

// Host is the part of a library that is for the engine that owns it. A game needs none of it.
type Host struct{ library *Library }

// Host returns kinds, checkpoints, reloading and placeholders. It costs nothing.
func (l *Library) Host() Host { return Host{l} }

// Close ends reloading, and calls each kind's Release for the assets that are left.
func (h Host) Close() {
	l := h.library
	for _, o := range l.origins {
		if o.pending != nil {
			(<-o.pending).drop()
		}
	}
	l.origins = nil
	l.poller.Wait()
	for _, e := range l.slots {
		if e != nil && e.value != nil {
			e.kind.release(l, e)
		}
	}
}
