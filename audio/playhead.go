package audio

import (
	"math/bits"

	"github.com/ingot3d/ingot/audio/internal/dsp"
)

// inaudible is a gain of -140 dB, below which a voice is not mixed.
const inaudible = 1e-7

// restAfter is the number of silent blocks after which a stream closes its file: half a second at 48000 Hz.
const restAfter = 150

type gains struct{ left, right float32 }

// playhead is a take as the renderer plays it.
type playhead struct {
	voiceState
	slot     int
	time     int64  // on the timeline
	fraction uint32 // of a frame
	begun    bool
	released bool // its slot has gone to another, and it is falling silent

	level    dsp.Ramp
	envelope dsp.Ramp // the fades in and out
	gate     dsp.Ramp // closed by a pause, and while it is outranked
	sides    [2]dsp.Ramp
	speed    dsp.Ramp
	under    busEffect
	gains    gains // where the last block ended

	loudness  float32 // 0 if it is out of range, muted or paused
	outranked bool    // louder voices leave it no room
	unheard   int64   // blocks for which it has moved on in silence

	filter     *dsp.Filter
	filterStep uint64 // that filter was chosen for
}

func (h *playhead) begin(slot int, v *voiceState, r *renderer) {
	*h = playhead{voiceState: *v, slot: slot, time: v.take.start}
	v.volume.begin(&h.level)
	h.envelope.Start(1, v.fadeIn)
	if v.fadeOut > 0 {
		h.envelope.Start(0, v.fadeOut)
	}
	h.follow(v, r)
}

// seek turns a copy of a voice's playhead into its next take, which keeps its fades.
func (h *playhead) seek(v *voiceState, r *renderer) {
	h.follow(v, r)
	h.time, h.fraction, h.gains, h.unheard = v.take.start, 0, gains{}, 0
	h.gate.Set(0)
}

// follow steers towards what the game now asks for.
func (h *playhead) follow(v *voiceState, r *renderer) {
	smoothing := r.smoothing
	if !h.begun || h.gate.Value() == 0 {
		smoothing = 0
	}
	v.volume.steer(&h.level, h.volume, smoothing)
	if v.fadeOut != h.fadeOut {
		h.envelope.Hurry(0, v.fadeOut)
	}
	var left, right, doppler float32 = 1, 1, 1
	if v.placed {
		left, right, doppler = r.listener.hear(&v.source)
	} else if v.pan != 0 {
		left, right = balance(v.pan)
	}
	h.sides[0].Follow(left, smoothing)
	h.sides[1].Follow(right, smoothing)
	h.speed.Follow(v.pitch*doppler, smoothing)
	h.voiceState = *v
}

func (h *playhead) release(smoothing int64) {
	h.released, h.fadeOut = true, smoothing
	h.under.from = h.under.to
	h.envelope.Hurry(0, smoothing)
}

func (h *playhead) held() bool { return h.paused || h.under.paused }

// step moves on by some blocks, or mixes one, and reports whether the take goes on.
func (h *playhead) step(r *renderer, blocks int64, audible bool) bool {
	if h.gate.Value() == 0 && (h.held() || h.released) {
		h.gate.Set(0)
		return h.fadeOut == 0
	}
	h.speed.Advance(blocks)
	step := uint64(min(float64(h.speed.Value())*float64(h.sound.info.Rate)/float64(r.rate)*dsp.One+0.5, dsp.MaxStep))
	virtual := (h.loudness == 0 || h.outranked) && h.gains == gains{}
	now, next := true, true
	if audible && !virtual && h.take.feed != nil {
		now, next = h.supplied(r, step)
	}
	switch {
	case virtual:
		h.passUnheard(r, blocks)
	case now:
		h.passHeard(r, step, blocks, audible, next)
	default: // the decoder is behind: come back gently
		h.gate.Set(0)
		h.gains = gains{}
		if goesOn := h.fadeOut == 0 && !h.take.feed.Failed() && !r.closed.Load(); !goesOn || h.unheard == 0 {
			return goesOn
		}
		h.advanceGains(blocks) // it was virtual, and keeps time until it is heard
	}
	h.begun = true
	h.move(step, blocks)
	if h.isOver() || h.fadeOut > 0 && h.envelope.Value() == 0 {
		return false
	}
	if !h.released {
		r.progress[h.slot].time.Store(h.time)
	}
	return true
}

func (h *playhead) isOver() bool {
	return h.time >= h.timeline.End() || h.take.feed != nil && h.time >= h.take.feed.End()
}

// passUnheard is for blocks in which the voice is virtual.
func (h *playhead) passUnheard(r *renderer, blocks int64) {
	if h.outranked {
		h.gate.Set(0)
	} else if !h.begun && h.time == 0 {
		h.gate.Set(1)
	}
	h.gate.Follow(unless(h.held() || h.outranked), r.smoothing)
	h.advanceGains(blocks)
	if h.unheard += blocks; h.unheard >= restAfter && h.take.feed != nil {
		h.take.feed.Rest()
	}
}

