package sound

import (
	"slices"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
)

// remembered is how many one-shots, and how many ended sources, a scene knows that it has played.
const remembered = 512

// ring holds the last values that were added, in no order.
type ring[T any] struct {
	values []T
	next   int
}

func (r *ring[T]) add(value T) {
	if len(r.values) < remembered {
		r.values = append(slices.Grow(r.values, remembered-len(r.values)), value)
		return
	}
	r.values[r.next] = value
	r.next = (r.next + 1) % remembered
}

// request is a one-shot that a fixed step asked for.
type request struct {
	step    uint64
	caller  ecs.Entity
	sound   library.Sound
	options audio.PlayOptions
}

type shot struct {
	request
	voice audio.Voice
	run   uint64 // the last that asked for it
}

// shotLog lets a step that is taken again find the voices that it started before.
type shotLog struct {
	ring[shot]
	run     uint64 // counts restores, so that it differs between two runs of a step
	trimmed uint64 // the run in which forget last looked
}

func (l *shotLog) record(r request, v audio.Voice) { l.add(shot{r, v, l.run}) }

// claim returns the voice that an earlier run of the step started for r, once in each run. A corrected
// step may have the caller somewhere else, or give it another id, so one of the two may differ.
func (l *shotLog) claim(r request) (audio.Voice, bool) {
	var best *shot
	for i := range l.values {
		s := &l.values[i]
		if s.step != r.step || s.sound != r.sound || s.run == l.run {
			continue
		}
		if s.request == r {
			best = s
			break
		}
		if best == nil && (s.caller == r.caller || s.options == r.options) {
			best = s
		}
	}
	if best == nil {
		return audio.Voice{}, false
	}
	best.run = l.run
	return best.voice, true
}

// forget drops what earlier runs played from a step onwards, since the game has gone another way.
func (l *shotLog) forget(step uint64) {
	if l.trimmed == l.run {
		return
	}
	l.trimmed = l.run
	for i := range l.values {
		if s := &l.values[i]; s.step >= step && s.run != l.run {
			*s = shot{}
		}
	}
}

// playing is a source's sound that was heard to its end, between two steps.
type playing struct {
	source         ecs.Entity
	sound          library.Sound
	started, ended uint64
}

// covers reports whether h is that playing, brought back by a restore and now at the given step.
func (p playing) covers(h *playhead, now uint64) bool {
	return p.source == h.Source && p.sound == h.Sound && p.started <= now && h.Started < p.ended
}
