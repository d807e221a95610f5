// Package post runs a game's full-screen passes.
package post

import (
	"cmp"

	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/view"
)

// Key is that of a pass's pipeline.
var Key = fullscreen.Key(texture.LightFormat)

// Scene is what a pass can read. Depth and Normals are zero unless one does.
type Scene struct {
	Light, Depth, Normals graph.Image
	Samples               graph.Image // that the first Light is the average of
}

type step struct {
	Scene
	view     *view.View
	material *program.Material
}

// Add returns the light after an open material's pass.
func Add(g *graph.Graph, v *view.View, m *program.Material, s Scene) graph.Image {
	to := g.Transient(v.Size, Key.Color, 1)
	p := g.Add("post", graph.Keep(g, step{s, v, m}))
	p.Color.Image = to
	p.Sample(s.Light, s.Depth, s.Normals)
	return to
}

func (s *step) Record(g *graph.Graph) error {
	in, p := s.view.Inputs, s.material.Program
	in[host.PostSource], in[host.SceneColor] = g.Filtered(s.Light), g.Filtered(s.Light)
	if s.Depth != 0 {
		in[host.SceneDepth] = g.Nearest(s.Depth)
	}
	if s.Normals != 0 {
		in[host.SceneNormals] = g.Nearest(s.Normals)
	}
	if err := cmp.Or(p.Bind(Key), p.BindInputs(&in)); err != nil {
		return err
	}
	s.material.BindSet()
	p.SetRow(0)
	g.Device.Draw(3, 1)
	return nil
}
