package particles

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles/internal/device"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
)

// needs is what the GPU must have ready for an emitter.
type needs struct {
	style  device.Style
	model  library.Model
	flags  uint32
	sorted bool
}

func (p *painter) warm(w *ecs.World) (jobs []plugin.Job) {
	met := map[needs]bool{}
	for _, e := range ecs.NewQuery1(w, ecs.Read[Emitter](), ecs.IncludeDisabled()).All() {
		if n := (needs{e.style(), e.Model, e.flags(scene.SpriteLayer{}), e.sorted()}); !met[n] {
			met[n] = true
			jobs = append(jobs, func(r *render.Renderer, _ *gpu.Cache) {
				if !p.closed && p.ready(r, n) != nil {
					p.closeDevice() // the first picture that needs it meets the error again
				}
			})
		}
	}
	return jobs
}

// ready draws a system with no particles, which makes its materials.
func (p *painter) ready(r *render.Renderer, n needs) error {
	p.use(r)
	empty := &device.System{Emitter: device.Emitter{Flags: n.flags}}
	err := p.device.Warm(n.sorted)
	switch {
	case err != nil:
	case n.model == 0:
		_, err = p.device.AppendBillboards(nil, empty, n.style, render.Draw{})
	default:
		if _, err = p.device.ModelRadius(n.model); err == nil {
			_, err = p.device.AppendMeshes(nil, empty, n.model, render.Draw{})
		}
	}
	return err
}
