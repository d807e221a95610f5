package launch_test

import (
	"flag"
	"fmt"
	"os"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

func ExampleProgram() {
	var count int
	program := launch.Program{
		Name: "tower",
		Flags: func(flags *flag.FlagSet, _ *engine.Options) {
			flags.IntVar(&count, "count", 5, "how many boxes to stack")
		},
		Setup: func(e *engine.Engine) error {
			for i := range count {
				e.Scene().Spawn(scene.At(0, float32(i), 0), scene.Model{Asset: library.Box})
			}
			return nil
		},
	}
	// A main calls os.Exit(program.Run(os.Args[1:], os.Stdout, os.Stderr)).
	status := program.Run([]string{"-count", "3", "-colour", "red"}, os.Stdout, os.Stdout)
	fmt.Println("exit status", status)
	// Output:
	// tower: flag provided but not defined: -colour; run with -h for the flags
	// exit status 2
}
