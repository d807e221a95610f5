package netplay

import (
	"bufio"
	"fmt"
	"io"

	"github.com/ingot3d/ingot/netplay/internal/wire"
)

// A replay is replayMagic, its version, the Game, and then records, each after its kind. The first is a keyframe.
const (
	replayMagic   = "ingot replay\n"
	replayVersion = 1

	// recordFrame: the next step's frame, as its change from the last.
	recordFrame = 1
	// recordCheck: how many steps before the last it is of, and the hash of the state after that one.
	recordCheck = 2
	// recordKeyframe: as in the message. It may be of a later step, if the recorder lost its connection.
	recordKeyframe = keyframe
)

// recorder writes one. A nil recorder does nothing.
type recorder struct {
	file *bufio.Writer // which keeps its first error
	game *Game
	step uint64
	last []byte // nil before the first keyframe
	out  wire.Writer
}

func newRecorder(w io.Writer, g *Game) *recorder {
	r := &recorder{file: bufio.NewWriter(w), game: g, out: wire.Writer{Data: []byte(replayMagic)}}
	g.write(r.out.Uint(replayVersion))
	r.write(r.out.Data)
	return r
}

func (r *recorder) write(data []byte) { _, _ = r.file.Write(data) } // flush reports the error

func (r *recorder) keyframe(message []byte) {
	if r == nil {
		return
	}
	if p := readState(&wire.Reader{Data: message[1:]}, r.game); r.last == nil || p.step > r.step {
		r.step, r.last = p.step, append(r.last[:0], p.frame...)
		r.write(message)
	}
}

func (r *recorder) frame(step uint64, frame []byte) {
	if r != nil && step == r.step+1 {
		r.out.Begin(recordFrame).Delta(r.last, frame, r.game.seatSize())
		r.write(r.out.Data)
		r.step = step
		copy(r.last, frame)
	}
}

// check also flushes, so that a crash loses a fraction of a second.
func (r *recorder) check(c check) {
	if r != nil && c.step <= r.step {
		r.write(r.out.Begin(recordCheck).Uint(r.step - c.step).Hash(c.hash).Data)
		_ = r.flush() // and again at the end
	}
}

func (r *recorder) flush() error {
	if r == nil {
		return nil
	}
	if err := r.file.Flush(); err != nil {
		return fmt.Errorf("netplay: writing the replay: %w", err)
	}
	return nil
}
