package scene

import (
	"fmt"
	"strconv"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/math32/opt"
)

// Animator plays the clips of its entity's [Model]. It moves what is drawn and
// picked, and neither the entity's Transform nor its collider.
type Animator struct {
	Playback // the clip that plays

	// During a cross-fade, From is the clip that is being left. Its share of the
	// pose is FadeLeft / Fade, both in seconds. [Animator.Play] sets all three.
	From           Playback
	Fade, FadeLeft float32
}

// Playback is a clip and how far it has got.
type Playback struct {
	// Clip is the clip's name in the model or, if none has that name, its index,
	// such as "0". Empty means the pose at rest.
	Clip  string
	Time  float32            // seconds into the clip
	Speed opt.Value[float32] // unset means 1; 0 holds still, and less plays backwards
	Once  bool               // stop at the end, instead of looping
}

// Play changes to another clip, with a cross-fade of that many seconds. If the
// clip is the one that plays, it goes on from where it is at the new Speed, so
// Play may be called in every frame; set Time to start again.
//
// A fade that is interrupted goes on from whichever of its clips had the larger share.
func (a *Animator) Play(next Playback, fade float32) {
	switch {
	case next.Clip == a.Clip:
		a.Speed, a.Once = next.Speed, next.Once
	case next.Clip == a.From.Clip && a.fading() && !next.Once: // turn back without a jump
		next.Time = a.From.Time
		*a = Animator{next, a.Playback, fade, fade * (1 - a.share())}
	case a.share() > 0.5:
		*a = Animator{next, a.From, fade, fade}
	default:
		*a = Animator{next, a.Playback, fade, fade}
	}
}

func (a *Animator) fading() bool { return a.Fade > 0 && a.FadeLeft > 0 }

// share is From's part in the pose.
func (a *Animator) share() float32 {
	if !a.fading() {
		return 0
	}
	return min(a.FadeLeft/a.Fade, 1)
}

// pose sets pose to what the animator shows of a model. Both poses must be of
// that model; spare is overwritten during a cross-fade.
func (a *Animator) pose(model *asset.Model, pose, spare *asset.Pose) {
	a.sample(model, pose)
	if a.fading() {
		a.From.sample(model, spare)
		pose.Blend(spare, a.share())
	}
}

// Finished reports whether a clip of the model that plays Once has reached its end.
func (p *Playback) Finished(model *asset.Model) bool {
	clip := p.find(model)
	if clip == nil || !p.Once {
		return false
	}
	if p.Speed.Or(1) < 0 {
		return p.Time <= 0
	}
	return p.Time >= clip.Duration
}

func (p *Playback) sample(model *asset.Model, pose *asset.Pose) {
	pose.Reset()
	if clip := p.find(model); clip != nil {
		clip.Sample(p.Time, pose)
	}
}

func (p *Playback) find(model *asset.Model) *asset.Animation {
	if p.Clip == "" || model == nil {
		return nil
	}
	if clip := model.Animation(p.Clip); clip != nil {
		return clip
	}
	if i, err := strconv.Atoi(p.Clip); err == nil && i >= 0 && i < len(model.Animations) {
		return model.Animations[i]
	}
	return nil
}

// advance returns false if the model lacks the clip.
func (p *Playback) advance(model *asset.Model, dt float32) bool {
	clip := p.find(model)
	if clip == nil {
		return p.Clip == ""
	}
	p.Time = advanceTime(p.Time, dt, p.Speed.Or(1), clip.Duration, p.Once)
	return true
}

// animators advances a scene's Animators.
type animators struct {
	all     *ecs.Query2[Animator, Model]
	store   *ecs.Store[Animator]
	missing side.Table[string] // the clip that was last reported
}

func newAnimators(w *ecs.World) *animators {
	a := &animators{all: ecs.NewQuery2(w, ecs.Read[Animator](), ecs.Read[Model]()), store: ecs.StoreOf[Animator](w)}
	a.store.OnRemove(func(e ecs.Entity, _ *Animator) { *a.missing.At(e) = "" })
	return a
}

// animate advances every [Animator] and [SpriteAnimator] by dt seconds. The engine
// calls it after OnUpdate.
//
// An error names a clip that its model lacks, once. That model is shown at rest.
func (s *Scene) animate(dt float32) (err error) {
	s.sprites.animate(dt)
	a := s.animators
	for e, row := range a.all.All() {
		model := s.assets.Model(row.B.Asset)
		if model == nil {
			continue
		}
		next := *row.A
		if !next.advance(model, dt) && err == nil && a.missing.Get(e) != next.Clip {
			*a.missing.At(e) = next.Clip
			err = fmt.Errorf("entity %v: its model has no clip %q; it has %q", e, next.Clip, clipNames(model))
		}
		if next.fading() {
			next.From.advance(model, dt)
			next.FadeLeft = max(next.FadeLeft-dt, 0)
		}
		if next != *row.A { // or one that stands still would be posed again
			*a.store.Write(e) = next
		}
	}
	return err
}

func clipNames(model *asset.Model) (names []string) {
	for i, clip := range model.Animations {
		if names = append(names, clip.Name); clip.Name == "" {
			names[i] = strconv.Itoa(i)
		}
	}
	return names
}
