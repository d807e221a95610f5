package gpu_test

import (
	"log"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/render"
)

// A compute shader fills a buffer that a material reads.
func Example_compute() {
	e, err := engine.New(engine.Options{Offscreen: true})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()

	step, err := e.Assets().LoadMaterial("ripples.glsl")
	e.Fail(err)
	water, err := e.Assets().LoadMaterial("water.glsl")
	e.Fail(err)

	var renderer *render.Renderer // that made the buffer
	var time float64
	err = e.Use(plugin.Plugin{Name: "ripples", Extract: func(f *plugin.Frame) {
		if renderer != f.Renderer { // the first picture, or the first after a lost device
			renderer = f.Renderer
			heights, err := render.NewBuffer[float32](renderer, 256*256)
			e.Fail(err)
			e.Fail(e.Assets().EditMaterial(step).SetBuffer("Heights", heights))
			e.Fail(e.Assets().EditMaterial(water).SetBuffer("Heights", heights))
		}
		if ripples := f.Assets.Compute(step); ripples != nil && f.Time != time {
			time = f.Time
			e.Fail(ripples.Dispatch(256, 256, 1))
		}
	}})
	e.Fail(err)
}
