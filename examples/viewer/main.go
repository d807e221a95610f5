// Viewer shows a model, framed by the camera.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/baked"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/window"
)

const usage = `viewer FILE shows a model. Drag to turn it, scroll to come closer, and press Escape to leave.`

type viewer struct {
	file, env, clip string
	bloom, exposure float64
	authored, bake  bool
}

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	v := new(viewer)
	return launch.Program{
		Name: "viewer", Usage: usage, Frames: 1,
		Options: engine.Options{Title: "Ingot viewer", Window: window.Desktop()},
		Flags: func(flags *flag.FlagSet, _ *engine.Options) {
			flags.StringVar(&v.env, "env", "", "light the model with the panorama in `FILE.hdr`, and show it behind")
			flags.StringVar(&v.clip, "clip", "", "play the animation of this `NAME` or index")
			flags.Float64Var(&v.bloom, "bloom", 0, "the `share` of light that is spread into a glow, such as 0.04")
			flags.Float64Var(&v.exposure, "exposure", 0, "multiply the light by this `factor`; 0 means 1")
			flags.BoolVar(&v.authored, "authored", false, "use the file's first camera and only its own lights, under a black sky and with no tone map")
			flags.BoolVar(&v.bake, "bake", false, "work out indirect light first")
		},
		Args: v.takeFile, Setup: v.setup,
	}
}

func (v *viewer) takeFile(args []string) error {
	if len(args) != 1 {
		return errors.New("name one model file")
	}
	if v.authored && v.env != "" {
		return errors.New("-authored uses only the file's own lights; leave out -env")
	}
	if !(v.exposure >= 0) {
		return fmt.Errorf("-exposure is %v; give a factor above 0", v.exposure)
	}
	v.file = args[0]
	return nil
}

func (v *viewer) setup(e *engine.Engine) error {
	if err := errors.Join(engine.Register[Orbit](e, "Orbit"), e.Use(baked.Plugin())); err != nil {
		return err
	}
	model, err := e.Assets().LoadModel(v.file)
	if err != nil {
		return err
	}
	s, data := e.Scene(), e.Assets().Model(model)
	components := []any{scene.Model{Asset: model}}
	if v.clip != "" {
		if err := checkClip(data, v.clip); err != nil {
			return fmt.Errorf("%s: %w", v.file, err)
		}
		components = append(components, scene.Animator{Playback: scene.Playback{Clip: v.clip}})
	}
	shown := s.Spawn(components...)
	v.warnOfGlare(s, shown, data)

	width, height := e.Size()
	orbit := frame(data, float32(width)/float32(height))
	reach := 2 * orbit.Distance
	if v.authored && len(s.SpawnCameras(shown)) > 0 {
		reach = s.Camera().Position.Sub(orbit.Target).Length() + orbit.Radius
	} else {
		s.Spawn(orbit.place(), orbit.lens(), orbit)
	}
	if err := v.light(s, shown, reach); err != nil || !v.bake {
		return err
	}
	return baked.Bake(context.Background(), s, s.Spawn(baked.Volume{}), baked.Options{})
}

func checkClip(model *asset.Model, clip string) error {
	var names []string
	for i, a := range model.Animations {
		if clip == a.Name || clip == strconv.Itoa(i) {
			return nil
		}
		names = append(names, a.Name)
	}
	return fmt.Errorf("no animation %q; it has %q", clip, names)
}
