package models

import (
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// This compiles only while the two types are of one size. That they have the same fields, which
// asRendered relies on, is tested.
var _ [unsafe.Sizeof(render.Transform{})]byte = [unsafe.Sizeof(scene.Transform{})]byte{}

func asRendered(transforms []scene.Transform) []render.Transform {
	return unsafe.Slice((*render.Transform)(unsafe.Pointer(unsafe.SliceData(transforms))), len(transforms))
}

// placeAll moves the instances of every subtree that changed, and of bodies
// that are between two steps.
func (m *extractor) placeAll() {
	for run := range m.Moved.Chunks() {
		if m.models.ReadChunk(run.Chunk) == nil {
			m.InvalidateEmpty(run.Entities())
		} else {
			m.placeDirect(run.Entities(), run.A)
		}
	}
	m.PlacePending()
}

// placeDirect is the fast path: it hands a run of Transforms to the renderer as
// they lie in their column, and leaves the entities that need more for later.
func (m *extractor) placeDirect(entities []ecs.Entity, transforms []scene.Transform) {
	m.instances = slices.Grow(m.instances[:0], len(entities))[:len(entities)]
	m.direct.Gather(m.instances, entities)
	if m.gpu.SetTransforms(m.instances, asRendered(transforms)) == len(entities) {
		return
	}
	for n, e := range entities {
		if m.instances[n] == (render.Instance{}) {
			m.Invalidate(e)
		}
	}
}

func (m *extractor) Shows(e ecs.Entity) bool { return m.models.Has(e) }

func (m *extractor) Put(e ecs.Entity, matrix math32.Matrix4) {
	switch s := m.drawables.Get(e); {
	case s.figure != nil:
		s.figure.put(m.gpu, &matrix)
	case s.multipart == nil:
		m.gpu.SetMatrix(s.only[0], matrix)
	default:
		for n, i := range s.multipart.instances {
			m.gpu.SetMatrix(i, matrix.Mul(s.multipart.parts[n].matrix))
		}
	}
}

func (m *extractor) AllowDirect(e ecs.Entity) { *m.direct.At(e) = m.drawables.Get(e).only[0] }

func (m *extractor) ForgetDirect(e ecs.Entity) {
	if m.direct.Get(e) != (render.Instance{}) {
		*m.direct.At(e) = render.Instance{}
	}
}
