package audio

import (
	"encoding/binary"
	"io"
	"math"
	"time"

	"github.com/ingot3d/ingot/audio/internal/dsp"
)

const (
	frameBytes = 8
	blockBytes = dsp.BlockSize * frameBytes
)

// renderer is the mixing goroutine's half of a Mixer.
type renderer struct {
	*shared
	*room
	live     bool // never wait for a stream
	filters  *dsp.Filters
	limiter  dsp.Limiter
	listener Listener
	buses    busGains
	loudest  claims
	awake    *insert // the first of a list, in which each comes before those that it feeds

	sum       [2]dsp.Block
	resampled [2]dsp.Block
	gathered  [2][dsp.MaxSpan]float32
	block     [2 * dsp.BlockSize]float32
	unread    int           // bytes at the end of block
	fraction  time.Duration // of a frame that advance still owes, times the rate
}

// slot is what the renderer knows of a row of voices.
type slot struct {
	serial uint64    // of the last take that it saw
	head   *playhead // nil once that has ended
}

func newRenderer(s *shared, live bool) *renderer {
	return &renderer{
		shared: s, room: new(room), live: live, filters: dsp.SharedFilters(), limiter: dsp.NewLimiter(s.rate),
		loudest: make(claims, 0, s.maxMixed),
	}
}

func (r *renderer) Read(p []byte) (int, error) {
	if r.closed.Load() {
		return 0, io.EOF
	}
	for rest := p; len(rest) > 0; {
		if r.unread == 0 {
			r.renderBlock()
		}
		at, n := blockBytes-r.unread, 1
		if at%4 != 0 || len(rest) < 4 {
			rest[0] = byte(math.Float32bits(r.block[at/4]) >> (at % 4 * 8))
		} else {
			n = min(len(rest), r.unread) &^ 3
			for i, v := range r.block[at/4:][:n/4] {
				binary.LittleEndian.PutUint32(rest[4*i:], math.Float32bits(v))
			}
		}
		rest, r.unread = rest[n:], r.unread-n
	}
	return len(p), nil
}

func (r *renderer) mix(samples []float32) {
	for r.unread &^= 3; len(samples) > 0; {
		if r.unread == 0 {
			r.renderBlock()
		}
		n := copy(samples, r.block[(blockBytes-r.unread)/4:])
		samples, r.unread = samples[n:], r.unread-4*n
	}
}

func (r *renderer) renderBlock() {
	r.receive()
	r.sum = [2]dsp.Block{}
	r.step(1, true)
	r.limiter.Interleave(&r.block, &r.sum[0], &r.sum[1])
	r.unread = blockBytes
}

// advance skips output. If it stops inside a block, the rest of that block is silence.
func (r *renderer) advance(d time.Duration) {
	d = max(d, 0)
	r.fraction += d % time.Second * time.Duration(r.rate)
	frames := int64(d/time.Second)*int64(r.rate) + int64(r.fraction/time.Second)
	r.fraction %= time.Second
	owed := frames*frameBytes - int64(r.unread)
	if owed <= 0 {
		r.unread = int(-owed)
		return
	}
	blocks := (owed + blockBytes - 1) / blockBytes
	r.unread = int(blocks*blockBytes - owed)
	clear(r.block[:])
	r.limiter.Reset()
	r.receive()
	// Once pauses and changes of pitch have settled, many blocks can go in one stride.
	for done := int64(0); done < blocks; {
		stride := int64(1)
		if done >= r.smoothing {
			stride = blocks - done
		}
		r.step(stride, false)
		done += stride
	}
}

// receive catches up with the game.
func (r *renderer) receive() {
	if !r.exchange.Receive() {
		return
	}
	if room := r.shared.room.Received()[0]; room != r.room {
		room.moveFrom(r.room)
		r.room = room
	}
	r.buses.receive(r.shared.buses.Received(), r.smoothing)
	listener := r.shared.listener.Received()[0]
	moved := listener != r.listener
	r.listener = listener
	voices := r.voices.Received()
	for i := range voices {
		v, s := &voices[i], &r.slots[i]
		if v.take.serial != s.serial {
			r.replace(i, v)
		} else if h := s.head; h != nil && (h.edits != v.edits || moved && v.placed) {
			h.follow(v, r)
		}
	}
}

// replace lets a slot's take fall silent, and starts the next if there is one.
func (r *renderer) replace(index int, v *voiceState) {
	s := &r.slots[index]
	var before playhead
	if s.head != nil {
		before = *s.head
		s.head.release(r.smoothing)
	}
	*s = slot{serial: v.take.serial}
	if v.sound == nil || v.take.feed != nil && !v.take.feed.Claim() {
		return
	}
	if len(r.spare) == 0 {
		r.dropOldestReleased()
	}
	last := len(r.spare) - 1
	s.head, r.spare = r.spare[last], r.spare[:last]
	r.active = append(r.active, s.head)
	if before.sound != nil && before.generation == v.generation && !v.take.afresh {
		*s.head = before
		s.head.seek(v, r)
	} else {
		s.head.begin(index, v, r)
	}
	r.progress[index].time.Store(v.take.start)
	r.progress[index].started.Store(v.take.serial)
}

func (r *renderer) dropOldestReleased() {
	for i, h := range r.active {
		if h.released {
			r.retire(h)
			r.active = append(r.active[:i], r.active[i+1:]...)
			return
		}
	}
}

// step moves everything on, and if audible adds the one block to sum.
func (r *renderer) step(blocks int64, audible bool) {
	r.buses.advance(blocks)
	r.chooseVoices()
	kept := r.active[:0]
	for _, h := range r.active {
		if h.step(r, blocks, audible) {
			kept = append(kept, h)
		} else {
			r.retire(h)
		}
	}
	r.active = kept
	r.runInserts(audible)
}

func (r *renderer) retire(h *playhead) {
	if h.take.feed != nil {
		h.take.feed.Close()
	}
	if !h.released {
		r.slots[h.slot].head = nil
		r.progress[h.slot].ended.Store(h.take.serial)
	}
	*h = playhead{}
	r.spare = append(r.spare, h)
}
