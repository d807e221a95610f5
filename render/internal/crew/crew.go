// Package crew shares numbered jobs among goroutines, without allocating.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// most is about the number of cores that fill a memory bus.
const most = 8

// Jobs is work in parts that can be done at once.
type Jobs interface{ Do(i int) }

// Crew is a set of goroutines, which start when first needed. The zero value is ready.
type Crew struct {
	wake    chan struct{}
	started int
	busy    sync.WaitGroup
	jobs    Jobs
	count   int
	next    atomic.Int64
}

// Run does jobs 0 to count-1, some of them on the caller's goroutine, and returns when all are done.
func (c *Crew) Run(jobs Jobs, count int) {
	c.jobs, c.count = jobs, count
	c.next.Store(0)
	if count > 1 {
		c.call(min(count, runtime.GOMAXPROCS(0), most) - 1)
	}
	c.work()
	for len(c.wake) > 0 { // nobody need wait for a goroutine that has not woken yet
		select {
		case <-c.wake:
			c.busy.Done()
		default:
		}
	}
	c.busy.Wait()
	c.jobs = nil
}

func (c *Crew) call(others int) {
	if c.wake == nil {
		c.wake = make(chan struct{}, most)
	}
	for ; c.started < others; c.started++ {
		go c.serve(c.wake)
	}
	c.busy.Add(others)
	for range others {
		c.wake <- struct{}{}
	}
}

func (c *Crew) serve(wake <-chan struct{}) {
	for range wake {
		c.work()
		c.busy.Done()
	}
}

func (c *Crew) work() {
	for i := int(c.next.Add(1)); i <= c.count; i = int(c.next.Add(1)) {
		c.jobs.Do(i - 1)
	}
}

// Close ends the goroutines.
func (c *Crew) Close() {
	if c.wake != nil {
		close(c.wake)
		c.wake, c.started = nil, 0
	}
}
