package audio

import "github.com/ingot3d/ingot/audio/internal/dsp"

// maxBusGain bounds the product of nested volumes.
const maxBusGain = maxVolume * maxVolume

// busGains works out what the buses do to their voices. A bus is only a factor
// on each voice's gain, so it costs no pass over samples.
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

type busEffect struct {
	from, to float32 // the gain before and after a step
	paused   bool
}

func (g *busGains) receive(states []busState, smoothing int64) {
	for i := range states {
		s, b := &states[i], &g.all[i]
		if i > 0 && s.generation == 0 {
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
	}
}

func (g *busGains) effect(slot int) busEffect {
	b := &g.all[slot]
	if b.asked != g.now && slot != 0 {
		above := g.effect(b.parent)
		b.effect = busEffect{
			from: min(b.effect.from*above.from, maxBusGain), to: min(b.effect.to*above.to, maxBusGain),
			paused: b.paused || above.paused,
		}
	}
	b.asked = g.now
	return b.effect
}

// unless is the gain of a switch that silences.
func unless(off bool) float32 {
	if off {
		return 0
	}
	return 1
}
