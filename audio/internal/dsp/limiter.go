package dsp

// Limiter keeps a stereo signal within ±1 by turning both channels down. It adds no
// delay, and leaves every bit alone until a sample is too loud.
type Limiter struct {
	gain       float64
	held       int
	holdFrames int
	release    float64
}

// NewLimiter returns a limiter for a sample rate.
func NewLimiter(rate int) Limiter {
	// The hold outlasts a cycle of the lowest note, whose shape the gain would otherwise follow.
	const holdSeconds, releaseSeconds = 0.05, 0.1
	return Limiter{gain: 1, holdFrames: int(holdSeconds * float64(rate)), release: 1 / (releaseSeconds * float64(rate))}
}

// Reset forgets what has been heard.
func (l *Limiter) Reset() { l.gain, l.held = 1, 0 }

// Interleave limits left and right into out.
func (l *Limiter) Interleave(out *[2 * BlockSize]float32, left, right *Block) {
	for i := range left {
		a, b := left[i], right[i]
		if l.gain < 1 || a > 1 || a < -1 || b > 1 || b < -1 {
			l.follow(float64(max(a, -a, b, -b)))
			a, b = float32(float64(a)*l.gain), float32(float64(b)*l.gain)
		}
		out[2*i], out[2*i+1] = a, b
	}
}

func (l *Limiter) follow(peak float64) {
	if l.held > 0 {
		l.held--
	} else {
		l.gain = min(l.gain+(1.01-l.gain)*l.release, 1) // aims past 1, so as to arrive
	}
	if level := peak * l.gain; level > 0.98 {
		l.held = l.holdFrames
		if level > 1 {
			l.gain = 1 / peak
		}
	}
}
