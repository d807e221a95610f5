package dedicated_test

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/netplay"
)

var (
	soakRooms = flag.Int("soak.rooms", 3, "rooms of four bots in TestSoak")
	soakTime  = flag.Duration("soak.time", 3*time.Second, "how long TestSoak measures for, once the rooms are full")
	soakCores = flag.Int("soak.cores", 0, "the server's GOMAXPROCS; 0 means all")
)

const (
	megabyte    = 1e6
	soakSamples = 10
	// By this step a room has all its balls, and has saved each of its checks with them.
	warmSteps = balls*throwEvery + 10*netplay.CheckEvery
)

// sample is what a server's process says of itself.
type sample struct {
	At         time.Time
	Heap, RSS  float64 // bytes; the heap is what a collection leaves
	CPU        time.Duration
	Goroutines int
}

func liveHeap() float64 {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func measureSelf() sample {
	pages := must(strconv.Atoi(strings.Fields(string(must(os.ReadFile("/proc/self/statm"))))[1]))
	return sample{Heap: liveHeap(), RSS: float64(pages * os.Getpagesize()), CPU: cpuTime(), Goroutines: runtime.NumGoroutine(), At: time.Now()}
}

// reading adds the figures that it serves, without their prefix.
type reading struct {
	sample
	metrics map[string]float64
}

func (p *child) read(t *testing.T) reading {
	r := reading{metrics: map[string]float64{}}
	must(fmt.Fprintln(p.ask))
	require.NoError(t, p.answers.Decode(&r.sample))
	_, text := get(t, p.http, "/metrics")
	for lines := bufio.NewScanner(strings.NewReader(text)); lines.Scan(); {
		if name, value, _ := strings.Cut(lines.Text(), " "); name != "#" {
			r.metrics[strings.TrimPrefix(name, "ingot_")] = must(strconv.ParseFloat(value, 64))
		}
	}
	return r
}

// fill has bots join a server, each room's on a goroutine, until they are stopped. The first room also has a spectator who checks its hashes.
func fill(t *testing.T, invitation string, rooms int) (stop func()) {
	var running sync.WaitGroup
	ctx, cancel := context.WithCancel(t.Context())
	for room := range rooms {
		c, name := newCrowd(t, invitation), "room "+strconv.Itoa(room)
		for range 4 {
			c.dial(name)
		}
		if room == 0 {
			c.until("the first room is made", func() bool { return c.bots[0].Phase() == netplay.Running })
			c.watch(name)
		}
		running.Go(func() {
			for ticks := time.Tick(tick); ctx.Err() == nil; <-ticks {
				c.update()
			}
		})
		t.Cleanup(running.Wait)
		time.Sleep(25 * time.Millisecond)
	}
	return func() {
		cancel()
		running.Wait()
	}
}

// TestSoak has a server in a process of its own hold full rooms, over QUIC. It prints its figures with -v.
func TestSoak(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays in real time")
	}
	rooms := float64(*soakRooms)
	p := startChild(t, os.Args[0], []string{"GOMAXPROCS=" + strconv.Itoa(*soakCores)}, "-max-rooms", strconv.Itoa(*soakRooms))
	empty := p.read(t)
	defer fill(t, p.invitation, *soakRooms)()
	time.Sleep(warmSteps*tick + *soakTime/30)

	first, botsBefore := p.read(t), cpuTime()
	last, heaps := first, []float64{}
	since := func(name string) float64 { return last.metrics[name] - first.metrics[name] }
	t.Log("seconds players heap/MB RSS/MB goroutines cores")
	for i := range soakSamples + 1 {
		before := last
		if i > 0 {
			time.Sleep(time.Until(first.At.Add(*soakTime * time.Duration(i) / soakSamples)))
			last = p.read(t)
		}
		heaps = append(heaps, last.Heap)
		t.Logf("%7.0f %7.0f %7.1f %6.0f %10d %5.2f", last.At.Sub(first.At).Seconds(), last.metrics["players"],
			last.Heap/megabyte, last.RSS/megabyte, last.Goroutines, float64(last.CPU-before.CPU)/max(float64(last.At.Sub(before.At)), 1))
	}
	// A sample also has whatever the rooms allocated during its collection, so the least of a few is the truest.
	early, late := slices.Min(heaps[:3]), slices.Min(heaps[len(heaps)-3:])
	seconds := last.At.Sub(first.At).Seconds()
	cores, steps := (last.CPU-first.CPU).Seconds()/seconds, since("steps_total")
	t.Logf("%.0f rooms of 4 bots and %d balls: %.2f cores, so %.0f rooms for each core; the bots took %.2f", rooms, balls, cores, rooms/cores, (cpuTime()-botsBefore).Seconds()/seconds)
	t.Logf("a room: %.0f us of CPU for each step, %.0f us of wall time in the engine, %.2f MB of heap",
		1e6*cores*seconds/steps, 1e6*since("busy_seconds_total")/steps, (late-empty.Heap)/rooms/megabyte)
	t.Logf("steps: %.0f of %.0f due, %.3f%% late; inputs: %.3f%% late; heap: %+.2f%% from the first three samples to the last",
		steps, since("steps_due_total"), 100*since("late_steps_total")/steps, 25*since("late_inputs_total")/steps, 100*(late/early-1))

	for name, want := range map[string]float64{
		"rooms": rooms, "rooms_opened_total": rooms, "players": 4 * rooms, "spectators": 1, "rooms_failed_total": 0, "dropped_total": 0, "desyncs_total": 0,
	} {
		assert.Equal(t, want, last.metrics[name], name)
	}
	assert.Positive(t, steps)
	assert.Less(t, late, 1.05*early+2*megabyte)
	assert.InDelta(t, first.Goroutines, last.Goroutines, 8)
}

// With no clock or network to wait for, minutes of a room take seconds, and a few bytes for each step show.
func TestARoomDoesNotGrow(t *testing.T) {
	e, session := newEngine(t)
	require.NoError(t, session.Host(netplay.ServerOptions{Locals: 4}))
	serve := func(seconds int) float64 {
		for range 60 * seconds {
			require.NoError(t, e.Serve(tick.Seconds()))
		}
		liveHeap() // the second empties the pools
		return liveHeap()
	}
	before := serve(60)
	assert.Less(t, serve(120)-before, 32e3)
}

func TestAClosedRoomLeavesNothing(t *testing.T) {
	p := startChild(t, os.Args[0], nil, "-linger", "1ns")
	c := newCrowd(t, p.invitation)
	churn := func() reading {
		for room := range 20 {
			c.dial(strconv.Itoa(room))
		}
		c.until("all have joined", func() bool {
			return !slices.ContainsFunc(c.bots, func(b *bot) bool { return b.Phase() < netplay.Running })
		})
		for _, b := range c.bots {
			require.NoError(t, b.Close())
		}
		c.until("the rooms have closed", func() bool { return p.read(t).metrics["rooms"] == 0 })
		return p.read(t)
	}
	churn()
	time.Sleep(time.Second)
	p.read(t) // which empties the pools
	before, after := p.read(t), churn()
	assert.Equal(t, 40.0, after.metrics["rooms_opened_total"])
	// QUIC remembers a closed connection for a few round trips, which are long on a busy machine.
	c.until("the memory and the goroutines have gone", func() bool {
		after = p.read(t)
		return (after.Heap-before.Heap)/20 < 20e3 && after.Goroutines <= before.Goroutines+4
	})
}
