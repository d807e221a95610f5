package models

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/internal/suit"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
)

// warm returns a job for each pair of a model and a material in a world, and for its environment.
func warm(w *ecs.World, cacheOf func(*render.Renderer, *gpu.Cache) *cache) (jobs []plugin.Job) {
	known := map[scene.Model]bool{}
	for _, m := range ecs.NewQuery1(w, ecs.Read[scene.Model](), ecs.IncludeDisabled()).All() {
		if pair := (scene.Model{Asset: m.Asset, Material: m.Material}); !known[pair] {
			known[pair] = true
			jobs = append(jobs, func(r *render.Renderer, c *gpu.Cache) {
				models := cacheOf(r, c)
				for _, p := range models.parts(pair.Asset) {
					r.Warm(p.mesh, models.surface(cmp.Or(pair.Material, p.material)))
				}
			})
		}
	}
	for _, found := range ecs.NewQuery1(w, ecs.Read[scene.Environment](), ecs.IncludeDisabled()).All() {
		air := *found
		jobs = append(jobs, func(r *render.Renderer, c *gpu.Cache) {
			models := cacheOf(r, c)
			models.colorTable(air.Grade)
			if models.environmentMap(air.Map); !suit.Material(models.assets, air.Post, render.PostShader) {
				return
			}
			if pass := c.Material(air.Post); pass != nil {
				r.Warm(nil, pass)
			}
		})
	}
	return jobs
}
