package dedicated

import (
	"errors"
	"runtime/debug"
	"time"

	"github.com/ingot3d/ingot/netplay"
)

// The gate is read every gatePeriod. At most maxAdmitting requests are with Admit, and maxQueued wait for one room.
const (
	gatePeriod   = 10 * time.Millisecond
	maxAdmitting = 1024
	maxQueued    = 128
)

// What players are told.
const (
	wordsClosed = "the server is shutting down"
	wordsFailed = "the server has met an error"
	wordsEnded  = "the game has ended"
)

var errBusy = errors.New("the server is busy; try again soon")

func (s *Server) runGate() {
	gate, began := netplay.Gate{Listener: s.listener}, time.Now()
	defer gate.Close(wordsClosed)
	ticker := time.NewTicker(gatePeriod)
	defer ticker.Stop()
	admitting := make(chan struct{}, maxAdmitting)
	for s.closing.Err() == nil {
		now := <-ticker.C
		for _, r := range gate.Update(nil, now.Sub(began)) {
			select {
			case admitting <- struct{}{}:
				go func() {
					defer func() { <-admitting }()
					s.receive(r)
				}()
			default:
				s.refuse(r, errBusy)
			}
		}
		s.mutex.Lock()
		s.polled = now
		s.mutex.Unlock()
	}
}

func (s *Server) receive(r *netplay.Request) {
	err := s.admit(r)
	if err == nil {
		err = s.route(r)
	}
	if err != nil {
		s.refuse(r, err)
	}
}

func (s *Server) admit(r *netplay.Request) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.options.Logger.Error("dedicated: Admit panicked", "room", r.Room, "panic", cause, "stack", string(debug.Stack()))
			err = errors.New(wordsFailed)
		}
	}()
	if err = r.Check(s.game); err == nil && s.options.Admit != nil {
		err = s.options.Admit(r)
	}
	return err
}

// route queues a request at its room, which it makes if need be.
func (s *Server) route(r *netplay.Request) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	to := s.rooms[r.Room]
	switch {
	case to != nil:
	case s.draining:
		return errors.New(wordsClosed)
	case r.Spectator:
		return errors.New("nobody is playing in that room")
	case s.stats.Rooms >= s.options.MaxRooms:
		return errors.New("the server has no space for another room")
	default:
		to = &room{host: s, name: r.Room, logger: s.options.Logger.With("room", r.Room), requests: make(chan *netplay.Request, maxQueued)}
		s.rooms[r.Room] = to
		s.stats.Rooms++
		s.stats.Opened++
		go to.run()
	}
	select {
	case to.requests <- r:
		return nil
	default:
		return errBusy
	}
}

func (s *Server) refuse(r *netplay.Request, why error) {
	s.mutex.Lock()
	s.stats.Refused++
	s.mutex.Unlock()
	s.options.Logger.Info("dedicated: refused", "room", r.Room, "name", r.Name, "reason", why)
	r.Refuse(why.Error())
}

// retire stops requests from reaching a room that has been empty for a time, if that is long enough and nobody waits to join.
func (s *Server) retire(r *room, empty time.Duration) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(r.requests) > 0 || empty < s.options.Linger && !s.draining {
		return false
	}
	delete(s.rooms, r.name)
	return true
}

// unlist stops requests from reaching a room. Its name may already be another's.
func (s *Server) unlist(r *room) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.rooms[r.name] == r {
		delete(s.rooms, r.name)
	}
}

// forget counts a room as gone.
func (s *Server) forget(r *room) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stats.Players -= r.counted.Players
	s.stats.Spectators -= r.counted.Spectators
	if r.failed {
		s.stats.Failed++
	}
	if s.stats.Rooms--; s.draining && s.stats.Rooms == 0 {
		close(s.vacant)
	}
}
