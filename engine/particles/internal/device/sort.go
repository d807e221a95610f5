package device

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

const (
	// MaxSorted is the most particles of one emitter that are sorted. That takes 28 dispatches, and one block takes 1.
	MaxSorted = 1 << 16

	// As in the shaders.
	lanes, blockSize = 128, 1024
	mostAxes         = 4

	// mostBlocks keeps a dispatch within what every GPU takes.
	mostBlocks = 65535 - MaxSorted/blockSize

	// alike is the cosine of the angle within which two views share an order.
	alike = 0.995
)

type sortPlan struct{ axes, ranks, longest int }

// planSort chooses the axes, and gives each listed emitter that is to be sorted its blocks and its place among the ranks.
func (d *Device) planSort(views []math32.Vector3) (p sortPlan) {
	axes := d.axes.items[:0]
	for _, forward := range views {
		shared := slices.ContainsFunc(axes, func(a math32.Vector4) bool { return math32.Abs(a.Dot(forward.Vector4(0))) > alike })
		if !shared && len(axes) < mostAxes {
			axes = append(axes, forward.Vector4(0))
		}
	}
	for p.axes = len(axes); len(axes) < mostAxes; {
		axes = append(axes, math32.Vector4{})
	}
	d.axes.items, d.blocks.items = axes, d.blocks.items[:0]
	for i := range d.emitters.items {
		e := &d.emitters.items[i]
		count := int(e.Count)
		if e.Flags&Sorted == 0 || count < 2 || count > MaxSorted || p.axes == 0 || p.ranks+p.axes*count > MaxParticles || len(d.blocks.items) > mostBlocks {
			e.Flags &^= Sorted
			continue
		}
		e.Order = uint32(p.ranks)
		p.ranks, p.longest = p.ranks+p.axes*count, max(p.longest, count)
		for first := 0; first < count; first += blockSize {
			d.blocks.items = append(d.blocks.items, block{uint32(i), uint32(first)})
		}
	}
	if p.longest == 0 {
		d.axes.items = axes[:0]
	}
	return p
}

func (d *Device) sort(p sortPlan) error {
	if p.longest == 0 {
		return nil
	}
	err := d.Warm(true)
	for run := blockSize; run == blockSize || run/2 < p.longest; run *= 2 {
		for stride := run / 2; stride >= blockSize/2 && err == nil; stride /= 2 {
			err = d.sorter.dispatch(run, stride, len(d.blocks.items)*lanes, p.axes)
		}
	}
	return err
}
