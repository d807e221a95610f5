package geom

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Survey makes v the vicinity of a box in a shape's [Shape.MeshTree]. If the box
// holds very few triangles, as on a floor of large ones, v lists them. It uses walk as scratch.
func (s *Shape) Survey(v *wide.Vicinity, walk *wide.Walk, box math32.Box3) {
	if s.tree.Survey(v, box); int(v.Count) > len(v.IDs) {
		return
	}
	var room [len(v.IDs) * wide.Width]int32
	walk.Near = v
	defer func() { walk.Near = nil }() // or a later walk would read it while another worker writes it
	m, ids := s.Triangles, v.IDs[:0]
	for _, leaf := range s.tree.Append(room[:0], walk, box) {
		run := []int32{leaf}
		if m.order != nil {
			first, end := bvh.Run(leaf)
			run = m.order[first:end]
		}
		for _, id := range run {
			if len(run) > 1 && !m.box(id).Overlaps(box) {
				continue
			}
			if len(ids) == len(v.IDs) {
				return
			}
			ids = append(ids, id)
		}
	}
	v.Items = int16(len(ids))
}

// Listed returns all the triangles that may overlap a box, and perhaps others, if v has them. v may be nil.
func (s *Shape) Listed(v *wide.Vicinity, box *math32.Box3) (ids []int32, ok bool) {
	if v == nil || int(v.Items) > len(v.IDs) || s.tree == nil || !s.tree.Covers(v, box) {
		return nil, false
	}
	return v.IDs[:v.Items], true
}
