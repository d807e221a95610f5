// Viewer shows a model, framed by the camera.
package main

import (
	"errors"
	"flag"
	"os"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const usage = `viewer FILE shows a model. Drag to turn it, scroll to come closer, and press Escape to leave.`

type viewer struct {
	file, env string
}

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	v := new(viewer)
	return launch.Program{
		Name: "viewer", Usage: usage, Frames: 1,
		Options: engine.Options{Title: "Ingot viewer", Window: window.Desktop()},
		Flags: func(flags *flag.FlagSet, _ *engine.Options) {
			flags.StringVar(&v.env, "env", "", "light the model with the panorama in `FILE.hdr`, and show it behind")
		},
		Args: v.takeFile, Setup: v.setup,
	}
}

func (v *viewer) takeFile(args []string) error {
	if len(args) != 1 {
		return errors.New("name one model file")
	}
	v.file = args[0]
	return nil
}

func (v *viewer) setup(e *engine.Engine) error {
	if err := engine.Register[Orbit](e, "Orbit"); err != nil {
		return err
	}
	model, err := e.Assets().LoadModel(v.file)
	if err != nil {
		return err
	}
	s := e.Scene()
	s.Spawn(scene.Transform{}, scene.Model{Asset: model})

	width, height := e.Size()
	orbit := frame(e.Assets().Model(model), float32(width)/float32(height))
	s.Spawn(orbit.place(), orbit.lens(), orbit)
	return v.light(s, e.Assets(), 2*orbit.Distance)
}

// light uses the user's panorama alone, or else the built-in sky and a sun.
func (v *viewer) light(s *scene.Scene, assets *library.Library, reach float32) (err error) {
	var air scene.Environment
	sun := scene.Sun{Intensity: opt.Of[float32](0), ShadowDistance: reach}
	if v.env != "" {
		air.Map, err = assets.LoadTexture(v.env)
	} else {
		air.Map, err = assets.AddTexture(render.SkyImage(), asset.Sampler{})
		air.Background, sun.Intensity = opt.Of(math32.RGB(0.09, 0.1, 0.125)), opt.Of[float32](1.2)
	}
	s.Spawn(air)
	s.Spawn(scene.At(2, 4, 3).LookAt(math32.Vector3{}), sun)
	return err
}
