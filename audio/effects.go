package audio

import (
	"time"

	"github.com/ingot3d/ingot/audio/internal/dsp"
	"github.com/ingot3d/ingot/math32/opt"
)

const (
	minCutoff    = 10 // hertz
	maxCutoff    = 1e6
	defaultDecay = 1500 * time.Millisecond
	minDecay     = 100 * time.Millisecond
	maxDecay     = 30 * time.Second
)

// Reverb describes the reverberation that a bus adds to its sound. The zero value is none.
type Reverb struct {
	// Wet is its level, from 0 to 100. At 1 and undamped, it has the power of a noise that causes it. 0.3 suits a room.
	Wet float32
	// Decay is the time in which low notes fall by 60 dB (RT60), from 0.1 to 30 s; 0 means 1.5 s.
	Decay time.Duration
	// Damping shortens the decay of the highest notes: 0 not at all, and 1 to a tenth. Unset means 0.5.
	Damping opt.Value[float32]
}

// effects are a bus's effects as the game has asked for them.
type effects struct {
	cutoff float32
	glide  int64 // blocks in which to get there
	reverb Reverb
	// The game makes these when they are first needed, and the renderer alone uses them.
	insert *insert
	tank   *dsp.Reverb
}

// SetBusLowPass muffles a bus: its sound, with its reverb, is 3 dB down at cutoff, in hertz, and falls
// 12 dB an octave above that. The cutoff, from 10 up, glides there evenly in pitch. 0 opens the filter, and takes it away.
func (m *Mixer) SetBusLowPass(b Bus, cutoff float32, over time.Duration) bool {
	return m.editBus(b, func(*busState) { m.setLowPass(int(b.slot), cutoff, over) })
}

// SetBusReverb changes a bus's reverb, keeping its tail. The tail rings on when voices
// end or are paused. It follows the bus's volume and mute, and ends if the bus is removed.
func (m *Mixer) SetBusReverb(b Bus, r Reverb) bool {
	return m.editBus(b, func(*busState) { m.setReverb(int(b.slot), r) })
}

func (m *Mixer) setLowPass(slot int, cutoff float32, over time.Duration) {
	e := &m.shared.buses.Edit(slot).effects
	if cutoff = clamp(cutoff, 0, maxCutoff, e.cutoff); cutoff > 0 {
		cutoff = max(cutoff, minCutoff)
		m.giveInsert(slot)
	}
	e.cutoff, e.glide = cutoff, m.fadeBlocks(over)
}

func (m *Mixer) setReverb(slot int, r Reverb) {
	e := &m.shared.buses.Edit(slot).effects
	r.Wet = clampVolume(r.Wet, e.reverb.Wet)
	if r.Decay != 0 {
		r.Decay = min(max(r.Decay, minDecay), maxDecay)
	}
	if damping, set := r.Damping.Get(); set {
		if r.Damping = e.reverb.Damping; damping == damping {
			r.Damping = opt.Float(min(max(damping, 0), 1))
		}
	}
	if e.reverb = r; r.Wet > 0 && e.tank == nil {
		e.tank = dsp.NewReverb(m.shared.rate)
		m.giveInsert(slot)
	}
}

func (m *Mixer) giveInsert(slot int) {
	e := &m.shared.buses.Edit(slot).effects
	if e.insert != nil {
		return
	}
	e.insert = &insert{slot: slot, filter: dsp.NewLowPass(m.shared.rate)}
	for above := slot; above != 0; above = m.shared.buses.Rows[above].parent {
		e.insert.depth++
	}
}
