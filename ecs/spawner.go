package ecs

// A spawner is the part of SpawnerN that does not depend on the types.
type spawner struct {
	world      *World
	table      *table
	components [maxArity]*component
}

func newSpawner(w *World, components ...*component) spawner {
	s := spawner{world: w, table: w.bare}
	for i, c := range components {
		s.components[i], s.table = c, s.table.with(c)
	}
	return s
}
