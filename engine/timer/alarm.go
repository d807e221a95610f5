package timer

import (
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

// Timeout is the event of an [Alarm], which a script handles in OnTimeout.
type Timeout struct {
	Name  string
	Alarm ecs.Entity // to destroy, if it repeats and should stop
	Laps  int        // above 1 only if it repeats faster than steps come
}

// Alarm is a component that sends Target a [Timeout] at the start of a fixed step. It takes an entity of its
// own, which is destroyed once the timer is Done or Target is dead. It waits while Target is disabled.
type Alarm struct {
	Timer
	Target ecs.Entity
	Name   string
}

// Lifetime is a component that destroys its entity, at the start of a fixed step.
type Lifetime struct {
	Seconds float32 // 0 means the next step
	Elapsed float64
}

// After sends target a [Timeout] once that many seconds of fixed steps have
// passed, and at the next step at the earliest. Destroy the result to cancel it.
func After(s *scene.Scene, target ecs.Entity, seconds float32, name string) (alarm ecs.Entity) {
	return s.Spawn(Alarm{Timer{Duration: aboveZero(seconds)}, target, name})
}

// Every is [After], again and again.
func Every(s *scene.Scene, target ecs.Entity, seconds float32, name string) (alarm ecs.Entity) {
	return s.Spawn(Alarm{Timer{Duration: aboveZero(seconds), Repeat: true}, target, name})
}

// DestroyAfter gives e a [Lifetime], in place of any that it has. Remove that to cancel it.
func DestroyAfter(s *scene.Scene, e ecs.Entity, seconds float32) {
	ecs.StoreOf[Lifetime](s.World()).Add(e, Lifetime{Seconds: seconds})
}

func aboveZero(seconds float32) float32 {
	if seconds > 0 {
		return seconds
	}
	return math.SmallestNonzeroFloat32
}
