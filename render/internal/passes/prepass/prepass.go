// Package prepass draws the depth of a view's solid surfaces ahead of their colour, which then shades nothing that is hidden.
package prepass

import (
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/view"
)

// Target returns what surfaces are drawn to. It has a colour for the output of a shader that cuts holes, and nothing is written there.
func Target(c *view.Common) program.Target {
	return program.Target{Pass: program.DepthPass, Color: texture.LightFormat, Depth: c.DepthFormat, Samples: c.Samples}
}

type step struct{ view *view.View }

// Add returns the depth of every sample, and that of the first in each pixel.
func Add(g *graph.Graph, v *view.View) (samples, first graph.Image) {
	t := Target(v.Common)
	samples = g.Transient(v.Size, t.Depth, t.Samples)
	p := g.Add("depth", graph.Keep(g, step{v}))
	p.Color, p.Depth.Image = graph.Attachment{Image: g.Transient(v.Size, t.Color, t.Samples), Load: gpu.Overwrite}, samples
	v.Geometry.ReadBy(p)
	if t.Samples == 1 {
		return samples, samples
	}
	p.Depth.Resolve = g.Transient(v.Size, t.Depth, 1)
	return samples, p.Depth.Resolve
}

func (s *step) Record(*graph.Graph) error {
	r := s.view.Record(Target(s.view.Common))
	return r.DrawOpaque(s.view.Visible)
}
