package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/ingot3d/ingot/netplay/internal/wire"
)

// retryEvery is the pause before each try to connect again.
const retryEvery = 500 * time.Millisecond

// maxReceived bounds the messages of one Update, so that a server cannot hold a client up.
const maxReceived = 4096

func (c *Client[S]) dial() {
	c.link, c.pacer = link{conn: c.options.Dial(), heard: c.now, lostAt: c.lostAt, sentAt: -2}, pacer{}
	c.game.write(c.out.Begin(hello).Uint(protocol))
	c.send(c.out.Text(c.options.Room).Text(c.options.Name).Text(c.options.Token).Text(c.ticket).Bool(c.options.Input == nil).Data, true)
}

// listen takes what the server has sent, and looks after the connection.
func (c *Client[S]) listen() error {
	if c.conn == nil {
		if c.now-c.heard >= retryEvery {
			c.dial()
		}
		return nil
	}
	for range maxReceived {
		m, ok := c.conn.Receive()
		if !ok {
			break
		}
		c.heard = c.now
		c.stats.BytesReceived += int64(len(m.Data))
		if err := c.take(m); err != nil {
			return err
		}
	}
	err := c.conn.Err()
	if err == nil && c.now-c.heard > c.options.Timeout {
		err = errors.New("the server does not answer")
	}
	if err != nil {
		return c.lose(err)
	}
	return nil
}

// lose returns nil if the client will try again.
func (c *Client[S]) lose(cause error) error {
	if c.phase == Running || c.phase == CatchingUp {
		c.lostAt = c.now
	}
	farewell, said := errors.AsType[*Farewell](cause)
	c.conn.Close(Farewell{Reason: "the connection was lost"})
	if said && farewell.Final || c.phase == Connecting || c.now-c.lostAt > c.options.Reconnect {
		return &Farewell{wire.Printable(cause.Error()), true}
	}
	c.options.Logger.Info("netplay: connecting again", "reason", cause)
	c.link, c.phase = link{heard: c.now, lostAt: c.lostAt}, Reconnecting
	return nil
}

func (c *Client[S]) take(m Message) error {
	r := wire.Reader{Data: m.Data}
	switch kind := r.Int(255); {
	case kind == confirm && !m.Reliable:
		c.takeConfirm(&r)
	case kind == welcome && m.Reliable && !c.welcomed:
		c.seat, c.ticket, c.welcomed = r.Int(c.game.Players)-1, r.Text(ticketBytes), true
		if c.reset(); (c.seat < 0) != (c.options.Input == nil) {
			r.Fail()
		}
	case kind == keyframe && m.Reliable && c.welcomed:
		c.stats.StateBytes += int64(len(m.Data))
		if packed := readState(&r, c.game); r.Done() == nil {
			return c.takeState(packed, m.Data)
		}
	case kind == roster && m.Reliable:
		c.names = c.names[:0]
		for range c.game.Players {
			c.names = append(c.names, r.Text(MaxNameBytes))
		}
	default:
		r.Fail()
	}
	if r.Done() != nil {
		return &Farewell{"your game could not understand the server", true}
	}
	return nil
}

func (c *Client[S]) takeConfirm(r *wire.Reader) {
	echoed, arrived, held, acked := r.Count(), float64(float64(r.Count())/clockParts), float64(float64(r.Count())/clockParts), r.Count()
	theirs := check{step: r.Count()}
	if theirs.step != 0 {
		theirs.hash = r.Hash()
	}
	if !c.welcomed { // it has overtaken the welcome
		r.Data = nil
		return
	}
	if echoed > c.echoed {
		sent := c.game.steps(time.Duration(echoed-1) * time.Millisecond)
		c.pacer.sample(arrived-sent, min(max(c.time()-sent-held, 0), float64(c.confirmed.capacity())))
		c.echoed, c.acked = echoed, acked
	}
	if newest := c.newest; c.receive(r, theirs, c.hasState) && newest != 0 {
		c.pacer.arrive(c.newest - newest)
	}
}

// takeState joins, or mends a desync.
func (c *Client[S]) takeState(packed packedState, message []byte) error {
	state := new(S)
	if err := unpack(packed, c.sim, state); err != nil {
		return &Farewell{fmt.Sprintf("your game cannot read the server's, so one has another version or other files: %v", err), true}
	}
	if !c.hasState {
		c.recorder.keyframe(message)
		c.hasState, c.phase = true, CatchingUp
		return c.start(packed.step, packed.frame, state)
	}
	d := Desync{Step: c.desync, Seat: c.seat}
	if differ, ok := c.sim.(Differ[S]); ok && packed.step == d.Step && c.evidence() != nil {
		d.Difference = shorten(differ.Difference(c.evidence(), state), maxReportBytes)
	}
	c.recorder.keyframe(message)
	c.stats.Desyncs++
	c.send(c.out.Begin(report).Uint(d.Step).Text(d.Difference).Data, true)
	c.options.Logger.Warn("netplay: desync", "step", d.Step, "difference", d.Difference)
	err := c.start(packed.step, packed.frame, state)
	if err == nil && c.options.OnDesync != nil {
		c.options.OnDesync(d)
	}
	return err
}
