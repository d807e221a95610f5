package frame

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ingot3d/ingot/ecs"
)

// These end handlers that set each other off for ever, in a line or by multiplying.
// The start of a script counts as an event.
const (
	maxChain   = 10_000
	maxAnswers = 1 << 22
)

// Mail queues a game's own events for the scripts of one scene. The zero Mail is empty.
type Mail struct {
	routes  map[reflect.Type]*route
	listed  []*route // in the order of first subscribing
	letters []letter
	next    int // of letters
	chain   int // how many events led to the one being handled, itself included
	answers int // events since the last Settled that follow from at least two others
}

// Receiver is one script type's handler of one event type. The code that sends
// knows only the event's type, and the code that registers only the script's, so
// they meet at an untyped pointer to the script.
type Receiver struct {
	Handler any // a func(unsafe.Pointer, *Context, E)
	Find    func(ecs.Entity) unsafe.Pointer
	Each    func(func(Run))
}

// Run is instances of a script that lie side by side.
type Run struct {
	Entities []ecs.Entity
	First    unsafe.Pointer
	Size     uintptr
}

type route struct {
	event     reflect.Type
	receivers []Receiver
	events    reflect.Value // a *[]E of those that wait
	next      int           // of events
	// box calls the receivers. It is nil until an event is posted, since only the sender has the type.
	box interface {
		deliver(*Context, ecs.Entity)
	}

	offered bool  // to the world's snapshots
	refused error // by them
}

type letter struct {
	route  *route
	target ecs.Entity // none means all
	chain  int
}

// Subscribe adds a receiver of an event type.
func (m *Mail) Subscribe(event reflect.Type, r Receiver) {
	if m.routes == nil {
		m.routes = map[reflect.Type]*route{}
	}
	if m.routes[event] == nil {
		m.routes[event] = &route{event: event, events: reflect.New(reflect.SliceOf(event))}
		m.listed = append(m.listed, m.routes[event])
	}
	m.routes[event].receivers = append(m.routes[event].receivers, r)
}

// Unsubscribe drops the receivers, and keeps the events that wait.
func (m *Mail) Unsubscribe() {
	for _, r := range m.routes {
		r.receivers = nil
	}
}

// Len returns the number of subscriptions.
func (m *Mail) Len() (n int) {
	for _, r := range m.routes {
		n += len(r.receivers)
	}
	return n
}

// Close drops the subscriptions and the events.
func (m *Mail) Close() { *m = Mail{} }

// Post queues an event for target, or for all if that is none, and reports whether
// any type handles it. If none does, it is dropped.
func Post[E any](m *Mail, target ecs.Entity, event E) bool {
	r := m.routes[reflect.TypeFor[E]()]
	if r == nil {
		return false
	}
	if r.box == nil {
		b := &box[E]{route: r, events: r.events.Interface().(*[]E)}
		b.visit = b.call
		r.box = b
	}
	b := r.box.(*box[E])
	*b.events = append(*b.events, event)
	m.letters = append(m.letters, letter{r, target, m.Follow()})
	return true
}

// Follow counts an event that the running handler has caused, and returns its
// place in their line, for Begin.
func (m *Mail) Follow() int {
	if m.chain > 1 {
		m.answers++
	}
	return m.chain + 1
}

// Begin comes before the handlers of an event, and refuses one that is past the limits.
func (m *Mail) Begin(chain int) error {
	if m.chain = chain; chain > maxChain || m.answers > maxAnswers {
		return fmt.Errorf("handlers keep answering events with more (%d in a line, or %d in all); break the loop", maxChain, maxAnswers)
	}
	return nil
}

// Settled starts the count afresh, once no event and no start is waiting.
func (m *Mail) Settled() { m.chain, m.answers = 0, 0 }

// Pending reports whether an event is waiting.
func (m *Mail) Pending() bool { return m.next < len(m.letters) }

// DeliverNext delivers the oldest event. After an error the rest are dropped.
func (m *Mail) DeliverNext(c *Context) (err error) {
	l := m.letters[m.next]
	m.next++
	if err = m.Begin(l.chain); err != nil {
		err = fmt.Errorf("event %v: %w", l.route.event, err)
	} else if l.route.next++; l.route.box != nil {
		l.route.box.deliver(c, l.target)
	} else {
		l.route.deliverRestored(c, l.target)
	}
	if err != nil || !m.Pending() {
		for _, l := range m.letters {
			l.route.empty()
		}
		m.letters, m.next = m.letters[:0], 0
	}
	return err
}

// box delivers the events of one route.
type box[E any] struct {
	*route
	events *[]E

	// A broadcast's arguments are kept here, since a closure over them would allocate.
	visit   func(Run)
	context *Context
	handler func(unsafe.Pointer, *Context, E)
}

func (b *box[E]) deliver(c *Context, target ecs.Entity) {
	b.context = c
	for _, r := range b.receivers {
		b.handler = r.Handler.(func(unsafe.Pointer, *Context, E))
		if target == ecs.None {
			r.Each(b.visit)
		} else if script := r.Find(target); script != nil {
			c.state.Entity = target
			b.handler(script, c, (*b.events)[b.next-1])
		}
	}
}

func (b *box[E]) call(run Run) {
	c, handler, event := b.context, b.handler, (*b.events)[b.next-1]
	for i, e := range run.Entities {
		c.state.Entity = e
		handler(unsafe.Add(run.First, uintptr(i)*run.Size), c, event)
	}
}

func (r *route) empty() {
	if events := r.events.Elem(); events.Len() > 0 {
		events.Clear()
		events.SetLen(0)
	}
	r.next = 0
}
