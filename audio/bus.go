package audio

import (
	"errors"
	"fmt"
	"time"

	"github.com/ingot3d/ingot/math32/opt"
)

const maxBuses = 256

// Bus is a handle to a group of voices and other buses, such as the music or one scene's
// sounds. Its volume, mute, pause and effects apply to all that is under it.
// The zero Bus is the master bus, which every other is under.
type Bus struct{ slot, generation uint32 }

// BusOptions describe a bus.
type BusOptions struct {
	Parent  Bus
	Volume  opt.Value[float32] // 0 to 100; unset means 1
	Muted   bool
	Paused  bool
	LowPass float32 // as in [Mixer.SetBusLowPass]
	Reverb  Reverb
}

// BusStatus describes a bus itself, whatever those above it are.
type BusStatus struct {
	Volume  float32 // as last set, or where its fade will end
	Muted   bool
	Paused  bool
	LowPass float32 // in hertz, as last set; 0 if there is none
	Reverb  Reverb  // as last set
}

type busState struct {
	inUse         bool
	generation    uint32
	issued        uint32 // as for a voice
	parent        int
	volume        level
	muted, paused bool
	effects       effects
}

// NewBus adds a bus. A mixer can have 256, with its master.
func (m *Mixer) NewBus(o BusOptions) (Bus, error) {
	m.mutex.Lock()
	defer m.publish()
	if !m.hasBus(o.Parent) {
		return Bus{}, errors.New("audio: the parent of a new bus has been removed")
	}
	for slot, old := range m.shared.buses.Rows {
		if !old.inUse {
			*m.shared.buses.Edit(slot) = busState{
				inUse: true, generation: old.issued + 1, issued: old.issued + 1, parent: int(o.Parent.slot),
				volume: newLevel(o.Volume.Or(1)), muted: o.Muted, paused: o.Paused,
			}
			m.setLowPass(slot, o.LowPass, 0)
			m.setReverb(slot, o.Reverb)
			return Bus{uint32(slot), old.issued + 1}, nil
		}
	}
	return Bus{}, fmt.Errorf("audio: a mixer can have only %d buses; remove one", maxBuses)
}

// RemoveBus stops the voices under a bus, and removes it with the buses under it. The master bus itself stays.
func (m *Mixer) RemoveBus(b Bus) bool {
	return m.editBus(b, func(*busState) {
		m.stopUnder(b, 0)
		for slot, s := range m.shared.buses.Rows {
			if slot != 0 && s.inUse && m.isUnder(slot, b) {
				m.shared.buses.Edit(slot).inUse = false
			}
		}
	})
}

// StopBus is [Mixer.Stop] for every voice that is now under a bus.
func (m *Mixer) StopBus(b Bus, fade time.Duration) bool {
	return m.editBus(b, func(*busState) { m.stopUnder(b, fade) })
}

// SetBusVolume sets a bus's volume, ending any [Mixer.FadeBus].
func (m *Mixer) SetBusVolume(b Bus, volume float32) bool { return m.FadeBus(b, volume, 0) }

// FadeBus takes a bus's volume in a straight line from where it is, paused or not.
func (m *Mixer) FadeBus(b Bus, volume float32, over time.Duration) bool {
	return m.editBus(b, func(s *busState) { s.volume.change(volume, m.fadeBlocks(over)) })
}

// SetBusMuted silences a bus and keeps its volume. Its voices play on.
func (m *Mixer) SetBusMuted(b Bus, muted bool) bool {
	return m.editBus(b, func(s *busState) { s.muted = muted })
}

// SetBusPaused holds the voices under a bus, or lets go of those that nothing else holds.
// Voices that were started on a paused bus begin on the same sample.
func (m *Mixer) SetBusPaused(b Bus, paused bool) bool {
	return m.editBus(b, func(s *busState) { s.paused = paused })
}

// BusStatus describes a bus.
func (m *Mixer) BusStatus(b Bus) (BusStatus, bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !m.hasBus(b) {
		return BusStatus{}, false
	}
	s := &m.shared.buses.Rows[b.slot]
	return BusStatus{s.volume.target, s.muted, s.paused, s.effects.cutoff, s.effects.reverb}, true
}

func (m *Mixer) stopUnder(b Bus, fade time.Duration) {
	for slot := range m.shared.voices.Rows {
		if v := &m.shared.voices.Rows[slot]; v.sound != nil && m.isUnder(v.bus, b) {
			m.stop(slot, fade)
		}
	}
}

func (m *Mixer) isUnder(slot int, b Bus) bool {
	for slot != 0 && slot != int(b.slot) {
		slot = m.shared.buses.Rows[slot].parent
	}
	return slot == int(b.slot)
}

func (m *Mixer) hasBus(b Bus) bool {
	s := &m.shared.buses.Rows[b.slot]
	return s.inUse && s.generation == b.generation
}

func (m *Mixer) editBus(b Bus, edit func(*busState)) bool {
	m.mutex.Lock()
	defer m.publish()
	if !m.hasBus(b) {
		return false
	}
	edit(m.shared.buses.Edit(int(b.slot)))
	return true
}
