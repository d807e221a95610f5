package render

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// blendOrder is a frame's blended instances, from the farthest to the nearest.
type blendOrder struct {
	items []blendItem
	rows  []uint32
}

type blendItem struct {
	distanceSq float32
	row, batch uint32
}

func (o *blendOrder) sort(s *Scene, eye math32.Vector3) {
	o.items, o.rows = o.items[:0], o.rows[:0]
	for _, i := range s.blended {
		b := &s.list[i]
		for n := range b.count {
			if member := s.members[s.position(b, n)]; member&hiddenBit == 0 {
				o.items = append(o.items, blendItem{s.centers[member&rowMask].Sub(eye).LengthSq(), member & rowMask, i})
			}
		}
	}
	slices.SortFunc(o.items, func(a, b blendItem) int {
		return cmp.Or(cmp.Compare(b.distanceSq, a.distanceSq), cmp.Compare(a.row, b.row))
	})
	for _, item := range o.items {
		o.rows = append(o.rows, item.row)
	}
}

// drawBlended follows drawOpaque. Neighbours in the order share a draw if they share a batch.
func (r *Renderer) drawBlended(s *Scene, eye math32.Vector3) (err error) {
	o := &r.blendOrder
	if o.sort(s, eye); len(o.rows) == 0 {
		return nil
	}
	if r.supplies.visible, err = r.dev.Stage(gpu.Bytes(o.rows)); err != nil {
		return err
	}
	r.bound = bound{}
	for first := 0; first < len(o.items); {
		end := first + 1
		for end < len(o.items) && o.items[end].batch == o.items[first].batch {
			end++
		}
		b := &s.list[o.items[first].batch]
		if err := r.bindBatch(b, colorVariant); err != nil {
			return err
		}
		r.dev.VK.CmdDrawIndexed(r.dev.Cmd, b.mesh.indexCount, uint32(end-first), 0, 0, uint32(first))
		r.stats.DrawCalls++
		first = end
	}
	return nil
}
