package lights2d

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/placement"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// index keeps a scene's lights and casters in grids, where they are drawn.
type index struct {
	placement.Tree
	scene           *scene.Scene
	lights, casters grid
	texel           float32 // units to a pixel of the art
	reloads         uint64  // the library's

	lightStore *ecs.Store[scene.Light2D]
	outlines   *ecs.Store[scene.Outline]
	settings   *ecs.Store[scene.ShadowCaster2D]
	sprites    *ecs.Store[scene.Sprite]
	colliders  *ecs.Store[scene.Collider]

	allLights   *ecs.Query1[scene.Light2D]
	allSettings *ecs.Query1[scene.ShadowCaster2D]

	changedLights    *ecs.Tracker[scene.Light2D]
	changedOutlines  *ecs.Tracker[scene.Outline]
	changedSettings  *ecs.Tracker[scene.ShadowCaster2D]
	changedSprites   *ecs.Tracker[scene.Sprite]
	changedAnimators *ecs.Tracker[scene.SpriteAnimator]
	changedLayers    *ecs.Tracker[scene.SpriteLayer]

	corners []math32.Vector2 // scratch
}

// place is what a matrix does in the plane.
type place struct{ x, y, origin math32.Vector2 }

func (p *place) apply(v math32.Vector2) math32.Vector2 {
	return p.origin.AddScaled(p.x, v.X).AddScaled(p.y, v.Y)
}

func newIndex(s *scene.Scene, texel float32) *index {
	w, casts := s.World(), ecs.With[scene.ShadowCaster2D]()
	x := &index{
		scene: s, lights: grid{finest: finestCell * texel}, casters: grid{finest: finestCell * texel},

		lightStore: ecs.StoreOf[scene.Light2D](w), outlines: ecs.StoreOf[scene.Outline](w), settings: ecs.StoreOf[scene.ShadowCaster2D](w),
		sprites: ecs.StoreOf[scene.Sprite](w), colliders: ecs.StoreOf[scene.Collider](w),

		allLights: ecs.NewQuery1(w, ecs.Read[scene.Light2D]()), allSettings: ecs.NewQuery1(w, ecs.Read[scene.ShadowCaster2D]()),

		changedLights: ecs.NewTracker[scene.Light2D](w), changedOutlines: ecs.NewTracker[scene.Outline](w),
		changedSettings: ecs.NewTracker[scene.ShadowCaster2D](w), changedSprites: ecs.NewTracker[scene.Sprite](w, casts),
		changedAnimators: ecs.NewTracker[scene.SpriteAnimator](w, casts), changedLayers: ecs.NewTracker[scene.SpriteLayer](w),
	}
	x.Watch(s, x)
	return x
}

func (x *index) update(texel float32) {
	x.Begin()
	follow(x, x.changedLights)
	follow(x, x.changedOutlines)
	follow(x, x.changedSettings)
	follow(x, x.changedSprites)
	follow(x, x.changedAnimators)
	x.followSizes(texel)
	for run := range x.Moved.Chunks() {
		if x.lightStore.ReadChunk(run.Chunk) == nil && x.outlines.ReadChunk(run.Chunk) == nil && x.settings.ReadChunk(run.Chunk) == nil {
			x.InvalidateEmpty(run.Entities())
			continue
		}
		for _, e := range run.Entities() {
			x.Queue(e)
		}
	}
	x.PlacePending()
}

func follow[T any](x *index, changed *ecs.Tracker[T]) {
	for e := range changed.Removed() {
		x.lights.remove(e)
		x.casters.remove(e)
		x.Queue(e) // for what it still has
	}
	for e := range changed.All() {
		x.Queue(e)
	}
}

// followSizes looks again at all that is sized by the art, if that may have changed.
func (x *index) followSizes(texel float32) {
	assets := x.scene.Assets()
	reloads := assets.Reloaded() + assets.Freed()
	stale := texel != x.texel || reloads != x.reloads
	for range x.changedLayers.Removed() {
		stale = true
	}
	for range x.changedLayers.All() {
		stale = true
	}
	if texel != x.texel {
		for e := range x.allLights.All() {
			x.Queue(e)
		}
	}
	if x.texel, x.reloads = texel, reloads; stale {
		for e := range x.allSettings.All() {
			if x.sprites.Has(e) {
				x.Queue(e)
			}
		}
	}
}

func (x *index) rangeOf(l *scene.Light2D) float32 { return cmp.Or(l.Range, defaultRange*x.texel) }

// Shows implements [placement.Target].
func (x *index) Shows(e ecs.Entity) bool {
	return x.lightStore.Has(e) || x.outlines.Has(e) || x.settings.Has(e)
}

// Put implements [placement.Target].
func (x *index) Put(e ecs.Entity, m math32.Matrix4) {
	if !x.Shows(e) || !x.Enabled(e) {
		return
	}
	at := place{math32.Vec2(m[0], m[1]), math32.Vec2(m[4], m[5]), math32.Vec2(m[12], m[13])}
	if l := x.lightStore.Read(e); l != nil {
		x.lights.put(e, at, around(at.origin, x.rangeOf(l)))
	}
	x.casters.put(e, at, x.boundsOf(e, &at))
}

// AllowDirect implements [placement.Target].
func (x *index) AllowDirect(ecs.Entity) {}

// ForgetDirect implements [placement.Target].
func (x *index) ForgetDirect(ecs.Entity) {}
