// Package sound is the plugin that keeps a mixer level with an engine's scenes and states.
package sound

import (
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ingot3d/ingot/audio"
)

// Output is an engine's mixer, with the names of its buses.
type Output struct {
	Mixer *audio.Mixer

	fail  func(error)
	state outputState

	opened   time.Time // when the speaker was, or zero if there is none
	advanced float64   // seconds, which is the mixer's time if there is none

	samples []float32 // scratch
	owed    float64   // of a frame of samples
}

type outputState struct {
	buses    []namedBus
	held     bool
	paused   bool           // the master bus, before it was held
	listener audio.Listener // as a scene last set it
}

type namedBus struct {
	name string
	bus  audio.Bus
}

// NewOutput opens the speaker, if there is one. It and its scenes give their errors to fail.
func NewOutput(speaker audio.Speaker, logger *slog.Logger, fail func(error)) *Output {
	mixer, err := audio.NewMixer(audio.Options{Speaker: speaker, Logger: logger})
	if err != nil {
		fail(fmt.Errorf("engine: the speaker cannot be used: %w", err))
		mixer, _ = audio.NewMixer(audio.Options{Logger: logger}) // the defaults are never refused
	}
	o := &Output{Mixer: mixer, fail: fail}
	if err == nil && speaker.Open != nil {
		o.opened = time.Now()
	}
	return o
}

// never is later than any time of [Output.now].
const never = math.MaxFloat64

// now returns the seconds that have passed in the mixer, give or take its latency.
func (o *Output) now() float64 {
	if o.opened.IsZero() {
		return o.advanced
	}
	return time.Since(o.opened).Seconds()
}

// latency bounds how far the mixer works ahead: a block, or a device's buffers.
func (o *Output) latency() float64 {
	if o.opened.IsZero() {
		return 0.01
	}
	return 0.25
}

// paused reports whether the game has paused the bus of that name, or the master.
func (o *Output) paused(name string) bool {
	if master, _ := o.Mixer.BusStatus(audio.Bus{}); master.Paused && (!o.state.held || o.state.paused) {
		return true
	}
	i := o.indexOf(name)
	if i < 0 {
		return false
	}
	status, _ := o.Mixer.BusStatus(o.state.buses[i].bus)
	return status.Paused
}

func (o *Output) indexOf(name string) int {
	return slices.IndexFunc(o.state.buses, func(b namedBus) bool { return strings.EqualFold(b.name, name) })
}

// Bus returns the bus of that name, in any letter case, making it if need be.
func (o *Output) Bus(name string) audio.Bus {
	if name == "" {
		return audio.Bus{}
	}
	buses := &o.state.buses
	if i := o.indexOf(name); i >= 0 && !o.removed((*buses)[i]) {
		return (*buses)[i].bus
	}
	*buses = slices.DeleteFunc(*buses, o.removed)
	bus, err := o.Mixer.NewBus(audio.BusOptions{})
	if err != nil {
		o.fail(fmt.Errorf("bus %q: %w", name, err))
		return audio.Bus{}
	}
	*buses = append(*buses, namedBus{name, bus})
	return bus
}

func (o *Output) removed(b namedBus) bool {
	_, alive := o.Mixer.BusStatus(b.bus)
	return !alive
}

// Hold pauses the master bus, or leaves it as the game had it.
func (o *Output) Hold(held bool) {
	if s := &o.state; held != s.held {
		if s.held = held; held {
			master, _ := o.Mixer.BusStatus(audio.Bus{})
			s.paused = master.Paused
		}
		o.Mixer.SetBusPaused(audio.Bus{}, held || s.paused)
	}
}

// Checkpoint is [audio.Mixer.Checkpoint], with the names.
func (o *Output) Checkpoint() (restore func()) {
	state, restoreMixer := o.state, o.Mixer.Checkpoint()
	state.buses = slices.Clone(state.buses)
	return func() {
		restoreMixer()
		o.state = state
	}
}

// Advance lets time pass in a mixer that has no speaker, giving what it mixes to record, unless that is nil.
func (o *Output) Advance(seconds float64, record func([]float32)) {
	if o.advanced += seconds; record == nil {
		o.Mixer.Advance(time.Duration(math.Ceil(seconds * float64(time.Second))))
		return
	}
	const longest = 4096 // frames at a time
	o.owed += float64(seconds * float64(o.Mixer.SampleRate()))
	frames := int(math.Round(o.owed))
	o.owed -= float64(frames)
	for ; frames > 0; frames -= longest {
		n := 2 * min(frames, longest)
		o.samples = slices.Grow(o.samples[:0], n)[:n]
		o.Mixer.Mix(o.samples)
		record(o.samples)
	}
}

// listen leaves a listener that the game set alone, until the scene's moves.
func (o *Output) listen(l audio.Listener) {
	if l != o.state.listener {
		o.state.listener = l
		o.Mixer.SetListener(l)
	}
}
