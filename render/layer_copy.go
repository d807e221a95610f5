package render

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// The buffers of a layer.
const (
	layerBlockBuffer = iota
	positionBuffer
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

	block   tracked[layerBlock]
	images  tracked[spriteImage] // by the layer's numbers, as are entries
	entries []*atlasEntry
	epoch   int // of the atlas, when the entries were acquired
}

// layerBlock mirrors IngotSpriteLayer.
type layerBlock struct {
	eye, middle, right, down       math32.Vector2
	texel, ySign, margin           float32
	count, batch                   uint32
	sorted, nearest, premultiplied uint32
}

// spriteImage mirrors an item of IngotSpriteImages.
type spriteImage struct{ x, y, width, height, page uint32 }

func newLayerCopy() *layerCopy {
	c := new(layerCopy)
	for i := range c.buffers {
		c.buffers[i] = storageBuffer(gpu.OnDevice)
	}
	c.buffers[layerBlockBuffer].Usage = vk.BUFFER_USAGE_UNIFORM_BUFFER_BIT
	return c
}

// sources returns what each buffer is a copy of.
func (c *layerCopy) sources(l *Layer) [layerBuffers]trackedView {
	return [...]trackedView{
		layerBlockBuffer: c.block.view(), positionBuffer: l.positions.view(), turnBuffer: l.turns.view(), lookBuffer: l.looks.view(),
		trimBuffer: l.trims.view(), rankBuffer: l.sorting.ranked.view(), imageBuffer: c.images.view(),
	}
}

// catchUp marks all of a layer as changed if this copy has missed any change.
func (c *layerCopy) catchUp(l *Layer) {
	if c.uploads != l.uploads {
		for _, v := range c.sources(l) {
			v.markRun(0, len(v.bytes)/v.stride)
		}
		l.images.slots.markRun(0, len(l.images.slots.items))
	}
}

// releaseImages lets go of the images that the layer no longer has.
func (c *layerCopy) releaseImages(l *Layer, a *atlas) {
	l.images.sweep()
	slots := &l.images.slots
	if c.epoch != a.epoch {
		clear(c.entries)
		slots.markRun(0, len(slots.items))
		c.epoch = a.epoch
	}
	c.entries = lengthened(c.entries, len(slots.items))
	for from, to := range slots.runs(0) {
		for n := from; n < to; n++ {
			if e := c.entries[n]; e != nil && e.image != slots.items[n] {
				a.release(e)
				c.entries[n] = nil
			}
		}
	}
}

func (c *layerCopy) acquireImages(l *Layer, a *atlas, d *gpu.Device) error {
	slots := &l.images.slots
	for from, to := range slots.runs(0) {
		for n := from; n < to; n++ {
			img := slots.items[n]
			if img == nil || c.entries[n] != nil {
				continue
			}
			e, err := a.acquire(d, img)
			if err != nil {
				return err
			}
			c.entries[n] = e
			c.images.set(n, spriteImage{uint32(e.X), uint32(e.Y), uint32(img.Width), uint32(img.Height), uint32(e.Page)})
		}
	}
	return nil
}

// settle notes that all of the layer's changes are on their way.
func (c *layerCopy) settle(l *Layer) {
	for _, v := range c.sources(l) {
		v.unmark()
	}
	l.images.slots.unmark()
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
