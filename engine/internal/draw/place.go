package draw

import (
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// This compiles only while the two types have the same fields, which poses relies on.
var _ = render.Pose(scene.Transform{})

func poses(transforms []scene.Transform) []render.Pose {
	return unsafe.Slice((*render.Pose)(unsafe.SliceData(transforms)), len(transforms))
}

// placeAll moves the instances of every subtree that changed, and of bodies
// that are between two steps.
func (m *Mirror) placeAll(blend float32) {
	for run := range m.moved.Chunks() {
		m.placeDirect(run.Entities(), run.A)
	}
	m.pending = append(m.pending, m.moving...)
	m.moving = m.moving[:0]

	m.pass++
	m.pending = slices.DeleteFunc(m.pending, m.queuedBefore)
	for _, e := range m.pending {
		if !m.beneathQueued(e) {
			m.placeTree(e, blend)
		}
	}
	m.pending = m.pending[:0]
}

// placeDirect is the fast path: it hands a run of Transforms to the renderer as
// they lie in their column, and leaves the entities that need more for later.
func (m *Mirror) placeDirect(entities []ecs.Entity, transforms []scene.Transform) {
	m.instances = slices.Grow(m.instances[:0], len(entities))[:len(entities)]
	instances := m.instances
	for n, e := range entities {
		if instances[n] = m.direct.Get(e); instances[n] == (render.Instance{}) {
			m.disturb(e)
		}
	}
	m.gpu.SetPoses(instances, poses(transforms))
}

// disturb has e's subtree placed in the next frame, if there is anything to draw in it.
func (m *Mirror) disturb(e ecs.Entity) {
	if m.models.Has(e) || m.world.FirstChild(e) != ecs.None {
		m.pending = append(m.pending, e)
	}
}

func (m *Mirror) forgetDirect(e ecs.Entity) {
	if m.direct.Get(e) != (render.Instance{}) {
		*m.direct.At(e) = render.Instance{}
	}
}

// queuedBefore marks e for this pass, and reports whether it can be dropped from the queue.
func (m *Mirror) queuedBefore(e ecs.Entity) bool {
	if !m.world.Alive(e) {
		return true
	}
	s := m.shown.At(e)
	before := s.queued == m.pass
	s.queued = m.pass
	return before
}

func (m *Mirror) beneathQueued(e ecs.Entity) bool {
	for p := m.world.Parent(e); p != ecs.None; p = m.world.Parent(p) {
		if m.shown.Get(p).queued == m.pass {
			return true
		}
	}
	return false
}

func (m *Mirror) placeTree(e ecs.Entity, blend float32) {
	matrix, moving := m.scene.DrawnMatrix(e, blend)
	if moving {
		m.moving = append(m.moving, e)
	}
	s := m.shown.At(e)
	if m.world.Parent(e) == ecs.None && m.world.FirstChild(e) == ecs.None && !m.simulated(e) {
		*m.direct.At(e) = s.only[0]
	}
	m.placeUnder(e, matrix, blend)
}

// placeUnder places e at matrix, and its descendants from there. A body may be
// between steps, and so is asked for its own place.
func (m *Mirror) placeUnder(e ecs.Entity, matrix math32.Matrix4, blend float32) {
	if s := m.shown.Get(e); s.several == nil {
		m.gpu.SetMatrix(s.only[0], matrix)
	} else {
		for n, i := range s.several.instances {
			m.gpu.SetMatrix(i, matrix.Mul(s.several.parts[n].matrix))
		}
	}
	for child := m.world.FirstChild(e); child != ecs.None; child = m.world.NextSibling(child) {
		if m.simulated(child) {
			m.placeTree(child, blend)
			continue
		}
		below := matrix
		if t := m.transforms.Read(child); t != nil {
			below = matrix.Mul(t.Matrix())
		}
		m.placeUnder(child, below, blend)
	}
}

func (m *Mirror) simulated(e ecs.Entity) bool {
	return m.colliders.Has(e) || m.bodies.Has(e) || m.characters.Has(e)
}
