package script_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

type Damage struct{ Amount int }

type Spikes struct{}

func (Spikes) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	script.Send(ctx, hit.Other, Damage{Amount: 10})
}

type Health struct{ Left int }

func (h *Health) OnDamage(_ *script.Context, d Damage) {
	h.Left -= d.Amount
	fmt.Println("left:", h.Left)
}

func ExampleSend() {
	e, err := engine.New(engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()
	e.Scene().Spawn(scene.Collider{}, Spikes{})
	e.Scene().Spawn(scene.At(0, 3, 0), scene.Character{}, Health{Left: 30})
	if err := errors.Join(engine.Register[Spikes](e, "Spikes"), engine.Register[Health](e, "Health"), e.Advance(2)); err != nil {
		fmt.Println(err)
	}
	// Output: left: 20
}
