package events_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ingot3d/ingot/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type hit struct{ damage int }

func newTopic() *events.Topic[hit] { return events.TopicOf[hit](events.NewDispatcher()) }

func TestTopicsAreSeparateByTypeAndDispatcher(t *testing.T) {
	type heal hit
	var d events.Dispatcher
	assert.Zero(t, d.Len())
	var got []int
	events.TopicOf[hit](&d).Subscribe(func(h hit) { got = append(got, h.damage) }).Keep()
	events.TopicOf[heal](&d).Publish(heal{1})
	newTopic().Publish(hit{2})
	events.TopicOf[hit](&d).Publish(hit{3})
	assert.Equal(t, []int{3}, got)
	assert.Equal(t, 1, d.Len())
}

func TestHandlersSubscribeCloseAndPublishDuringAPublish(t *testing.T) {
	topic := newTopic()
	var log []string
	logger := func(name string) func(hit) {
		return func(h hit) { log = append(log, name+string(rune('0'+h.damage))) }
	}
	var a, b *events.Subscription
	a = topic.Subscribe(func(h hit) {
		logger("a")(h)
		a.Close()
		b.Close()
		topic.Subscribe(logger("d")).Keep()
		topic.Publish(hit{2})
	})
	b = topic.Subscribe(logger("b"))
	topic.Subscribe(logger("c")).Keep()

	topic.Publish(hit{1})
	topic.Publish(hit{3})
	assert.Equal(t, []string{"a1", "c2", "d2", "c1", "c3", "d3"}, log)
}

// Each publish must reach, in order, exactly the handlers that were open when it
// began and still are at their turn, whatever they do to the topic meanwhile.
func TestRandomHandlersKeepTheContract(t *testing.T) {
	for seed := range uint64(50) {
		rng := rand.New(rand.NewPCG(seed, 0))
		topic := newTopic()
		var subs []*events.Subscription
		var open []int
		var due [][]int // for each publish in progress, the handlers yet to come
		skipClosed := func() []int {
			top := &due[len(due)-1]
			*top = slices.DeleteFunc(*top, func(id int) bool { return !slices.Contains(open, id) })
			return *top
		}
		var act func()
		act = func() {
			switch op := rng.IntN(10); {
			case op < 4 && len(open) < 20:
				id := len(subs)
				open = append(open, id)
				subs = append(subs, topic.Subscribe(func(hit) {
					rest := skipClosed()
					require.True(t, len(rest) > 0 && rest[0] == id, "seed %d: handler %d is called; due: %v", seed, id, rest)
					due[len(due)-1] = rest[1:]
					act()
				}))
			case op < 8 && len(open) > 0:
				i := rng.IntN(len(open))
				subs[open[i]].Close()
				open = slices.Delete(open, i, i+1)
			case len(due) < 3:
				due = append(due, slices.Clone(open))
				topic.Publish(hit{})
				require.Empty(t, skipClosed(), "seed %d", seed)
				due = due[:len(due)-1]
			}
			require.Equal(t, len(open), topic.Len())
		}
		for range 200 {
			act()
		}
	}
}

func TestAPanicInAHandlerLeavesTheTopicUsable(t *testing.T) {
	topic, calls := newTopic(), 0
	bad := topic.Subscribe(func(hit) { panic("in the handler") })
	topic.Subscribe(func(hit) { calls++ }).Keep()
	assert.Panics(t, func() { topic.Publish(hit{}) })
	bad.Close()
	topic.Publish(hit{})
	assert.Equal(t, 1, calls)
}

func TestClosingTheDispatcherEndsEverything(t *testing.T) {
	d := events.NewDispatcher()
	topic := events.TopicOf[hit](d)
	never := func(hit) { t.Error("a closed handler was called") }
	topic.Subscribe(func(hit) { d.Close() }).Keep()
	before := topic.Subscribe(never)
	topic.Publish(hit{})
	after := topic.Subscribe(never)
	topic.Publish(hit{})

	assert.False(t, before.Active() || after.Active())
	before.Close()
	assert.Zero(t, d.Len())
}

func TestClosingTwiceOrClosingNothingIsHarmless(t *testing.T) {
	topic := newTopic()
	first := topic.Subscribe(func(hit) {})
	first.Close()
	second := topic.Subscribe(func(hit) {})
	for _, s := range []*events.Subscription{first, nil, {}} {
		s.Close()
		assert.False(t, s.Keep().Active())
	}
	assert.True(t, second.Active())
}

func TestAGroupClosesItsMembersAndIsReusable(t *testing.T) {
	d := events.NewDispatcher()
	hits, texts := events.TopicOf[hit](d), events.TopicOf[string](d)
	outsider := hits.Subscribe(func(hit) {})
	var g events.Group
	for range 2 {
		for range 50 {
			early := hits.Subscribe(func(hit) {})
			g.Add(early, texts.Subscribe(func(string) {}))
			early.Close()
		}
		assert.Equal(t, 51, d.Len())
		g.Close()
		assert.Equal(t, 1, d.Len())
	}
	assert.True(t, outsider.Active())
}

func TestNilArgumentsPanicByName(t *testing.T) {
	assert.PanicsWithValue(t, "events: Subscribe was given a nil handler", func() { newTopic().Subscribe(nil) })
	assert.PanicsWithValue(t, "events: SubscribeWeak was given a nil owner or handler", func() {
		events.SubscribeWeak(newTopic(), nil, (*player).onHit)
	})
}

func TestPublishAllocatesNothing(t *testing.T) {
	topic, p := newTopic(), &player{}
	topic.Subscribe(p.onHit).Keep()
	events.SubscribeWeak(topic, p, (*player).onHit)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 5 {
			topic.Publish(hit{1})
		}
	}))
	assert.Equal(t, 30, p.damage)
}
