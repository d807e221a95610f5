package models

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/placement"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// reflections lists a scene's reflection probes afresh for each frame.
type reflections struct {
	probes *ecs.Query1[scene.ReflectionProbe]
	list   []render.ReflectionProbe
}

func newReflections(w *ecs.World) reflections {
	return reflections{probes: ecs.NewQuery1(w, ecs.Read[scene.ReflectionProbe]())}
}

func (r *reflections) gather(t *placement.Tree) []render.ReflectionProbe {
	const side = render.DefaultReflectionSize
	r.list = r.list[:0]
	for e, p := range r.probes.All() {
		position, rotation, scale := t.Drawn(e).Matrix.Decompose()
		size := math32.Vec3(cmp.Or(p.Size.X, side), cmp.Or(p.Size.Y, side), cmp.Or(p.Size.Z, side))
		r.list = append(r.list, render.ReflectionProbe{
			Position: position, Rotation: rotation, Size: size.Mul(scale), Offset: p.Offset.Mul(scale), Blend: p.Blend, Mask: p.Mask, Revision: p.Revision,
		})
	}
	return r.list
}
