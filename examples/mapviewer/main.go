// Mapviewer shows a Tiled or LDtk map.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/tiles"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const usage = `mapviewer FILE shows a Tiled or LDtk map, and follows changes to it. Drag to move, scroll to zoom, and press Escape to leave.
With -headless and no -size, the picture is the whole map at one pixel to a pixel, on black, with no parallax.`

// maxSide is that of the largest picture which a software driver draws.
const maxSide = 16384

type viewer struct {
	file, level string
	whole       bool
	flags       *flag.FlagSet
	options     *engine.Options
	size        math32.Vector2 // of the map, once it is set up
}

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	v := new(viewer)
	return launch.Program{
		Name: "mapviewer", Usage: usage, Frames: 1,
		Options: engine.Options{Title: "Ingot map viewer", Window: window.Desktop(), HotReload: true},
		Flags: func(flags *flag.FlagSet, o *engine.Options) {
			flags.StringVar(&v.level, "level", "", "show only the LDtk level of this `NAME`")
			v.flags, v.options = flags, o
		},
		Args: v.takeFile, Setup: v.setup,
	}
}

func (v *viewer) takeFile(args []string) error {
	if len(args) != 1 {
		return errors.New("name one map file")
	}
	v.file, v.whole = args[0], v.flags.Lookup("headless").Value.String() == "true"
	v.flags.Visit(func(f *flag.Flag) { v.whole = v.whole && f.Name != "size" })
	if v.whole {
		return v.fitPicture()
	}
	return nil
}

// fitPicture measures the map in an engine that draws nothing. It leaves a file's errors for the real one to report.
func (v *viewer) fitPicture() error {
	e, err := engine.New(engine.Options{})
	if err != nil {
		return err
	}
	defer e.Close()
	if v.setup(e) == nil {
		v.options.Width, v.options.Height = int(v.size.X), int(v.size.Y)
	}
	return nil
}

func (v *viewer) setup(e *engine.Engine) error {
	if err := errors.Join(e.Use(tiles.Plugin()), engine.Register[Pan](e, "mapviewer.Pan")); err != nil {
		return err
	}
	loaded, err := tiles.Load(e.Assets(), v.file)
	if err != nil {
		return err
	}
	s := e.Scene()
	shown := s.Spawn(tiles.Map{Asset: loaded, Level: v.level, NoParallax: v.whole, Inert: true})
	bounds, err := tiles.Bounds(s, shown)
	if err != nil {
		return err
	}
	size, center := bounds.Size(), bounds.Center()
	if bounds.IsEmpty() {
		return fmt.Errorf("%s has no level %q", v.file, v.level)
	}
	camera, background := scene.Camera2D{View: size}, loaded.Get(e.Assets()).Levels[0].Background
	if v.whole {
		if max(size.X, size.Y) > maxSide {
			return fmt.Errorf("%s is %.0f x %.0f pixels, and a picture has at most %d a side; give -size", v.file, size.X, size.Y, maxSide)
		}
		camera.View, background = math32.Vector2{}, math32.Color4{}
		v.size = size
	}
	s.Spawn(scene.Environment{Background: opt.Of(math32.RGB(background.R, background.G, background.B)), ToneMap: render.ToneMapNone})
	s.Spawn(scene.At(center.X, center.Y, 0), camera, Pan{})
	return nil
}

// Pan moves a camera by the mouse.
type Pan struct{ held math32.Vector2 }

// OnUpdate keeps the point that was grabbed under the cursor.
func (p *Pan) OnUpdate(ctx *script.Context) {
	in, under := ctx.Input(), ctx.CursorWorld()
	if in.Pressed(input.KeyEscape) {
		ctx.Quit()
	}
	if !in.Held(input.MouseLeft) || in.Pressed(input.MouseLeft) {
		p.held = under
	} else if by := p.held.Sub(under); by != (math32.Vector2{}) {
		at := &script.Edit[scene.Transform](ctx).Position
		*at = at.Add(math32.Vec3(by.X, by.Y, 0))
	}
	if notches := in.Wheel().Y; notches != 0 {
		c := script.Edit[scene.Camera2D](ctx)
		c.Zoom = math32.Clamp(cmp.Or(c.Zoom, 1)*math32.Exp(notches/6), 0.25, 1000)
	}
}
