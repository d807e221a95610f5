package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

type settings struct {
	gravity  vec
	substeps int
	maxSpeed float32
	noSleep  bool
}

func (s *settings) check() error {
	return cmp.Or(
		checkVector("Gravity", s.gravity, maxRate),
		checkRange("Substeps", float32(s.substeps), 1, 64),
		checkRange("MaxSpeed", s.maxSpeed, 1e-3, maxRate),
	)
}

// state is all that carries from one step to the next. Record 0 of each array is
// blank, and index 0 means none. No result depends on the index of a pair or a
// manifold, or on the order of a list, since those vary with the workers.
type state struct {
	settings
	steps     uint64
	substep   float32 // the length of the last one
	hasSensed bool    // there is or has been a sensor, without which no time is spent on them
	hasMesh   bool    // likewise

	bodies []wide.Body
	infos  []bodyInfo
	shapes []*Shape
	joints []wide.Joint
	links  []link

	// These reach only as far as the last joint that has needed them.
	jointExtras   []wide.JointExtra
	extraSettings []extraSettings

	pairs     []pair
	manifolds []wide.Manifold

	freeBodies, freeJoints, freePairs, freeManifolds []int32

	gates gates
	trees [2]bvh.Tree // of moving and of static bodies
	graph solver.Graph
	lanes []wide.PairBlock // the solid pairs that have an awake body
	laned int32

	awake     []int32
	moved     []int32 // bodies whose pairs must be found again
	locked    []int32 // awake bodies that can turn about only some axes
	lingering []int32 // bodies with some strain
	watched   []int32 // pairs that may have an event
	drives    []drive
	events    []Contact // for the step that is under way, or the next

	waitingPairs, waitingJoints []int32 // that may need seats in the graph

	controllers controllers
}

func (s *state) init(settings settings) {
	*s = state{
		settings: settings,
		bodies:   make([]wide.Body, 1), infos: make([]bodyInfo, 1), shapes: []*Shape{{}},
		joints: make([]wide.Joint, 1), links: make([]link, 1),
		pairs: make([]pair, 1), manifolds: make([]wide.Manifold, 1),
	}
	s.bodies[0].Rotation.W = 1
	s.infos[0].motion = Static
	s.graph.Grow(1)
}

func copyTo[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }

// copyFrom makes s the same as o, reusing s's memory.
func (s *state) copyFrom(o *state) {
	s.settings, s.steps, s.substep, s.laned = o.settings, o.steps, o.substep, o.laned
	s.hasSensed, s.hasMesh = o.hasSensed, o.hasMesh
	copyTo(&s.bodies, o.bodies)
	copyTo(&s.infos, o.infos)
	clear(s.shapes[min(len(o.shapes), len(s.shapes)):])
	copyTo(&s.shapes, o.shapes)
	copyTo(&s.joints, o.joints)
	copyTo(&s.links, o.links)
	copyTo(&s.jointExtras, o.jointExtras)
	copyTo(&s.extraSettings, o.extraSettings)
	copyTo(&s.pairs, o.pairs)
	copyTo(&s.manifolds, o.manifolds)
	copyTo(&s.freeBodies, o.freeBodies)
	copyTo(&s.freeJoints, o.freeJoints)
	copyTo(&s.freePairs, o.freePairs)
	copyTo(&s.freeManifolds, o.freeManifolds)
	s.trees[0].CopyFrom(&o.trees[0])
	s.trees[1].CopyFrom(&o.trees[1])
	s.gates.copyFrom(&o.gates)
	s.graph.CopyFrom(&o.graph)
	copyTo(&s.lanes, o.lanes)
	copyTo(&s.awake, o.awake)
	copyTo(&s.moved, o.moved)
	copyTo(&s.locked, o.locked)
	copyTo(&s.lingering, o.lingering)
	copyTo(&s.watched, o.watched)
	copyTo(&s.drives, o.drives)
	s.controllers.copyFrom(&o.controllers)
	copyTo(&s.events, o.events)
	copyTo(&s.waitingPairs, o.waitingPairs)
	copyTo(&s.waitingJoints, o.waitingJoints)
}

// allocate returns the index of a free record, adding one if it must.
func allocate[T any](records *[]T, free *[]int32) int32 {
	if len(*free) > 0 {
		return pop(free)
	}
	var blank T
	*records = append(*records, blank)
	return int32(len(*records) - 1)
}

func pop[T any](list *[]T) T {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return last
}

// takeOut fills place i with the last of a list, and returns that one.
func takeOut[T any](list *[]T, i int32) T {
	(*list)[i] = (*list)[len(*list)-1]
	return pop(list)
}
