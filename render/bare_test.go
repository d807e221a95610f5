package render

import (
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// DrawBare draws every opaque instance with one plain instanced draw for each batch: no
// upload, culling, backdrop or tone map. It stages nothing, and so reads the blocks of the
// last frame, which must have had NoCulling, and no shadows or blended instances.
func (r *Renderer) DrawBare(s *Scene) error {
	d := r.dev
	d.Barrier(gpu.Anything, gpu.Anything)
	d.StartTimer("bare")
	d.BeginPass(gpu.Pass{Color: r.targets.light, Depth: r.targets.depth})
	r.bound = bound{}
	first := 0
	for _, i := range s.opaque {
		b := &s.list[i]
		if err := r.bindBatch(b, colorVariant); err != nil {
			return err
		}
		d.VK.CmdDrawIndexed(d.Cmd, b.mesh.indexCount, uint32(b.count), 0, 0, uint32(first))
		first += b.count
	}
	d.EndPass()
	d.StopTimer()
	return d.Submit()
}

// Finish waits for the GPU.
func (r *Renderer) Finish() error { return r.dev.Finish() }

// ToneMapAgain makes the picture from what was last drawn.
func (r *Renderer) ToneMapAgain() error {
	return r.develop(&Frame{Environment: Environment{ToneMap: ToneMapNone}}, 1)
}
