// Package normals draws the shading normals of what a view sees, with one sample a pixel.
package normals

import (
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/view"
)

// Target returns what surfaces are drawn to.
func Target(c *view.Common) program.Target {
	return program.Target{Pass: program.NormalsPass, Color: texture.LightFormat, Depth: c.DepthFormat}
}

type step struct{ view *view.View }

// Add returns the normals, in the world, and the depth that goes with them.
func Add(g *graph.Graph, v *view.View) (normals, depth graph.Image) {
	t := Target(v.Common)
	normals, depth = g.Transient(v.Size, t.Color, 1), g.Transient(v.Size, t.Depth, 1)
	p := g.Add("normals", graph.Keep(g, step{v}))
	p.Color.Image, p.Depth.Image = normals, depth
	v.Geometry.ReadBy(p)
	return normals, depth
}

func (s *step) Record(*graph.Graph) error {
	r := s.view.Record(Target(s.view.Common))
	if err := r.DrawOpaque(s.view.Visible); err != nil {
		return err
	}
	return r.DrawSorted(s.view.Visible, s.view.Visible.Sorted())
}
