package netplay

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"slices"
	"time"
)

// seat is a server's record of one.
type seat struct {
	taken  bool
	status Status // for the next step; a player who has joined is Empty until their first input
	name   string
	ticket string
	peer   *peer         // nil for a local player, and for one who is away
	until  time.Duration // when one who is away loses it
}

// Join seats someone from a [Gate], or refuses them.
func (s *Server[S]) Join(r *Request) {
	number, err := s.admit(r)
	if err != nil {
		s.options.Logger.Info("netplay: refused", "name", r.Name, "reason", err)
		r.Refuse(err.Error())
		return
	}
	p := newPeer(r.conn, number, s.now, s.game)
	s.peers = append(s.peers, p)
	ticket := ""
	if number >= 0 {
		st := &s.seats[number]
		if st.peer != nil {
			st.peer.close(Farewell{"you have joined from somewhere else", true})
		}
		if !st.taken {
			*st = seat{taken: true, name: r.Name, ticket: rand.Text()}
		}
		st.peer, ticket = p, st.ticket
	}
	s.options.Logger.Info("netplay: joined", "name", r.Name, "seat", number)
	s.send(p, s.out.Begin(welcome).Int(number+1).Text(ticket).Data, true)
	s.sendState(p, s.checkAt(s.taken))
	s.sendRoster(p)
}

// admit returns the seat, or -1 for a spectator.
func (s *Server[S]) admit(r *Request) (int, error) {
	if s.err != nil {
		return 0, errors.New("the game has ended")
	}
	if err := r.Check(*s.game); err != nil {
		return 0, err
	}
	if s.options.Admit != nil {
		if err := s.options.Admit(r); err != nil {
			return 0, err
		}
	}
	if r.Spectator {
		if s.Stats().Spectators >= s.options.Spectators {
			return 0, errors.New("there is no room for another spectator")
		}
		return -1, nil
	}
	held := slices.IndexFunc(s.seats, func(st seat) bool {
		return st.ticket != "" && subtle.ConstantTimeCompare([]byte(st.ticket), []byte(r.ticket)) == 1
	})
	if held >= 0 {
		return held, nil
	}
	for i := range s.seats {
		if !s.seats[i].taken {
			return i, nil
		}
	}
	return 0, errors.New("the game is full")
}

// Kick sends a seat's player away, with a reason, and frees the seat. To keep them out, use Admit. It does nothing to a local player.
func (s *Server[S]) Kick(number int, reason string) {
	if number < s.options.Locals || number >= len(s.seats) || !s.seats[number].taken {
		return
	}
	if p := s.seats[number].peer; p != nil {
		s.part(p, Farewell{reason, true})
	} else {
		s.free(number)
	}
}

// part ends a connection. Unless that is final, its seat is kept for a while.
func (s *Server[S]) part(p *peer, why Farewell) {
	if p.closed {
		return
	}
	s.options.Logger.Info("netplay: parted", "name", s.Name(p.seat), "seat", p.seat, "reason", why.Reason)
	if p.close(why); p.seat < 0 {
		return
	}
	st := &s.seats[p.seat]
	if st.peer, st.until = nil, s.now+s.options.KeepSeat; why.Final || st.status == Empty {
		s.free(p.seat)
	} else {
		st.status = Away
	}
}

func (s *Server[S]) free(number int) {
	s.seats[number] = seat{}
	s.sendRoster(nil)
}

func (s *Server[S]) releaseSeats() {
	for i := range s.seats {
		if st := &s.seats[i]; st.status == Away && st.peer == nil && s.now > st.until {
			s.free(i)
		}
	}
}

// sendRoster tells everyone, or if a spectator has joined, only them.
func (s *Server[S]) sendRoster(joined *peer) {
	s.out.Begin(roster)
	for i := range s.seats {
		s.out.Text(s.seats[i].name)
	}
	for _, p := range s.peers {
		if joined == nil || joined.seat >= 0 || p == joined {
			s.send(p, s.out.Data, true)
		}
	}
}

// fill writes a seat's part of the frame of the step being taken.
func (s *Server[S]) fill(number int, part []byte) {
	st, before := &s.seats[number], s.game.seat(s.frames.get(s.taken-1), number)
	clear(part)
	switch {
	case number < s.options.Locals:
		s.options.Input(number, part[1:len(part):len(part)])
	case st.peer != nil && (st.status != Empty || Status(before[0]) == Empty): // the last player's leaving has had its step
		input, late := st.peer.inputFor(s.taken)
		if input == nil {
			if st.status == Playing {
				st.status = Away
			}
			break
		}
		if copy(part, input); late {
			s.stats.LateInputs++
		}
		st.status = Playing
	}
	part[0] = byte(st.status)
}
