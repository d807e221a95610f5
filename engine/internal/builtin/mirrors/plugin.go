// Package mirrors is the plugin that draws planar reflections.
package mirrors

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const minResolution = 0.1

// Plugin returns the feature.
func Plugin() plugin.Plugin {
	return plugin.Plugin{
		Name: plugin.Mirrors,
		Components: []plugin.Component{plugin.ComponentOf("ingot.Mirror", scene.TypeOptions[scene.Mirror]{Icon: scene.IconImage, Fields: scene.Fields{
			"Size":       {Max: math.Inf(1), Unit: "m", Placeholder: math32.Vec2(1, 1)},
			"Tint":       {Placeholder: math32.RGB(1, 1, 1)},
			"Resolution": {Min: minResolution, Max: 1, Placeholder: 1, Tooltip: "Of the reflection, as a share of the camera's"},
			"Mask":       {Placeholder: 1, Tooltip: "The groups that it is in, for a camera's mask"},
			"Reflects":   {Placeholder: ^render.Mask(0), Tooltip: "The groups that show in it"},
		}})},
		Subsystem: func(s *scene.Scene) (plugin.Subsystem, error) {
			m := &mirrors{scene: s, all: ecs.NewQuery1(s.World(), ecs.Read[scene.Mirror]())}
			return plugin.Subsystem{Prepare: m.draw, Warm: m.warm, Close: m.close}, nil
		},
	}
}

type mirrors struct {
	scene    *scene.Scene
	all      *ecs.Query1[scene.Mirror]
	renderer *render.Renderer
	panes    map[ecs.Entity]*pane // that of no entity holds the warmed pipelines
	pictures int
	closed   bool
}

// pane returns nil if it could not be made.
func (m *mirrors) pane(e ecs.Entity, r *render.Renderer, c *gpu.Cache) *pane {
	if m.renderer != r {
		m.renderer, m.panes = r, map[ecs.Entity]*pane{}
	}
	p, known := m.panes[e]
	if !known {
		var err error
		p, err = newPane(r)
		c.Fail(nil, "a mirror", err)
		m.panes[e] = p
	}
	return p
}

func (m *mirrors) draw(f *plugin.Frame) {
	m.pictures++
	for e, mirror := range m.all.All() {
		glass, ok := newRectangle(m.scene.DrawnMatrix(e), cmp.Or(mirror.Size, math32.Vec2(1, 1)))
		if p := m.pane(e, f.Renderer, f.Assets); ok && p != nil {
			p.drawn = m.pictures
			m.reflect(f, p, mirror, &glass)
			tint := mirror.Tint.Or(math32.RGB(1, 1, 1))
			f.Draws = append(f.Draws, render.Draw{
				Material: p.material, Vertices: 6, Matrix: glass.matrix, Bounds: opt.Of(glass.bounds()),
				Look: render.Look{Tint: opt.Of(math32.RGBA(tint.R, tint.G, tint.B, 1))}, Mask: mirror.Mask, NoShadow: true,
			})
		}
	}
	for e, p := range m.panes {
		if p != nil && p.drawn != m.pictures && e != ecs.None {
			p.close()
			delete(m.panes, e)
		}
	}
}

// reflect adds a view for each camera that sees a mirror. Those of the picture come first to the pane's viewers.
func (m *mirrors) reflect(f *plugin.Frame, p *pane, mirror *scene.Mirror, glass *rectangle) {
	share := float32(1)
	if mirror.Resolution > 0 {
		share = math32.Clamp(mirror.Resolution, minResolution, 1)
	}
	free, picture := p.viewers[:], f.Cameras.Picture()
	for _, views := range [...]scene.Views{picture, f.Cameras[:len(f.Cameras)-len(picture)]} {
		for i := 0; i < len(views) && len(free) > 0; i++ {
			v, scale := &views[i], share
			if !v.Sees(mirror.Mask) || !glass.inView(v) {
				continue
			}
			if v.Target == 0 {
				scale *= cmp.Or(f.RenderScale, 1)
			}
			target, err := free[0].follow(f.Renderer, v, scale)
			if f.Assets.Fail(nil, "a mirror", err); err == nil {
				plane := render.Plane{Point: glass.middle, Normal: glass.normal}
				f.Views = slices.Insert(f.Views, 0, render.View{Camera: v.Camera, Target: target, Mask: mirror.Reflects, Mirror: opt.Of(plane)})
				free = free[1:]
			}
		}
	}
	for i := range free {
		free[i].rest()
	}
}

func (m *mirrors) warm(w *ecs.World) []plugin.Job {
	if ecs.NewQuery1(w, ecs.Read[scene.Mirror](), ecs.IncludeDisabled()).Len() == 0 {
		return nil
	}
	return []plugin.Job{func(r *render.Renderer, c *gpu.Cache) {
		if !m.closed && m.pane(ecs.None, r, c) != nil {
			r.Warm(nil, m.panes[ecs.None].material)
		}
	}}
}

func (m *mirrors) close() {
	for _, p := range m.panes {
		if p != nil {
			p.close()
		}
	}
	m.panes, m.closed = nil, true
}
