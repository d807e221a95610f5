// Ragdoll has jointed dolls tumble down a stair, and a character who walks over it.
//
//	go run ./examples/ragdoll
//
// The character follows a route until WASD or the arrow keys take over. Space
// jumps, R drops another doll, a click shoves a doll, and Escape
// quits. With no display it writes ragdoll.png.
//
// It takes the flags of package launch, and adds to the report of -json:
//
//	bodies, joints  in the physics world
//	walker          the character's position
//	state_hash      of the physics world, in hexadecimal
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
)

const usage = `Ragdolls and a walking character. WASD or the arrow keys walk, Space jumps,
R drops a doll, a click shoves, and Escape quits.`

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	return launch.Program{
		Name:    "ragdoll",
		Usage:   usage,
		Options: engine.Options{Title: "Ingot ragdoll", Window: window.Desktop()},
		Frames:  150,
		Setup:   setup,
		Report:  report,
	}
}

func setup(e *engine.Engine) error {
	figure, err := newFigure(e.Assets())
	if err != nil {
		return err
	}
	engine.SetResource(e, figure)
	return errors.Join(
		engine.Register[Walker](e, "Walker"),
		engine.Register[Stride](e, "Stride"),
		engine.Register[Director](e, "Director"),
		engine.Register[Limb](e, "Limb"),
		buildYard(e.Scene()),
		figure.spawnWalker(e.Scene()),
	)
}

func report(e *engine.Engine) map[string]any {
	s := e.Scene()
	stats := s.Physics().Stats()
	keys := map[string]any{"bodies": stats.Bodies, "joints": stats.Joints, "state_hash": fmt.Sprintf("%016x", s.Physics().Hash())}
	for walker := range ecs.NewQuery1(s.World(), ecs.Read[Walker]()).All() {
		at := s.WorldMatrix(walker).Translation()
		keys["walker"] = []float32{at.X, at.Y, at.Z}
	}
	return keys
}
