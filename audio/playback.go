package audio

import (
	"io"
	"log/slog"
	"sync/atomic"
	"time"
)

// Speaker is a way to be heard. Package speaker has the system's, which a game's
// main passes in so that nothing else needs C. The zero value is no output.
type Speaker struct {
	// SampleRate is the rate that the device takes, in hertz. 0 leaves it to [Options].
	SampleRate int
	// Open starts to play mix, which has the format of [Mixer.Read] and never blocks.
	// It must be read by one goroutine at a time, at the pace at which it is heard.
	Open func(mix io.Reader, sampleRate int) (Output, error)
}

// Output is a [Speaker] that is open. Any of its functions may be nil.
type Output struct {
	// Err returns why the device has stopped, or nil while it plays.
	Err func() error
	// Close stops the device. The mix is not read once it returns.
	Close func() error
}

// SpeakerErr returns why the speaker is silent, or nil if it plays or there is none.
// When one fails, the mixer logs one warning and keeps time by the clock, so that voices still end.
func (m *Mixer) SpeakerErr() error {
	if m.playback != nil {
		if err := m.playback.err.Load(); err != nil {
			return *err
		}
	}
	return nil
}

// playback watches over an output, and takes its place if it fails.
type playback struct {
	err    atomic.Pointer[error]
	logger *slog.Logger
	quit   chan struct{}
	done   chan error
}

func startPlayback(s Speaker, r *renderer, logger *slog.Logger) *playback {
	p := &playback{logger: logger, quit: make(chan struct{}), done: make(chan error, 1)}
	output, err := s.Open(r, r.rate)
	if err != nil {
		p.fail(err)
	}
	nothing := func() error { return nil }
	if output.Err == nil {
		output.Err = nothing
	}
	if output.Close == nil {
		output.Close = nothing
	}
	go func() { p.done <- p.run(output, r) }()
	return p
}

func (p *playback) fail(err error) {
	p.logger.Warn("audio: going on without sound", "error", err)
	p.err.Store(&err)
}

func (p *playback) run(output Output, r *renderer) error {
	const watchEvery, advanceEvery = 50 * time.Millisecond, 10 * time.Millisecond
	ticker := time.NewTicker(watchEvery)
	defer ticker.Stop()
	last := time.Now()
	for p.err.Load() == nil {
		if !p.tick(ticker) {
			return output.Close()
		}
		if err := output.Err(); err != nil {
			_ = output.Close() // its error would only repeat that one
			p.fail(err)
			break
		}
		last = time.Now()
	}
	ticker.Reset(advanceEvery)
	for p.tick(ticker) {
		now := time.Now()
		r.advance(now.Sub(last))
		last = now
	}
	return nil
}

// tick waits, and reports whether to go on.
func (p *playback) tick(t *time.Ticker) bool {
	select {
	case <-t.C:
		return true
	case <-p.quit:
		return false
	}
}

func (p *playback) close() error {
	close(p.quit)
	return <-p.done
}
