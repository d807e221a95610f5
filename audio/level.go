package audio

import "github.com/ingot3d/ingot/audio/internal/dsp"

// level is a volume as the game has asked for it. It keeps both the last value set and
// a fade begun since, for the mixer may hear of the two at once.
type level struct {
	set, target float32
	fadeBlocks  int64 // 0 if there has been no fade since the value was set
	sets, fades uint32
}

func newLevel(volume float32) level {
	volume = clampVolume(volume, 1)
	return level{set: volume, target: volume}
}

// change goes to a volume over a number of blocks, or with none as soon as it can.
func (l *level) change(volume float32, blocks int64) {
	if volume != volume || blocks == 0 && l.fadeBlocks == 0 && volume == l.target {
		return
	}
	l.target, l.fadeBlocks = clampVolume(volume, 0), blocks
	if blocks > 0 {
		l.fades++
	} else {
		l.set = l.target
		l.sets++
	}
}

// steer makes r follow what has changed since old, taking smoothing blocks over a jump.
func (l *level) steer(r *dsp.Ramp, old level, smoothing int64) {
	if l.sets != old.sets {
		if l.fadeBlocks > 0 {
			smoothing = 0 // the fade starts from there, and the block's own slope hides the jump
		}
		r.Start(l.set, smoothing)
	}
	if l.fades != old.fades && l.fadeBlocks > 0 {
		r.Start(l.target, l.fadeBlocks)
	}
}

// begin starts r afresh.
func (l *level) begin(r *dsp.Ramp) {
	r.Set(l.set)
	r.Start(l.target, l.fadeBlocks)
}
