package scene

import (
	"slices"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// Animator plays the clips of its entity's [Model]. It moves what is drawn,
// picked and attached, and neither the entity's Transform nor its collider.
type Animator struct {
	Playback // the clip that plays

	// During a cross-fade, From is the clip that is being left. The share of the pose that
	// is being left is FadeLeft / Fade, both in seconds. [Animator.Play] sets all three.
	From           Playback
	Fade, FadeLeft float32

	// interrupted holds the clips that were still fading out when From was left, the latest first.
	interrupted [10]fadingClip
}

// fadingClip is a clip with its share of the pose that is being left. From has what these leave over.
type fadingClip struct {
	Playback
	Share float32 // 0 if there is no clip here
}

// Play changes to another clip, with a cross-fade of that many seconds from the pose that
// is shown, even in the middle of another fade. A loop that is still fading out keeps its place.
//
// If the clip is the one that plays, it goes on from where it is at the new Speed, or stays
// finished, so Play may be called in every frame. [Animator.Restart] plays it again.
func (a *Animator) Play(next Playback, fade float32) {
	switch {
	case next.Clip == a.Clip:
		a.Speed, a.Once = next.Speed, next.Once
	case next.Once || !a.fading():
		a.crossFade(next, fade)
	case next.Clip == a.From.Clip && a.interrupted[0].Share == 0: // the fade turns back
		next.Time = a.From.Time
		*a = Animator{Playback: next, From: a.Playback, Fade: fade, FadeLeft: fade * (1 - a.share())}
	default:
		for _, c := range slices.Backward(a.appendClips(make([]fadingClip, 0, maxClips))) {
			if c.Clip == next.Clip {
				next.Time = c.Time
			}
		}
		a.crossFade(next, fade)
	}
}

// Restart plays the clip again from its beginning, or at a negative Speed from its end,
// with a cross-fade of that many seconds from the pose that is shown.
func (a *Animator) Restart(fade float32) {
	again := a.Playback
	again.Time = 0
	a.crossFade(again, fade)
}

// maxClips is the most that one pose is blended from.
const maxClips = 2 + len(Animator{}.interrupted)

func (a *Animator) crossFade(next Playback, fade float32) {
	shown := a.appendClips(make([]fadingClip, 0, maxClips))
	if len(shown) == maxClips {
		shown = dropLightest(shown)
	}
	*a = Animator{Playback: next, From: shown[0].Playback, Fade: fade, FadeLeft: fade}
	if a.fading() {
		copy(a.interrupted[:], shown[1:])
	}
}

// appendClips appends the clips that have a share of the pose, the latest first. There is at least one.
func (a *Animator) appendClips(clips []fadingClip) []fadingClip {
	leaving := a.share()
	if leaving < 1 {
		clips = append(clips, fadingClip{a.Playback, 1 - leaving})
	}
	if leaving == 0 {
		return clips
	}
	from := len(clips)
	clips = append(clips, fadingClip{a.From, leaving})
	for _, c := range a.interrupted {
		if c.Share = float32(c.Share * leaving); c.Share > 0 {
			clips[from].Share = max(clips[from].Share-c.Share, 0)
			clips = append(clips, c)
		}
	}
	return clips
}

// dropLightest gives the least share to another playing of the same clip or, failing that, to all the rest.
func dropLightest(clips []fadingClip) []fadingClip {
	lightest := 0
	for i, c := range clips {
		if c.Share < clips[lightest].Share {
			lightest = i
		}
	}
	gone := clips[lightest]
	clips = slices.Delete(clips, lightest, lightest+1)
	if twin := slices.IndexFunc(clips, func(c fadingClip) bool { return c.Clip == gone.Clip }); twin >= 0 {
		clips[twin].Share += gone.Share
		return clips
	}
	for i := range clips {
		clips[i].Share /= 1 - gone.Share
	}
	return clips
}

func (a *Animator) fading() bool { return a.Fade > 0 && a.FadeLeft > 0 }

// Fades reports whether advancing an animator may change more than its Time.
func (Tools) Fades(a *Animator) bool { return a.fading() || a.interrupted[0].Share != 0 }

// share is the part of the pose that is being left.
func (a *Animator) share() float32 {
	if a.fading() && a.FadeLeft < a.Fade {
		return a.FadeLeft / a.Fade
	}
	if a.fading() {
		return 1
	}
	return 0
}

// Pose sets a pose of a rig to what the animator shows. A game calls [Scene.Pose] instead.
//
// Blending rotations depends on the order, so it goes from the earliest clip, as the fades did.
func (a *Animator) Pose(rig *Rig, pose *anim.Pose) {
	if !a.fading() {
		rig.sample(&a.Playback, pose)
		return
	}
	var blended float32
	for _, c := range slices.Backward(a.appendClips(make([]fadingClip, 0, maxClips))) {
		if blended == 0 {
			rig.sample(&c.Playback, pose)
		} else {
			rig.sample(&c.Playback, rig.spare)
			pose.Blend(rig.spare, c.Share/(blended+c.Share), nil)
		}
		blended += c.Share
	}
}

// Shows reports whether two animators have the same pose, as one has before and after [Animator.Play] with a fade.
func (a *Animator) Shows(o *Animator) bool {
	same := func(x, y *Playback) bool { return x.Clip == y.Clip && sameTime(x.Time, y.Time) }
	if !a.fading() && !o.fading() {
		return same(&a.Playback, &o.Playback)
	}
	return slices.EqualFunc(a.appendClips(make([]fadingClip, 0, maxClips)), o.appendClips(make([]fadingClip, 0, maxClips)),
		func(x, y fadingClip) bool {
			return same(&x.Playback, &y.Playback) && math32.Abs(x.Share-y.Share) < 1e-5
		})
}

// Advance moves the clips and the fade on by dt seconds, as the engine does in each fixed step. It reports
// whether the model has the clip that plays.
func (a *Animator) Advance(model *asset.Model, dt float32) (found bool) {
	if a.fading() {
		a.From.advance(model, dt)
		for i := range a.interrupted {
			a.interrupted[i].advance(model, dt)
		}
		a.FadeLeft = max(a.FadeLeft-dt, 0)
	}
	if !a.fading() && a.interrupted[0].Share != 0 {
		clear(a.interrupted[:])
	}
	return a.advance(model, dt)
}
