package scene

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// SpriteAnimator shows the cells of a grid in turn, in place of the Source of its entity's [Sprite], or the
// frames of a Sheet, in place of its Texture too. It changes neither that component nor the collider.
type SpriteAnimator struct {
	Clip  render.Flipbook    // one whose sheet has no size leaves the Sprite as it is, or to Sheet
	Time  float32            // seconds into the clip or the tag, as in [Playback]
	Speed opt.Value[float32] // unset means 1; 0 holds still, and less plays backwards

	Sheet      library.Sheet
	Tag        string // of Sheet, or the name of one frame; empty is all its frames
	Once       bool   // a tag that would loop plays one round
	EveryFrame bool   // each frame of a tag sends a [FrameEvent] with no name, beside those that it has
	Ended      bool   // the tag has; each fixed step sets it
}

// Play starts another clip from its beginning, or at a negative Speed from its end. If the
// clip is the one that plays, it goes on from where it is, or stays finished, so Play may
// be called in every frame. [SpriteAnimator.Restart] plays it again.
func (a *SpriteAnimator) Play(clip render.Flipbook) {
	if clip != a.Clip {
		a.Clip = clip
		a.Restart()
	}
}

// Restart plays the clip again from its beginning, or at a negative Speed from its end.
func (a *SpriteAnimator) Restart() { a.Time, a.Ended = 0, false }

// Finished reports whether a clip that plays Once has reached its end, or a tag that does not loop.
// So has a tag that the sheet lacks, so that a script does not wait for it for ever.
func (a SpriteAnimator) Finished() bool {
	if a.UsesSheet() {
		return a.Ended
	}
	return a.playhead().finished()
}

func (a *SpriteAnimator) hasClip() bool { return a.Clip.Sheet.Width > 0 && a.Clip.Sheet.Height > 0 }

// Source returns the pixels that Clip shows now, or zero if its sheet has no size. For a tag, see [SpriteAnimator.Frame].
func (a SpriteAnimator) Source() math32.Box2 {
	if !a.hasClip() {
		return math32.Box2{}
	}
	return a.Clip.Source(a.playhead().now())
}

func (a *SpriteAnimator) playhead() playhead {
	return playhead{a.Time, a.Speed.Or(1), a.Clip.Duration(), a.Clip.Once}
}

// Advance moves Clip on by dt seconds, as the engine does in each fixed step. It leaves a tag as it is.
func (a *SpriteAnimator) Advance(dt float32) {
	if !a.UsesSheet() {
		a.Time = a.playhead().after(dt)
	}
}
