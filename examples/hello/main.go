// Hello is a whole game: Space makes the ingot hop, twice between landings.
package main

import (
	"embed"
	"errors"
	"log"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/math32"
)

//go:embed ingot.gltf
var files embed.FS

type Hopper struct{ Hops int }

func (h *Hopper) OnCollisionEnter(*script.Context, script.Collision) { h.Hops = 2 }

func (h *Hopper) OnFixedUpdate(ctx *script.Context) {
	if ctx.Input().Pressed(input.KeySpace) && h.Hops > 0 {
		h.Hops--
		script.Edit[scene.Body](ctx).Velocity.Y = 5
	}
}

func setup(e *engine.Engine) error {
	ingot, err := e.Assets().LoadModel("ingot.gltf")
	s := e.Scene()
	s.Spawn(scene.At(2, 2, 4).LookAt(math32.Vec3(0, 1, 0)), scene.Camera{})
	s.Spawn(scene.Transform{Scale: math32.Vec3(4, 0.2, 4)}, scene.Model{Asset: library.Box}, scene.Collider{})
	s.Spawn(scene.At(0, 2, 0), scene.Model{Asset: ingot}, scene.Collider{}, scene.Body{}, Hopper{})
	return errors.Join(err, engine.Register[Hopper](e, "Hopper"))
}

func main() {
	if err := engine.Run(engine.Options{Title: "Hello", Window: window.Desktop(), Files: files}, setup); err != nil {
		log.Fatal(err)
	}
}
