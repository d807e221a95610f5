package scene

import (
	"fmt"
	"strconv"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
)

// animators advances a scene's Animators, and warns of those that cannot play.
type animators struct {
	all           *ecs.Query2[Animator, Model]
	store         *ecs.Store[Animator]
	withoutModel  *ecs.Query1[Animator]
	withoutSprite *ecs.Query1[SpriteAnimator]
	names         *ecs.Store[Name]
	reported      map[animatorFault]bool
}

// animatorFault is what one warning is about. Entities of one name share it, so
// that the copies of a prefab do not flood the log.
type animatorFault struct {
	name   string
	sprite bool
	model  library.Model // zero if the entity has none
	clip   string        // that the model lacks
}

func newAnimators(w *ecs.World) *animators {
	return &animators{
		all: ecs.NewQuery2(w, ecs.Read[Animator](), ecs.Read[Model]()), store: ecs.StoreOf[Animator](w),
		withoutModel:  ecs.NewQuery1(w, ecs.Read[Animator](), ecs.Without[Model]()),
		withoutSprite: ecs.NewQuery1(w, ecs.Read[SpriteAnimator](), ecs.Without[Sprite]()),
		names:         ecs.StoreOf[Name](w), reported: map[animatorFault]bool{},
	}
}

// animate advances every [Animator] and [SpriteAnimator] by dt seconds. The engine
// calls it after OnUpdate.
func (s *Scene) animate(dt float32) {
	s.sprites.animate(dt)
	a := s.animators
	for e, row := range a.all.All() {
		model := s.assets.Model(row.B.Asset)
		if model == nil {
			s.warnOfAnimator(e, animatorFault{})
			continue
		}
		next := *row.A
		if !next.advance(model, dt) {
			s.warnOfAnimator(e, animatorFault{model: row.B.Asset, clip: next.Clip})
		}
		if next != *row.A || !sameTime(next.Time, row.A.Time) { // or one that stands still would be posed again
			*a.store.Write(e) = next
		}
	}
	for e := range a.withoutModel.All() {
		s.warnOfAnimator(e, animatorFault{})
	}
	for e := range a.withoutSprite.All() {
		s.warnOfAnimator(e, animatorFault{sprite: true})
	}
}

func (s *Scene) warnOfAnimator(e ecs.Entity, f animatorFault) {
	if name := s.animators.names.Read(e); name != nil {
		f.name = name.Text
	}
	if s.animators.reported[f] {
		return
	}
	s.animators.reported[f] = true
	var fault string
	switch source, _ := s.assets.Source(f.model); {
	case f.sprite:
		fault = "it has a SpriteAnimator but no Sprite, so nothing is shown; give it one"
	case f.model == 0:
		fault = "it has an Animator but no Model with an asset, so nothing moves; put both on one entity"
	case s.warned[source.String()]: // a placeholder, of which loading has warned
		return
	default:
		fault = fmt.Sprintf("its model has no clip %.80q; it has %q, and is shown at rest", f.clip, clipNames(s.assets.Model(f.model)))
	}
	s.warn(fmt.Sprintf("%#v", f), fmt.Errorf("entity %s: %s", s.describe(e), fault))
}

func clipNames(model *asset.Model) (names []string) {
	for i, clip := range model.Animations {
		if names = append(names, clip.Name); clip.Name == "" {
			names[i] = strconv.Itoa(i)
		}
	}
	return names
}
