package main

import (
	"errors"
	"fmt"
	"hash/fnv"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// An input is what the player does in one step: drop a ball, or not.
type input struct {
	drop bool
	x    float32
}

type (
	ball struct {
		body physics.Body
		age  int
	}
	pose struct {
		position math32.Vector3
		rotation math32.Quaternion
	}
	// touched lists the balls that this one has met. It is added at the first.
	touched struct{ others []ecs.Entity }
	// score is a resource.
	score struct{ hits int }
)

const lifetime = 70 // steps

// A game keeps all its state in its two worlds, so that saving them saves it.
type game struct {
	world   *ecs.World
	physics *physics.World
	sphere  *physics.Shape
	balls   *ecs.Query1[ball]
	poses   *ecs.Store[pose]
	touched *ecs.Store[touched]
	score   *score
}

type state struct {
	world   ecs.Snapshot
	physics physics.Snapshot
}

func newGame() (*game, error) {
	bodies, err := physics.NewWorld(physics.Options{})
	sphere, sphereErr := physics.NewSphere(0.5)
	floor, floorErr := physics.NewBox(math32.Vector3{X: 40, Y: 1, Z: 40})
	if err := errors.Join(err, sphereErr, floorErr); err != nil {
		return nil, err
	}
	if _, err := bodies.AddBody(physics.BodyOptions{Shape: floor, Motion: physics.Static}); err != nil {
		return nil, err
	}
	w := ecs.NewWorld()
	return &game{
		world: w, physics: bodies, sphere: sphere,
		balls:   ecs.NewQuery1(w, ecs.Write[ball]()),
		poses:   ecs.StoreOf[pose](w),
		touched: ecs.StoreOf[touched](w),
		score:   ecs.SetResource(w, score{}),
	}, nil
}

func (g *game) save(s *state) error {
	g.physics.Save(&s.physics)
	return g.world.Save(&s.world)
}

func (g *game) restore(s *state) error {
	return errors.Join(g.physics.Restore(&s.physics), g.world.Restore(&s.world))
}

func (g *game) step(in input) error {
	if err := errors.Join(g.drop(in), g.retire(), g.physics.Step(1.0/60)); err != nil {
		return err
	}
	for _, move := range g.physics.Moves() {
		*g.poses.Write(ecs.Entity(move.User)) = pose{move.Position, move.Rotation}
	}
	for _, c := range g.physics.Contacts() {
		if a, b := ecs.Entity(c.UserA), ecs.Entity(c.UserB); c.Kind == physics.Enter && a != ecs.None && b != ecs.None {
			g.score.hits++
			g.touch(a, b)
			g.touch(b, a)
		}
	}
	return nil
}

func (g *game) drop(in input) error {
	if !in.drop {
		return nil
	}
	at := math32.Vector3{X: in.x, Y: 4, Z: in.x * in.x}
	e := g.world.Spawn(pose{position: at})
	body, err := g.physics.AddBody(physics.BodyOptions{
		Shape: g.sphere, Position: at, Velocity: math32.Vector3{Y: -12},
		Listen: physics.ListenTouch, User: uint64(e),
	})
	g.world.Add(e, ball{body: body})
	return err
}

func (g *game) retire() (err error) {
	for e, b := range g.balls.All() {
		if b.age++; b.age > lifetime {
			g.world.Destroy(e)
			err = errors.Join(err, g.physics.RemoveBody(b.body))
		}
	}
	return err
}

func (g *game) touch(e, other ecs.Entity) {
	if t := g.touched.Write(e); t != nil {
		t.others = append(t.others, other)
	} else {
		g.touched.Add(e, touched{[]ecs.Entity{other}})
	}
}

// hash covers both worlds, with the entities' ids and order. Floats are printed
// with enough digits to tell any two apart.
func (g *game) hash() uint64 {
	text := fmt.Append(nil, g.physics.Hash(), g.score.hits)
	for e := range g.world.Entities() {
		text = fmt.Append(text, e)
		for _, component := range g.world.Components(e) {
			text = fmt.Append(text, component)
		}
	}
	h := fnv.New64a()
	h.Write(text)
	return h.Sum64()
}
