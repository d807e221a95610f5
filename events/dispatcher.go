package events

import "reflect"

// A Dispatcher holds one [Topic] for each event type, and holds their handlers
// strongly. The zero value is ready to use, and must not be copied afterwards.
//
// A dispatcher, its topics and their subscriptions belong to one goroutine at a
// time, except for [Topic.Post]. Dispatchers share nothing with each other.
type Dispatcher struct {
	byType map[reflect.Type]int // index into topics
	topics []roster
	mail   *mailbox
	queue  *queue
	lastID uint64
	closed bool
}

// roster is what the dispatcher needs of a topic, whatever its event type.
type roster interface {
	has(id uint64) bool
	remove(id uint64)
	removeAll()
	count() int

	takePosted()
	dropPosted()
	publishNext()
}

// key names a subscription without pointing to it. An id is never reused.
type key struct {
	topic int
	id    uint64
}

// NewDispatcher returns a dispatcher with no subscriptions.
func NewDispatcher() *Dispatcher { return &Dispatcher{} }

// TopicOf returns d's topic for events of type E, the same one on every call.
// It costs a map look-up, so keep the result. A kept topic keeps d alive.
func TopicOf[E any](d *Dispatcher) *Topic[E] {
	typ := reflect.TypeFor[E]()
	if i, ok := d.byType[typ]; ok {
		t, _ := d.topics[i].(*Topic[E])
		return t
	}
	d.init()
	t := &Topic[E]{dispatcher: d, mail: d.mail, index: len(d.topics)}
	d.byType[typ] = t.index
	d.topics = append(d.topics, t)
	return t
}

func (d *Dispatcher) init() {
	if d.byType == nil {
		d.byType = map[reflect.Type]int{}
		d.mail = &mailbox{}
		d.queue = &queue{ready: make(chan struct{}, 1)}
	}
}

// Len returns the number of active subscriptions over all topics.
func (d *Dispatcher) Len() int {
	d.drain()
	n := 0
	for _, t := range d.topics {
		n += t.count()
	}
	return n
}

// Close ends every subscription and releases the handlers, even in the middle
// of a publish. Subscriptions made afterwards are closed from the start. Posted
// events are dropped, and the channel of [Dispatcher.Posted] is closed.
func (d *Dispatcher) Close() {
	d.init()
	d.closed = true
	d.queue.close(d.topics)
	for _, t := range d.topics {
		t.removeAll()
	}
}

// drain ends the subscriptions whose handle or owner has been collected.
func (d *Dispatcher) drain() {
	if d.mail == nil || !d.mail.full.Load() {
		return
	}
	for _, k := range d.mail.take() {
		d.topics[k.topic].remove(k.id)
	}
}
