package scene

import (
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// SpriteAnimator shows the cells of a sheet in turn, in place of the Source of its
// entity's [Sprite]. It changes neither that component nor the collider.
type SpriteAnimator struct {
	Clip  render.Flipbook    // one whose sheet has no size leaves the Sprite as it is
	Time  float32            // seconds into the clip
	Speed opt.Value[float32] // unset means 1; 0 holds still, and less plays backwards
}

// Play starts another clip from its beginning. If the clip is the one that plays,
// it goes on from where it is, so Play may be called in every frame.
func (a *SpriteAnimator) Play(clip render.Flipbook) {
	if clip != a.Clip {
		a.Clip, a.Time = clip, 0
	}
}

// Finished reports whether a clip that plays Once has reached its end.
func (a SpriteAnimator) Finished() bool {
	if a.Speed.Or(1) < 0 {
		return a.Clip.Once && a.Time <= 0
	}
	return a.Clip.Once && a.Time >= a.Clip.Duration()
}

// Source returns the pixels that are shown now, or zero if the sheet has no size.
func (a SpriteAnimator) Source() math32.Box2 {
	if a.Clip.Sheet.Width <= 0 || a.Clip.Sheet.Height <= 0 {
		return math32.Box2{}
	}
	return a.Clip.Source(a.Time)
}

func (s *sprites) animate(dt float32) {
	for e, a := range s.animated.All() {
		if next := advanceTime(a.Time, dt, a.Speed.Or(1), a.Clip.Duration(), a.Clip.Once); next != a.Time {
			s.animators.Write(e).Time = next
		}
	}
}

// advanceTime moves a clip's time on, wrapping it round or stopping it at either end.
func advanceTime(now, dt, speed, duration float32, once bool) float32 {
	t, length := float64(now)+float64(dt)*float64(speed), float64(duration)
	if !once && length > 0 {
		t -= length * math.Floor(t/length)
	}
	if t = min(max(t, 0), length); math.IsNaN(t) {
		return 0
	}
	return float32(t)
}
