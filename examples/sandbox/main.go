// Sandbox pours copies of a model onto a floor, where they tumble, collide and flash.
//
//	go run ./examples/sandbox -model duck.glb -count 500
//
// In a window, drag or use the arrow keys to orbit, scroll to zoom, click to
// throw a ball, and press Escape to quit. With no display it writes sandbox.png.
//
// It takes the flags of package launch, and adds to the report of -json:
//
//	bodies             in the physics world: the copies, the floor and any balls
//	awake              those that are not asleep
//	enter, stay, exit  the collision events that scripts got, once for each pair
//	touching           the listened pairs that touch now, by the physics world's own count
//	state_hash         of the physics world, in hexadecimal
//	thrown             balls, in all
//	camera             its position
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
)

const (
	title      = "Ingot sandbox"
	maxCount   = 100_000
	maxWorkers = 256
)

const usage = `Pours copies of a model onto a floor. Drag or use the arrow keys to orbit,
scroll to zoom, click to throw a ball, and press Escape to quit.`

type sandbox struct {
	model, floor string
	count        int
}

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	s := &sandbox{count: 200}
	return launch.Program{
		Name:    "sandbox",
		Usage:   usage,
		Options: engine.Options{Title: title, Window: window.Desktop()},
		Flags:   s.flags,
		Setup:   s.setup,
		Report:  report,
	}
}

func (s *sandbox) flags(flags *flag.FlagSet, o *engine.Options) {
	flags.StringVar(&s.model, "model", "", "pour this glTF or GLB `FILE` instead of the built-in shapes")
	flags.StringVar(&s.floor, "floor", "", "shade the floor with this GLSL `FILE`, which needs glslc")
	flags.Func("count", "pour `N` copies (default 200)", upTo(maxCount, &s.count))
	flags.Func("workers", "step physics on `N` threads (default 1)", upTo(maxWorkers, &o.Scene.Physics.Workers))
}

func upTo(limit int, n *int) func(string) error {
	return func(text string) (err error) {
		if *n, err = strconv.Atoi(text); err != nil || *n < 0 || *n > limit {
			return fmt.Errorf("want a whole number from 0 to %d", limit)
		}
		return nil
	}
}

func (s *sandbox) setup(e *engine.Engine) error {
	engine.SetResource(e, Totals{})
	err := errors.Join(
		engine.Register[Flash](e, "Flash"),
		engine.Register[Tally](e, "Tally"),
		engine.Register[Orbit](e, "Orbit"),
		engine.Register[Thrower](e, "Thrower"),
		engine.Register[Ball](e, "Ball"),
	)
	if err != nil {
		return err
	}
	pieces, err := loadPieces(e.Assets(), s.model)
	if err != nil {
		return err
	}
	reach := pour(e.Scene(), pieces, s.count)
	return buildSet(e, s.floor, reach)
}

func report(e *engine.Engine) map[string]any {
	totals, world := engine.Resource[Totals](e), e.Scene().Physics()
	stats, camera := world.Stats(), e.Scene().Camera().Position
	return map[string]any{
		"bodies":     stats.Bodies,
		"awake":      stats.Awake,
		"enter":      totals.Enter,
		"stay":       totals.Stay,
		"exit":       totals.Exit,
		"touching":   stats.Touching,
		"state_hash": fmt.Sprintf("%016x", world.Hash()),
		"thrown":     totals.Thrown,
		"camera":     []float32{camera.X, camera.Y, camera.Z},
	}
}
