package pool_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/physics/internal/pool"
)

// tally counts the runs of each task, without atomics, so that the race detector checks the barrier.
type tally struct {
	runs [40]struct {
		count int
		_     [120]byte
	}
}

func (t *tally) Run(_, task int) { t.runs[task].count++ }

func TestEveryTaskRunsOnce(t *testing.T) {
	for _, size := range []int{1, 2, 3, 4 * runtime.GOMAXPROCS(0)} {
		p, job := pool.New(size), &tally{}
		var want [len(job.runs)]int
		for stage := range 3000 {
			switch stage {
			case 1000:
				time.Sleep(20 * time.Millisecond) // the workers park
			case 2500:
				p.Close()
			}
			tasks := stage * 7 % len(want)
			p.Run(tasks, job)
			for task := range tasks {
				if want[task]++; job.runs[task].count != want[task] {
					require.FailNow(t, "wrong count", "size %d, stage %d, task %d", size, stage, task)
				}
			}
		}
	}
}

// busy is a task of about a microsecond.
type busy struct{ tally }

func (b *busy) Run(_, task int) {
	n := b.runs[task].count
	for range 600 {
		n = n*31 + 1
	}
	b.runs[task].count = n
}

func BenchmarkStage(b *testing.B) {
	for name, tasks := range map[string]int{"alone": 1, "shared": 2} {
		b.Run(name, func(b *testing.B) {
			p, job := pool.New(2), &busy{}
			defer p.Close()
			for b.Loop() {
				p.Run(tasks, job)
			}
		})
	}
}

// chain has each task add up what all did in the stage before.
type chain struct{ sums [2][3]int }

func (c *chain) RunStage(stage, task int) {
	before := &c.sums[stage%2]
	c.sums[1-stage%2][task] = (before[0] + before[1] + before[2] + task) % 1009
}

func TestARelayKeepsItsStagesApart(t *testing.T) {
	var want chain
	for stage := range 500 {
		for task := range 3 {
			want.RunStage(stage, task)
		}
	}
	p := pool.New(3)
	var relay pool.Relay
	for round := range 6 {
		if round == 4 {
			p.Close()
		}
		var got chain
		relay.Play(p, &got, 500, 3)
		require.Equal(t, want, got)
	}
}