// passHeard is for blocks in which the voice is heard. Unless there will be more, it falls silent over them.
func (h *playhead) passHeard(r *renderer, step uint64, blocks int64, audible, more bool) {
	if !h.begun && h.time == 0 { // the attack of a sound is left as it was made
		h.gate.Set(1)
		h.gains = h.currentGains(h.under.from)
	}
	h.gate.Follow(unless(h.held() || h.outranked), r.smoothing)
	if !more {
		h.gate.Set(0)
	}
	h.advanceGains(blocks)
	from := h.gains
	if h.gains = h.currentGains(h.under.to); more {
		h.unheard = 0
	}
	if audible && h.time < h.timeline.End() && (from != gains{} || h.gains != gains{}) {
		h.mix(r, step, from)
	}
}

func (h *playhead) advanceGains(blocks int64) {
	h.level.Advance(blocks)
	h.envelope.Advance(blocks)
	h.gate.Advance(blocks)
	h.sides[0].Advance(blocks)
	h.sides[1].Advance(blocks)
}

func (h *playhead) currentGains(bus float32) gains {
	common := h.level.Value() * h.envelope.Value() * h.gate.Value() * bus
	return gains{heard(common * h.sides[0].Value()), heard(common * h.sides[1].Value())}
}

func heard(gain float32) float32 {
	if gain > inaudible {
		return gain
	}
	return 0
}

// supplied reports whether a stream has the samples for this block, and for the next.
func (h *playhead) supplied(r *renderer, step uint64) (now, next bool) {
	if h.time >= h.timeline.End() {
		return true, true
	}
	f, frames := h.take.feed, int64(step*dsp.BlockSize>>32)+1
	end := h.time + frames + dsp.MaxReach
	f.Want(h.time-dsp.MaxReach, end+frames)
	if !r.live {
		f.Wait(end + frames)
	}
	return f.Has(end), f.Has(end + frames)
}

func (h *playhead) move(step uint64, blocks int64) {
	high, low := bits.Mul64(step*dsp.BlockSize, uint64(blocks))
	low, carry := bits.Add64(low, uint64(h.fraction), 0)
	h.time, h.fraction = h.time+int64((high+carry)<<32|low>>32), uint32(low)
}

// mix adds a block to the sum that the voice is part of, with gains that run from those given to the playhead's own.
func (h *playhead) mix(r *renderer, step uint64, from gains) {
	left, right := h.resample(r, step)
	to, sum := h.gains, r.input(h.under.into)
	if h.placed && left != right { // half of each channel goes to each side
		from, to = gains{from.left / 2, from.right / 2}, gains{to.left / 2, to.right / 2}
		dsp.Accumulate(&sum[0], right, from.left, to.left)
		dsp.Accumulate(&sum[1], left, from.right, to.right)
	}
	dsp.Accumulate(&sum[0], left, from.left, to.left)
	dsp.Accumulate(&sum[1], right, from.right, to.right)
}

// resample returns the left and right of the next block, which are one for a mono sound.
func (h *playhead) resample(r *renderer, step uint64) (left, right *dsp.Block) {
	last := h.sound.info.Channels - 1
	if step == dsp.One && h.fraction == 0 {
		left = (*dsp.Block)(h.window(r, 0, h.time, dsp.BlockSize))
		if last == 0 {
			return left, left
		}
		return left, (*dsp.Block)(h.window(r, 1, h.time, dsp.BlockSize))
	}
	if step != h.filterStep {
		h.filter, h.filterStep = r.filters.For(step), step
	}
	from, span := h.time-int64(h.filter.Before()), h.filter.Span(h.fraction, step)
	if in := h.window(r, 0, from, span); last == 0 {
		h.filter.Mono(&r.resampled[0], in, h.fraction, step)
	} else {
		h.filter.Stereo(&r.resampled, in, h.window(r, 1, from, span), h.fraction, step)
	}
	return &r.resampled[0], &r.resampled[last]
}

// window returns at least n samples of the timeline, copied together only if they lie apart.
func (h *playhead) window(r *renderer, channel int, from int64, n int) []float32 {
	if run := h.run(channel, from); len(run) >= n {
		return run
	}
	out := r.gathered[channel][:n]
	clear(out)
	for at := int(max(-from, 0)); at < n; {
		run := h.run(channel, from+int64(at))
		if len(run) == 0 {
			break
		}
		at += copy(out[at:], run)
	}
	return out
}

// run returns the samples that lie together from time t on, or none outside the sound.
func (h *playhead) run(channel int, t int64) []float32 {
	if t < 0 || t >= h.timeline.End() {
		return nil
	}
	if f := h.take.feed; f != nil {
		run := f.Run(channel, t)
		return run[:min(int64(len(run)), h.timeline.End()-t)]
	}
	frame, n := h.timeline.At(t)
	return h.sound.channels[channel][frame : frame+n]
}
