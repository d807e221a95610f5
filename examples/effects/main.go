// Effects shows a camp by a lake on a split screen. The water, the outlines, the terrain and the sky are
// one GLSL file each, in shaders. The fire, each view and each text are one component.
//
//	go run ./examples/effects
//	go run ./examples/effects -live examples/effects/shaders  # then edit and save one; it needs glslc
//
// Escape quits. It takes the flags of package launch.
package main

import (
	"embed"
	"errors"
	"flag"
	"io/fs"
	"os"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/window"
)

//go:generate go run github.com/ingot3d/ingot/render/cmd/ingot-shader shaders/outline.glsl shaders/sky.glsl shaders/terrain.glsl shaders/water.glsl

//go:embed shaders/*.shader
var embedded embed.FS

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	compiled, _ := fs.Sub(embedded, "shaders") // the name is valid
	extension := ".shader"
	return launch.Program{
		Name:    "effects",
		Usage:   "A camp by a lake: water, outlines, terrain, a sky, fire and 3D text, on a split screen. Escape quits.",
		Options: engine.Options{Title: "Ingot effects", Window: window.Desktop(), Files: compiled},
		Frames:  10,
		Flags: func(flags *flag.FlagSet, o *engine.Options) {
			flags.Func("live", "compile the GLSL in `FOLDER`, and again whenever it is saved", func(folder string) error {
				o.Files, o.HotReload, extension = os.DirFS(folder), true, ".glsl"
				return nil
			})
		},
		Setup: func(e *engine.Engine) error {
			if err := register(e); err != nil {
				return err
			}
			b := builder{scene: e.Scene(), extension: extension}
			b.build()
			return b.err
		},
	}
}

func register(e *engine.Engine) error {
	return errors.Join(
		e.Use(billboard.Plugin()), e.Use(particles.Plugin()),
		engine.Register[Sway](e, "Sway"), engine.Register[Flicker](e, "Flicker"),
	)
}
