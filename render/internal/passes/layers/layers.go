// Package layers draws 2D layers, with one call for the sprites of each.
package layers

import (
	"image"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/sprite"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Layer is one that the store has uploaded, as a view shows it.
type Layer struct {
	Columns  *sprite.Columns
	Material *program.Material
	Block    host.LayerBlock
	Features host.Features
	Draws    int // the number that the frame's draws know it by, or 0 if none is in it
}

// Key returns that of the pipeline which draws sprites to a format.
func Key(to vk.Format, m *program.Material, features host.Features) program.Key {
	return program.Triangles(program.Target{Color: to, Features: features}, m.State)
}

func (l *Layer) blendsSRGB() bool { return l.Features&host.BlendsSRGB != 0 }

type step struct {
	view   *view.View
	store  *sprite.Store
	layers []Layer
	to     graph.Image
	frame  gpu.Resource
	// encoded means that it draws to sRGB numbers, which only the sprites of layers that blend so can do.
	encoded bool
}

// Add draws layers, which must last until the graph is executed, in their order.
func Add(g *graph.Graph, v *view.View, store *sprite.Store, layers []Layer, to graph.Attachment) {
	// Layers have the picture's own size, whatever the render scale, and no shadows or point lights.
	frame, size := v.Frame, g.Size(to.Image)
	frame.Width, frame.Height, frame.ShadowSide, frame.LightWords = float32(size.X), float32(size.Y), 0, 0
	staged := v.Inputs[host.Frame]
	if frame != v.Frame {
		staged = graph.Stage(g, &frame)
	}
	if len(layers) > 0 {
		store.ShowTargets(g)
	}
	s := step{view: v, store: store, frame: staged}
	for done := false; !done; to.Load = gpu.Keep {
		first := slices.IndexFunc(layers, func(l Layer) bool { return l.blendsSRGB() })
		if first < 0 {
			s.add(g, layers, to, false)
			return
		}
		if first > 0 {
			s.add(g, layers[:first], to, false)
			layers, to.Load = layers[first:], gpu.Keep
		}
		run, encoded := encodedRun(layers), encode(g, v.Programs, to)
		s.add(g, layers[:run], encoded, true)
		transfer(g, v.Programs, encoded.Image, to.Image, false)
		if layers[run-1].Draws != 0 {
			s.add(g, layers[run-1:run], graph.Attachment{Image: to.Image, Load: gpu.Keep}, false)
		}
		layers = layers[run:]
		done = len(layers) == 0
	}
}

// encodedRun counts the first layers that blend in sRGB, up to one that has draws, which blend in linear light.
func encodedRun(layers []Layer) int {
	n := 1
	for n < len(layers) && layers[n].blendsSRGB() && layers[n-1].Draws == 0 {
		n++
	}
	return n
}

func (s *step) add(g *graph.Graph, layers []Layer, to graph.Attachment, encoded bool) {
	s.layers, s.to, s.encoded = layers, to.Image, encoded
	p := g.Add("layers", graph.Keep(g, *s))
	p.Color = to
	s.view.Geometry.ReadBy(p)
}

func (s *step) Record(g *graph.Graph) (err error) {
	in := s.view.Inputs
	in[host.Frame] = s.frame
	for i := range s.layers {
		l := &s.layers[i]
		if l.Columns.Count > 0 && l.Material.Program != nil && l.blendsSRGB() == s.encoded {
			err = s.drawSprites(g, l, &in)
		}
		if l.Draws != 0 && !s.encoded && err == nil {
			err = s.drawOthers(g, l, in)
		}
		if err != nil {
			return l.Columns.Blame(err)
		}
	}
	return nil
}

func (s *step) drawSprites(g *graph.Graph, l *Layer, in *program.Inputs) (err error) {
	if in[host.SpriteLayer], err = gpu.StageBlock(g.Device, &l.Block); err != nil {
		return err
	}
	if err := l.Material.Program.Bind(Key(g.Format(s.to), l.Material, l.Features)); err != nil {
		return err
	}
	l.Material.BindSet()
	return s.store.Draw(l.Columns, l.Material.Program, in)
}

func (s *step) drawOthers(g *graph.Graph, l *Layer, in program.Inputs) error {
	matrices := matricesOf(&l.Block, g.Size(s.to))
	if err := view.StageMatrices(g.Device, &matrices, &in); err != nil {
		return err
	}
	r := s.view.Geometry.Record(program.Target{Color: g.Format(s.to), Opaque: true}, &in, false)
	return r.DrawLayer(l.Draws)
}

// matricesOf sees a layer as an orthographic camera would that stood in it.
func matricesOf(b *host.LayerBlock, size image.Point) host.ViewBlock {
	const depth = 1e6 // units, to either side
	scale, width, height := b.Right.Length(), float32(size.X), float32(size.Y)
	right, up := b.Right.Scale(1/scale), b.Down.Scale(-1/scale)
	m := host.ViewBlock{
		InverseView: math32.Matrix4{0: right.X, 1: right.Y, 4: up.X, 5: up.Y, 10: 1, 12: b.Eye.X, 13: b.Eye.Y, 15: 1},
		Projection:  math32.Matrix4{0: 2 * scale / width, 5: -2 * scale / height, 10: 0.5 / depth, 12: 2*b.Middle.X/width - 1, 13: 2*b.Middle.Y/height - 1, 14: 0.5, 15: 1},
	}
	m.View, _ = m.InverseView.Inverse()
	return m
}
