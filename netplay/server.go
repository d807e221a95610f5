package netplay

import (
	"cmp"
	"errors"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/ingot3d/ingot/netplay/internal/wire"
)

// ServerOptions configure a [Server]. With no Listener it is a game for one machine.
type ServerOptions struct {
	Game     Game
	Listener Listener

	// Locals is the number of seats, from the first, that are played at this machine, with no delay. Input fills
	// in the zeroed input of one of them, once for each step.
	Locals int
	Input  func(seat int, input []byte)
	Names  []string // of those players

	// Admit decides who may join, or come back. Its error is shown to the player. Nil admits everyone.
	Admit      func(*Request) error
	Spectators int           // the most at once; 0 means 16, and -1 none
	Timeout    time.Duration // of silence, after which a client is dropped; 0 means 5 s
	KeepSeat   time.Duration // for a player who was dropped; 0 means 60 s

	Record   io.Writer    // takes a replay
	OnDesync func(Desync) // is told of each that a client reports
	Logger   *slog.Logger // nil means slog's default
}

// keptChecks is how many checked states a server keeps, for a client that finds it has another.
const keptChecks = 8

// longestCatchUp is how far a server that was held up steps to catch up. It forgoes the rest of the time.
const longestCatchUp = 250 * time.Millisecond

// Server runs a simulation, and fixes its inputs. It waits for nobody: a player whose input is late repeats their
// last. It is for one goroutine at a time.
type Server[S any] struct {
	stepper[S]
	options ServerOptions
	game    *Game
	gate    Gate

	clock   float64 // in steps; step n is taken once that passes n-1
	now     time.Duration
	started bool
	taken   uint64
	frames  frames
	checks  [keptChecks]checked[S]

	seats    []seat
	peers    []*peer
	requests []*Request
	recorder *recorder
	out      wire.Writer
	stats    ServerStats
	err      error
}

// checked is a state that was hashed.
type checked[S any] struct {
	check
	state    S
	keyframe []byte // nil until someone needs it
}

// ServerStats are a server's figures. The counts are since it began.
type ServerStats struct {
	Step                     uint64
	Players, Spectators      int // Players has those who are away or joining
	LateInputs, Desyncs      int
	Dropped                  int // connections that it ended for silence, slowness or nonsense
	BytesSent, BytesReceived int64
}

// NewServer starts from the simulation's present state, as step 0.
func NewServer[S any](sim Simulation[S], o ServerOptions) (*Server[S], error) {
	var err error
	if o.Game, err = o.Game.filled(); err != nil {
		return nil, err
	}
	if err := within("Locals", o.Locals, 0, o.Game.Players); err != nil {
		return nil, err
	}
	if o.Locals > 0 && o.Input == nil {
		return nil, errors.New("netplay: a server with Locals needs Input")
	}
	o.Spectators, o.Logger = cmp.Or(o.Spectators, 16), cmp.Or(o.Logger, slog.Default())
	o.Timeout, o.KeepSeat = cmp.Or(o.Timeout, 5*time.Second), cmp.Or(o.KeepSeat, time.Minute)
	g := &o.Game
	s := &Server[S]{
		stepper: newStepper(sim, g), options: o, game: g, gate: Gate{Listener: o.Listener},
		frames: newFrames(historySeconds*g.StepRate, g.frameSize(), g.seatSize()), seats: make([]seat, g.Players),
	}
	for i := range o.Locals {
		if s.seats[i] = (seat{taken: true, status: Playing}); i < len(o.Names) {
			s.seats[i].name = shorten(o.Names[i], MaxNameBytes)
		}
	}
	s.frames.put(0)
	if err := s.check(); err != nil {
		return nil, err
	}
	if o.Record != nil {
		first, err := s.keyframeOf(&s.checks[0])
		if err != nil {
			return nil, err
		}
		s.recorder = newRecorder(o.Record, g)
		s.recorder.keyframe(first)
	}
	return s, nil
}

