package engine_test

import (
	"fmt"
	"log"
	"time"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

type Egg struct{}

func (Egg) OnCollisionEnter(ctx *script.Context, _ script.Collision) {
	fmt.Printf("cracked after %.1f s\n", ctx.Time())
	ctx.Quit()
}

func Example() {
	err := engine.Run(engine.Options{}, func(e *engine.Engine) error {
		s := e.Scene()
		s.Spawn(scene.Transform{Scale: math32.Vec3(10, 1, 10)}, scene.Model{Asset: library.Box}, scene.Collider{})
		s.Spawn(scene.At(0, 5.9, 0), scene.Model{Asset: library.Sphere}, scene.Collider{}, scene.Body{}, Egg{})
		return engine.Register[Egg](e, "Egg")
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: cracked after 1.0 s
}

// A server takes one fixed step at each tick.
func ExampleEngine_Frame() {
	const rate = 30
	e, err := engine.New(engine.Options{StepRate: rate})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()
	ticker := time.NewTicker(time.Second / rate)
	defer ticker.Stop()
	for ; !e.Done() && err == nil; <-ticker.C {
		err = e.Frame()
	}
	if err != nil {
		log.Print(err)
	}
}
