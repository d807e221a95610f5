package launch

import (
	"runtime"
	"slices"
	"time"

	"github.com/ingot3d/ingot/engine"
)

const (
	maxWarmUp = 60
	// maxSamples bounds the memory of a long run, whose medians are of its last frames.
	maxSamples = 1 << 14
)

// meter measures frames without allocating, which would spoil what it measures.
type meter struct {
	warmUp   int // frames still to pass over
	measured int
	cpu, gpu []time.Duration
	memory   runtime.MemStats
	mallocs  uint64 // at the end of the warm-up
}

// newMeter returns a meter for that many frames; 0 means any number.
func newMeter(frames int) *meter {
	m := &meter{warmUp: maxWarmUp, cpu: make([]time.Duration, maxSamples), gpu: make([]time.Duration, maxSamples)}
	if frames > 0 {
		m.warmUp = min(frames/4, maxWarmUp)
	}
	m.mallocs = m.countMallocs()
	return m
}

func (m *meter) record(stats engine.Stats) {
	if m.warmUp > 0 {
		if m.warmUp--; m.warmUp == 0 {
			m.mallocs = m.countMallocs()
		}
		return
	}
	m.cpu[m.measured%maxSamples], m.gpu[m.measured%maxSamples] = stats.CPUTime, stats.GPUTime
	m.measured++
}

// report gives nulls for a run that ended during its warm-up.
func (m *meter) report() map[string]any {
	mallocs := m.countMallocs() - m.mallocs
	if m.measured == 0 {
		return map[string]any{"cpu_ms": nil, "gpu_ms": nil, "allocs_per_frame": nil}
	}
	n := min(m.measured, maxSamples)
	return map[string]any{
		"cpu_ms":           medianMilliseconds(m.cpu[:n]),
		"gpu_ms":           medianMilliseconds(m.gpu[:n]),
		"allocs_per_frame": float64(mallocs) / float64(m.measured),
	}
}

func (m *meter) countMallocs() uint64 {
	runtime.ReadMemStats(&m.memory)
	return m.memory.Mallocs
}

func medianMilliseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[(len(times)-1)/2]+times[len(times)/2]) / 2e6
}
