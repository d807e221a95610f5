// Package solver moves the awake bodies through one step, by Catto's soft step
// method: substeps of soft constraints, each followed by a rigid pass that takes
// back the energy that they added.
//
// Constraints are coloured, so each colour is a stage that workers share.
package solver

import (
	"math/bits"
	"slices"

	"github.com/ingot3d/ingot/physics/internal/pool"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const (
	blocksPerTask = 40 // the least that pay for a worker's part in every stage
	sharedBlocks  = 8  // the least in a colour that pay for a stage
)

type phase uint8

// The phases that visit constraints come first.
const (
	prepare phase = iota
	warm
	solve
	relax
	bounce
	store
	accelerate
	advance
)

// batch is the blocks of one class in one colour.
type batch struct {
	ids        []int32
	first, end int
	class      Class
	color      int
	lanes      int // in use in each block
}

// stage is the batches of one colour.
type stage struct {
	batches []batch
	shared  bool
}

// Solver is the working memory of a step. Nothing in it carries over to the next.
type Solver struct {
	Env wide.Env

	// Bodies holds the flags that the last step raised.
	Bodies []wide.BodyBlock

	awake   []int32
	pivots  []wide.PivotBlock
	joints  []wide.JointBlock
	points  []wide.PointBlock
	faces   []wide.FaceBlock
	batches []batch
	stages  []stage
	bounces []bool // by task
	sorted  []int32
	tasks   int

	_       [64]byte
	phase   phase
	current []batch
	parts   int
	_       [64]byte
}

// Step moves the awake bodies. The caller has filled Env, all but its States.
func (s *Solver) Step(workers *pool.Pool, g *Graph, awake []int32, substeps int) {
	s.layOut(g, awake, workers.Size())
	s.run(workers, prepare, s.batches, s.tasks)
	s.runColors(workers, warm)
	for i := range substeps {
		if i > 0 {
			s.run(workers, accelerate, nil, s.tasks)
		}
		s.runColors(workers, solve)
		s.run(workers, advance, nil, s.tasks)
		s.runColors(workers, relax)
	}
	if slices.Contains(s.bounces, true) {
		s.runColors(workers, bounce)
	}
	s.run(workers, store, s.batches, s.tasks)
}

// Broken appends the joints that the last step loaded beyond their strength.
func (s *Solver) Broken(ids []int32) []int32 {
	for i := range s.pivots {
		ids = AppendLanes(ids, &s.pivots[i].ID, s.pivots[i].Broken.Set)
	}
	for i := range s.joints {
		ids = AppendLanes(ids, &s.joints[i].ID, s.joints[i].Broken.Set)
	}
	return ids
}

// AppendLanes appends the ids in the lanes that are set and in use.
func AppendLanes(ids []int32, lanes *wide.Ints, set uint32) []int32 {
	for ; set != 0; set &= set - 1 {
		if id := lanes[bits.TrailingZeros32(set)%wide.Width]; id != 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

// resize keeps nothing. If it must grow, it leaves room, and for at least the likely number.
func resize[T any](s []T, n, likely int) []T {
	if n > cap(s) {
		return make([]T, n, max(n+n/2, likely))
	}
	return s[:n]
}

func (s *Solver) layOut(g *Graph, awake []int32, workers int) {
	var counts [Classes]int
	s.batches, s.stages = s.batches[:0], s.stages[:0]
	for color := range g.Lists {
		first, total := len(s.batches), 0
		for class, ids := range &g.Lists[color] {
			if len(ids) == 0 {
				continue
			}
			b := batch{ids: ids, class: Class(class), color: color, lanes: wide.Width}
			if color == Overflow {
				b.lanes = 1
			}
			count := &counts[min(b.class, Faces)]
			b.first, b.end = *count, *count+(len(ids)+b.lanes-1)/b.lanes
			*count, total = b.end, total+b.end-b.first
			s.batches = append(s.batches, b)
		}
		if total > 0 {
			s.stages = append(s.stages, stage{s.batches[first:], color != Overflow && total >= sharedBlocks})
		}
	}
	bodies := wide.Blocks(len(awake))
	s.pivots, s.joints = resize(s.pivots, counts[Pivots], 0), resize(s.joints, counts[Joints], 0)
	s.points, s.faces = resize(s.points, counts[Points], 2*bodies), resize(s.faces, counts[Faces], 2*bodies)
	s.awake, s.Bodies = awake, resize(s.Bodies, bodies, 0)
	s.Env.States = resize(s.Env.States, len(awake)+1, 0)
	s.Env.States[0].Turn.W = 1

	blocks := len(s.Bodies) + counts[Pivots] + 4*counts[Joints] + counts[Points] + counts[Faces]
	s.tasks = min(max(blocks/blocksPerTask, 1), workers)
	s.bounces = resize(s.bounces, s.tasks, workers)
	if s.tasks > 1 {
		s.sortByRegion(g)
	}
}

func (s *Solver) sortByRegion(g *Graph) {
	s.sorted = resize(s.sorted, wide.Width*(len(s.pivots)+len(s.joints)+len(s.points)+len(s.faces)), 0)
	free := s.sorted
	for i := range s.batches {
		if b := &s.batches[i]; b.color != Overflow {
			b.ids, free = free[:len(b.ids)], free[len(b.ids):]
			g.byRegion(b.ids, b.color, b.class)
		}
	}
}

func (s *Solver) run(workers *pool.Pool, p phase, batches []batch, parts int) {
	s.phase, s.current, s.parts = p, batches, parts
	workers.Run(parts, s)
}

func (s *Solver) runColors(workers *pool.Pool, p phase) {
	for _, stage := range s.stages {
		if stage.shared {
			s.run(workers, p, stage.batches, s.tasks)
		} else {
			s.run(workers, p, stage.batches, 1)
		}
	}
}
