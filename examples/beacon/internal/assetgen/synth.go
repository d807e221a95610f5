package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
)

const rate = 16000

// track is mono sound.
type track []float64

func silence(seconds float64) track { return make(track, int(seconds*rate)) }

// sample records a function of time, and eases both ends so that neither clicks.
func sample(seconds float64, at func(t float64) float64) track {
	out := silence(seconds)
	for i := range out {
		t := float64(i) / rate
		out[i] = at(t) * min(1, t/0.004, (seconds-t)/0.03)
	}
	return out
}

// strike is a struck note, by Chowning's frequency modulation. The pitch is in semitones
// above middle C. A whole ratio sounds like a string, and any other like a bell.
func strike(pitch, ratio, seconds float64) track {
	speed := 2 * math.Pi * 261.63 * math.Exp2(pitch/12)
	return sample(seconds, func(t float64) float64 {
		level := math.Exp(-5 * t / seconds)
		return level * math.Sin(speed*t+1.3*level*level*math.Sin(ratio*speed*t))
	})
}

// sweep glides between two frequencies as it dies away.
func sweep(from, to, seconds float64) track {
	return sample(seconds, func(t float64) float64 {
		return (1 - t/seconds) * math.Sin(2*math.Pi*t*(from+(to-from)*t/seconds/2))
	})
}

// wash is noise that swells for a share of its length and then ebbs. Brightness is from 0 to 1.
func wash(brightness, swell, seconds float64) track {
	random, low := rand.New(rand.NewPCG(1, 2)), 0.0
	return sample(seconds, func(t float64) float64 {
		low += brightness * (2*random.Float64() - 1 - low)
		level := min(t/seconds/swell, (1-t/seconds)/(1-swell))
		return low * level * level
	})
}

// mix adds a sound from a time on. It wraps round at the end, so that a loop has no seam.
func (t track) mix(at, level float64, sound track) track {
	for i, v := range sound {
		t[(int(at*rate)+i)%len(t)] += level * v
	}
	return t
}

// wav is one channel of 16-bit PCM.
func (t track) wav() []byte {
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*len(t))), "WAVEfmt "...)
	for _, field := range []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2} {
		file = le.AppendUint32(file, field)
	}
	file = le.AppendUint32(append(file, "data"...), uint32(2*len(t)))
	for _, v := range t {
		file = le.AppendUint16(file, uint16(int16(math.Tanh(v)*math.MaxInt16)))
	}
	return file
}
