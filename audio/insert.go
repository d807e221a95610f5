package audio

import (
	"cmp"

	"github.com/ingot3d/ingot/audio/internal/dsp"
)

// insert is where the voices under a bus are added up apart, to go through its effects.
// It is awake while it is fed or rings, and otherwise touches no sample.
type insert struct {
	slot, depth int // of its bus
	filter      dsp.LowPass
	reverb      *dsp.Reverb // nil until one is asked for
	sum         [2]dsp.Block
	out         busEffect

	removed bool     // its bus has been, and it is falling silent
	fade    dsp.Ramp // for that
	fed     bool     // in this block
	awake   bool
	next    *insert // that is awake
}

// follow steers towards what the game now asks for.
func (in *insert) follow(e *effects, smoothing int64) {
	if in.removed = false; in.awake {
		in.fade.Follow(1, smoothing)
	} else {
		in.fade.Set(1)
	}
	in.filter.Follow(e.cutoff, max(e.glide, smoothing))
	if e.tank != nil { // a checkpoint may be older than it
		in.reverb = e.tank
	}
	if r := e.reverb; in.reverb != nil {
		in.reverb.Follow(r.Wet, float32(cmp.Or(r.Decay, defaultDecay).Seconds()), r.Damping.Or(0.5), smoothing)
	}
}

func (in *insert) remove(smoothing int64) {
	if in.removed = true; !in.awake {
		smoothing = 0
	}
	in.fade.Follow(0, smoothing)
}

func (in *insert) advance(blocks int64) {
	in.filter.Advance(blocks)
	if in.reverb != nil {
		in.reverb.Advance(blocks)
	}
}

// input returns the sum to add a block to: an insert's, or for nil the mixer's own.
func (r *renderer) input(in *insert) *[2]dsp.Block {
	if in == nil {
		return &r.sum
	}
	if in.fed = true; !in.awake {
		link := &r.awake
		for *link != nil && (*link).depth >= in.depth {
			link = &(*link).next
		}
		in.awake, in.next, *link = true, *link, in
	}
	return &in.sum
}

// runInserts passes each one's block on. Time that passes unheard ends their tails.
func (r *renderer) runInserts(audible bool) {
	for link := &r.awake; *link != nil; {
		in := *link
		if audible && in.run(r) {
			link = &in.next
			continue
		}
		if in.filter.Reset(); in.reverb != nil {
			in.reverb.Reset()
		}
		if in.removed {
			in.fade.Set(0)
		}
		*link, in.next, in.awake = in.next, nil, false
	}
}

// run reports whether the insert stays awake.
func (in *insert) run(r *renderer) bool {
	if in.removed {
		in.out.from = in.out.to
		in.advance(1)
	} else {
		r.buses.effect(in.slot)
	}
	rings := in.reverb != nil && in.reverb.Process(&in.sum)
	rings = in.filter.Process(&in.sum) || rings
	from := in.out.from * in.fade.Value()
	in.fade.Advance(1)
	if to := in.out.to * in.fade.Value(); from > 0 || to > 0 {
		sum := r.input(in.out.into)
		dsp.Accumulate(&sum[0], &in.sum[0], from, to)
		dsp.Accumulate(&sum[1], &in.sum[1], from, to)
	}
	stays := (in.fed || rings) && in.fade.Value() > 0
	in.sum, in.fed = [2]dsp.Block{}, false
	return stays
}
