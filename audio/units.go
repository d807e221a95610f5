package audio

import "time"

const (
	defaultRate = 48000
	maxVolume   = 100
	maxPitch    = 16
	second      = int64(time.Second)
)

// toFrames rounds to the nearest frame. A negative duration is none.
func toFrames(d time.Duration, rate int) int64 {
	n := max(int64(d), 0)
	return n/second*int64(rate) + (n%second*int64(rate)+second/2)/second
}

func toDuration(frames int64, rate int) time.Duration {
	r := int64(rate)
	return time.Duration(frames/r*second + (frames%r*second+r/2)/r)
}

// clamp keeps v in a range, and gives otherwise for NaN.
func clamp(v, low, high, otherwise float32) float32 {
	if v != v {
		return otherwise
	}
	return min(max(v, low), high)
}

func clampVolume(v, otherwise float32) float32 { return clamp(v, 0, maxVolume, otherwise) }
func clampPan(v, otherwise float32) float32    { return clamp(v, -1, 1, otherwise) }

func clampPitch(v, otherwise float32) float32 {
	if v == 0 {
		return 1
	}
	return clamp(v, 1.0/maxPitch, maxPitch, otherwise)
}
