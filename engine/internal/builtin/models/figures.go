package models

import (
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
)

// figures is the part of an extractor that knows which are to be posed. It poses them when the renderer
// says what is in sight, as only then are all of a frame's views known.
type figures struct {
	poseChanges func([]ecs.Entity) []ecs.Entity
	nodeChanges *ecs.Tracker[scene.Nodes]

	all         map[*figure]bool
	waiting     []*figure
	someRemoved bool // of those

	reposed []ecs.Entity
	hidden  []bool
}

func newFigures(s *scene.Scene) figures {
	return figures{poseChanges: s.Tools().WatchPoses(), nodeChanges: ecs.NewTracker[scene.Nodes](s.World()), all: map[*figure]bool{}}
}

func (m *extractor) needsFigure(e ecs.Entity) bool {
	return m.scene.Tools().Posed(e, scene.PoseClips) && m.scene.RigOf(e) != nil
}

// addFigure takes over the instances of a drawable, which show its model at rest.
func (m *extractor) addFigure(s *drawable, model *model) {
	m.cache.readyToPose(model, m.scene.RigOf(s.entity).Skeleton)
	s.figure = &figure{entity: s.entity, looks: s, model: model, parts: make([]posedPart, len(model.parts))}
	for i, instance := range s.all() {
		s.figure.parts[i].instance = instance
	}
	m.figures.all[s.figure] = true
	m.hideNodes(s.entity)
	m.figures.invalidate(s.figure)
}

func (m *extractor) removeFigure(f *figure) {
	for i := range f.parts {
		f.giveBack(m.gpu, i)
	}
	f.entity, m.figures.someRemoved = ecs.None, true
	delete(m.figures.all, f)
}

func (fs *figures) invalidate(f *figure) {
	if f.changed = true; !f.waiting {
		f.waiting, fs.waiting = true, append(fs.waiting, f)
	}
}

// followPoses catches up with the components that pose entities.
func (m *extractor) followPoses() {
	fs := &m.figures
	fs.reposed = fs.poseChanges(fs.reposed[:0])
	for _, e := range fs.reposed {
		switch s := m.drawables.At(e); {
		case s.entity != e:
		case s.figure != nil && m.scene.Tools().Posed(e, scene.PoseClips):
			fs.invalidate(s.figure)
		case s.figure != nil || m.needsFigure(e):
			m.add(e, m.models.Read(e))
		}
	}
	for e := range fs.nodeChanges.Removed() {
		m.hideNodes(e)
	}
	for e := range fs.nodeChanges.All() {
		m.hideNodes(e)
	}
	if fs.someRemoved {
		fs.waiting, fs.someRemoved = slices.DeleteFunc(fs.waiting, func(f *figure) bool { return f.entity == ecs.None }), false
	}
}

func (m *extractor) hideNodes(e ecs.Entity) {
	if f := m.drawables.Get(e).figure; f != nil && f.entity == e {
		m.figures.hidden = m.scene.Tools().HiddenNodes(m.figures.hidden, e)
		f.hideNodes(m.gpu, m.figures.hidden)
	}
}

// poseInSight poses the waiting figures that may be seen. One that has come to rest is posed wherever it is, and waits no more.
func (m *extractor) poseInSight(sight *render.Sight) {
	m.figures.waiting = slices.DeleteFunc(m.figures.waiting, func(f *figure) bool {
		f.waiting, f.changed = f.changed || m.scene.Tools().PoseMoves(f.entity), false
		if f.waiting && !f.isIn(sight, m.scene) {
			f.skip(m.gpu)
		} else if pose := m.scene.DrawnPose(f.entity); pose != nil && pose.Skeleton().Len() == len(f.model.rest) {
			f.pose(m.gpu, m.cache, pose)
		}
		return !f.waiting
	})
}
