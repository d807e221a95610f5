package audio

import "github.com/ingot3d/ingot/audio/internal/dsp"

// maxBusGain bounds the product of nested volumes.
const maxBusGain = maxVolume * maxVolume

// busGains works out what the buses do to their voices. A bus with no insert is only
// a factor on each voice's gain, so it costs no pass over samples.
type busGains struct {
	all   [maxBuses]busGain
	count int    // no later slot has been used
	now   uint64 // counts the steps
}

type busGain struct {
	busState
	level, unmuted dsp.Ramp
	// With the buses above it, at the step when a voice last asked.
	effect busEffect
	asked  uint64
}

// busEffect is what the buses do to the sound that enters one.
type busEffect struct {
	into     *insert    // the first on its way; nil for none
	from, to float32    // the gain as far as that, before and after a step
	overall  [2]float32 // likewise, as far as the output
	paused   bool
}

func (g *busGains) receive(states []busState, smoothing int64) {
	for i := range states {
		s, b := &states[i], &g.all[i]
		if i >= max(g.count, 1) && s.generation == 0 {
			break
		}
		if *s == b.busState {
			continue
		}
		g.count = max(g.count, i+1)
		fresh, blocks := s.generation != b.generation || !b.inUse, smoothing
		if fresh || b.asked != g.now || g.now == 0 {
			blocks = 0 // nothing is under it to click, and its next voice must start at the new volume
		}
		if fresh {
			s.volume.begin(&b.level)
		} else {
			s.volume.steer(&b.level, b.volume, blocks)
		}
		b.unmuted.Follow(unless(s.muted), blocks)
		if old := b.effects.insert; old != nil && (old != s.effects.insert || !s.inUse) {
			old.remove(smoothing)
		}
		if in := s.effects.insert; in != nil && s.inUse {
			in.follow(&s.effects, blocks)
		}
		b.busState = *s
	}
}

func (g *busGains) advance(blocks int64) {
	g.now++
	for i := range g.count {
		b := &g.all[i]
		b.effect.from = b.level.Value() * b.unmuted.Value()
		b.level.Advance(blocks)
		b.unmuted.Advance(blocks)
		b.effect.to, b.effect.paused = b.level.Value()*b.unmuted.Value(), b.paused
		if in := b.effects.insert; in != nil && b.inUse {
			in.advance(blocks)
		}
	}
}

func (g *busGains) effect(slot int) busEffect {
	b := &g.all[slot]
	if b.asked == g.now {
		return b.effect
	}
	above := busEffect{from: 1, to: 1, overall: [2]float32{1, 1}}
	if slot != 0 {
		above = g.effect(b.parent)
	}
	from, to := b.effect.from, b.effect.to
	e := busEffect{
		into: above.into, from: min(from*above.from, maxBusGain), to: min(to*above.to, maxBusGain),
		overall: [2]float32{min(from*above.overall[0], maxBusGain), min(to*above.overall[1], maxBusGain)},
		paused:  b.paused || above.paused,
	}
	if in := b.effects.insert; in != nil { // the volume comes after it, and so holds for a tail too
		in.out = e
		e.into, e.from, e.to = in, 1, 1
	}
	if e.overall == [2]float32{} {
		e.from, e.to = 0, 0
	}
	b.effect, b.asked = e, g.now
	return e
}

// unless is the gain of a switch that silences.
func unless(off bool) float32 {
	if off {
		return 0
	}
	return 1
}
