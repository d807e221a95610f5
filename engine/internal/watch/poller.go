package watch

import (
	"iter"
	"slices"
	"time"
)

// restFactor is how many times as long a poller rests as it worked, which holds it to 2% of a core.
const restFactor = 49

// Poller looks for changes on another goroutine, so that many files or a slow disk hold up no frame.
// The zero value is ready. It belongs to one goroutine.
type Poller struct {
	list []*Files
	done chan time.Time // gives the end of the rest; nil unless a look has begun
	next time.Time
}

// Poll begins to call Changed on each of all, unless the last look or the rest after it goes on.
// [Files.Stale] has the results.
func (p *Poller) Poll(all iter.Seq[*Files]) {
	if len(p.done) > 0 {
		p.Wait()
	}
	if p.done != nil || time.Now().Before(p.next) {
		return
	}
	p.list, p.done = slices.AppendSeq(p.list[:0], all), make(chan time.Time, 1)
	go look(p.list, p.done)
}

func look(list []*Files, done chan<- time.Time) {
	// A look that took long because the process was suspended must not end the watching.
	const longestRest = 3 * time.Second
	start := time.Now()
	for _, files := range list {
		files.Changed()
	}
	clear(list)
	done <- time.Now().Add(min(restFactor*time.Since(start), longestRest))
}

// Wait returns once no look is going on.
func (p *Poller) Wait() {
	if p.done != nil {
		p.next, p.done = <-p.done, nil
	}
}
