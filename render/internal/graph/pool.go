package graph

import (
	"slices"

	"github.com/ingot3d/ingot/render/internal/gpu"
)

// idleFrames is how long the pool keeps an image that no frame uses, such as that of an effect which is out of sight.
const idleFrames = 240

// turnFrames is the most frames apart at which views can take turns and keep their images.
const turnFrames = 8

// pool holds the transient images. Frames of several sizes take turns with it, each for a destination of its own.
type pool struct {
	entries []pooled
	dropped []pooled // to make way for others, within turnFrames
	frame   int
	grew    bool // in this frame
}

type pooled struct {
	image       *gpu.Image
	asked       gpu.ImageOptions
	lent        bool
	used        int  // the last frame
	destination int  // of that frame
	recurs      bool // it replaces one that was dropped, so its size is not a thing of the past
}

func (p *pool) lend(d *gpu.Device, o gpu.ImageOptions) (*gpu.Image, error) {
	for i := range p.entries {
		if e := &p.entries[i]; !e.lent && e.asked == o {
			e.lent, e.used = true, p.frame
			return e.image, nil
		}
	}
	im, err := d.NewImage(o)
	if p.grew = true; err == nil {
		recurs := slices.ContainsFunc(p.dropped, func(e pooled) bool { return e.asked == o })
		p.entries = append(p.entries, pooled{image: im, asked: o, lent: true, used: p.frame, recurs: recurs})
	}
	return im, err
}

func (p *pool) takeBack(im *gpu.Image) {
	for i := range p.entries {
		p.entries[i].lent = p.entries[i].lent && p.entries[i].image != im
	}
}

func (p *pool) takeAllBack() {
	for i := range p.entries {
		p.entries[i].lent = false
	}
}

func (p *pool) free(d *gpu.Device, i int) {
	d.FreeImage(p.entries[i].image)
	p.entries = slices.Delete(p.entries, i, i+1)
}

// EndFrame frees the images that have long been idle. If the frame needed new ones, as after
// a change of size, it also frees those that only earlier frames for its destination used,
// unless they have proved to be those of views that take turns.
func (g *Graph) EndFrame(destination int) {
	p := &g.pool
	for i := len(p.entries) - 1; i >= 0; i-- {
		switch e := &p.entries[i]; {
		case e.used == p.frame:
			e.destination = destination
		case p.frame-e.used > idleFrames:
			p.free(g.Device, i)
		case p.grew && e.destination == destination && (!e.recurs || p.frame-e.used >= turnFrames):
			p.dropped = append(p.dropped, pooled{asked: e.asked, used: e.used})
			p.free(g.Device, i)
		}
	}
	p.dropped = slices.DeleteFunc(p.dropped, func(e pooled) bool { return p.frame-e.used >= turnFrames })
	p.frame, p.grew = p.frame+1, false
}

// Forget frees the images that were last used for a destination.
func (g *Graph) Forget(destination int) {
	for i := len(g.pool.entries) - 1; i >= 0; i-- {
		if g.pool.entries[i].destination == destination {
			g.pool.free(g.Device, i)
		}
	}
}

// Close frees every image.
func (g *Graph) Close() {
	for len(g.pool.entries) > 0 {
		g.pool.free(g.Device, 0)
	}
}
