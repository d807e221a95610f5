package netplay

import (
	"fmt"

	"github.com/ingot3d/ingot/netplay/internal/wire"
)

// protocol is the version of the messages. Each starts with its kind, and numbers are varints.
const protocol = 1

// From a client.
const (
	// hello, reliable: the protocol, the Game, room, name, token, ticket, and whether it spectates.
	hello = iota + 1
	// inputs, a datagram: its time in milliseconds; the step up to which it has every frame, the number
	// that it lacks after that before the next that it has, and its last check; then its inputs, as frames of one seat.
	inputs
	// mend, reliable: the step of a check that failed.
	mend
	// report, reliable: that step, and the difference.
	report
)

// From a server.
const (
	// welcome, reliable: 1 + the seat, and a ticket.
	welcome = iota + 16
	// keyframe, reliable: a step, its frame, and the state after it.
	keyframe
	// confirm, a datagram: the latest time that a client sent, the server's clock when that arrived in sixteenths of a
	// step, and how many of those ago that was; the client's newest input; a step, and if that is not 0 its hash; then frames.
	confirm
	// roster, reliable: the name in each seat.
	roster
)

// clockParts is how finely a step is divided when the server tells its clock.
const clockParts = 16

// maxReportBytes bounds the text of a difference.
const maxReportBytes = 2048

const ticketBytes = 26 // of rand.Text

// check is the hash of the state after a step.
type check struct{ step, hash uint64 }

// writeState writes a keyframe, without its kind.
func writeState[S any](w *wire.Writer, sim Simulation[S], step uint64, frame []byte, state *S) error {
	data, err := sim.Append(nil, state)
	if err == nil && len(data) > MaxStateBytes {
		err = fmt.Errorf("it takes %d bytes, and the limit is %d", len(data), MaxStateBytes)
	}
	if err == nil {
		data, err = wire.Compress(data)
	}
	if err != nil {
		return fmt.Errorf("netplay: encoding the state of step %d: %w", step, err)
	}
	w.Uint(step).Bytes(frame).Bytes(data)
	return nil
}

// packedState is a keyframe whose state is still compressed.
type packedState struct {
	step        uint64
	frame, data []byte
}

func readState(r *wire.Reader, g *Game) packedState {
	p := packedState{r.Count(), r.Bytes(g.frameSize()), r.Bytes(MaxMessageBytes)}
	for seat := range g.Players {
		if len(p.frame) != g.frameSize() || Status(g.seat(p.frame, seat)[0]) > Away {
			r.Fail()
		}
	}
	return p
}

func unpack[S any](p packedState, sim Simulation[S], into *S) error {
	data, err := wire.Expand(p.data, MaxStateBytes)
	if err == nil {
		err = sim.Decode(data, into)
	}
	return err
}
