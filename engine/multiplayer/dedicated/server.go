package dedicated

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/quicnet"
)

// closeTime is how long Close waits for a room that is stuck in a step or in Setup.
const closeTime = 2 * time.Second

// Server runs rooms, each on a goroutine and an engine of its own. Its methods are safe for concurrent use.
type Server struct {
	options     Options
	game        netplay.Game
	listener    *quicnet.Listener
	http        *http.Server // nil unless asked for
	httpAddress string

	closing context.Context
	stop    context.CancelFunc
	close   func() error
	vacant  chan struct{} // closed once it is draining and the last room has gone

	mutex    sync.Mutex
	rooms    map[string]*room // that take requests
	stats    Stats            // whose Rooms has those that are still closing, too
	draining bool
	polled   time.Time // when the gate was last read
}

// Run serves until SIGTERM or an interrupt, and then drains. A second signal ends the drain at once.
func Run(o Options) error {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGTERM, os.Interrupt)
	defer signal.Stop(signals)
	s, err := Start(o)
	if err != nil {
		return err
	}
	<-signals
	go func() {
		select {
		case <-signals:
			s.stop()
		case <-s.closing.Done():
		}
	}()
	return s.Drain()
}

// Start returns a server that is listening, for a program that decides by itself when to stop. It first makes and
// discards one room, so that a broken game fails here and not when a player comes.
func Start(o Options) (*Server, error) {
	s := &Server{options: o, rooms: map[string]*room{}, vacant: make(chan struct{})}
	s.options.fill()
	if err := s.open(); err != nil {
		return nil, fmt.Errorf("dedicated: %w", err)
	}
	s.closing, s.stop = context.WithCancel(context.Background())
	s.close = sync.OnceValue(s.shutDown)
	go s.runGate()
	s.options.Logger.Info("dedicated: listening", "invitation", s.Invitation(), "http", s.httpAddress, "build", s.game.Build)
	return s, nil
}

func (s *Server) open() (err error) {
	o := &s.options
	if err = o.check(); err != nil {
		return err
	}
	if s.game, err = describeGame(o); err != nil {
		return fmt.Errorf("making a room: %w", err)
	}
	if o.Replays != "" {
		if err = checkReplayFolder(o.Replays); err != nil {
			return fmt.Errorf("the folder for replays: %w", err)
		}
	}
	if o.Listen.Certificate, err = o.certificate(); err != nil {
		return err
	}
	if s.listener, err = quicnet.Listen(o.Address, o.Listen); err != nil {
		return err
	}
	if s.polled = time.Now(); o.HTTP != "" {
		if err = s.listenHTTP(); err != nil {
			return errors.Join(err, s.listener.Close())
		}
	}
	return nil
}

// Invitation returns what players give [quicnet.NewDialer]. With a certificate from an authority, they can leave out the # and what follows.
func (s *Server) Invitation() string { return s.listener.Invitation(s.options.Host) }

// HTTPAddress returns the one that it serves health and figures on, or "".
func (s *Server) HTTPAddress() string { return s.httpAddress }

// Drain makes the server unready, and closes it once every room is empty or Grace has passed. Meanwhile
// it makes no room, but players can still join or come back to those that it has.
func (s *Server) Drain() error {
	s.options.Logger.Info("dedicated: draining", "rooms", s.Stats().Rooms, "grace", s.options.Grace)
	s.stopMakingRooms()
	select {
	case <-s.vacant:
	case <-s.closing.Done():
	case <-time.After(s.options.Grace):
	}
	return s.Close()
}

// Close sends everyone a farewell, finishes the replays and closes the ports. A second returns what the first did.
func (s *Server) Close() error { return s.close() }

func (s *Server) shutDown() error {
	s.stopMakingRooms()
	s.stop()
	select {
	case <-s.vacant:
	case <-time.After(closeTime):
		s.options.Logger.Error("dedicated: rooms are stuck, and were left running", "rooms", s.Stats().Rooms)
	}
	err := s.listener.Close()
	if s.http != nil {
		err = errors.Join(err, s.http.Close())
	}
	s.options.Logger.Info("dedicated: closed")
	return err
}

func (s *Server) stopMakingRooms() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.draining && s.stats.Rooms == 0 {
		close(s.vacant)
	}
	s.draining = true
}
