package events_test

import (
	"fmt"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"weak"

	"github.com/ingot3d/ingot/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// logged returns two topics of one dispatcher that write to one log.
func logged() (*events.Dispatcher, *events.Topic[int], *events.Topic[string], *[]string) {
	d, log := events.NewDispatcher(), new([]string)
	numbers, words := events.TopicOf[int](d), events.TopicOf[string](d)
	numbers.Subscribe(func(n int) { *log = append(*log, fmt.Sprint(n)) }).Keep()
	words.Subscribe(func(s string) { *log = append(*log, s) }).Keep()
	return d, numbers, words, log
}

func TestPostsKeepTheirOrderAcrossTopics(t *testing.T) {
	d, numbers, words, log := logged()
	words.Subscribe(func(string) { numbers.Post(9) }).Keep()
	numbers.Post(1)
	words.Post("a")
	numbers.Post(2)
	assert.Empty(t, *log)
	d.Deliver()
	assert.Equal(t, []string{"1", "a", "2"}, *log)
	d.Deliver()
	d.Deliver()
	assert.Equal(t, []string{"1", "a", "2", "9"}, *log)
}

func TestDeliverNestsAndSurvivesAPanic(t *testing.T) {
	d, numbers, words, log := logged()
	words.Subscribe(func(s string) {
		if s == "panic" {
			panic(s)
		}
		numbers.Post(4)
		d.Deliver()
	}).Keep()
	words.Post("panic")
	numbers.Post(1)
	words.Post("nest")
	numbers.Post(2)
	<-d.Posted()
	require.Panics(t, d.Deliver)
	assert.Len(t, d.Posted(), 1, "a sleeping loop must come back for the rest")
	numbers.Post(3)
	d.Deliver()
	assert.Equal(t, []string{"panic", "1", "nest", "2", "3", "4"}, *log)
}

func TestClosingDropsPostsAndRefusesMore(t *testing.T) {
	d, numbers, words, log := logged()
	words.Subscribe(func(string) { d.Close() }).Keep()
	assert.True(t, words.Post("close"))
	numbers.Post(1)
	d.Deliver()
	assert.False(t, numbers.Post(2))
	assert.Equal(t, []string{"close"}, *log)

	var early events.Dispatcher
	early.Deliver()
	early.Close()
	assert.False(t, events.TopicOf[int](&early).Post(1))
}

func TestManyGoroutinesPostWhileHandlesAreCollected(t *testing.T) {
	type message struct{ sender, n int }
	const senders, each = 8, 3000
	d := events.NewDispatcher()
	topic := events.TopicOf[message](d)
	var next [senders]int
	total := 0
	topic.Subscribe(func(m message) {
		assert.Equal(t, next[m.sender], m.n)
		next[m.sender]++
		total++
	}).Keep()
	var wg sync.WaitGroup
	for sender := range senders {
		wg.Go(func() {
			for n := range each {
				if topic.Post(message{sender, n}); n%1000 == 0 {
					runtime.GC()
				}
			}
		})
	}
	for total < senders*each {
		<-d.Posted()
		topic.Subscribe(func(message) {})
		d.Deliver()
	}
	wg.Wait()
	assert.Equal(t, senders*each, total)
	collectUntil(t, "the dropped handles unsubscribe", func() bool { return topic.Len() == 1 })
}

func TestPostingRacesSafelyWithClose(t *testing.T) {
	d, numbers, _, log := logged()
	var wg sync.WaitGroup
	wg.Go(func() {
		for numbers.Post(1) {
			runtime.Gosched()
		}
	})
	<-d.Posted()
	d.Close()
	wg.Wait()
	d.Deliver()
	assert.Empty(t, *log)
}

func TestTheQueueLetsGoOfEvents(t *testing.T) {
	d := events.NewDispatcher()
	topic := events.TopicOf[*player](d)
	for _, end := range []func(){d.Deliver, d.Close} {
		p := &player{}
		ref := weak.Make(p)
		topic.Post(p)
		end()
		collectUntil(t, "the event is freed", collected(ref))
	}
	runtime.KeepAlive(topic)
}

func TestPostAndDeliverAllocateNothing(t *testing.T) {
	d, p := events.NewDispatcher(), &player{}
	topic := events.TopicOf[hit](d)
	topic.Subscribe(p.onHit).Keep()
	frame := func() {
		for range 100 {
			topic.Post(hit{1})
		}
		d.Deliver()
	}
	frame()
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10 {
			frame()
		}
	}))
	assert.Equal(t, 3100, p.damage)
}

func TestAHandlerThatClosesTheDispatcherEndsASleepingLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails on a deadlock
		d, numbers, words, log := logged()
		words.Subscribe(func(string) { d.Close() }).Keep()
		numbers.Post(1)
		words.Post("quit")
		numbers.Post(2)
		for range d.Posted() {
			d.Deliver()
		}
		d.Close()
		assert.False(t, numbers.Post(3))
		assert.Equal(t, []string{"1", "quit"}, *log)
	})
}
