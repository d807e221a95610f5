package audio

import "time"

// Voice is a handle to one playing of a sound, in the mixer that started it. It is a
// plain value that need not be kept or released. The zero Voice has always ended.
//
// It means nothing to another mixer, so its tag keeps it out of an ECS's clones, hashes and bytes.
type Voice struct {
	slot, generation uint32 `ecs:"transient"`
}

// Status describes a voice.
type Status struct {
	Position time.Duration // in the sound, as far as it has been mixed
	Volume   float32       // as last set, or where its fade will end
	Pan      float32
	Pitch    float32
	Paused   bool // itself, whatever its bus is
}

// Playing reports whether a voice has yet to end, and so is true while it is paused or virtual.
func (m *Mixer) Playing(v Voice) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.hasVoice(v)
}

// Voices returns the number of voices that have yet to end and are not virtual:
// those in range, up to as many as are mixed at once.
func (m *Mixer) Voices() int {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	n := 0
	for slot := range m.shared.voices.Rows {
		if m.inUse(slot) && m.nearness(&m.shared.voices.Rows[slot]) > 0 {
			n++
		}
	}
	return min(n, m.shared.maxMixed)
}

// Status describes a voice.
func (m *Mixer) Status(v Voice) (Status, bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !m.hasVoice(v) {
		return Status{}, false
	}
	s := &m.shared.voices.Rows[v.slot]
	return Status{m.position(int(v.slot)), s.volume.target, s.pan, s.pitch, s.paused}, true
}

func (m *Mixer) position(slot int) time.Duration {
	s, p := &m.shared.voices.Rows[slot], m.progress(slot)
	t := s.take.start
	if p.started.Load() == s.take.serial {
		t = p.time.Load()
	}
	frame, _ := s.timeline.At(t)
	return toDuration(frame, s.sound.info.Rate)
}

// SetVolume sets a voice's volume, ending any [Mixer.Fade].
func (m *Mixer) SetVolume(v Voice, volume float32) bool { return m.Fade(v, volume, 0) }

// Fade takes a voice's volume in a straight line from where it is. It waits while the voice is paused.
func (m *Mixer) Fade(v Voice, volume float32, over time.Duration) bool {
	return m.editVoice(v, func(s *voiceState) { s.volume.change(volume, m.fadeBlocks(over)) })
}

// SetPan changes [PlayOptions.Pan].
func (m *Mixer) SetPan(v Voice, pan float32) bool {
	return m.editVoice(v, func(s *voiceState) { s.pan = clampPan(pan, s.pan) })
}

// SetPitch changes [PlayOptions.Pitch].
func (m *Mixer) SetPitch(v Voice, pitch float32) bool {
	return m.editVoice(v, func(s *voiceState) { s.pitch = clampPitch(pitch, s.pitch) })
}

// SetPaused holds a voice where it is, or lets it go on.
func (m *Mixer) SetPaused(v Voice, paused bool) bool {
	return m.editVoice(v, func(s *voiceState) { s.paused = paused })
}

// Seek crosses over to another place in the sound. Past the end, a loop goes round and any other voice ends.
func (m *Mixer) Seek(v Voice, to time.Duration) bool {
	return m.editVoice(v, func(s *voiceState) { m.beginTake(s, to) })
}

// Stop ends a voice after fading it out. With no fade it has ended at once, though
// it takes the usual 10 ms to fall silent. A paused voice does not wait for its fade.
func (m *Mixer) Stop(v Voice, fade time.Duration) bool {
	return m.editVoice(v, func(*voiceState) { m.stop(int(v.slot), fade) })
}

func (m *Mixer) stop(slot int, fade time.Duration) {
	if fade <= 0 {
		m.free(slot)
		return
	}
	s := m.shared.voices.Edit(slot)
	// Asking again, as a game may in every frame, can only hurry it.
	if blocks := m.fadeBlocks(fade); s.fadeOut == 0 || blocks < s.fadeOut {
		s.fadeOut = blocks
		s.edits++
	}
}

func (m *Mixer) hasVoice(v Voice) bool {
	voices := m.shared.voices.Rows
	return v.slot < uint32(len(voices)) && voices[v.slot].generation == v.generation && m.inUse(int(v.slot))
}

func (m *Mixer) editVoice(v Voice, edit func(*voiceState)) bool {
	m.mutex.Lock()
	if !m.hasVoice(v) {
		m.mutex.Unlock()
		return false
	}
	defer m.publish()
	s := m.shared.voices.Edit(int(v.slot))
	s.edits++
	edit(s)
	return true
}
