package ecs_test

import "github.com/ingot3d/ingot/ecs"

type (
	position struct{ X, Y float64 }
	velocity struct{ X, Y float64 }
	health   int32
	label    struct{ Text string }
	frozen   struct{}
	selected struct{ ecs.Sparse }
	burning  struct {
		ecs.Sparse
		Damage int32
	}
)

// changed takes everything that t has to report.
func changed[T any](t *ecs.Tracker[T]) []ecs.Entity {
	var entities []ecs.Entity
	for e := range t.All() {
		entities = append(entities, e)
	}
	return entities
}
