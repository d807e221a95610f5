// Package geometry holds meshes and their instances, finds what a view sees of them, and draws that.
//
// Meshes share a few large buffers, so that a view takes one multi-draw for each material. The CPU leaves
// out the materials that have nothing in view, and the GPU culls each instance and picks its level of detail.
package geometry

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/crew"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Store holds a device's meshes.
type Store struct {
	dev      *gpu.Device
	programs *program.Cache
	crew     *crew.Crew
	blocks   []*block
	constant gpu.Buffer // of fallbacks
	serial   int
	binding  struct { // what a command points to
		buffers []vk.Buffer
		offsets []uint64
	}

	// These count the changes to meshes that scenes have: of their place in a draw list, and of their bounds and all else.
	revision, boundsRevision int
	inUse                    bool // commands since the last barrier may use what is now free
	uploaded                 bool // a mesh has been written, with no barrier yet before it is copied
	deformer                 deformer
}

// fallbacks are what a vertex stage reads for an attribute that the mesh lacks.
var fallbacks = [...]math32.Vector4{
	zeroFallback:  {},
	whiteFallback: {X: 1, Y: 1, Z: 1, W: 1},
	// By this tangent, ingot/standard_fragment.glsl knows points and lines without normals.
	noSurfaceFallback: {W: 2},
}

const (
	zeroFallback = iota
	whiteFallback
	noSurfaceFallback
)

// NewStore returns a store with no meshes.
func NewStore(d *gpu.Device, programs *program.Cache, c *crew.Crew) (*Store, error) {
	s := &Store{dev: d, programs: programs, crew: c, constant: gpu.Buffer{Usage: vk.BUFFER_USAGE_VERTEX_BUFFER_BIT}}
	s.deformer = deformer{programs: programs, postures: gpu.StorageBuffer(gpu.OnDevice)}
	return s, d.Replace(&s.constant, gpu.Bytes(fallbacks[:]))
}

// Close follows that of every mesh.
func (s *Store) Close() {
	s.dev.Free(&s.constant)
	s.dev.Free(&s.deformer.postures)
}

func (s *Store) nextSerial() int {
	s.serial++
	return s.serial
}

// place finds room for a mesh, in a block that has it, or can grow, or is new.
func (s *Store) place(layout layout, vertices, indices uint64) (lease, error) {
	for _, grow := range []bool{false, true} {
		for _, b := range s.blocks {
			if b.layout != layout {
				continue
			}
			if l, ok, err := b.lease(s.dev, vertices, indices, grow); ok || err != nil {
				return l, err
			}
		}
	}
	b := newBlock(layout, s.nextSerial())
	l, _, err := b.lease(s.dev, vertices, indices, true)
	if err != nil {
		b.free(s.dev)
		return lease{}, err
	}
	s.blocks = append(s.blocks, b)
	return l, nil
}

// beforeWrite orders a copy into a new lease after the frames that have drawn from its block.
func (s *Store) beforeWrite() {
	if s.inUse {
		s.dev.Barrier(gpu.Anything, gpu.TransferWrite)
		s.inUse = false
	}
}

// release ends a lease, which may be zero.
func (s *Store) release(l lease) {
	b := l.block
	if b == nil {
		return
	}
	b.vertices.free.Give(l.vertices)
	b.indices.free.Give(l.indices)
	s.inUse, b.slack = true, true
	if b.leases--; b.leases == 0 {
		b.free(s.dev)
		s.blocks = slices.DeleteFunc(s.blocks, func(other *block) bool { return other == b })
	}
}

// trim gives back the memory of blocks that are mostly empty at their ends.
func (s *Store) trim() {
	for _, b := range s.blocks {
		if b.slack {
			b.slack = false
			b.vertices.trim(s.dev)
			b.indices.trim(s.dev)
		}
	}
}
