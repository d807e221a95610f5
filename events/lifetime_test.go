package events_test

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/ingot3d/ingot/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type player struct {
	damage int
	sub    *events.Subscription
}

func (p *player) onHit(h hit) { p.damage += h.damage }

// collectUntil runs collections until done, on the test's own goroutine.
func collectUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); {
		require.True(t, time.Now().Before(deadline), "gave up waiting until %s", what)
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
}

// settle gives the runtime every chance to end what it is going to end: several
// times over, it drops a handle and waits for that to take effect.
func settle(t *testing.T) {
	t.Helper()
	for range 3 {
		canary := newTopic()
		canary.Subscribe(func(hit) {})
		collectUntil(t, "a dropped handle unsubscribes", func() bool { return canary.Len() == 0 })
	}
}

func collected[T any](ref weak.Pointer[T]) func() bool {
	return func() bool { return ref.Value() == nil }
}

func TestPublishAloneEndsADroppedSubscriptionAndFreesItsHandler(t *testing.T) {
	topic, p := newTopic(), &player{}
	ref := weak.Make(p)
	topic.Subscribe(p.onHit)
	collectUntil(t, "the handler is freed", func() bool {
		topic.Publish(hit{})
		return ref.Value() == nil
	})
	assert.Zero(t, topic.Len())
}

func TestHeldKeptAndGroupedSubscriptionsOutliveCollections(t *testing.T) {
	topic, p := newTopic(), &player{}
	held := topic.Subscribe(p.onHit)
	topic.Subscribe(p.onHit).Keep()
	new(events.Group).Add(topic.Subscribe(p.onHit))
	events.SubscribeWeak(topic, p, (*player).onHit)
	settle(t)
	topic.Publish(hit{1})
	assert.Equal(t, 4, p.damage)
	assert.True(t, held.Active())
}

func TestCloseFreesTheHandlerThoughTheHandleIsHeld(t *testing.T) {
	topic, p := newTopic(), &player{}
	topic.Subscribe(func(hit) {}).Keep()
	ref, sub := weak.Make(p), topic.Subscribe(p.onHit)
	sub.Close()
	collectUntil(t, "the handler is freed", collected(ref))
	assert.False(t, sub.Active())
	assert.Equal(t, 1, topic.Len())
}

func TestHandlesOutliveTheirDispatcherHarmlessly(t *testing.T) {
	d, p, owner := events.NewDispatcher(), &player{}, &player{}
	topic := events.TopicOf[hit](d)
	dispatcher, handler := weak.Make(d), weak.Make(p)
	closed, dropped := topic.Subscribe(p.onHit), topic.Subscribe(p.onHit)
	owner.sub = events.SubscribeWeak(topic, owner, (*player).onHit)

	collectUntil(t, "the dispatcher is freed", collected(dispatcher))
	collectUntil(t, "its handlers are freed", collected(handler))
	assert.False(t, closed.Active() || dropped.Active() || owner.sub.Active())
	closed.Close()
	settle(t) // the other two cleanups run now
}

func TestAnOwnerThatHoldsItsHandleGoesWithTheDispatcher(t *testing.T) {
	topic, p := newTopic(), &player{}
	p.sub = topic.Subscribe(p.onHit)
	ref := weak.Make(p)
	settle(t)
	require.NotNil(t, ref.Value(), "the topic holds its handlers strongly")
	require.Equal(t, 1, topic.Len())
	collectUntil(t, "the pending cleanup lets the cycle go", collected(ref))
}

func TestAWeakOwnerIsCollectedAndUnsubscribed(t *testing.T) {
	topic, p := newTopic(), &player{}
	calls := 0
	sub := events.SubscribeWeak(topic, p, func(*player, hit) { calls++ })
	p.sub = sub
	topic.Publish(hit{})
	ref := weak.Make(p)

	collectUntil(t, "the owner is freed", collected(ref))
	topic.Publish(hit{})
	assert.Equal(t, 1, calls)
	collectUntil(t, "it is unsubscribed", func() bool { return !sub.Active() })
	assert.Zero(t, topic.Len())
}

var globalPlayer player

func TestAWeakOwnerMayBeAGlobal(t *testing.T) {
	globalPlayer = player{}
	topic := newTopic()
	events.SubscribeWeak(topic, &globalPlayer, (*player).onHit)
	settle(t)
	topic.Publish(hit{1})
	assert.Equal(t, 1, globalPlayer.damage)
}

func TestAGroupForgetsMembersThatClosedThemselves(t *testing.T) {
	topic := newTopic()
	var g events.Group
	var first weak.Pointer[events.Subscription]
	for i := range 100 {
		s := topic.Subscribe(func(hit) {})
		g.Add(s)
		s.Close()
		if i == 0 {
			first = weak.Make(s)
		}
	}
	collectUntil(t, "the first member is freed", collected(first))
	g.Close()
}

// With -race, this checks the mailbox against the runtime's cleanup goroutines.
func TestCleanupsArriveDuringPublishes(t *testing.T) {
	topic, p := newTopic(), &player{}
	held := topic.Subscribe(p.onHit)
	for range 20 {
		for range 100 {
			topic.Subscribe(func(hit) {})
			topic.Publish(hit{1})
		}
		runtime.GC()
	}
	collectUntil(t, "only the held one is left", func() bool { return topic.Len() == 1 })
	assert.Equal(t, 2000, p.damage)
	assert.True(t, held.Active())
}
