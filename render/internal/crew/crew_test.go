package crew

import (
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

type tally []int

func (t tally) Do(i int) { t[i]++ }

func TestEveryJobIsDoneOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var c Crew
	defer c.Close()
	for round := range 2000 {
		done := make(tally, round%37)
		c.Run(done, len(done))
		require.Equal(t, slices.Repeat(tally{1}, len(done)), done)
	}
}

// meeting is jobs that each wait for all the others to begin.
type meeting struct{ sync.WaitGroup }

func (m *meeting) Do(int) {
	m.Done()
	m.Wait()
}

func TestJobsRunAtOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var c Crew
	defer c.Close()
	var m meeting
	m.Add(4)
	c.Run(&m, 4)
	require.Equal(t, 3, c.started)
}
