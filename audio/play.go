package audio

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/ingot3d/ingot/audio/internal/dsp"
	"github.com/ingot3d/ingot/audio/internal/feed"
	"github.com/ingot3d/ingot/math32/opt"
)

// PlayOptions describe a voice. The zero value plays a sound once, as it is.
type PlayOptions struct {
	Volume opt.Value[float32] // 0 to 100; unset means 1
	Pan    float32            // -1 (left) to 1 (right); it turns the other side down
	Pitch  float32            // speed, from 1/16 to 16; 2 is an octave up, and 0 means 1
	Loop   bool               // repeat [Sound.Loop] with no gap
	Paused bool
	Start  time.Duration // where in the sound to begin
	FadeIn time.Duration
	Bus    Bus // zero is the master bus
	// Source places the voice in space, where it is one channel and Pan has no effect.
	Source opt.Value[Source]
	// Priority says which voice gives way when there are too many: see [Mixer.Play].
	Priority int
}

// voiceState is a voice as the game has asked for it.
type voiceState struct {
	sound      *Sound // nil if the slot is free
	generation uint32
	issued     uint32 // the slot's highest generation, which a checkpoint does not take back
	edits      uint32
	take       take
	timeline   feed.Timeline
	bus        int
	priority   int
	volume     level
	pan, pitch float32
	fadeIn     int64 // blocks
	fadeOut    int64 // blocks; 0 unless the voice is stopping
	paused     bool
	placed     bool
	source     Source
}

// take is an unbroken run through a sound. A seek begins a new one.
type take struct {
	serial uint64
	start  int64
	feed   *feed.Feed // nil for a sound in memory
	afresh bool       // it keeps nothing of the take before
}

// progress is the renderer's answer to a voiceState.
type progress struct {
	time    atomic.Int64  // on the timeline
	started atomic.Uint64 // the take that time belongs to
	ended   atomic.Uint64 // the last take to end
}

// Play starts a voice. It returns the zero Voice if the sound is nil or empty, the bus
// has been removed, or there is no room.
//
// With MaxVoices playing, it makes room by stopping one that is fading to its end, or
// else one of the lowest priority, unless that is above its own. Among those it takes the
// oldest, and spares loops and streams while it can.
func (m *Mixer) Play(s *Sound, o PlayOptions) Voice {
	m.mutex.Lock()
	defer m.publish()
	if s == nil || s.info.Frames == 0 || m.closed || !m.hasBus(o.Bus) {
		return Voice{}
	}
	slot, ok := m.makeRoom(o.Priority)
	if !ok {
		return Voice{}
	}
	v := m.shared.voices.Edit(slot)
	generation := max(v.issued+1, 1)
	*v = voiceState{
		sound: s, generation: generation, issued: generation, timeline: s.timeline(o.Loop),
		bus: int(o.Bus.slot), priority: o.Priority, paused: o.Paused, fadeIn: m.fadeBlocks(o.FadeIn),
		volume: newLevel(o.Volume.Or(1)), pan: clampPan(o.Pan, 0), pitch: clampPitch(o.Pitch, 1),
	}
	if source, placed := o.Source.Get(); placed {
		v.placed, v.source = true, source.tamed(Source{})
	}
	m.beginTake(v, o.Start)
	return Voice{uint32(slot), v.generation}
}

func (m *Mixer) beginTake(v *voiceState, at time.Duration) {
	v.take.withdraw()
	m.serial++
	v.take = take{serial: m.serial, start: min(toFrames(at, v.sound.info.Rate), v.timeline.End())}
	if source := v.sound.source; source != nil && !m.closed {
		m.feeds.Add(1)
		v.take.feed = feed.Start(source, v.timeline, v.take.start-dsp.MaxReach, m.quit, m.feeds.Done)
		if m.playback != nil && m.playback.err.Load() == nil {
			v.take.feed.Prefetch()
		}
	}
}

// withdraw closes a feed that the renderer has not come to. One that it has is left for it to fade out.
func (t take) withdraw() {
	if t.feed != nil && t.feed.Claim() {
		t.feed.Close()
	}
}

// makeRoom returns a free slot. On its way it lets go of the sounds of voices that have ended.
func (m *Mixer) makeRoom(priority int) (slot int, ok bool) {
	voices := m.shared.voices.Rows
	slot = -1
	for i := len(voices) - 1; i >= 0; i-- {
		if !m.inUse(i) {
			m.free(i)
			slot = i
		}
	}
	if slot >= 0 {
		return slot, true
	}
	slot = 0
	for i := range voices {
		if voices[i].givesWayTo(&voices[slot]) {
			slot = i
		}
	}
	if v := &voices[slot]; v.fadeOut == 0 && v.priority > priority {
		return 0, false
	}
	m.free(slot)
	return slot, true
}

func (v *voiceState) givesWayTo(o *voiceState) bool {
	if stopping := v.fadeOut > 0; stopping != (o.fadeOut > 0) {
		return stopping
	}
	if v.priority == o.priority && v.lasting() != o.lasting() {
		return o.lasting()
	}
	return cmp.Or(cmp.Compare(v.priority, o.priority), cmp.Compare(v.take.serial, o.take.serial)) < 0
}

func (v *voiceState) lasting() bool { return v.timeline.LoopEnd > 0 || v.take.feed != nil }

func (m *Mixer) inUse(slot int) bool {
	v := &m.shared.voices.Rows[slot]
	return v.sound != nil && m.shared.progress[slot].ended.Load() != v.take.serial
}

func (m *Mixer) free(slot int) {
	if v := &m.shared.voices.Rows[slot]; v.sound != nil {
		v.take.withdraw()
		*m.shared.voices.Edit(slot) = voiceState{issued: v.issued}
	}
}
