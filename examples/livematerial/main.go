// Livematerial shows an animated custom material, and follows its files as you save them.
//
//	go run ./examples/livematerial
//
// Edit lava.glsl, noise.glsl or frost.material in the folder that it names. A
// mistake is logged with its file and line, and the last good version goes on
// drawing. Up and Down change the lava's heat, which outlasts a reload, and
// Escape quits. It needs glslc. With no display it writes livematerial.png.
//
// It takes the flags of package launch, and:
//
//	-dir FOLDER  where the files are; by default the checkout's, or else the program's own copy
package main

import (
	"embed"
	"errors"
	"flag"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/material"
)

const usage = `An animated material that is reloaded as you save lava.glsl, noise.glsl or frost.material.
Up and Down change the lava's heat, and Escape quits.`

const sceneFile = "show.scene"

//go:embed assets
var embedded embed.FS

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	files, folder := findAssets()
	return launch.Program{
		Name:    "livematerial",
		Usage:   usage,
		Options: engine.Options{Title: "Ingot live material", Window: window.Desktop(), Files: files, HotReload: true},
		Frames:  60,
		Flags: func(flags *flag.FlagSet, o *engine.Options) {
			flags.Func("dir", "the `FOLDER` with "+sceneFile+" and its materials", func(dir string) error {
				o.Files, folder = os.DirFS(dir), dir
				return nil
			})
		},
		Setup: func(e *engine.Engine) error {
			if err := setup(e); err != nil {
				return err
			}
			if folder == "" {
				slog.Info("showing the built-in copy; to edit, give -dir the example's assets folder")
			} else {
				slog.Info("edit and save the files", "folder", folder)
			}
			return nil
		},
	}
}

// findAssets looks from each folder of the checkout that the program might be run in.
func findAssets() (files fs.FS, folder string) {
	for _, dir := range []string{"assets", "livematerial/assets", "examples/livematerial/assets"} {
		if _, err := os.Stat(filepath.Join(dir, "lava.glsl")); err == nil {
			return os.DirFS(dir), dir
		}
	}
	files, _ = fs.Sub(embedded, "assets") // the name is valid
	return files, ""
}

// Stoker turns the heat up and down.
type Stoker struct{}

// heat is the lava's parameter. The handle goes on working when the shader is reloaded.
type heat struct{ material.Param[float32] }

func (*Stoker) OnUpdate(ctx *script.Context) {
	in, h := ctx.Input(), script.Resource[heat](ctx)
	if in.Pressed(input.KeyEscape) {
		ctx.Quit()
	}
	if turn := in.Axis(input.KeyDown, input.KeyUp); turn != 0 {
		h.Set(min(max(h.Get()+2*turn*ctx.Delta(), 0), 4))
	}
}

func setup(e *engine.Engine) error {
	lava, err := e.Assets().LoadMaterial("lava.glsl")
	if err != nil {
		return err
	}
	param, err := material.Find[float32](e.Assets().EditMaterial(lava), "heat")
	engine.SetResource(e, heat{param})
	if err = errors.Join(err, engine.Register[Stoker](e, "Stoker")); err != nil {
		return err
	}
	if err := e.ChangeScene(sceneFile); err != nil {
		return err
	}
	e.Scene().Spawn(Stoker{})
	return nil
}
