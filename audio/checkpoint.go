package audio

import (
	"slices"
	"time"
)

// Checkpoint returns a function that puts the mixer back as it is now. Voices and buses
// made in between end. The present ones get their settings back, even if they have
// ended, and each voice goes back to its present place. An editor's play mode stands on it.
func (m *Mixer) Checkpoint() (restore func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	buses, listener := slices.Clone(m.shared.buses.Rows), m.shared.listener.Rows[0]
	counted := slices.Clone(m.slots.counted)
	voices, places := make([]voiceState, len(m.shared.voices.Rows)), make([]time.Duration, len(m.shared.voices.Rows))
	for slot, v := range m.shared.voices.Rows {
		if m.inUse(slot) && v.fadeOut == 0 {
			voices[slot], places[slot] = v, m.position(slot)
		}
	}
	return func() {
		m.mutex.Lock()
		defer m.publish()
		if m.closed {
			return
		}
		*m.shared.listener.Edit(0) = listener
		for slot, was := range buses {
			b := m.shared.buses.Edit(slot)
			b.volume.change(was.volume.target, 0)
			was.volume, was.issued = b.volume, b.issued
			if was.effects.glide = 0; was.generation == b.generation { // so that effects made since can fade out
				was.effects.insert, was.effects.tank = b.effects.insert, b.effects.tank
			}
			*b = was
		}
		m.slots.counted = append(m.slots.counted[:0], counted...)
		m.restoreVoices(voices, places)
	}
}

func (m *Mixer) restoreVoices(voices []voiceState, places []time.Duration) {
	for slot := range m.shared.voices.Rows {
		m.free(slot)
	}
	m.slots.free = slices.DeleteFunc(m.slots.free, func(slot int) bool { return slot < len(voices) && voices[slot].sound != nil })
	slices.SortFunc(m.slots.free, func(a, b int) int { return b - a })
	for slot, was := range voices {
		if was.sound != nil {
			v := m.shared.voices.Edit(slot)
			was.take, was.issued = take{}, v.issued
			*v = was
			m.beginTake(v, places[slot])
			v.take.afresh = true
		}
	}
}
