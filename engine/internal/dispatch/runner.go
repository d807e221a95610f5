package dispatch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/events"
	"github.com/ingot3d/ingot/physics"
)

// The events. Updates and input go to every instance, and the rest to one entity.
type (
	fixedUpdateEvent struct{}
	updateEvent      struct{}
	lateUpdateEvent  struct{}
	enterEvent       struct{ *hit }
	stayEvent        struct{ *hit }
	exitEvent        struct{ *hit }
	preSolveEvent    struct {
		target  ecs.Entity
		contact *script.PreSolve
	}
)

// Runner runs the scripts of one scene, whatever was in it beforehand.
type Runner struct {
	registry     *Registry
	attached     int           // of registry.scripts
	participants []participant // those, in their order
	subscribed   int           // of participants
	checked      int           // of the world's component types

	context frame.Context
	scene   *scene.Scene
	world   *ecs.World

	events       *events.Dispatcher
	fixedUpdates *events.Topic[fixedUpdateEvent]
	updates      *events.Topic[updateEvent]
	lateUpdates  *events.Topic[lateUpdateEvent]
	inputs       *events.Topic[input.Event]
	enters       *events.Topic[enterEvent]
	stays        *events.Topic[stayEvent]
	exits        *events.Topic[exitEvent]
	preSolves    *events.Topic[preSolveEvent]
	unsolved     script.PreSolve
	unhook       func() // nil until a type has OnPreSolve
	hit          hit
	parts        [][2]ecs.Entity        // scratch: of each contact of a step
	begun        map[pair][2]ecs.Entity // the parts on which each contact began, if they are not its bodies

	disabled   *ecs.Store[ecs.Disabled]
	starters   []starter
	unstarted  []unstarted
	loaded     map[scriptOf]bool // of those that wait, the ones that had started when the game was saved
	hasDormant bool              // some that wait are disabled, and not in that list
	listeners  []listener
	relisten   []ecs.Entity // whose scripts came or went
}

// participant is a script type or a system.
type participant struct {
	order     int
	subscribe func()
}

// listener is a script type with a collision handler.
type listener struct {
	has    func(ecs.Entity) bool
	listen physics.Listen
	hooks  bool
}

// NewRunner returns a runner for state.Scene.
func NewRunner(registry *Registry, state frame.State) *Runner {
	r := &Runner{registry: registry, scene: state.Scene, world: state.Scene.World(), begun: map[pair][2]ecs.Entity{}, loaded: map[scriptOf]bool{}}
	*r.State() = state
	r.disabled = ecs.StoreOf[ecs.Disabled](r.world)
	r.disabled.OnRemove(r.wake)
	r.subscribe()
	return r
}

// subscribe makes every subscription afresh, since a topic calls them in the order that they were made.
// It leaves the old dispatcher to finish any event that it is in.
func (r *Runner) subscribe() {
	r.events = new(events.Dispatcher)
	r.fixedUpdates = events.TopicOf[fixedUpdateEvent](r.events)
	r.updates = events.TopicOf[updateEvent](r.events)
	r.lateUpdates = events.TopicOf[lateUpdateEvent](r.events)
	r.inputs = events.TopicOf[input.Event](r.events)
	r.enters = events.TopicOf[enterEvent](r.events)
	r.stays = events.TopicOf[stayEvent](r.events)
	r.exits = events.TopicOf[exitEvent](r.events)
	r.preSolves = events.TopicOf[preSolveEvent](r.events)
	r.State().Mail.Unsubscribe()
	r.subscribed = len(r.participants)
	slices.SortStableFunc(r.participants, func(a, b participant) int { return cmp.Compare(a.order, b.order) })
	for _, p := range r.participants {
		p.subscribe()
	}
}

// State returns what handlers see, for the loop to keep current.
func (r *Runner) State() *frame.State { return r.context.State() }

// Prepare subscribes the types registered since the last call, and reports a
// script that the scene holds although it was never registered.
func (r *Runner) Prepare() error {
	r.attach()
	for types := r.world.ComponentTypes(); r.checked < len(types); {
		t := types[r.checked]
		r.checked++
		if r.registry.types.Of(t) == nil && isScript(t) {
			return fmt.Errorf("script %v is not registered, so its handlers would never run; call engine.Register[%[2]s](e, %[2]q)", t, t.Name())
		}
	}
	return nil
}

// attach lets a system's build function register more, and send events to the others.
func (r *Runner) attach() {
	for r.attached < len(r.registry.scripts) {
		r.attached++
		p := r.registry.scripts[r.attached-1](r)
		r.participants = append(r.participants, p)
	}
	if r.subscribed < len(r.participants) {
		r.subscribe()
	}
}

func (r *Runner) bodies() scene.Bodies { return scene.Service[scene.Bodies](r.scene) }

// Context returns what handlers and tasks are given.
func (r *Runner) Context() *script.Context { return (*script.Context)(&r.context) }

// Sender returns a context to send events with, to every type registered so far.
func (r *Runner) Sender() *script.Context {
	r.attach()
	return r.Context()
}

// Input calls OnInput.
func (r *Runner) Input(event input.Event) { broadcast(r, r.inputs, event) }

// FixedUpdate calls OnFixedUpdate, and leaves physics listening to exactly the
// bodies whose collisions are handled.
func (r *Runner) FixedUpdate() { broadcast(r, r.fixedUpdates, fixedUpdateEvent{}) }

// Update calls OnUpdate.
func (r *Runner) Update() { broadcast(r, r.updates, updateEvent{}) }

// LateUpdate calls OnLateUpdate.
func (r *Runner) LateUpdate() { broadcast(r, r.lateUpdates, lateUpdateEvent{}) }

func broadcast[E any](r *Runner, topic *events.Topic[E], event E) {
	r.settle()
	publish(r, topic, event)
	r.settle()
}

// publish holds changes until every type has had the event, so that a script
// which an earlier type spawned does not get it before its OnStart.
func publish[E any](r *Runner, topic *events.Topic[E], event E) {
	defer r.world.Begin().End()
	topic.Publish(event)
}

// settle starts new scripts and delivers events until neither leads to more, and
// then tells physics whom to listen to.
func (r *Runner) settle() {
	state := r.State()
	for r.start(); state.Mail.Pending(); r.start() {
		if err := r.deliverMail(); err != nil {
			state.Host.Fail(err)
		}
	}
	state.Mail.Settled()
	for _, e := range r.relisten {
		var listen physics.Listen
		hooked := false
		for _, l := range r.listeners {
			if l.has(e) {
				listen, hooked = listen|l.listen, hooked || l.hooks
			}
		}
		if r.bodies().Listen(e, listen); hooked {
			r.bodies().Hook(e)
		}
	}
	r.relisten = r.relisten[:0]
}

// sweep destroys what was spawned into a scene as it closed, before that can start.
func (r *Runner) sweep() {
	if r.scene.Closed() && r.world.Len() > 0 {
		for e := range r.world.Entities() {
			r.world.Destroy(e)
		}
	}
}

func (r *Runner) deliverMail() error {
	defer r.world.Begin().End()
	return r.State().Mail.DeliverNext(&r.context)
}

// Close ends every subscription.
func (r *Runner) Close() {
	if r.unhook != nil {
		r.unhook()
	}
	r.events.Close()
	r.State().Mail.Close()
}
