// Package crew shares numbered jobs among goroutines, without allocating.
package crew

import (
	"runtime"
	"sync/atomic"
)

const (
	most     = 8       // about the number of cores that fill a memory bus
	patience = 1 << 17 // looks at a counter, which outlast a short job
)

// Jobs is work in parts that can be done at once.
type Jobs interface{ Do(i int) }

// Crew is a set of goroutines, which start when first needed. The zero value is ready.
type Crew struct {
	wake    chan struct{}
	started int

	jobs                Jobs // read only by one who has taken a job, which Run waits for
	untaken, unfinished atomic.Int64
}

// Run does jobs 0 to count-1, and returns when all are done. The caller works too, and waits
// only for jobs that have been begun, so a goroutine that gets no processor delays nobody.
func (c *Crew) Run(jobs Jobs, count int) {
	c.jobs = jobs
	c.unfinished.Store(int64(count))
	c.untaken.Store(int64(count))
	if count > 1 {
		c.call(min(count, runtime.GOMAXPROCS(0), most) - 1)
	}
	c.work()
	for spins := 0; c.unfinished.Load() > 0; spins++ { // blocking can allocate
		if spins > patience {
			runtime.Gosched()
		}
	}
	c.jobs = nil
}

func (c *Crew) call(others int) {
	if c.wake == nil {
		c.wake = make(chan struct{}, most)
	}
	for ; c.started < others; c.started++ {
		go c.serve(c.wake)
	}
	for range others - len(c.wake) {
		c.wake <- struct{}{}
	}
}

func (c *Crew) serve(wake <-chan struct{}) {
	for range wake {
		c.work()
	}
}

func (c *Crew) work() {
	for n := c.untaken.Load(); n > 0; n = c.untaken.Load() {
		if c.untaken.CompareAndSwap(n, n-1) {
			c.jobs.Do(int(n - 1))
			c.unfinished.Add(-1)
		}
	}
}

// Close ends the goroutines.
func (c *Crew) Close() {
	if c.wake != nil {
		close(c.wake)
		c.wake, c.started = nil, 0
	}
}
