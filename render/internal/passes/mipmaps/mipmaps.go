// Package mipmaps copies the scene behind glass with a mip chain, from which what is rough reads it blurred.
package mipmaps

import "github.com/ingot3d/ingot/render/internal/graph"

type step struct{ from, to graph.Image }

// Add returns the copy of an image that has one sample a pixel.
func Add(g *graph.Graph, from graph.Image) graph.Image {
	to := g.Mipmapped(g.Size(from), g.Format(from))
	g.Add("mipmaps", graph.Keep(g, step{from, to})).Transfer(from, to)
	return to
}

func (s *step) Record(g *graph.Graph) error {
	from, to := g.Held(s.from), g.Held(s.to)
	g.Device.CopyPatch(from, from.Whole(), to, to.Whole())
	g.Device.MakeMipmaps(to)
	return nil
}
