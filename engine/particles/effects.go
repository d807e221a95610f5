package particles

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/particles/internal/births"
	"github.com/ingot3d/ingot/engine/particles/internal/device"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// effects follows a scene's emitters. It is in no snapshot, and meets a restore only as changes to components,
// which it looks at once a frame: an emitter that a rollback takes away and brings back goes on as it was.
type effects struct {
	scene   *scene.Scene
	store   *ecs.Store[Emitter]
	changed *ecs.Tracker[Emitter]

	byEntity map[ecs.Entity]*effect
	awake    []*effect // in order of entity; the rest have nothing alive or to come, and cost nothing

	history  history
	requests []request
	stale    int     // how many of the first are over
	time     float64 // the scene's, at the last frame
	timed    bool    // there has been one
}

func newEffects(s *scene.Scene) *effects {
	all := &effects{scene: s, store: ecs.StoreOf[Emitter](s.World()), changed: ecs.NewTracker[Emitter](s.World()), byEntity: map[ecs.Entity]*effect{}}
	s.World().AfterRestore(func() { all.history.run++ })
	return all
}

// run follows the scene's clock, which counts the steps taken between frames too. It never goes back.
func (all *effects) run(ctx *script.Context) {
	seconds := ctx.Time() - all.time
	if !all.timed || seconds < 0 {
		seconds = float64(ctx.Delta())
	}
	all.time, all.timed = ctx.Time(), true
	all.advance(seconds, false)
}

func (all *effects) advance(seconds float64, previewing bool) {
	all.follow()
	for _, r := range all.requests {
		all.wake(all.byEntity[r.entity])
	}
	for _, fx := range all.awake {
		all.move(fx, seconds)
	}
	all.serve()
	all.awake = slices.DeleteFunc(all.awake, func(fx *effect) bool {
		fx.settle(previewing)
		if fx.broken || fx.idle > device.Linger {
			fx.Births.Clear()
			fx.Release()
			fx.awake, fx.placed = false, births.Pose{}
		}
		return !fx.awake
	})
}

func (all *effects) move(fx *effect, seconds float64) {
	if id, ok := fx.settings.Layer.Get(); ok && !fx.broken && all.scene.SpriteLayer(id) != fx.layer {
		all.configure(fx, all.store.Read(fx.entity))
	}
	if fx.broken {
		return
	}
	m := all.scene.DrawnMatrix(fx.entity)
	if isFinite(m) {
		fx.advance(seconds, m)
		return
	}
	all.scene.Warn(fx.entity, "its Emitter has no place, as its Transform or an ancestor's has a NaN or an infinity")
	fx.Births.Clear()
}

// follow takes in the components that have come, changed or gone.
func (all *effects) follow() {
	for e := range all.changed.Removed() {
		if fx := all.byEntity[e]; fx != nil && (!all.store.Has(e) || !all.scene.Enabled(e)) {
			fx.broken = true
			delete(all.byEntity, e)
		}
	}
	for e, settings := range all.changed.All() {
		fx := all.byEntity[e]
		if fx == nil {
			fx = &effect{entity: e}
			all.byEntity[e] = fx
		}
		all.configure(fx, settings)
		all.wake(fx)
	}
}

func (all *effects) configure(fx *effect, e *Emitter) {
	if mistake := e.check(); mistake != "" {
		all.refuse(fx, mistake)
		return
	}
	if remark := e.unused(); remark != "" {
		all.scene.Warn(fx.entity, "its Emitter's "+remark)
	}
	var layer scene.SpriteLayer
	if id, ok := e.Layer.Get(); ok {
		layer = all.scene.SpriteLayer(id)
	}
	fx.configure(e, layer)
}

// refuse leaves an effect with no particles until its settings change.
func (all *effects) refuse(fx *effect, mistake string) {
	all.scene.Warn(fx.entity, "its Emitter's "+mistake+", so it has no particles")
	fx.broken = true
	fx.Births.Clear()
	fx.Release()
}

func (all *effects) wake(fx *effect) {
	if fx == nil || fx.awake || fx.broken {
		return
	}
	at, _ := slices.BinarySearchFunc(all.awake, fx, func(a, b *effect) int { return cmp.Compare(a.entity.Index(), b.entity.Index()) })
	all.awake, fx.awake, fx.idle = slices.Insert(all.awake, at, fx), true, 0
}

func isFinite(m math32.Matrix4) bool {
	var sum float32
	for _, x := range m {
		sum += x
	}
	return math32.IsFinite(sum)
}
