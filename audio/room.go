package audio

import "slices"

// room is the renderer's memory for a number of voices. The game makes it, so that mixing never allocates.
type room struct {
	progress []*progress // for each slot
	heads    []*playhead // two for each slot: a voice may have one before it that is falling silent

	// These are the renderer's alone.
	slots         []slot
	active, spare []*playhead // active has the oldest first
}

// grown returns a larger room, which begins with the same progress and heads.
func (r *room) grown(slots int) *room {
	return &room{
		progress: withNew(r.progress, slots), heads: withNew(r.heads, 2*slots),
		slots: make([]slot, slots), active: make([]*playhead, 0, 2*slots), spare: make([]*playhead, 0, 2*slots),
	}
}

// withNew returns a copy of pointers, made up to n with pointers to new values.
func withNew[T any](pointers []*T, n int) []*T {
	values := make([]T, n-len(pointers))
	pointers = slices.Grow(slices.Clip(pointers), len(values))
	for i := range values {
		pointers = append(pointers, &values[i])
	}
	return pointers
}

// moveFrom takes over what the renderer had in a smaller room.
func (r *room) moveFrom(old *room) {
	copy(r.slots, old.slots)
	r.active = append(r.active, old.active...)
	r.spare = append(append(r.spare, r.heads[len(old.heads):]...), old.spare...)
}
