package ecs

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Later calls f where it may use the world freely. In a parallel loop, that is on
// the loop's own goroutine after the last chunk, in the order of the chunks,
// whatever the number of workers. In any other loop it is at once.
func (c Chunk) Later(f func()) {
	if c.page == nil || !c.page.table.world.parallel {
		f()
		return
	}
	c.page.later = append(c.page.later, f)
}

// A crew shares the pages of one query among goroutines. It is kept between
// loops, so that they allocate nothing; its goroutines are not.
type crew struct {
	query   *query
	visit   func(run)
	help    func() // a bound method is allocated, so this one is made once
	pages   []*page
	taken   atomic.Int64
	helpers sync.WaitGroup
	failure atomic.Pointer[any] // the first panic of a helper
}

func newCrew(q *query, visit func(run)) *crew {
	c := &crew{query: q, visit: visit}
	c.help = c.helpOut
	return c
}

func (q *query) parallel(c *crew, workers int) {
	at := q.begin()
	defer at.scope.End()
	pages := c.pages[:0]
	for q.next(&at) {
		if len(pages) == 0 || pages[len(pages)-1] != at.page {
			pages = append(pages, at.page)
		}
	}
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	c.pages = pages
	c.run(q.world, min(workers, len(pages)))
	for _, f := range takeLater(pages) {
		f()
	}
}

// takeLater collects what the pages were asked to do later.
func takeLater(pages []*page) []func() {
	var later []func()
	for _, p := range pages {
		later, p.later = append(later, p.later...), nil
	}
	return later
}

// run visits every page, and returns or panics only when every helper has ended.
func (c *crew) run(w *World, workers int) {
	if len(w.commands) > 0 && w.forecastIsBehind() {
		w.updateForecast() // so that a Preview only reads
	}
	w.parallel = true
	c.taken.Store(0)
	finished := false
	defer func() {
		c.stop()
		c.helpers.Wait()
		w.parallel = false
		failure := c.failure.Swap(nil)
		if !finished || failure != nil {
			takeLater(c.pages)
		}
		if finished && failure != nil {
			panic(*failure)
		}
	}()
	for range workers - 1 {
		c.helpers.Add(1)
		go c.help()
	}
	c.work()
	finished = true
}

func (c *crew) work() {
	for i := c.taken.Add(1); i <= int64(len(c.pages)); i = c.taken.Add(1) {
		c.visitPage(c.pages[i-1])
	}
}

func (c *crew) visitPage(p *page) {
	if !c.query.splits {
		c.visit(run{Chunk: Chunk{p, 0, len(p.entities)}})
		return
	}
	for at := c.query.beginPage(p); c.query.nextRun(&at); {
		c.visit(at.run)
	}
}

func (c *crew) stop() { c.taken.Store(int64(len(c.pages))) }

func (c *crew) helpOut() {
	defer c.helpers.Done()
	defer func() {
		if r := recover(); r != nil {
			c.failure.CompareAndSwap(nil, new(r))
			c.stop()
		}
	}()
	c.work()
}

// checkSerial guards the changes that would race in a parallel loop.
func (w *World) checkSerial() {
	if w.parallel {
		panic("ecs: the world was changed inside a parallel loop; pass the change to Chunk.Later")
	}
}