// Update takes the steps that are due at a time, from any clock that does not go back, and talks to the clients.
// Call it at least once for each step. An error is the simulation's, and has closed the server.
func (s *Server[S]) Update(now time.Duration) error {
	if s.err != nil {
		return s.err
	}
	if s.started {
		s.clock += s.game.steps(min(max(now-s.now, 0), max(longestCatchUp, 2*time.Second/time.Duration(s.game.StepRate))))
	}
	s.now, s.started = now, true
	s.requests = s.gate.Update(s.requests[:0], now)
	for _, r := range s.requests {
		s.Join(r)
	}
	clear(s.requests)
	for _, p := range s.peers {
		s.listen(p)
	}
	s.releaseSeats()
	before := s.taken
	for s.err == nil && float64(s.taken) < s.clock-tolerance {
		s.fail(s.advance())
	}
	s.peers = slices.DeleteFunc(s.peers, func(p *peer) bool { return p.closed })
	for i := 0; i < len(s.peers) && s.taken != before; i++ {
		s.confirm(s.peers[i], s.taken-before)
	}
	return s.err
}

// tolerance, in steps, keeps rounding from making updates a step apart take none and then two.
const tolerance = 0.01

func (s *Server[S]) advance() error {
	before := s.frames.get(s.taken)
	s.taken++
	frame := s.frames.put(s.taken)
	for i := range s.seats {
		s.fill(i, s.game.seat(frame, i))
	}
	if err := s.step(Step{Number: s.taken}, before, frame); err != nil {
		return err
	}
	if s.recorder.frame(s.taken, frame); s.taken%CheckEvery != 0 {
		return nil
	}
	return s.check()
}

func (s *Server[S]) checkAt(step uint64) *checked[S] { return &s.checks[step/CheckEvery%keptChecks] }

func (s *Server[S]) check() error {
	c := s.checkAt(s.taken)
	if err := s.sim.Save(&c.state); err != nil {
		return err
	}
	c.check, c.keyframe = check{s.taken, s.sim.Hash(&c.state)}, nil
	s.recorder.check(c.check)
	return nil
}

// keyframeOf encodes a state once, however many ask for it.
func (s *Server[S]) keyframeOf(c *checked[S]) ([]byte, error) {
	if c.keyframe == nil {
		var w wire.Writer
		if err := writeState(w.Begin(keyframe), s.sim, c.step, s.frames.get(c.step), &c.state); err != nil {
			return nil, err
		}
		c.keyframe = w.Data
	}
	return c.keyframe, nil
}

func (s *Server[S]) fail(err error) {
	if err != nil && s.err == nil {
		s.err = errors.Join(err, s.Close("the server has met an error"))
	}
}

// ErrClosed is what Update returns after Close.
var ErrClosed = errors.New("netplay: it is closed")

// Close sends everyone away with a reason, and finishes the replay, whose first error it returns. It leaves the listener open.
func (s *Server[S]) Close(reason string) error {
	if s.err != nil {
		return nil
	}
	s.err = ErrClosed
	s.gate.Close(reason)
	for _, p := range s.peers {
		p.close(Farewell{reason, true})
	}
	s.peers = nil
	return s.recorder.flush()
}

// Game returns that of its options, with the defaults filled in.
func (s *Server[S]) Game() Game { return *s.game }

// Blend is how far through the last step to draw, from 0 to 1.
func (s *Server[S]) Blend() float32 { return blend(s.clock, s.taken) }

func blend(clock float64, step uint64) float32 { return float32(min(max(clock+1-float64(step), 0), 1)) }

// Checked returns the latest step whose state was hashed, and that hash.
func (s *Server[S]) Checked() (step, hash uint64) {
	c := s.checkAt(s.taken)
	return c.step, c.hash
}

// Name returns that of the player in a seat, or "".
func (s *Server[S]) Name(seat int) string {
	if seat < 0 || seat >= len(s.seats) {
		return ""
	}
	return s.seats[seat].name
}

// Stats returns the figures as of the last Update.
func (s *Server[S]) Stats() ServerStats {
	stats := s.stats
	stats.Step = s.taken
	for i := range s.seats {
		if s.seats[i].taken {
			stats.Players++
		}
	}
	for _, p := range s.peers {
		if p.seat < 0 && !p.closed {
			stats.Spectators++
		}
	}
	return stats
}

// shorten makes text printable, and cuts it between two letters.
func shorten(text string, most int) string { return wire.Printable(text[:min(len(text), most)]) }
