package ecs_test

import (
	"fmt"

	"github.com/ingot3d/ingot/ecs"
)

type (
	Position struct{ X, Y float32 }
	Velocity struct{ X, Y float32 }
	Name     string
	Asleep   struct{}
)

func Example() {
	w := ecs.NewWorld()
	ball := w.Spawn(Position{}, Velocity{X: 2})

	moving := ecs.NewQuery2(w, ecs.Write[Position](), ecs.Read[Velocity]())
	for _, row := range moving.All() {
		pos, vel := row.A, row.B
		pos.X += vel.X
		pos.Y += vel.Y
	}
	fmt.Println(*ecs.StoreOf[Position](w).Read(ball))
	// Output: {2 0}
}

func ExampleQuery2_Chunks() {
	w := ecs.NewWorld()
	w.Spawn(Position{}, Velocity{Y: 1})
	w.Spawn(Position{}, Velocity{Y: 2})
	w.Spawn(Position{}, Velocity{Y: 3}, Asleep{})

	awake := ecs.NewQuery2(w, ecs.Write[Position](), ecs.Read[Velocity](), ecs.Without[Asleep]())
	for c := range awake.Chunks() {
		pos, vel := c.A, c.B
		for i := range pos {
			pos[i].Y += vel[i].Y
		}
		fmt.Println(c.Entities(), pos)
	}
	// Output: [1v1 2v1] [{0 1} {0 2}]
}

func ExampleTracker() {
	w := ecs.NewWorld()
	positions, moved := ecs.StoreOf[Position](w), ecs.NewTracker[Position](w)
	defer moved.Close()
	report := func(when string) {
		for e, pos := range moved.All() {
			fmt.Println(when, e, *pos)
		}
	}
	a, b := w.Spawn(Position{}), w.Spawn(Position{})
	report("spawned:")

	moved.Ignore(func() { positions.Write(a).X = 1 })
	positions.Write(b).X = 2
	report("written:")
	report("idle:")
	// Output:
	// spawned: 1v1 {0 0}
	// spawned: 2v1 {0 0}
	// written: 2v1 {2 0}
}

func ExampleWorld_SetParent() {
	w := ecs.NewWorld()
	ecs.StoreOf[Name](w).OnRemove(func(_ ecs.Entity, name *Name) { fmt.Println("goodbye,", *name) })
	ship, turret := w.Spawn(Name("ship")), w.Spawn(Name("turret"))

	fmt.Println(w.SetParent(turret, ship))
	fmt.Println(w.SetParent(ship, turret))
	w.Destroy(ship)
	// Output:
	// <nil>
	// ecs: cannot put 1v1 under 2v1: 1v1 would be its own ancestor
	// goodbye, turret
	// goodbye, ship
}

func ExampleWorld_Begin() {
	w := ecs.NewWorld()
	target := w.Spawn()

	scope := w.Begin()
	w.Destroy(target)
	fmt.Println(w.Alive(target))
	scope.End()
	fmt.Println(w.Alive(target))
	// Output:
	// true
	// false
}

func ExampleAccess_Optional() {
	w := ecs.NewWorld()
	w.Spawn(Name("rock"))
	w.Spawn(Name("ball"), Velocity{X: 2})

	for _, row := range ecs.NewQuery2(w, ecs.Read[Name](), ecs.Read[Velocity]().Optional()).All() {
		fmt.Println(*row.A, row.B != nil)
	}
	// Output:
	// rock false
	// ball true
}

func ExampleQuery1_Parallel() {
	w := ecs.NewWorld()
	ecs.NewSpawner1[Position](w).SpawnBatch(10_000, nil)

	ecs.NewQuery1(w, ecs.Write[Position]()).Parallel(4, func(c ecs.Chunk1[Position]) {
		for i, e := range c.Entities() {
			if c.A[i].Y -= float32(e.Index() % 2); c.A[i].Y < 0 {
				c.Later(func() { w.Destroy(e) })
			}
		}
	})
	fmt.Println(w.Len())
	// Output: 5000
}

func ExampleWorld_Clone() {
	type Ship struct{ Turrets []ecs.Entity }
	w := ecs.NewWorld()
	turret := w.Spawn()
	ship := w.Spawn(Ship{Turrets: []ecs.Entity{turret}})
	if err := w.SetParent(turret, ship); err != nil {
		panic(err)
	}

	m, err := w.Clone(ecs.CloneOptions{}, ship)
	if err != nil {
		panic(err)
	}
	fmt.Println(ecs.StoreOf[Ship](w).Read(m.CopyOf(ship)).Turrets[0] == m.CopyOf(turret))
	// Output: true
}

func ExampleWorld_Restore() {
	w := ecs.NewWorld()
	ball := w.Spawn(Position{X: 1})
	var before ecs.Snapshot
	if err := w.Save(&before); err != nil {
		panic(err)
	}

	w.Destroy(ball)
	if err := w.Restore(&before); err != nil {
		panic(err)
	}
	fmt.Println(*ecs.StoreOf[Position](w).Read(ball))
	// Output: {1 0}
}

func ExampleTracker_Removed() {
	w := ecs.NewWorld()
	tracker, mirror := ecs.NewTracker[Position](w), map[ecs.Entity]Position{}
	update := func() {
		for e := range tracker.Removed() {
			delete(mirror, e)
		}
		for e, pos := range tracker.All() {
			mirror[e] = *pos
		}
		fmt.Println(mirror)
	}
	ball := w.Spawn(Position{X: 1})
	update()
	w.Add(ball, ecs.Disabled{})
	update()
	// Output:
	// map[1v1:{1 0}]
	// map[]
}

func ExampleSparse() {
	type Stunned struct {
		ecs.Sparse
		Seconds float32
	}
	w := ecs.NewWorld()
	w.Spawn(Name("knight"))
	troll := w.Spawn(Name("troll"))
	ecs.StoreOf[Stunned](w).Add(troll, Stunned{Seconds: 2})

	for _, row := range ecs.NewQuery2(w, ecs.Read[Name](), ecs.Read[Stunned]()).All() {
		fmt.Println(*row.A, row.B.Seconds)
	}
	// Output: troll 2
}
