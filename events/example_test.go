package events_test

import (
	"fmt"

	"github.com/ingot3d/ingot/events"
)

type Hit struct{ Damage int }

func Example() {
	hits := events.TopicOf[Hit](events.NewDispatcher())
	sub := hits.Subscribe(func(h Hit) { fmt.Println("ouch:", h.Damage) })
	defer sub.Close()
	hits.Publish(Hit{Damage: 3})
	// Output: ouch: 3
}

func ExampleGroup() {
	d := events.NewDispatcher()
	hits, messages := events.TopicOf[Hit](d), events.TopicOf[string](d)

	var level events.Group
	level.Add(
		hits.Subscribe(func(h Hit) { messages.Publish(fmt.Sprint("took ", h.Damage)) }),
		messages.Subscribe(func(text string) { fmt.Println(text) }),
	)
	hits.Publish(Hit{Damage: 1})
	level.Close()
	hits.Publish(Hit{Damage: 2})
	// Output: took 1
}

type Player struct {
	Name   string
	Health int
}

func (p *Player) OnHit(h Hit) { p.Health -= h.Damage }

func ExampleSubscribeWeak() {
	hits := events.TopicOf[Hit](events.NewDispatcher())
	p := &Player{Name: "Ada", Health: 10}
	events.SubscribeWeak(hits, p, (*Player).OnHit) // lasts as long as p

	hits.Publish(Hit{Damage: 3})
	fmt.Println(p.Name, p.Health)
	// Output: Ada 7
}

func ExampleTopic_Post() {
	type Loaded struct{ Path string }
	d := events.NewDispatcher()
	loaded := events.TopicOf[Loaded](d)
	defer loaded.Subscribe(func(l Loaded) { fmt.Println("loaded", l.Path) }).Close()

	go loaded.Post(Loaded{"level1.json"})

	<-d.Posted() // a game would just call Deliver once a frame
	d.Deliver()
	// Output: loaded level1.json
}
