package events

import (
	"runtime"
	"weak"
)

// A Subscription is the handle of one handler. It keeps neither the dispatcher
// nor the handler alive. A nil or zero Subscription behaves as a closed one.
//
// Hold the pointer: a copy of the struct does not keep the handler subscribed.
type Subscription struct {
	_           noCopy
	dispatcher  weak.Pointer[Dispatcher]
	key         key
	onDrop      runtime.Cleanup // attached to this handle
	onOwnerDrop runtime.Cleanup // attached to the owner given to SubscribeWeak
}

// noCopy makes go vet report copies of the struct that holds it.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Close unsubscribes at once: the handler is not called again, even by a
// publish in progress. It does nothing if the subscription has already ended or
// the dispatcher is gone.
func (s *Subscription) Close() {
	if s == nil {
		return
	}
	if d := s.dispatcher.Value(); d != nil {
		d.topics[s.key.topic].remove(s.key.id)
	}
	s.onDrop.Stop()
	s.onOwnerDrop.Stop()
	*s = Subscription{}
}

// Keep makes the subscription outlast its handle, and returns s. It then ends
// only when it or the dispatcher is closed, or its weak owner is collected.
func (s *Subscription) Keep() *Subscription {
	if s != nil {
		s.onDrop.Stop()
		s.onDrop = runtime.Cleanup{}
	}
	return s
}

// Active reports whether the handler is still subscribed.
func (s *Subscription) Active() bool {
	if s == nil {
		return false
	}
	d := s.dispatcher.Value()
	if d == nil {
		return false
	}
	d.drain()
	return d.topics[s.key.topic].has(s.key.id)
}
