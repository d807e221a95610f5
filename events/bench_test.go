package events_test

import (
	"runtime"
	"testing"

	"github.com/ingot3d/ingot/events"
)

//go:noinline
func callAll(funcs []func(hit), h hit) {
	for _, f := range funcs {
		f(h)
	}
}

// BenchmarkPublish delivers one event to 100 handlers.
func BenchmarkPublish(b *testing.B) {
	players := make([]*player, 100)
	funcs := make([]func(hit), len(players))
	strong, weakly := newTopic(), newTopic()
	for i := range players {
		players[i] = &player{}
		funcs[i] = players[i].onHit
		strong.Subscribe(funcs[i]).Keep()
		events.SubscribeWeak(weakly, players[i], (*player).onHit)
	}
	b.Run("funcs", func(b *testing.B) {
		for b.Loop() {
			callAll(funcs, hit{1})
		}
	})
	publish := func(topic *events.Topic[hit]) func(*testing.B) {
		return func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				topic.Publish(hit{1})
			}
		}
	}
	b.Run("topic", publish(strong))
	b.Run("weak", publish(weakly))
	runtime.KeepAlive(players)
}

func BenchmarkSubscribeAndClose(b *testing.B) {
	topic := newTopic()
	b.ReportAllocs()
	for b.Loop() {
		topic.Subscribe(func(hit) {}).Close()
	}
}

// BenchmarkPost queues 100 events and delivers them to one handler.
func BenchmarkPost(b *testing.B) {
	d := events.NewDispatcher()
	topic := events.TopicOf[hit](d)
	topic.Subscribe(new(player).onHit).Keep()
	b.ReportAllocs()
	for b.Loop() {
		for range 100 {
			topic.Post(hit{1})
		}
		d.Deliver()
	}
}
