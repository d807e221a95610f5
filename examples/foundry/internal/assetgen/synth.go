package main

import (
	"encoding/binary"
	"math"
	"strings"
)

const rate = 22050

// track is mono sound.
type track []float64

// timbre is a sound's partials: each one's ratio to the pitch, its level, and its decay a second.
type timbre [][3]float64

var (
	reed  = timbre{{1, 1, 1.5}, {2, 0.5, 2}, {3, 0.4, 3}, {4, 0.1, 4}, {5, 0.18, 5}, {6, 0.1, 6}, {7, 0.08, 8}}
	pluck = timbre{{1, 1, 9}, {3, 0.33, 14}, {5, 0.2, 20}}
	bass  = timbre{{1, 1, 3}, {2, 0.6, 5}, {3, 0.4, 9}, {4, 0.25, 14}, {5, 0.15, 20}}
	bell  = timbre{{1, 1, 7}, {2, 0.4, 10}, {3, 0.15, 16}, {4.2, 0.12, 30}}
	iron  = timbre{{1, 1, 14}, {2.76, 0.7, 18}, {5.4, 0.4, 26}, {8.93, 0.2, 40}} // the modes of a free bar
	thud  = timbre{{1, 1, 18}}
)

// hertz is the pitch of a note such as "C#5".
func hertz(note string) float64 {
	semitone := strings.IndexByte("C D EF G A B", note[0]) + strings.Count(note, "#") - strings.Count(note, "b")
	return 440 * math.Exp2(float64(semitone-9)/12+float64(note[len(note)-1]-'0')-4)
}

// shaped samples a function of time, and eases both ends so that neither clicks.
func shaped(seconds float64, at func(t float64) float64) track {
	out := make(track, int(seconds*rate))
	for i := range out {
		out[i] = at(float64(i)/rate) * min(1, float64(i)/(0.003*rate), float64(len(out)-1-i)/(0.025*rate))
	}
	return out
}

// slide goes from one pitch to another, by additive synthesis.
func (partials timbre) slide(from, to, seconds float64) track {
	phase := 0.0
	return shaped(seconds, func(t float64) (sum float64) {
		vibrato := 1 + 0.006*min(max(t-0.2, 0)*5, 1)*math.Sin(36*t)
		phase += 2 * math.Pi * from * math.Pow(to/from, t/seconds) * vibrato / rate
		for _, p := range partials {
			if p[0]*max(from, to) < 0.45*rate {
				sum += p[1] * math.Exp(-p[2]*t) * math.Sin(p[0]*phase)
			}
		}
		return sum
	})
}

func (partials timbre) note(name string, seconds float64) track {
	return partials.slide(hertz(name), hertz(name), seconds)
}

// noise dies away over its length. A brightness of 1 is a hiss, and of 0.05 a rumble.
func noise(brightness, seconds float64) track {
	low, lower := 0.0, 0.0
	return shaped(seconds, func(t float64) float64 {
		low += brightness * (float64(hash(int(t*rate), 7, 2001)-1000)/1000 - low)
		lower += brightness / 3 * (low - lower)
		return (low - lower) / math.Sqrt(brightness) * math.Exp(-4*t/seconds)
	})
}

// add mixes in a sound from a time on. What runs past the end goes round to the start, so a loop has no seam.
func (t track) add(seconds, level float64, sound track) track {
	for i, v := range sound {
		t[(int(seconds*rate)+i)%len(t)] += level * v
	}
	return t
}

func (t track) peakAt(level float64) track {
	peak := 0.0
	for _, v := range t {
		peak = max(peak, math.Abs(v))
	}
	return make(track, len(t)).add(0, level/peak, t)
}

func (t track) wav() []byte {
	le := binary.LittleEndian
	file := append(le.AppendUint32([]byte("RIFF"), uint32(36+2*len(t))), "WAVEfmt "...)
	for _, field := range []uint32{16, 1<<16 | 1, rate, 2 * rate, 16<<16 | 2} { // one channel of 16-bit PCM
		file = le.AppendUint32(file, field)
	}
	file = le.AppendUint32(append(file, "data"...), uint32(2*len(t)))
	for _, v := range t {
		file = le.AppendUint16(file, uint16(int16(math.Round(v*math.MaxInt16))))
	}
	return file
}
