package asset

import (
	"bytes"
	"context"
	"math"
	"sync/atomic"
)

// progress is how a load reports how far it is, and learns that it should stop.
// A load is a series of stages, which its own goroutine begins. Any goroutine
// may advance the current one.
type progress struct {
	ctx      context.Context
	fraction atomic.Uint32 // a float32's bits, which are in its order

	reserved float64 // the share of the whole that is kept for what follows the stages
	from, to float64
	total    int64
	done     atomic.Int64
}

// begin starts a stage of total steps, which ends at the fraction to.
func (p *progress) begin(to float64, total int) {
	p.from, p.to, p.total = p.to, to*(1-p.reserved), int64(max(total, 1))
	p.done.Store(0)
}

// advance counts steps, and fails if the load has been cancelled.
func (p *progress) advance(steps int) error {
	const almost = 0.999 // 1 is for a load that has ended
	done := min(p.done.Add(int64(steps)), p.total)
	now := math.Float32bits(float32(min(p.from+(p.to-p.from)*float64(done)/float64(p.total), almost)))
	for old := p.fraction.Load(); old < now && !p.fraction.CompareAndSwap(old, now); {
		old = p.fraction.Load()
	}
	return p.ctx.Err()
}

// progressReader takes a step for each byte read.
type progressReader struct {
	data     *bytes.Reader
	progress *progress
}

func (r progressReader) Read(buffer []byte) (int, error) {
	n, err := r.data.Read(buffer)
	if stop := r.progress.advance(n); stop != nil {
		return 0, stop
	}
	return n, err
}
