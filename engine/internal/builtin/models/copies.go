package models

import (
	"slices"

	"github.com/ingot3d/ingot/render"
)

// trimFrames is for how long a copy must lie idle before it is closed.
const trimFrames = 120

// copies lends deformable copies of a mesh, so that characters can come and go with no work for the GPU.
type copies struct {
	source *render.Mesh
	idle   []*render.Mesh
	unused int // of those, since the last trim
	closed bool
}

func (c *copies) take(r *render.Renderer) (*render.Mesh, error) {
	n := len(c.idle) - 1
	if n < 0 {
		return r.NewDeformable(c.source)
	}
	mesh := c.idle[n]
	c.idle[n], c.idle, c.unused = nil, c.idle[:n], min(c.unused, n)
	return mesh, nil
}

func (c *copies) give(mesh *render.Mesh) {
	if c.closed {
		mesh.Close()
	} else {
		c.idle = append(c.idle, mesh)
	}
}

// trim closes those that have not been needed since its last call.
func (c *copies) trim() {
	for _, mesh := range c.idle[:c.unused] {
		mesh.Close()
	}
	c.idle = slices.Delete(c.idle, 0, c.unused)
	c.unused = len(c.idle)
}

func (c *copies) close() {
	c.unused, c.closed = len(c.idle), true
	c.trim()
}

// age counts a frame.
func (c *cache) age() {
	if c.frames++; c.frames%trimFrames != 0 {
		return
	}
	for _, m := range c.models {
		for i := range m.parts {
			if lender := m.parts[i].copies; lender != nil {
				lender.trim()
			}
		}
	}
}
