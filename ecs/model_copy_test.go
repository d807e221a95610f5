package ecs_test

import (
	"maps"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/require"
)

// A checkpoint is a snapshot with the model of the same moment.
type checkpoint struct {
	snapshot ecs.Snapshot
	entities map[ecs.Entity]*modelEntity
	seen     map[ecs.Entity]bool
	order    []ecs.Entity
}

func copyEntities(entities map[ecs.Entity]*modelEntity) map[ecs.Entity]*modelEntity {
	copies := map[ecs.Entity]*modelEntity{}
	for id, e := range entities {
		copies[id] = &modelEntity{values: maps.Clone(e.values), parent: e.parent, children: slices.Clone(e.children)}
	}
	return copies
}

// travel saves to or restores from one of the checkpoints, earlier or later.
func (r *run) travel() {
	c := &r.checkpoints[r.rng.IntN(len(r.checkpoints))]
	if c.entities == nil || r.rng.IntN(3) > 0 {
		require.NoError(r.t, r.w.Save(&c.snapshot))
		c.entities, c.seen, c.order = copyEntities(r.m.entities), maps.Clone(r.seen), slices.Collect(r.w.Entities())
		return
	}
	require.NoError(r.t, r.w.Restore(&c.snapshot))
	r.m.restore(copyEntities(c.entities))
	r.seen = maps.Clone(c.seen)
	require.Equal(r.t, c.order, slices.Collect(r.w.Entities()))
	r.compare()
}

func (r *run) clone(root ecs.Entity) {
	mapping, err := r.w.Clone(ecs.CloneOptions{}, root)
	if r.m.entities[root] == nil {
		require.ErrorIs(r.t, err, ecs.ErrNotAlive)
		return
	}
	require.NoError(r.t, err)
	var copies []ecs.Entity
	var copyTree func(original, parent ecs.Entity)
	copyTree = func(original, parent ecs.Entity) {
		e := mapping.CopyOf(original)
		copies = append(copies, e)
		r.born(e, r.m.next(original))
		require.NoError(r.t, r.m.place(e, parent, ecs.None))
		for _, child := range r.m.entities[original].children {
			if !slices.Contains(r.m.doomed, child) {
				copyTree(child, e)
			}
		}
	}
	copyTree(root, ecs.None)
	for _, e := range mapping.All() {
		require.Equal(r.t, copies[0], e)
		copies = copies[1:]
	}
}

func (r *run) spawnBatch(n int) {
	if n%2 == 0 {
		ecs.NewSpawner2[burning, health](r.w).SpawnBatch(n, func(c ecs.Chunk2[burning, health]) {
			for i, e := range c.Entities() {
				c.A[i].Damage += int32(i)
				r.born(e, map[int]int{burningKind: i, healthKind: 0})
			}
		})
		return
	}
	ecs.NewSpawner1[health](r.w).SpawnBatch(n, func(c ecs.Chunk1[health]) {
		for i, e := range c.Entities() {
			c.A[i] += health(i)
			r.born(e, map[int]int{healthKind: i})
		}
	})
}
