package sprite

import (
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/tracked"
)

// The buffers of a layer, in the order of the inputs from [host.SpritePositions].
const (
	positionBuffer = iota
	turnBuffer
	lookBuffer
	trimBuffer
	rankBuffer
	imageBuffer
	layerBuffers
)

// layerCopy is what a renderer keeps of a layer.
type layerCopy struct {
	buffers [layerBuffers]gpu.Buffer
	uploads uint64 // the layer's count after this copy's last; they differ if another renderer took changes

	images  tracked.Array[host.SpriteImage] // by the layer's numbers, as are entries
	entries []*atlasEntry
	epoch   int // of the atlas, when the entries were acquired
}

func newLayerCopy() *layerCopy {
	c := new(layerCopy)
	for i := range c.buffers {
		c.buffers[i] = gpu.StorageBuffer(gpu.OnDevice)
	}
	return c
}

// sources returns what each buffer is a copy of.
func (c *layerCopy) sources(l *Columns) [layerBuffers]tracked.View {
	return [...]tracked.View{
		positionBuffer: l.Positions.View(), turnBuffer: l.Turns.View(), lookBuffer: l.Looks.View(),
		trimBuffer: l.Trims.View(), rankBuffer: l.sorting.ranked.View(), imageBuffer: c.images.View(),
	}
}

// catchUp marks all of a layer as changed if this copy has missed any change.
func (c *layerCopy) catchUp(l *Columns) {
	if c.uploads != l.uploads {
		for _, v := range c.sources(l) {
			v.MarkAll()
		}
		l.Images.slots.MarkRun(0, len(l.Images.slots.Items))
	}
}

// releaseImages lets go of the images that the layer no longer has.
func (c *layerCopy) releaseImages(l *Columns, a *atlas) {
	l.Images.sweep()
	slots := &l.Images.slots
	if c.epoch != a.epoch {
		clear(c.entries)
		slots.MarkRun(0, len(slots.Items))
		c.epoch = a.epoch
	}
	c.entries = tracked.Lengthened(c.entries, len(slots.Items))
	for from, to := range slots.Runs(0) {
		for n := from; n < to; n++ {
			if e := c.entries[n]; e != nil && e.image != slots.Items[n] {
				a.release(e)
				c.entries[n] = nil
			}
		}
	}
}

func (c *layerCopy) acquireImages(l *Columns, a *atlas, d *gpu.Device) error {
	slots := &l.Images.slots
	for from, to := range slots.Runs(0) {
		for n := from; n < to; n++ {
			img := slots.Items[n]
			if img == nil || c.entries[n] != nil {
				continue
			}
			e, err := a.acquire(d, img)
			if err != nil {
				return err
			}
			c.entries[n] = e
			c.images.Set(n, host.SpriteImage{X: uint32(e.X), Y: uint32(e.Y), Width: uint32(img.Width), Height: uint32(img.Height), Page: uint32(e.Page)})
		}
	}
	return nil
}

// settle notes that all of the layer's changes are on their way.
func (c *layerCopy) settle(l *Columns) {
	for _, v := range c.sources(l) {
		v.Unmark()
	}
	l.Images.slots.Unmark()
	l.uploads++
	c.uploads = l.uploads
}

func (c *layerCopy) free(a *atlas, d *gpu.Device) {
	for i := range c.buffers {
		d.Free(&c.buffers[i])
	}
	for _, e := range c.entries {
		if e != nil && c.epoch == a.epoch {
			a.release(e)
		}
	}
}
