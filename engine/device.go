package engine

import (
	"errors"
	"fmt"
	"time"

	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/render"
)

const (
	// A device that is lost maxLosses times, each within provenAfter pictures of the last, is given up.
	maxLosses, provenAfter = 4, 120
	// A driver that is being reset refuses new devices for a while. The waits between tries double up to lastRetry.
	firstRetry, lastRetry = 125 * time.Millisecond, 4 * time.Second
)

// device is an engine's renderer, and what outlasts the loss of one.
type device struct {
	renderer  *render.Renderer // nil until needed; closed once it is given up
	cache     *gpu.Cache
	name      string
	pipelines pipelineCache

	pictures int   // drawn by this renderer
	losses   int   // in quick succession
	messages int   // of the validation layer, about earlier renderers
	gaveUp   error // why there will be no more pictures
}

func (d *display) start() error {
	o := render.Options{
		Width: d.whole.X, Height: d.whole.Y, PipelineCache: d.pipelines.read(),
		NoVSync: !d.controls.Desk().VSync, Samples: d.options.Samples, Validate: d.options.Validate, Logger: d.options.Logger,
	}
	if d.window != nil {
		o.Surface = render.Surface{Extensions: d.window.InstanceExtensions(), Create: d.window.CreateSurface}
	}
	renderer, err := render.New(o)
	if err != nil {
		return err
	}
	if d.renderer != nil {
		d.messages += d.renderer.Stats().ValidationMessages
	}
	d.renderer, d.cache, d.name, d.pictures = renderer, gpu.NewCache(renderer, d.assets), renderer.DeviceName(), 0
	return nil
}

// withDevice calls work, and again with a new device for as long as it loses the one that it has.
func (e *Engine) withDevice(work func() error) error {
	d := &e.display
	if d.renderer == nil {
		if err := d.start(); err != nil {
			return err
		}
	}
	for d.gaveUp == nil {
		err := work()
		if !errors.Is(err, render.ErrDeviceLost) {
			d.pictures++
			return err
		}
		if errors.Is(e.err, render.ErrDeviceLost) { // a plugin met it first
			e.err = nil
		}
		d.gaveUp = d.replace(err)
	}
	return d.gaveUp
}

// replace closes a lost renderer and makes another.
func (d *display) replace(cause error) error {
	d.renderer.Close() // first, as a window can have only one swapchain
	d.waited = 0
	if d.losses++; d.pictures >= provenAfter {
		d.losses = 1
	}
	if d.losses == maxLosses {
		return fmt.Errorf("engine: %d times in a row, %w; a shader may run too long or go past the end of a buffer, or the driver may need an update", d.losses, cause)
	}
	d.options.logger().Warn("starting the graphics device again", "error", cause)
	for wait := firstRetry; ; wait *= 2 {
		err := d.start()
		if err == nil {
			return nil
		}
		if wait > lastRetry {
			return fmt.Errorf("engine: %w, and did not start again: %v", cause, err) //nolint:errorlint // Vulkan was there, so it is no ErrUnavailable
		}
		time.Sleep(wait)
	}
}
