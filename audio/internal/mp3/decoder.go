// Package mp3 decodes frames of MPEG audio Layer III, after ISO/IEC 11172-3 (MPEG-1) and
// 13818-3 (MPEG-2), with the lower sample rates that are known as MPEG-2.5.
package mp3

const (
	// MaxSamples is the most that a frame has in each channel.
	MaxSamples = 2 * lines
	// SettlingFrames is how many frames the filter banks remember.
	SettlingFrames = 2

	subbands = 32
	slots    = 18 // samples of each subband in a granule
	lines    = subbands * slots

	maxFrameSize = 1441
	maxReservoir = 511
	// overrun is more than the bytes that damaged data can be read past its end: all the scale factors, and a word.
	overrun = 64
)

// spectrum is a granule of one channel, as frequency lines.
type spectrum [lines]float32

// Decoder turns the frames of one stream into samples, with no allocation. The zero value is at a stream's start.
type Decoder struct {
	data     [maxReservoir + maxFrameSize + overrun]byte // the last bodies
	held     int
	channels [2]filterBank
}

// Skip takes in a frame only for what later ones keep in its body. It has a Layer III header, and the size that that gives.
func (d *Decoder) Skip(frame []byte) {
	before := copy(d.data[:], d.data[max(d.held-maxReservoir, 0):d.held])
	d.held = before + copy(d.data[before:], frame[ReadHeader(frame).bodyStart():])
	clear(d.data[d.held:][:overrun])
}

// Decode fills both channels with a frame's samples, whose full scale is ±1. The frame is as for Skip.
// One that is plainly damaged, or whose data began before the stream did, adds no sound.
func (d *Decoder) Decode(frame []byte, out *[2][MaxSamples]float32) {
	h := ReadHeader(frame)
	side := readSideInfo(frame)
	d.Skip(frame)
	start := 8 * (d.held - h.BodySize() - side.back)
	var factors [2]scaleFactors
	for n := range h.Samples() / lines {
		granules := &side.granules[n]
		var spectra [2]spectrum
		for c := range h.Channels() {
			g := &granules[c]
			if end := start + g.length; side.sound && start >= 0 && end <= 8*d.held {
				r := bitReader{d.data[:], start}
				factors[c].read(&r, g)
				spectra[c].read(&r, end, g)
				spectra[c].scale(g, &factors[c])
			}
			start += g.length
		}
		if h.joint() {
			separate(h, &spectra, &granules[1], &factors[1])
		}
		for c := range h.Channels() {
			d.channels[c].synthesize(&spectra[c], &granules[c], (*[lines]float32)(out[c][n*lines:]))
		}
	}
	if h.Channels() == 1 { // the next frame may be stereo
		d.channels[1], out[1] = d.channels[0], out[0]
	}
}
