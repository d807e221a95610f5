package audio

import (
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
	// Priority says which voices give way when there are too many: see [Mixer.Play].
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
// A voice that is out of range is virtual: it keeps its place in time, and is not mixed. So
// are the quietest of the lowest priority, for as long as more can be heard than are mixed.
//
// If [Options.MaxVoices] was set and that many play, Play makes room by stopping one that is
// fading to its end, or else one of the lowest priority, unless that is above its own. Among
// those it takes the one that distance makes quietest, then the oldest, and spares loops and streams
// while it can. A voice with a Source does not count if it loops, streams or is out of range.
func (m *Mixer) Play(s *Sound, o PlayOptions) Voice {
	m.mutex.Lock()
	defer m.publish()
	if s == nil || s.info.Frames == 0 || m.closed || !m.hasBus(o.Bus) {
		return Voice{}
	}
	next := voiceState{
		sound: s, timeline: s.timeline(o.Loop),
		bus: int(o.Bus.slot), priority: o.Priority, paused: o.Paused, fadeIn: m.fadeBlocks(o.FadeIn),
		volume: newLevel(o.Volume.Or(1)), pan: clampPan(o.Pan, 0), pitch: clampPitch(o.Pitch, 1),
	}
	if source, placed := o.Source.Get(); placed {
		next.placed, next.source = true, source.tamed(Source{})
	}
	voice, ok := m.admit(&next)
	if ok {
		m.beginTake(m.shared.voices.Edit(int(voice.slot)), o.Start)
	}
	return voice
}

func (m *Mixer) beginTake(v *voiceState, at time.Duration) {
	v.take.withdraw()
	m.serial++
	v.take = take{serial: m.serial, start: min(toFrames(at, v.sound.info.Rate), v.timeline.End())}
	if source := v.sound.source; source != nil && !m.closed {
		m.feeds.Add(1)
		v.take.feed = feed.Start(source, v.timeline, v.take.start-dsp.MaxReach, m.quit, m.feeds.Done)
		if m.playback != nil && m.playback.err.Load() == nil && m.nearness(v) > 0 && !m.crowded() {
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

func (v *voiceState) lasting() bool { return v.timeline.LoopEnd > 0 || v.sound.source != nil }

// nearness is the gain that distance gives a voice.
func (m *Mixer) nearness(v *voiceState) float32 {
	if !v.placed {
		return 1
	}
	return v.source.gainAt(v.source.Position.Distance(m.shared.listener.Rows[0].Position))
}
