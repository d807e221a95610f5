package netplay

import (
	"errors"
	"time"

	"github.com/ingot3d/ingot/netplay/internal/wire"
)

// A client may send rateAllowance messages for each step, and burstSeconds of those at once.
const (
	rateAllowance = 4
	burstSeconds  = 2
)

// aheadSeconds is how far ahead of the server a client's inputs are kept.
const aheadSeconds = 2

// A client whose state keeps differing is sent away: it may have maxMends in a row, and earns another in each mendEvery.
const (
	maxMends  = 10
	mendEvery = 10 * time.Second
)

// confirmBudget is the bytes of frames past which a datagram repeats no more than it must.
const confirmBudget = 96

var errNonsense = errors.New("the server could not understand your game")

// peer is a server's record of one connection.
type peer struct {
	conn   Conn
	seat   int // -1 for a spectator
	closed bool

	heard, counted  time.Duration // when it last spoke, and when its allowances last grew
	messages, mends float64       // that it may still send
	mending         bool          // it has been sent a state, and has yet to report the difference

	inputs  frames
	newest  uint64 // of those
	using   uint64 // the step whose input was used last
	sentAt  uint64 // its clock, in the latest datagram
	arrived float64

	has, lacks, checked uint64 // as in the message
}

func newPeer(conn Conn, seat int, now time.Duration, g *Game) *peer {
	return &peer{
		conn: conn, seat: seat, heard: now, counted: now, messages: float64(rateAllowance * burstSeconds * g.StepRate), mends: maxMends,
		inputs: newFrames(2*aheadSeconds*g.StepRate, g.seatSize(), g.seatSize()),
	}
}

func (p *peer) close(why Farewell) {
	p.closed = true
	p.conn.Close(why)
}

// inputFor returns the input of a step or, if that is late, the latest before it. One that came too
// late for its own step is so still used. It is nil if there has been none lately.
func (p *peer) inputFor(step uint64) (input []byte, late bool) {
	for at := step; at > 0 && at >= p.using && step-at < p.inputs.capacity()/8+1; at-- {
		if input = p.inputs.get(at); input != nil {
			p.using = at
			return input, at != step
		}
	}
	return nil, true
}

func (s *Server[S]) send(p *peer, data []byte, reliable bool) {
	if !p.closed {
		p.conn.Send(Message{data, reliable})
		s.stats.BytesSent += int64(len(data))
	}
}

func (s *Server[S]) sendState(p *peer, c *checked[S]) {
	data, err := s.keyframeOf(c)
	if s.fail(err); err == nil {
		p.has = max(p.has, c.step)
		s.send(p, data, true)
	}
}

func (s *Server[S]) drop(p *peer, why Farewell) {
	s.stats.Dropped++
	s.part(p, why)
}

// listen takes what a client has sent, and drops it if it is silent, slow or wrong.
func (s *Server[S]) listen(p *peer) {
	passed := s.now - p.counted
	// All that was sent while the server was held up arrives at once.
	allowance := float64(rateAllowance * s.game.steps(passed))
	p.messages = min(p.messages+allowance, max(allowance, float64(rateAllowance*burstSeconds*s.game.StepRate)))
	p.mends, p.counted = min(p.mends+float64(passed)/float64(mendEvery), maxMends), s.now
	for !p.closed {
		m, ok := p.conn.Receive()
		if !ok {
			break
		}
		s.stats.BytesReceived += int64(len(m.Data))
		if p.heard, p.messages = s.now, p.messages-1; p.messages < 0 {
			s.drop(p, Farewell{"your game sent too much", true})
		} else if err := s.take(p, m); err != nil {
			s.drop(p, Farewell{err.Error(), true})
		}
	}
	switch err := p.conn.Err(); {
	case p.closed:
	case err != nil:
		farewell, ok := errors.AsType[*Farewell](err)
		s.part(p, Farewell{shorten(err.Error(), maxReportBytes), ok && farewell.Final})
	case s.now-p.heard > s.options.Timeout:
		s.drop(p, Farewell{Reason: "the server heard nothing from your game"})
	case s.taken-p.has >= s.frames.capacity()-uint64(s.game.StepRate):
		s.drop(p, Farewell{Reason: "your game fell too far behind"})
	}
}

func (s *Server[S]) take(p *peer, m Message) error {
	r := wire.Reader{Data: m.Data}
	switch kind := r.Int(255); {
	case kind == inputs && !m.Reliable && len(m.Data) <= MaxDatagramBytes:
		s.takeInputs(p, &r)
	case kind == mend && m.Reliable:
		step := r.Uint(s.taken)
		if p.mends--; p.mends < 0 {
			return errors.New("your game keeps differing from the server's")
		}
		c := s.checkAt(step)
		if c.step != step {
			c = s.checkAt(s.taken)
		}
		if p.mending = true; r.Done() == nil {
			s.sendState(p, c)
		}
	case kind == report && m.Reliable && p.mending:
		d := Desync{r.Uint(s.taken), p.seat, r.Text(maxReportBytes)}
		if p.mending = false; r.Done() == nil {
			s.reportDesync(d)
		}
	default:
		r.Fail()
	}
	if r.Done() != nil {
		return errNonsense
	}
	return nil
}

func (s *Server[S]) reportDesync(d Desync) {
	s.stats.Desyncs++
	s.options.Logger.Warn("netplay: desync", "name", s.Name(d.Seat), "seat", d.Seat, "step", d.Step, "difference", d.Difference)
	if s.options.OnDesync != nil {
		s.options.OnDesync(d)
	}
}

// takeInputs needs no seat's number: a connection speaks for its own.
func (s *Server[S]) takeInputs(p *peer, r *wire.Reader) {
	sentAt, has, lacks, checked := r.Count(), r.Uint(s.taken), r.Uint(s.taken), r.Uint(s.taken)
	if sentAt > p.sentAt {
		p.sentAt, p.arrived, p.has, p.lacks, p.checked = sentAt, s.clock, max(p.has, has), lacks, checked
	}
	reach := p.inputs.capacity() / 2
	if newest := p.inputs.read(r, s.taken-min(s.taken, reach), s.taken+reach); newest <= s.taken+reach {
		p.newest = max(p.newest, newest)
	}
}

// confirm sends the latest frames, and any before them that the client has missed.
func (s *Server[S]) confirm(p *peer, fresh uint64) {
	begin := func() *wire.Writer {
		return s.out.Begin(confirm).Uint(p.sentAt).Uint(uint64(p.arrived * clockParts)).Uint(uint64((s.clock - p.arrived) * clockParts)).Uint(p.newest)
	}
	// A hash goes in a few datagrams. If all are lost, the next check serves.
	if c := s.checkAt(s.taken); c.step > p.checked && s.taken-c.step <= fewestRepeats*fresh {
		begin().Uint(c.step).Hash(c.hash)
	} else {
		begin().Uint(0)
	}
	s.frames.write(&s.out, s.taken, p.has, fresh, confirmBudget)
	s.send(p, s.out.Data, false)
	if p.lacks > 0 {
		s.frames.write(begin().Uint(0), min(p.has+p.lacks, s.taken), p.has, 1, MaxDatagramBytes)
		s.send(p, s.out.Data, false)
		p.lacks = 0
	}
}
