package scene

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// SpriteAnimator shows the cells of a sheet in turn, in place of the Source of its
// entity's [Sprite]. It changes neither that component nor the collider.
type SpriteAnimator struct {
	Clip  render.Flipbook    // one whose sheet has no size leaves the Sprite as it is
	Time  float32            // seconds into the clip, as in [Playback]
	Speed opt.Value[float32] // unset means 1; 0 holds still, and less plays backwards
}

// Play starts another clip from its beginning, or at a negative Speed from its end. If the
// clip is the one that plays, it goes on from where it is, or stays finished, so Play may
// be called in every frame. [SpriteAnimator.Restart] plays it again.
func (a *SpriteAnimator) Play(clip render.Flipbook) {
	if clip != a.Clip {
		a.Clip, a.Time = clip, 0
	}
}

// Restart plays the clip again from its beginning, or at a negative Speed from its end.
func (a *SpriteAnimator) Restart() { a.Time = 0 }

// Finished reports whether a clip that plays Once has reached its end.
func (a SpriteAnimator) Finished() bool { return a.playhead().finished() }

// Source returns the pixels that are shown now, or zero if the sheet has no size.
func (a SpriteAnimator) Source() math32.Box2 {
	if a.Clip.Sheet.Width <= 0 || a.Clip.Sheet.Height <= 0 {
		return math32.Box2{}
	}
	return a.Clip.Source(a.playhead().now())
}

func (a SpriteAnimator) playhead() playhead {
	return playhead{a.Time, a.Speed.Or(1), a.Clip.Duration(), a.Clip.Once}
}

// Advance moves the clip on by dt seconds, as the engine does after OnUpdate.
func (a *SpriteAnimator) Advance(dt float32) { a.Time = a.playhead().after(dt) }
