package ecs_test

import (
	"math/rand/v2"
	"runtime"
	"strconv"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/require"
)

const benchEntities = 100_000

// populate returns a world of n entities with a position and a velocity.
func populate(n int) (*ecs.World, []ecs.Entity) {
	w := ecs.NewWorld()
	entities := make([]ecs.Entity, n)
	spawnAll(ecs.NewSpawner2[position, velocity](w), entities)
	return w, entities
}

func spawnAll(s *ecs.Spawner2[position, velocity], entities []ecs.Entity) {
	for i := range entities {
		entities[i] = s.Spawn(position{X: float64(i)}, velocity{1, 2})
	}
}

func destroyAll(w *ecs.World, entities []ecs.Entity) {
	for _, e := range entities {
		w.Destroy(e)
	}
}

func reportPerEntity(b *testing.B) { reportPer(b, benchEntities) }

func reportPer(b *testing.B, entities int) {
	b.ReportAllocs()
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(entities), "ns/entity")
}

// The passes are functions of their own because the body of a b.Loop keeps its
// variables in memory, which no user's loop does.

//go:noinline
func moveSlices(pos []position, vel []velocity) {
	for i := range pos {
		pos[i].X += vel[i].X
		pos[i].Y += vel[i].Y
	}
}

//go:noinline
func moveChunks(q *ecs.Query2[position, velocity]) {
	for c := range q.Chunks() {
		pos, vel := c.A, c.B
		for i := range pos {
			pos[i].X += vel[i].X
			pos[i].Y += vel[i].Y
		}
	}
}

//go:noinline
func moveIterator(q *ecs.Query2[position, velocity]) {
	for _, row := range q.All() {
		row.A.X += row.B.X
		row.A.Y += row.B.Y
	}
}

// BenchmarkIterate does position += velocity, with a tracker on the positions.
func BenchmarkIterate(b *testing.B) { benchmarkIterate(b, benchEntities) }

func benchmarkIterate(b *testing.B, n int) {
	w, _ := populate(n)
	defer ecs.NewTracker[position](w).Close()
	q := ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[velocity]())
	pos, vel := make([]position, n), make([]velocity, n)
	for i := range vel {
		vel[i] = velocity{1, 2}
	}
	run := func(name string, pass func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				pass()
			}
			reportPer(b, n)
		})
	}
	run("slices", func() { moveSlices(pos, vel) })
	run("chunks", func() { moveChunks(q) })
	run("iterator", func() { moveIterator(q) })
	run("parallel", func() { q.Parallel(0, moveOne) })
}

//go:noinline
func readAll(s *ecs.Store[position], entities []ecs.Entity) (sum float64) {
	for _, e := range entities {
		sum += s.Read(e).X
	}
	return sum
}

// readSlices is the least that a look-up can do: one index, and no check.
//
//go:noinline
func readSlices(rows []int32, values []position, entities []ecs.Entity) (sum float64) {
	for _, e := range entities {
		sum += values[rows[e.Index()]].X
	}
	return sum
}

//go:noinline
func writeAll(s *ecs.Store[position], entities []ecs.Entity) {
	for _, e := range entities {
		s.Write(e).X++
	}
}

func BenchmarkRandomAccess(b *testing.B) {
	w, entities := populate(benchEntities)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(entities), func(i, j int) {
		entities[i], entities[j] = entities[j], entities[i]
	})
	s := ecs.StoreOf[position](w)
	b.Run("slices", func(b *testing.B) {
		rows, values := make([]int32, len(entities)+1), make([]position, len(entities))
		for i := range values {
			rows[i+1], values[i].X = int32(i), float64(i)
		}
		for b.Loop() {
			readSlices(rows, values, entities)
		}
		reportPerEntity(b)
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			readAll(s, entities)
		}
		reportPerEntity(b)
	})
	write := func(b *testing.B) {
		for b.Loop() {
			writeAll(s, entities)
		}
		reportPerEntity(b)
	}
	b.Run("write", write)
	defer ecs.NewTracker[position](w).Close()
	b.Run("write-tracked", write)
}

func BenchmarkSpawn(b *testing.B) {
	b.Run("new-world", func(b *testing.B) {
		entities := make([]ecs.Entity, benchEntities)
		for b.Loop() {
			spawnAll(ecs.NewSpawner2[position, velocity](ecs.NewWorld()), entities)
		}
		reportPerEntity(b)
	})
	b.Run("emptied-world", func(b *testing.B) {
		w, entities := populate(benchEntities)
		s := ecs.NewSpawner2[position, velocity](w)
		for b.Loop() {
			b.StopTimer()
			destroyAll(w, entities)
			b.StartTimer()
			spawnAll(s, entities)
		}
		reportPerEntity(b)
	})
	b.Run("untyped", func(b *testing.B) {
		for b.Loop() {
			w := ecs.NewWorld()
			for i := range benchEntities {
				w.Spawn(position{X: float64(i)}, velocity{1, 2})
			}
		}
		reportPerEntity(b)
	})
}

//go:noinline
func addAndRemove(s *ecs.Store[health], entities []ecs.Entity) {
	for _, e := range entities {
		s.Add(e, 1)
	}
	for _, e := range entities {
		s.Remove(e)
	}
}

func BenchmarkAddRemove(b *testing.B) {
	w, entities := populate(benchEntities)
	s := ecs.StoreOf[health](w)
	addAndRemove(s, entities)
	for b.Loop() {
		addAndRemove(s, entities)
	}
	reportPerEntity(b)
}

//go:noinline
func addAndRemoveSparse(s *ecs.Store[burning], entities []ecs.Entity) {
	for _, e := range entities {
		s.Add(e, burning{Damage: 1})
	}
	for _, e := range entities {
		s.Remove(e)
	}
}

