package dispatch

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/physics"
)

// attached is one script type in one scene.
type attached[T any] struct {
	*handlers[T]
	runner  *Runner
	context *script.Context
	entity  *ecs.Entity // the context's
	store   *ecs.Store[T]
	all     *ecs.Query1[T]
	waiting side.Table[ecs.Entity] // those that have not started
	kind    int                    // of the runner's starters
}

func (h *handlers[T]) attach(r *Runner, order int) participant {
	a := &attached[T]{
		handlers: h, runner: r,
		context: (*script.Context)(&r.context),
		entity:  &r.State().Entity,
		store:   ecs.StoreOf[T](r.world),
		all:     ecs.NewQuery1(r.world, ecs.Write[T]()),
	}
	if h.start != nil || h.destroy != nil {
		a.watchLifetimes(order)
	}
	if h.listens() != 0 || h.preSolve != nil {
		a.watchListeners()
	}
	return participant{order, a.subscribe}
}

// subscribe makes one subscription for each handler that the type has.
func (a *attached[T]) subscribe() {
	r, h := a.runner, a.handlers
	if h.fixedUpdate != nil {
		r.fixedUpdates.Subscribe(func(fixedUpdateEvent) { a.callAll(h.fixedUpdate) }).Keep()
	}
	if h.update != nil {
		r.updates.Subscribe(func(updateEvent) { a.callAll(h.update) }).Keep()
	}
	if h.lateUpdate != nil {
		r.lateUpdates.Subscribe(func(lateUpdateEvent) { a.callAll(h.lateUpdate) }).Keep()
	}
	if h.input != nil {
		r.inputs.Subscribe(a.callInput).Keep()
	}
	if h.enter != nil {
		r.enters.Subscribe(func(e enterEvent) { a.callTarget(h.enter, e.hit) }).Keep()
	}
	if h.stay != nil {
		r.stays.Subscribe(func(e stayEvent) {
			if !r.disabled.Has(e.target) {
				a.callTarget(h.stay, e.hit)
			}
		}).Keep()
	}
	if h.exit != nil {
		r.exits.Subscribe(func(e exitEvent) { a.callTarget(h.exit, e.hit) }).Keep()
	}
	if h.preSolve != nil {
		r.preSolves.Subscribe(a.callPreSolve).Keep()
	}
	for _, own := range h.own {
		r.State().Mail.Subscribe(own.event, frame.Receiver{Handler: own.erased, Find: a.find, Each: a.each})
	}
}

func (a *attached[T]) callAll(handler func(*T, *script.Context)) {
	context, current := a.context, a.entity
	for chunk := range a.all.Chunks() {
		values := chunk.A
		for i, e := range chunk.Entities()[:len(values)] {
			*current = e
			handler(&values[i], context)
		}
	}
}

func (a *attached[T]) callInput(event input.Event) {
	for e, value := range a.all.All() {
		*a.entity = e
		a.input(value, a.context, event)
	}
}

func (a *attached[T]) callTarget(handler func(*T, *script.Context, script.Collision), h *hit) {
	if value := a.store.Write(h.target); value != nil { // even if it is disabled, so that each Enter has its Exit
		*a.entity = h.target
		handler(value, a.context, h.collision)
	}
}

func (a *attached[T]) callPreSolve(e preSolveEvent) {
	if value := a.enabled(e.target); value != nil {
		*a.entity = e.target
		a.preSolve(value, a.context, e.contact)
	}
}

func (a *attached[T]) find(e ecs.Entity) unsafe.Pointer { return unsafe.Pointer(a.enabled(e)) }

// enabled returns e's script for writing, or nil if it has none that gets events.
func (a *attached[T]) enabled(e ecs.Entity) *T {
	if !a.store.Has(e) || a.runner.disabled.Has(e) {
		return nil
	}
	return a.store.Write(e)
}

func (a *attached[T]) each(visit func(frame.Run)) {
	for chunk := range a.all.Chunks() {
		visit(frame.Run{Entities: chunk.Entities(), First: unsafe.Pointer(&chunk.A[0]), Size: unsafe.Sizeof(chunk.A[0])})
	}
}

// onEach calls f for each instance there is, and for each that is added.
func (a *attached[T]) onEach(f func(ecs.Entity, *T)) {
	for e, value := range ecs.NewQuery1(a.runner.world, ecs.Read[T](), ecs.IncludeDisabled()).All() {
		f(e, value)
	}
	a.store.OnAdd(f)
}

func (a *attached[T]) watchLifetimes(order int) {
	r := a.runner
	kind := len(r.starters)
	a.kind = kind
	r.starters = append(r.starters, starter{r.registry.types.Of(reflect.TypeFor[T]()), order, &a.waiting, a.callStart})
	a.onEach(func(e ecs.Entity, _ *T) {
		*a.waiting.At(e) = e
		r.unstarted = append(r.unstarted, unstarted{e, r.State().Mail.Follow(), kind})
	})
	a.store.OnRemove(func(e ecs.Entity, value *T) {
		if a.waiting.Get(e) == e {
			*a.waiting.At(e) = ecs.None
			delete(r.loaded, scriptOf{e, kind})
		} else if a.destroy != nil {
			*a.entity = e
			a.destroy(value, a.context)
		}
	})
}

func (a *attached[T]) callStart(e ecs.Entity, chain int) {
	state := a.runner.State()
	if err := state.Mail.Begin(chain); err != nil {
		state.Host.Fail(fmt.Errorf("%v.OnStart: %w", reflect.TypeFor[T](), err))
		return
	}
	*a.waiting.At(e) = ecs.None
	loaded := a.runner.loaded[scriptOf{e, a.kind}]
	delete(a.runner.loaded, scriptOf{e, a.kind})
	if a.start != nil {
		defer a.runner.world.Begin().End()
		*a.entity = e
		state.Loaded = loaded
		a.start(a.store.Write(e), a.context)
		state.Loaded = false
	}
}

func (a *attached[T]) watchListeners() {
	r := a.runner
	r.listeners = append(r.listeners, listener{a.store.Has, a.listens(), a.preSolve != nil})
	if a.preSolve != nil && r.unhook == nil {
		r.unhook = r.bodies().World().AddHook(physics.Hook{Modify: r.preSolve})
	}
	changed := func(e ecs.Entity, _ *T) { r.relisten = append(r.relisten, e) }
	a.onEach(changed)
	a.store.OnRemove(changed)
}
