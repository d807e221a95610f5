// Package pool runs the many short parallel stages of a step.
//
// A stage is a number of tasks. Each worker owns the same share of them every
// time, so that data stays in its cache, and takes from the others once it has
// run out. The caller works too and waits only for tasks that have been begun,
// so a worker that gets no processor delays nobody.
package pool

import (
	"runtime"
	"sync/atomic"

	"github.com/ingot3d/ingot/physics/internal/wide"
)

const (
	countBits = 20 // a stage and a cursor are an epoch above a count
	countMask = 1<<countBits - 1

	spinsBeforeSteal = 32
	spinsBeforeYield = 1 << 10
	spinsBeforePark  = 1 << 13 // after a Release
	spinsWithinStep  = 1 << 16 // before one, since waking takes longer than most stages
)

// spin waits a moment. It seldom yields to other goroutines, since workers that all do so change processors, and lose their caches.
func spin(spins int) {
	switch {
	case spins%spinsBeforePark == spinsBeforePark-1:
		runtime.Gosched()
	case spins%spinsBeforeYield == spinsBeforeYield-1:
		yieldThread()
	default:
		wide.Pause()
	}
}

// line keeps a counter to itself in the cache.
type line struct {
	atomic.Uint64
	_ [120]byte
}

type worker struct {
	cursor line // how many tasks of its share have been taken
	done   line // how many tasks it has ever run
	parked atomic.Bool
	wake   chan struct{}
	_      [112]byte
}

// Job is the work of a stage.
type Job interface {
	Run(worker, task int)
}

// Pool runs jobs. Only one goroutine may call its methods.
type Pool struct {
	stage    atomic.Uint64
	job      Job
	closed   atomic.Bool
	released atomic.Bool
	parked   atomic.Int32
	workers  []worker
	_        [128]byte
	issued   uint64 // how many tasks the other workers must have run when a stage ends
}

// New starts size-1 goroutines.
func New(size int) *Pool {
	p := &Pool{}
	if size > 1 {
		p.workers = make([]worker, size)
	}
	for i := 1; i < size; i++ {
		p.workers[i].wake = make(chan struct{}, 1)
		go p.serve(i)
	}
	return p
}

// Close ends the goroutines. Run still works afterwards, on the caller alone.
// Unlike the other methods it may be called from any goroutine, and twice.
func (p *Pool) Close() {
	p.closed.Store(true)
	p.wakeAll()
}

// Run runs job for every task below tasks, and returns when all have returned.
// The caller is worker 0.
func (p *Pool) Run(tasks int, job Job) {
	if tasks <= 1 || p.workers == nil {
		for task := range tasks {
			job.Run(0, task)
		}
		return
	}
	if p.job = job; p.released.Load() {
		p.released.Store(false)
	}
	stage := p.stage.Load()&^countMask + 1<<countBits + uint64(tasks)
	p.stage.Store(stage)
	if p.parked.Load() > 0 {
		p.wakeAll()
	}
	p.issued += uint64(tasks) - p.drain(0, 0, stage)
	for spins := 0; !p.finished(); spins++ {
		if spins == spinsBeforeSteal || spins == 0 && tasks > len(p.workers) {
			p.issued -= p.steal(0, stage)
		} else {
			spin(spins)
		}
	}
}

// Size is the number of workers, counting the caller.
func (p *Pool) Size() int { return max(len(p.workers), 1) }

// Release lets go of the last job, so that idle workers do not keep it alive, and has them sleep soon.
func (p *Pool) Release() {
	p.job = nil
	p.released.Store(true)
}

func (p *Pool) finished() bool {
	var done uint64
	for i := 1; i < len(p.workers); i++ {
		done += p.workers[i].done.Load()
	}
	return done == p.issued
}

func (p *Pool) wakeAll() {
	for i := 1; i < len(p.workers); i++ {
		if w := &p.workers[i]; w.parked.CompareAndSwap(true, false) {
			p.parked.Add(-1)
			w.wake <- struct{}{}
		}
	}
}

// drain runs what is left of owner's share, and returns how many tasks that was.
// A worker that is late for a stage finds every share taken.
func (p *Pool) drain(self, owner int, stage uint64) (ran uint64) {
	epoch, tasks, size := stage&^countMask, int(stage&countMask), len(p.workers)
	first, end := (tasks*owner+size-1)/size, (tasks*(owner+1)+size-1)/size
	for cursor := &p.workers[owner].cursor; first < end; {
		seen := cursor.Load()
		taken := max(seen, epoch) - epoch
		if taken >= uint64(end-first) {
			break
		}
		if cursor.CompareAndSwap(seen, epoch+taken+1) {
			p.job.Run(self, first+int(taken))
			ran++
		}
	}
	return ran
}

func (p *Pool) steal(self int, stage uint64) (ran uint64) {
	for i := 1; i < len(p.workers); i++ {
		ran += p.drain(self, (self+i)%len(p.workers), stage)
	}
	return ran
}

func (p *Pool) serve(self int) {
	w := &p.workers[self]
	var seen uint64
	for spins := 1; !p.closed.Load(); spins++ {
		stage := p.stage.Load()
		switch {
		case stage != seen:
			seen, spins = stage, 0
			ran := p.drain(self, self, stage)
			if int(stage&countMask) > len(p.workers) {
				ran += p.steal(self, stage)
			}
			if ran > 0 {
				w.done.Add(ran)
			}
		case spins >= spinsWithinStep || spins >= spinsBeforePark-1 && p.released.Load():
			spins = 0
			p.park(w, seen)
		default:
			spin(spins)
		}
	}
}

func (p *Pool) park(w *worker, seen uint64) {
	p.parked.Add(1)
	w.parked.Store(true)
	if (p.stage.Load() != seen || p.closed.Load()) && w.parked.CompareAndSwap(true, false) {
		p.parked.Add(-1)
		return
	}
	<-w.wake
}
