package render

import (
	"image"
	"slices"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/passes/layers"
	"github.com/ingot3d/ingot/render/internal/passes/post"
	"github.com/ingot3d/ingot/render/internal/passes/resolve"
	"github.com/ingot3d/ingot/render/internal/passes/tonemap"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/view"
)

// lightLayers gives a view the frame's 2D lights, if any of its layers wants them. The size is the picture's.
func (c *composer) lightLayers(from *View, v *view.View, shown []layers.Layer, size image.Point) {
	if !slices.ContainsFunc(shown, func(l layers.Layer) bool { return l.Features&host.IsLit != 0 }) {
		return
	}
	given, lists, space := &c.frame.Lighting2D, &c.lights2D, from.Camera2D.view(size.X, size.Y)
	lists.Begin(size)
	for i := range given.Lights {
		light := given.Lights[i].inPicture(space)
		lists.AddLight(&light)
	}
	if lists.HasShadows() {
		for i := range given.Edges {
			lists.AddEdge(given.Edges[i].inPicture(space))
		}
	}
	lists.Stage(c.r.graph, given.Ambient, &v.Inputs)
}

// drawWithLayers fills an image from a view's light with layers in it, and returns the view that did so.
// That light has the picture's size whatever the scale, so that the layers stay sharp.
func (c *composer) drawWithLayers(from *View, shown []layers.Layer, inLight int, to graph.Image, scale float32) *view.View {
	g, size := c.r.graph, c.r.graph.Size(to)
	var v *view.View
	var scene post.Scene
	start := graph.Attachment{Load: gpu.Keep}
	if c.isEmpty(from) {
		v, scene.Light = c.nextView(from, size), g.Transient(size, texture.LightFormat, 1)
		v.Stage(g)
		start = graph.Attachment{Clear: [4]float32{v.Frame.Background.R, v.Frame.Background.G, v.Frame.Background.B, 1}}
	} else {
		v = c.nextView(from, scaled(size, scale))
		scene = c.drawScene(from, v)
		if tone := c.environment(from).tone(g.Format(to)); resolve.Applies(v, tone) {
			resolve.Add(g, v, tone, scene.Samples, scene.Light)
		}
		if scene.Samples = 0; v.Size != size {
			v, scene.Light = c.resized(from, v, scene.Light, size)
		}
	}
	for i := range inLight {
		shown[i].Features |= host.HasHeadroom
	}
	start.Image = scene.Light
	c.lightLayers(from, v, shown, size)
	layers.Add(g, v, c.r.sprites, shown[:inLight], start)
	c.drawPicture(from, v, scene, to)
	return v
}

// resized returns a view and its light at another size.
func (c *composer) resized(from *View, v *view.View, light graph.Image, size image.Point) (*view.View, graph.Image) {
	g, next := c.r.graph, c.nextView(from, size)
	next.Inputs, next.Frame, next.Matrices = v.Inputs, v.Frame, v.Matrices
	next.Frame.Width, next.Frame.Height = float32(size.X), float32(size.Y)
	next.Stage(g)
	to := g.Transient(size, texture.LightFormat, 1)
	tonemap.Add(g, c.r.programs, tonemap.Options{Exposure: 1, Curve: tonemap.None}, light, light, to)
	return next, to
}