func BenchmarkAddRemoveSparse(b *testing.B) {
	w, entities := populate(benchEntities)
	s := ecs.StoreOf[burning](w)
	addAndRemoveSparse(s, entities)
	for b.Loop() {
		addAndRemoveSparse(s, entities)
	}
	reportPerEntity(b)
}

//go:noinline
func burnAll(q *ecs.Query2[position, burning]) {
	for _, row := range q.All() {
		row.A.X += float64(row.B.Damage)
	}
}

// BenchmarkIterateSparse reports the time for each entity that matches, when a
// random share of them have the sparse component.
func BenchmarkIterateSparse(b *testing.B) {
	for _, percent := range []int{1, 50, 100} {
		b.Run(strconv.Itoa(percent)+"-percent", func(b *testing.B) {
			w, entities := populate(benchEntities)
			for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(benchEntities)[:benchEntities*percent/100] {
				w.Add(entities[i], burning{Damage: 1})
			}
			q := ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[burning]())
			for b.Loop() {
				burnAll(q)
			}
			reportPer(b, q.Len())
		})
	}
}

// BenchmarkIterateSmallTables does position += velocity over 16 archetypes of 4 entities.
func BenchmarkIterateSmallTables(b *testing.B) {
	w, entities := populate(64)
	for i, e := range entities {
		for bit, value := range []any{health(1), label{}, frozen{}, odd{}} {
			if i>>bit&1 != 0 {
				w.Add(e, value)
			}
		}
	}
	q := ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[velocity]())
	for name, pass := range map[string]func(*ecs.Query2[position, velocity]){"chunks": moveChunks, "iterator": moveIterator} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				pass(q)
			}
			reportPer(b, len(entities))
		})
	}
}

func BenchmarkDestroy(b *testing.B) {
	w, entities := populate(benchEntities)
	s := ecs.NewSpawner2[position, velocity](w)
	for b.Loop() {
		destroyAll(w, entities)
		b.StopTimer()
		spawnAll(s, entities)
		b.StartTimer()
	}
	reportPerEntity(b)
}

// BenchmarkMemory reports the live heap of a world whose entities each hold 32
// bytes of components.
func BenchmarkMemory(b *testing.B) {
	var before, after runtime.MemStats
	for b.Loop() {
		runtime.GC()
		runtime.ReadMemStats(&before)
		w, _ := populate(benchEntities)
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(w)
	}
	b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/benchEntities, "bytes/entity")
}

// BenchmarkTracker writes 100 scattered positions and finds them again.
func BenchmarkTracker(b *testing.B) {
	for _, size := range []struct {
		name string
		n    int
	}{{"10k", 10_000}, {"1M", 1_000_000}} {
		b.Run(size.name, func(b *testing.B) {
			w, entities := populate(size.n)
			s, t := ecs.StoreOf[position](w), ecs.NewTracker[position](w)
			changed(t)
			for b.Loop() {
				for i := 0; i < size.n; i += size.n / 100 {
					s.Write(entities[i]).X++
				}
				for range t.All() {
				}
			}
		})
	}
}

func BenchmarkSpawnBatch(b *testing.B) {
	spawn := func(w *ecs.World) {
		ecs.NewSpawner2[position, velocity](w).SpawnBatch(benchEntities, func(c moveChunk) {
			for i := range c.A {
				c.A[i], c.B[i] = position{1, 2}, velocity{1, 2}
			}
		})
	}
	b.Run("new-world", func(b *testing.B) {
		for b.Loop() {
			spawn(ecs.NewWorld())
		}
		reportPerEntity(b)
	})
	b.Run("emptied-world", func(b *testing.B) {
		w, _ := populate(benchEntities)
		for b.Loop() {
			b.StopTimer()
			for e := range w.Entities() {
				w.Destroy(e)
			}
			b.StartTimer()
			spawn(w)
		}
		reportPerEntity(b)
	})
}

// BenchmarkScale is BenchmarkIterate at other sizes.
func BenchmarkScale(b *testing.B) {
	for _, n := range []int{1000, 10_000, 1_000_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) { benchmarkIterate(b, n) })
	}
}

func BenchmarkCopy(b *testing.B) {
	w, _ := populate(benchEntities)
	var s ecs.Snapshot
	run := func(name string, op func() error) {
		b.Run(name, func(b *testing.B) {
			require.NoError(b, w.Save(&s))
			for b.Loop() {
				require.NoError(b, op())
			}
			reportPerEntity(b)
		})
	}
	run("save", func() error { return w.Save(&s) })
	run("restore", func() error { return w.Restore(&s) })
	var codec ecs.Codec
	var data []byte
	run("hash", func() error {
		codec.Hash(&s)
		return nil
	})
	run("append", func() (err error) {
		data, err = codec.Append(data[:0], &s)
		return err
	})
	data = store(b, &codec, w)
	run("decode", func() error { return codec.Decode(data, w, &s) })
	defer ecs.NewTracker[position](w).Close()
	run("restore-tracked", func() error { return w.Restore(&s) })
	run("clone", func() error {
		_, err := w.CloneAll(ecs.CloneOptions{Into: ecs.NewWorld()})
		return err
	})
}

func BenchmarkRollBackSlices(b *testing.B) {
	w := ecs.NewWorld()
	for range benchEntities {
		w.Spawn(struct{ Path []position }{make([]position, 4)})
	}
	s := save(b, w)
	require.NoError(b, w.Restore(s))
	for b.Loop() {
		require.NoError(b, w.Save(s))
		require.NoError(b, w.Restore(s))
	}
	reportPerEntity(b)
}
