package netplay

import (
	"math"
	"slices"
)

// A client sends its inputs early enough for the slowest of the last clockSamples datagrams, leaving out the slowest
// tenth. They go earlier by a frame, which is how long one can wait to be read, and by another if
// the share that is lost reaches lossy, so that the next datagram can make good a loss.
const (
	clockSamples = 64
	lossy        = 0.04
)

// The clock runs at most maxSlew faster or slower to follow the server's. Further out than jumpSteps, it jumps or waits.
const (
	maxSlew   = 0.1
	slewGain  = 0.05
	jumpSteps = 8
)

// pacer is a client's clock. All its times are in steps.
type pacer struct {
	offsets   []float64 // the server's clock when each datagram arrived, less ours when it left
	sorted    []float64
	next      int
	roundTrip float64
	frame     float64 // the mean time between updates
	loss      float64 // the share of the server's datagrams

	clock   float64 // step n is taken once that passes n-1
	delay   int
	running bool
}

func (p *pacer) sample(offset, roundTrip float64) {
	if len(p.offsets) == 0 {
		p.roundTrip = roundTrip
	}
	if p.roundTrip += float64((roundTrip - p.roundTrip) / 16); len(p.offsets) < clockSamples {
		p.offsets = append(p.offsets, offset)
	} else {
		p.offsets[p.next], p.next = offset, (p.next+1)%clockSamples
	}
}

// arrive notes a datagram, and how many steps newer it is than the last.
func (p *pacer) arrive(newer uint64) {
	p.loss += float64((float64(min(newer, 4)-1) - p.loss) / 128)
}

func (p *pacer) margin() float64 { return float64(max(1.05*p.frame, 1) * (1 + min(p.loss/lossy, 1))) }

func (p *pacer) offset() float64 {
	p.sorted = append(p.sorted[:0], p.offsets...)
	slices.Sort(p.sorted)
	return p.sorted[len(p.sorted)*9/10]
}

// update notes the time since the last.
func (p *pacer) update(passed float64) {
	if p.frame += float64((min(passed, jumpSteps) - p.frame) / 16); !p.running {
		p.frame = min(passed, jumpSteps)
	}
}

// adaptDelay trades steps of input delay for steps of prediction, past those that are comfortable.
func (p *pacer) adaptDelay(least, most int) {
	const comfortable, hysteresis = 5, 0.9
	if want := p.roundTrip + p.margin() - comfortable; !p.running || math.Abs(want-float64(p.delay)) > hysteresis {
		p.delay = min(max(int(math.Round(min(want, 1e6))), least), most)
	}
}

// follow moves the clock on by some time, and towards a target.
func (p *pacer) follow(target, passed float64) {
	switch off := target - (p.clock + passed); {
	case !p.running || off > jumpSteps:
		p.clock, p.running = target, true
	case off > -jumpSteps:
		p.clock += float64(passed * (1 + min(max(off*slewGain, -maxSlew), maxSlew)))
	}
}
