package render

import (
	"cmp"

	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/surfaces"
	"github.com/ingot3d/ingot/render/internal/passes/tonemap"
	"github.com/ingot3d/ingot/render/internal/view"
)

// bare is one instanced draw of all that the last frame saw, which had one sample a pixel, NoCulling and no shadows.
// It has no upload, culling, backdrop or tone map.
type bare struct {
	r    *Renderer
	view *view.View
}

// DrawBare draws so, and if asked, goes on to make the picture.
func (r *Renderer) DrawBare(s *Scene, toPicture bool) error {
	g, v, t := r.graph, r.composer.views[0], surfaces.Target(&r.common, 0)
	r.composer.geometry.Begin(g, r.meshes, &s.gpu)
	g.Reset()
	v.Stage(g)
	light := g.Transient(v.Size, t.Color, 1)
	p := g.Add("bare", &bare{r, v})
	p.Color.Image, p.Depth.Image = light, g.Transient(v.Size, t.Depth, 1)
	if toPicture {
		tonemap.Add(g, r.programs, tonemap.Options{Exposure: 1, Curve: tonemap.None}, light, light, g.Import(r.composer.picture))
	} else {
		g.Add("bare", nil).Sample(light) // or the pass would not store it
	}
	return cmp.Or(g.Execute(), r.dev.Submit())
}

// Record implements [graph.Step].
func (b *bare) Record(*graph.Graph) error {
	recorder := b.view.Record(surfaces.Target(&b.r.common, 0))
	return recorder.DrawOpaque(b.view.Visible)
}

// Finish waits for the GPU.
func (r *Renderer) Finish() error { return r.dev.Finish() }
