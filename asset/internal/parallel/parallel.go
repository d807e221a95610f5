// Package parallel shares numbered jobs among goroutines.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Run runs jobs 0 to count-1, and returns the first that fails, in their
// own order, whatever the number of workers.
func Run(count, workers int, run func(job int) error) (failed int, err error) {
	errs := make([]error, count)
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			if errs[i] = run(int(i)); errs[i] != nil {
				next.Store(int64(count)) // every earlier job has been taken already
			}
		}
	}
	var group sync.WaitGroup
	for range min(workers, count) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	for i, err := range errs {
		if err != nil {
			return i, err
		}
	}
	return 0, nil
}
