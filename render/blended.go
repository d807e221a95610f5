package render

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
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
		if b.showsBothSides() {
			r.drawInsideOut(b, first, end)
		} else {
			r.dev.VK.CmdDrawIndexed(r.dev.Cmd, b.mesh.indexCount, uint32(end-first), 0, 0, uint32(first))
			r.stats.DrawCalls++
		}
		first = end
	}
	return nil
}

// showsBothSides reports whether the batch's far faces can show through its near ones, in an order that matters.
func (b *batch) showsBothSides() bool {
	state := &b.material.state
	return state.Cull == material.CullNone && (state.Blend == material.BlendAlpha || state.Blend == material.BlendPremultiplied) &&
		b.mesh.topology == vk.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST && b.mesh.bounds.Size().MinComponent() > 0
}

// drawInsideOut draws each instance's back faces and then its front ones, which is far to near for a convex mesh.
func (r *Renderer) drawInsideOut(b *batch, first, end int) {
	for i := first; i < end; i++ {
		for _, cull := range [...]uint32{vk.CULL_MODE_FRONT_BIT, vk.CULL_MODE_BACK_BIT} {
			r.dev.VK.CmdSetCullMode(r.dev.Cmd, cull)
			r.dev.VK.CmdDrawIndexed(r.dev.Cmd, b.mesh.indexCount, 1, 0, 0, uint32(i))
			r.stats.DrawCalls++
		}
	}
}
