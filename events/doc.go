// Package events delivers typed events to handlers that unsubscribe themselves.
//
//	type Hit struct{ Damage int }
//
//	func main() {
//		hits := events.TopicOf[Hit](events.NewDispatcher())
//		sub := hits.Subscribe(func(h Hit) { fmt.Println("ouch:", h.Damage) })
//		defer sub.Close()
//		hits.Publish(Hit{Damage: 3})
//	}
//
// Delivery is synchronous, in the order of subscription, and allocates nothing.
//
// # Lifetimes
//
// Closing a [Subscription] or its [Dispatcher] always ends it at once. What
// else ends it depends on how it was made:
//
//	sub := topic.Subscribe(f)               sub is dropped and collected
//	topic.Subscribe(f).Keep()               nothing
//	group.Add(topic.Subscribe(f))           the group is closed
//	events.SubscribeWeak(topic, owner, f)   owner is collected
//
// When a collection happens is up to the runtime. A program that must repeat
// exactly, such as a simulation, should close its subscriptions itself.
//
// # Goroutines
//
// A dispatcher is used by one goroutine at a time, and handlers run on the one
// that publishes. The package starts none. Any goroutine may call [Topic.Post] on a
// topic that it was handed; [Dispatcher.Deliver] publishes those events.
package events
