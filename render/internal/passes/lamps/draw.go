package lamps

import (
	"slices"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/geometry"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Target returns what casters are drawn to.
func Target(c *view.Common) program.Target {
	return program.Target{Pass: program.ShadowPass, Depth: c.DepthFormat, ClipsNear: true}
}

// face is one that the frame draws.
type face struct {
	lamp    *lamp
	index   int
	visible *geometry.Visible
	block   gpu.Resource
}

type step struct {
	atlas *Atlas
	view  *view.View
}

// Row returns a light's shadow as a view's shaders have it. It is zero for none.
func (a *Atlas) Row(v *view.View, light *Light) host.LampShadow {
	l := a.byKey[a.keyOf(v, light)]
	if l == nil || l.side == 0 || l.seen != a.frame {
		return host.LampShadow{}
	}
	b := l.basis(0)
	row := host.LampShadow{
		Right: b.right, Down: b.down, Axis: l.axis, Strength: l.strength, Zoom: l.zoom(l.side), HalfSide: float32(l.side) / 2,
		Slack: min(v.Eye.Detail.Tolerance(l.position, 0), 0.1),
	}
	for i, cell := range l.cells[:l.faces()] {
		corner := tileAt(cell, l.side).Min
		row.Middles[i] = uint32(corner.X+l.side/2) | uint32(corner.Y+l.side/2)<<16
	}
	return row
}

// Add supplies a view with the atlas. For a frame's first, it also draws the faces that any of its views needs.
func (a *Atlas) Add(g *graph.Graph, v *view.View) {
	if v.Features |= host.WithLampShadows; len(a.shown) == 0 {
		return
	}
	if a.image == nil {
		var err error
		if a.image, err = g.Device.NewImage(gpu.ImageOptions{
			Width: atlasSide, Height: atlasSide, Format: v.Common.DepthFormat, Usage: vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | vk.IMAGE_USAGE_SAMPLED_BIT,
		}); err != nil {
			g.Fail(err)
			return
		}
	}
	if a.imported == 0 {
		a.imported = g.Import(a.image)
		a.addFaces(g, v)
	}
	v.Supplies = append(v.Supplies, view.Supply{Input: host.LampShadowMap, Image: a.imported, Bind: (*graph.Graph).Compared})
}

// addFaces leaves a stale face for later if no view can see into it.
func (a *Atlas) addFaces(g *graph.Graph, v *view.View) {
	a.faces = a.faces[:0]
	for _, l := range a.shown {
		for i := 0; i < l.faces() && l.side != 0; i++ {
			if l.blank>>i&1 != 0 || l.stale>>i&1 != 0 && slices.ContainsFunc(a.views, func(f geometry.Frustum) bool { return l.isIn(&f, i, l.side, l.reach) }) {
				eye := l.eye(i, v)
				a.faces = append(a.faces, face{l, i, v.Geometry.Look(g, &eye), graph.Stage(g, &host.PassBlock{ViewProjection: l.matrix(i, l.side)})})
			}
		}
	}
	if len(a.faces) > 0 {
		p := g.Add("lamp shadows", graph.Keep(g, step{a, v}))
		p.Depth = graph.Attachment{Image: a.imported, Load: gpu.Keep}
		v.Geometry.ReadBy(p)
	}
}

// eye has detail by the distance from the lamp, since a face that is kept cannot follow the camera's.
func (l *lamp) eye(face int, v *view.View) geometry.Eye {
	const stray = 0.25 // texels
	e := geometry.Eye{Frustum: l.frusta[face], Mask: l.mask, Shadow: true, Lamp: opt.Of(l.position)}
	if d := v.Eye.Detail; d.Constant+d.PerMetre > 0 {
		e.Detail = geometry.Detail{Camera: l.position, PerMetre: stray * 2 * l.slope / float32(l.side)}
	}
	return e
}

func (s *step) Record(g *graph.Graph) error {
	for _, f := range s.atlas.faces {
		g.Device.ClearDepth(tileAt(f.lamp.cells[f.index], f.lamp.side))
	}
	for _, f := range s.atlas.faces {
		l := f.lamp
		g.Device.DrawIn(tileAt(l.cells[f.index], l.side))
		r := s.view.Geometry.Record(Target(s.view.Common), &s.view.Inputs, false)
		r.Inputs[host.Pass] = f.block
		if err := r.DrawOpaque(f.visible); err != nil {
			return err
		}
		l.stale, l.blank = l.stale&^(1<<f.index), l.blank&^(1<<f.index)
		s.atlas.Drawn++
	}
	return nil
}
