// Package sprites is the plugin that draws and picks a scene's sprites and text.
package sprites

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/internal/lights2d"
	"github.com/ingot3d/ingot/engine/internal/suit"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// View is how a scene's sprites are seen.
type View struct {
	scene.Views
	Width, Height int // of the picture
}

// main returns the view that text is made sharp for: the largest that has sprites, and a target's only if it must.
func (v View) main() (main scene.View) {
	area := func(v *scene.View) int { return v.Viewport.Dx() * v.Viewport.Dy() }
	for i := range v.Views {
		if next := &v.Views[i]; !next.NoSprites && (area(next) > area(&main) || next.Target == 0 && main.Target != 0) {
			main = *next
		}
	}
	return main
}

// Plugin returns the feature for one engine, which says how it would show a scene now.
func Plugin(view func(*scene.Scene) View) plugin.Plugin {
	return plugin.Plugin{
		Name:       plugin.Sprites,
		Components: components(),
		Subsystem: func(s *scene.Scene) (plugin.Subsystem, error) {
			sub := &subsystem{scene: s, view: view, lights: lights2d.New(s)}
			scene.Provide(s, sub)
			return plugin.Subsystem{
				Tasks:   []plugin.Task{{Phase: plugin.BeginFrame, Modes: plugin.Always, Run: sub.begin}},
				Extract: sub.extract,
				Warm:    sub.warm,
				Close:   sub.close,
			}, nil
		},
	}
}

type subsystem struct {
	scene  *scene.Scene
	view   func(*scene.Scene) View
	layers *Sprites // nil until they are drawn or picked
	lights *lights2d.Lights
	picks  bool // they are brought up to date for each frame, drawn or not
}

// Pick returns the entity of the topmost sprite at a pixel. During a frame it finds sprites where they were when that began.
func Pick(s *scene.Scene, pixel math32.Vector2, o scene.SpritePickOptions, inFrame bool) (ecs.Entity, bool) {
	if s.Closed() {
		return ecs.None, false
	}
	sub := scene.Service[*subsystem](s)
	if first := !sub.picks; first || !inFrame {
		sub.picks = true
		if sub.update(sub.view(s)); first && inFrame {
			sub.layers.InvalidateAll()
		}
	}
	return sub.layers.Pick(pixel, o)
}

func (s *subsystem) update(v View) {
	if s.layers == nil {
		s.layers = NewSprites(s.scene)
	}
	s.layers.Update(v)
}

func (s *subsystem) begin(*script.Context) {
	if s.picks {
		s.update(s.view(s.scene))
	}
}

func (s *subsystem) extract(f *plugin.Frame) {
	s.update(View{f.Cameras, f.Width, f.Height})
	s.layers.Draw(&f.Frame, f.Assets)
	s.lights.Extract(f)
}

func (s *subsystem) close() {
	if s.layers != nil {
		s.layers.Close()
	}
}

func (s *subsystem) warm(w *ecs.World) (jobs []plugin.Job) {
	assets := s.scene.Assets()
	job := func(material library.Material) {
		jobs = append(jobs, func(r *render.Renderer, c *gpu.Cache) {
			if suit.Material(assets, material, render.SpriteShader) {
				r.Warm(nil, c.Material(material))
			}
		})
	}
	if count[scene.Sprite](w)+count[scene.Text](w) > 0 {
		job(0)
	}
	for _, l := range ecs.NewQuery1(w, ecs.Read[scene.SpriteLayer](), ecs.IncludeDisabled()).All() {
		job(l.Material)
	}
	return jobs
}

func count[T any](w *ecs.World) int {
	return ecs.NewQuery1(w, ecs.Read[T](), ecs.IncludeDisabled()).Len()
}
