package engine

import (
	"cmp"
	"errors"
	"image"
	"math"
	"os"
	"time"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/render"
)

// display is where an engine's pictures go.
type display struct {
	options *Options
	assets  *library.Library

	window        platform.Window // nil if headless
	controls      platform.Controls
	whole         image.Point     // the window's size, never 0
	viewport      image.Rectangle // as it was set
	width, height int             // of the picture, never 0
	minimized     bool

	layers []*render.Layer // the game's own
	drawn  []*render.Layer // scratch: the scene's, and those

	hooks       []*Hooks     // in the order of adding
	picture     plugin.Frame // scratch
	lines       render.Lines // likewise
	models      []plugin.Model
	draws       []render.Draw
	rendered    []render.View
	inViews     []*render.Layer
	seen, aimed scene.Views // for anyone, and for the picture

	device
	warming
	waited time.Duration // in the last draw
}

// Size returns the size of the picture, in pixels: that of the window, or of the
// rectangle given to [Host.SetViewport]. A minimised window keeps its last.
func (e *Engine) Size() (width, height int) { return e.display.width, e.display.height }

// Window returns the game's window, or headless, a stand-in.
func (e *Engine) Window() *script.Window { return (*script.Window)(&e.display.controls) }

// Screenshot draws the scene as it is now and returns the whole window. No time
// passes. A headless engine starts Vulkan for it, and the error wraps
// [render.ErrUnavailable] if there is none.
func (e *Engine) Screenshot() (*image.RGBA, error) {
	if e.closed {
		return nil, errClosed
	}
	if e.display.minimized {
		return nil, errors.New("engine: no screenshot of a minimised window; restore it first")
	}
	e.warnOfMissingPlugins()
	var picture *image.RGBA
	err := e.withDevice(func() (err error) {
		if err = e.draw(); err == nil {
			picture, err = e.display.renderer.ReadImage()
		}
		return err
	})
	return picture, err
}

func (e *Engine) draw() error { return e.display.draw(e.current, e.restingMode(), e.uiLayer()) }

func (d *display) open(o *Options, queue *input.Queue, assets *library.Library) error {
	size := o.window().WithDefaults()
	*d = display{options: o, assets: assets, whole: image.Pt(size.Width, size.Height)}
	program, _ := os.Executable()
	d.pipelines = newPipelineCache(o, program)
	desk := d.controls.Desk()
	desk.Apply(platform.Settings{
		Title: size.Title, Fullscreen: o.Fullscreen, Exclusive: o.Exclusive, Monitor: size.Monitor, VSync: !size.NoVSync,
		RenderScale: cmp.Or(o.RenderScale, 1), LODError: cmp.Or(o.LODError, 1),
	})
	if desk.Scale = cmp.Or(o.Scale, 1); o.headless() {
		d.whole = image.Pt(scaled(d.whole.X, desk.Scale), scaled(d.whole.Y, desk.Scale))
	} else {
		window, err := platform.Open(platform.Driver(o.Window), o.window(), queue)
		if err != nil {
			return err
		}
		d.window, desk.Window = window, window
		d.measure()
	}
	if d.fit(); d.drawsEveryFrame() {
		return d.start()
	}
	return nil
}

func scaled(length int, scale float32) int {
	return max(1, int(math.Round(float64(length)*float64(scale))))
}

func (d *display) drawsEveryFrame() bool { return d.window != nil || d.options.Offscreen }

// poll takes the window's events, and reports whether the user wants it closed.
func (d *display) poll() bool {
	if d.window == nil {
		return false
	}
	d.window.Poll()
	d.measure()
	return d.window.CloseRequested()
}

func (d *display) measure() {
	width, height := d.window.Size()
	if d.minimized = width == 0 || height == 0; !d.minimized {
		d.whole = image.Pt(width, height)
		d.fit()
	}
}

// draw shows a stage under the UI's layer, which may be nil.
func (d *display) draw(st *stage, mode plugin.Modes, ui *render.Layer) error {
	f := &d.picture
	defer func() { *f = plugin.Frame{} }()
	*f = plugin.Frame{
		Renderer: d.renderer, Assets: d.cache, Mode: mode, Width: d.width, Height: d.height,
		Time: st.clock.frameTime(), Blend: st.clock.Blend, Models: d.models[:0], OutOfMemory: st.outOfMemory,
	}
	desk := d.controls.Desk()
	f.Viewport, f.RenderScale, f.LODError = d.viewport, desk.RenderScale, desk.LODError
	f.Lines, f.Layers, f.Draws, f.Views = d.lines[:0], d.drawn[:0], d.draws[:0], d.rendered[:0]
	d.aim(f, st.scene)
	d.warmFor(warmingSlice)
	d.cache.Sweep() // before a plugin's compute shader reads a texture, and again for what plugins change
	if !st.scene.Closed() {
		f.Lines = append(f.Lines, *st.scene.Lines()...)
		st.extract(f)
		if only := d.only(f.Cameras); only != nil {
			only.Camera = f.Camera
		}
		st.prepare(f)
	}
	d.cache.Sweep()
	if f.Layers = append(f.Layers, d.layers...); ui != nil {
		f.Layers = append(f.Layers, ui)
	}
	d.drawn = roomFor(d.drawn, f.Layers)
	d.compose(f, st.scene)
	d.amend(&f.Frame)
	defer d.keepRoom(f)

	if d.minimized {
		d.renderer.Resize(0, 0)
	} else {
		d.renderer.Resize(d.whole.X, d.whole.Y)
	}
	d.renderer.SetVSync(desk.VSync)
	err := d.renderer.Render(f.Frame)
	d.waited = d.renderer.Stats().WaitTime
	st.outOfMemory = errors.Is(err, render.ErrOutOfMemory)
	if err == nil || !st.outOfMemory && !errors.Is(err, render.ErrDeviceLost) {
		return cmp.Or(d.cache.Err(), err) // an asset that was left out can be why a draw failed
	}
	return err
}

// keepRoom has the next frame start with the room that this one needed, and lets go of what this one showed.
func (d *display) keepRoom(f *plugin.Frame) {
	d.models, d.lines, d.drawn = roomFor(d.models, f.Models), roomFor(d.lines, f.Lines), roomFor(d.drawn, f.Layers)
	d.draws, d.rendered = roomFor(d.draws, f.Draws), roomFor(d.rendered, f.Views)
	clear(d.drawn[:cap(d.drawn)])
	clear(d.draws[:cap(d.draws)])
	clear(d.rendered[:cap(d.rendered)])
	clear(d.inViews)
}

// roomFor does not return used, which may be a hook's own.
func roomFor[S ~[]T, T any](room, used S) S {
	if len(used) > cap(room) {
		return make(S, 0, 2*len(used))
	}
	return room
}

func (d *display) close() {
	if d.renderer != nil {
		d.pipelines.write(d.renderer, d.options.logger())
		d.renderer.Close()
	}
	if d.window != nil {
		d.window.Close()
		d.controls.Desk().Window = nil // a kept script.Window becomes a stand-in
	}
}
