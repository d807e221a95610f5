package audio

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ingot3d/ingot/audio/internal/codec"
	"github.com/ingot3d/ingot/audio/internal/dsp"
	"github.com/ingot3d/ingot/audio/internal/mirror"
)

const (
	defaultVoices = 256   // mixed at once
	maxVoices     = 16384 // likewise
	smoothingTime = 10 * time.Millisecond
)

// Options describe a mixer. The zero value has no output.
type Options struct {
	Speaker    Speaker // speaker.Default(); zero means that the caller reads or advances the mixer
	SampleRate int     // in hertz, from 1000 to 384000; 0 means 48000. A speaker's own rate comes first
	// MaxVoices is how many voices are mixed at once, up to 16384; 0 means 256. Any
	// more go on unheard. Setting it also lets [Mixer.Play] end a voice to make room.
	MaxVoices int
	Logger    *slog.Logger // is warned if the speaker fails; nil means slog's default
}

// Mixer adds voices up into one stereo signal, and turns it down if it would pass ±1.
//
// Its methods may be called from any goroutine, but only one at a time may Read, Mix or
// Advance. Those neither allocate nor wait for the others. They work in blocks of 160
// frames, and what the others ask for begins with the next block.
//
// A method that takes a [Voice] or [Bus] reports false, and does nothing, if that has ended.
type Mixer struct {
	mutex    sync.Mutex // among the game's goroutines; mixing never takes it
	shared   *shared
	renderer *renderer
	slots    *voiceSlots
	serial   uint64 // of the last take
	closed   bool
	playback *playback // nil with no speaker
	feeds    *sync.WaitGroup
	quit     chan struct{} // ends the feeds
	cleanup  runtime.Cleanup
}

// shared is all that passes between the game and the renderer.
type shared struct {
	rate      int
	maxMixed  int
	smoothing int64 // blocks that a change takes
	exchange  *mirror.Exchange
	voices    *mirror.Table[voiceState]
	buses     *mirror.Table[busState]
	listener  *mirror.Table[Listener]
	room      *mirror.Table[*room] // one row, which grows with voices
	closed    atomic.Bool
}

// NewMixer makes a mixer, and opens its speaker if it has one. A speaker that
// fails, now or later, is not an error: see [Mixer.SpeakerErr].
func NewMixer(o Options) (*Mixer, error) {
	rate, voices := cmp.Or(o.Speaker.SampleRate, o.SampleRate, defaultRate), cmp.Or(o.MaxVoices, defaultVoices)
	if err := codec.CheckRate(rate); err != nil {
		return nil, fmt.Errorf("audio: %w", err)
	}
	if voices < 1 || voices > maxVoices {
		return nil, fmt.Errorf("audio: MaxVoices is %d, outside 1 to %d", voices, maxVoices)
	}
	e := mirror.NewExchange()
	s := &shared{
		rate: rate, maxMixed: voices, exchange: e,
		voices:   mirror.NewTable[voiceState](e, 0),
		room:     mirror.NewTable[*room](e, 1),
		buses:    mirror.NewTable[busState](e, maxBuses),
		listener: mirror.NewTable[Listener](e, 1),
	}
	s.smoothing = max((toFrames(smoothingTime, rate)+dsp.BlockSize/2)/dsp.BlockSize, 1)
	*s.buses.Edit(0) = busState{inUse: true, volume: newLevel(1)}
	*s.room.Edit(0) = new(room)

	live := o.Speaker.Open != nil
	m := &Mixer{shared: s, renderer: newRenderer(s, live), feeds: new(sync.WaitGroup), quit: make(chan struct{})}
	m.slots = &voiceSlots{limit: o.MaxVoices, counted: make([]Voice, 0, o.MaxVoices), rivals: make([]Voice, 0, sweepLength)}
	m.grow(voices)
	e.Publish()
	if live {
		m.playback = startPlayback(o.Speaker, m.renderer, cmp.Or(o.Logger, slog.Default()))
	} else {
		m.cleanup = runtime.AddCleanup(m, func(quit chan struct{}) { close(quit) }, m.quit)
	}
	return m, nil
}

// SampleRate is the number of frames in a second of output.
func (m *Mixer) SampleRate() int { return m.shared.rate }

var errHasSpeaker = errors.New("audio: a mixer that has a speaker cannot also be read")

// Read fills p with little-endian float32 samples, left and right in turn, and silence
// when nothing plays. The samples do not depend on the size or speed of the reads: it
// waits for streamed sounds to be decoded. After Close it returns [io.EOF].
// A mixer with a speaker returns an error.
func (m *Mixer) Read(p []byte) (int, error) {
	defer runtime.KeepAlive(m)
	if m.playback != nil {
		return 0, errHasSpeaker
	}
	return m.renderer.Read(p)
}

var _ io.ReadCloser = (*Mixer)(nil)

// Mix is [Mixer.Read] for samples as numbers. Where Read would fail, they are silence.
func (m *Mixer) Mix(samples []float32) {
	defer runtime.KeepAlive(m)
	if m.playback != nil || m.shared.closed.Load() {
		clear(samples)
		return
	}
	m.renderer.mix(samples)
}

// Advance lets time pass as if that much had been read, with no mixing or decoding.
// It does nothing to a mixer with a speaker, which keeps its own time.
func (m *Mixer) Advance(d time.Duration) {
	if m.playback == nil {
		m.renderer.advance(d)
	}
}

// Close ends every voice, and releases the speaker and the files being streamed.
// Later voices do not start. A second Close does nothing.
func (m *Mixer) Close() error {
	m.mutex.Lock()
	again := m.closed
	m.closed = true
	m.mutex.Unlock()
	if again {
		return nil
	}
	var err error
	if m.playback != nil {
		err = m.playback.close()
	}
	m.shared.closed.Store(true)
	m.StopBus(Bus{}, 0)
	m.cleanup.Stop()
	close(m.quit)
	m.feeds.Wait()
	return err
}

// publish ends an edit that began by locking the mutex.
func (m *Mixer) publish() {
	m.shared.exchange.Publish()
	m.mutex.Unlock()
}

// fadeBlocks is 0 for no fade, and otherwise long enough not to click.
func (m *Mixer) fadeBlocks(d time.Duration) int64 {
	if d <= 0 {
		return 0
	}
	return max((toFrames(d, m.shared.rate)+dsp.BlockSize/2)/dsp.BlockSize, m.shared.smoothing)
}
