package netplay

import "github.com/ingot3d/ingot/netplay/internal/wire"

// frames holds some bytes for each of the latest steps.
type frames struct {
	size, seatSize int
	data           []byte
	steps          []uint64 // 1 + the step in each place, or 0
	scratch        []byte
}

func newFrames(count, size, seatSize int) frames {
	return frames{size, seatSize, make([]byte, count*size), make([]uint64, count), make([]byte, size)}
}

func (f *frames) capacity() uint64 { return uint64(len(f.steps)) }

// get returns a step's, or nil.
func (f *frames) get(step uint64) []byte {
	if i := int(step % f.capacity()); f.steps[i] == step+1 {
		return f.data[i*f.size:][:f.size:f.size]
	}
	return nil
}

// put returns the place for a step's, with old bytes in it.
func (f *frames) put(step uint64) []byte {
	f.steps[step%f.capacity()] = step + 1
	return f.get(step)
}

func (f *frames) forget() { clear(f.steps) }

// A datagram repeats the steps that are not acknowledged, the newest first: each in at least fewestRepeats, and in more while they
// are within a budget. So a loss seldom costs a round trip, and inputs that always change do not multiply the traffic.
const fewestRepeats = 3

// write ends a datagram with the steps from newest back to, but not including, oldest. So many of them are fresh since the last datagram.
func (f *frames) write(w *wire.Writer, newest, oldest, fresh uint64, budget int) {
	w.Uint(newest)
	clear(f.scratch)
	from, start := f.scratch, len(w.Data)
	for step := newest; step > oldest && f.get(step) != nil; step-- {
		end := len(w.Data)
		w.Delta(from, f.get(step), f.seatSize)
		if from = f.get(step); len(w.Data) > MaxDatagramBytes || len(w.Data)-start > budget && newest-step >= fewestRepeats*fresh {
			w.Data = w.Data[:end]
			return
		}
	}
}

// read keeps those of a datagram's steps that are after oldest, up to and including latest. It returns the newest that it held.
func (f *frames) read(r *wire.Reader, oldest, latest uint64) (newest uint64) {
	clear(f.scratch)
	newest = r.Count()
	for step := newest; len(r.Data) > 0; step-- {
		if r.Delta(f.scratch, f.seatSize, byte(Away)); step == 0 {
			r.Fail()
		}
		if r.Err == nil && step > oldest && step <= latest && f.get(step) == nil {
			copy(f.put(step), f.scratch)
		}
	}
	return newest
}
