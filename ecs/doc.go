// Package ecs is an entity component system with archetype storage, change
// tracking, an ordered hierarchy, cloning and rollback.
//
//	type Position struct{ X, Y float32 }
//	type Velocity struct{ X, Y float32 }
//
//	func main() {
//		w := ecs.NewWorld()
//		ball := w.Spawn(Position{}, Velocity{X: 2})
//
//		moving := ecs.NewQuery2(w, ecs.Write[Position](), ecs.Read[Velocity]())
//		for _, row := range moving.All() {
//			pos, vel := row.A, row.B
//			pos.X += vel.X
//			pos.Y += vel.Y
//		}
//		fmt.Println(*ecs.StoreOf[Position](w).Read(ball))
//	}
//
// A component is a value of nearly any type but a pointer, and needs no registering.
// Look up a [Store], a query, a spawner or a [Tracker] once and keep it: using
// one allocates nothing once the world has reached its size. A component that
// is often added and removed should embed [Sparse].
//
// # Changing the world in a loop
//
// Any operation is allowed anywhere. Inside a loop or a hook, adds, removes and
// destroys wait for its end; see [Scope].
//
// # Copying
//
// [World.Clone] copies subtrees, within a world or into another, and points the
// references in the copies at the copies. [World.Save] and [World.Restore] roll a
// world back in place. [CheckCloneable] gives the rules for both. [Keep] and [Attach]
// add state from beside the world to its snapshots, and a [Codec] hashes, compares
// and stores them.
//
// # Mistakes
//
// A stale [Entity] is a miss, reported as nil, false or an error. Only a mistake
// in the program panics, such as naming a component twice in one spawn.
//
// # Goroutines
//
// A [World] is used by one goroutine at a time. The package starts none, except
// for the length of a parallel loop such as [Query2.Parallel], and has no state of
// its own, so worlds can run side by side.
package ecs
