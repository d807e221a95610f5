package physics

import (
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// vicinities remembers, for each moving body, where it is in the tree of the largest static mesh near it.
// No result depends on them, so they are no part of a world's state.
type vicinities []wide.Vicinity

// of returns nil in a world that has never had a mesh.
func (all vicinities) of(body int32) *wide.Vicinity {
	if int(body) < len(all) {
		return &all[body]
	}
	return nil
}

// bare reports whether a ball's path, in a shape's frame, is known to be far from all of its triangles.
func (all vicinities) bare(body int32, shape *geom.Shape, from, motion vec, radius float32) bool {
	v := all.of(body)
	if v == nil || v.Items > 0 {
		return false
	}
	box := stretched(math32.Box3{Min: from, Max: from}, motion).Expand(radius + collide.Slop)
	_, listed := shape.Listed(v, &box)
	return listed
}

func (all *vicinities) reserve(s *state) {
	if s.hasMesh && len(*all) < len(s.bodies) {
		*all = append(*all, make(vicinities, len(s.bodies)-len(*all))...)
	}
}

// update is for a body that has a new fat box, which those static bodies overlap.
func (all vicinities) update(w *World, walk *wide.Walk, body int32, statics []int32) {
	if len(all) == 0 {
		return
	}
	var mesh, most int32
	for _, other := range statics {
		if shape := &w.shapes[other].geom; shape.MeshTree() != nil && shape.Triangles.Count() > most {
			mesh, most = other, shape.Triangles.Count()
		}
	}
	if mesh == 0 {
		return
	}
	b, v, tree := &w.bodies[body], &all[body], w.shapes[mesh].geom.MeshTree()
	var frame, back geom.Frame
	frame.Set(w.bodies[mesh].Center, w.bodies[mesh].Rotation)
	back.SetInverse(&frame)
	box := back.Bound(b.FatMin.Add(b.FatMax).Scale(0.5), b.FatMax.Sub(b.FatMin).Scale(0.5)).Expand(2 * collide.Margin)
	if tree.Covers(v, &box) {
		return
	}
	if v.Count <= sparse {
		way := back.Turn(b.Velocity).Scale(sparseSteps * w.scratch.dt)
		box = stretched(box, way).Expand(float32((b.Reach + b.Radius) / 2))
	}
	w.shapes[mesh].geom.Survey(v, walk, box)
	v.Owner = mesh
}

// fetch prefetches the vicinity of a body that is some turns off, and the nodes around one that is nearly due.
func (all vicinities) fetch(s *state, later, soon int32) {
	if int(max(later, soon)) >= len(all) {
		return
	}
	wide.Prefetch(unsafe.Pointer(&all[later]))
	if v := &all[soon]; int(v.Items) > len(v.IDs) && int(v.Owner) < len(s.shapes) && s.shapes[v.Owner] != nil {
		if tree := s.shapes[v.Owner].geom.MeshTree(); tree != nil {
			tree.Prefetch(v)
		}
	}
}

// Where a body last had only a few nodes around it, its vicinity is made to last some steps more.
const (
	sparse      = 3
	sparseSteps = 8
)
