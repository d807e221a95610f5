// Package solver moves the awake bodies through one step, by Catto's soft step
// method: substeps of soft constraints, each followed by a rigid pass that takes
// back the energy that they added.
//
// Constraints are coloured, so each colour is a stage that workers share.
package solver

import (
	"iter"
	"math/bits"

	"github.com/ingot3d/ingot/physics/internal/pool"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const (
	blocksPerTask = 40 // the least that pay for a worker's part in every stage
	sharedBlocks  = 5  // the least in a colour that pay for a stage

	cachedStates = 4096 // the most that stay in a second-level cache, beside the blocks that pass through it
)

type phase uint8

// The phases that visit constraints come first.
const (
	prepare phase = iota
	warm
	solve
	relax
	store
	accelerate
	advance
)

// batch is the blocks of one class in one colour.
type batch struct {
	ids        []int32
	cuts       []int // where each task's blocks begin, from first, and then where the last one's end
	first, end int
	class      Class
	color      int
	lanes      int // in use in each block
}

// stage is work that the tasks share, or that the first does alone.
type stage struct {
	phase      phase
	first, end int // its batches
	alone      bool
}

// Surfaces is asked about the manifolds of the class Belts, on any worker.
type Surfaces interface {
	// Slip returns how fast B's surface runs past A's, along the manifold's tangents.
	Slip(m *wide.Manifold) (u, v float32)
}

const flags = 4

// Flagged is the bodies that have raised each flag of [wide.BodyBlock].
type Flagged struct{ Escaped, Fast, Jolted, Still []int32 }

// Solver is the working memory of a step. Nothing in it carries over to the next.
type Solver struct {
	Env      wide.Env
	Surfaces Surfaces

	// Flagged holds the bodies that each task of the last step flagged.
	Flagged []Flagged

	bodies  []wide.BodyBlock
	flagged []int32 // backs Flagged
	awake   []int32
	pivots  []wide.PivotBlock
	joints  []wide.JointBlock
	targets []wide.TargetBlock
	sixAxes []wide.SixAxisBlock
	points  []wide.PointBlock
	faces   []wide.FaceBlock
	batches []batch
	colors  []stage
	script  []stage
	relay   pool.Relay
	graph   *Graph
	part    Part
	sorted  []int32
	cuts    []int
	tasks   int
}

// Reserve makes the States of so many awake bodies.
func (s *Solver) Reserve(awake int) {
	s.Env.States = resize(s.Env.States, awake+1, 0)
	s.Env.States[0].Turn.W = 1
}

// Plan shares the constraints and the awake bodies of one part among tasks. It holds until the graph changes.
func (s *Solver) Plan(workers *pool.Pool, g *Graph, part Part, awake []int32) {
	s.part = part
	s.layOut(g, awake, workers.Size())
	if WantsRegions(len(awake), s.tasks) {
		workers.Run(s.tasks, (*arrangeJob)(s))
	}
}

// Tasks is the number in the plan.
func (s *Solver) Tasks() int { return s.tasks }

// Share yields a task's constraints in the plan, a list of one class at a time.
func (s *Solver) Share(task int) iter.Seq2[Class, []int32] {
	return func(yield func(Class, []int32) bool) {
		for i := range s.batches {
			b := &s.batches[i]
			first, end := b.cuts[task]*b.lanes, min(b.cuts[task+1]*b.lanes, len(b.ids))
			if first < end && !yield(b.class, b.ids[first:end]) {
				return
			}
		}
	}
}

// Step moves the bodies of the plan. The caller has filled Surfaces, and Env but for its States.
func (s *Solver) Step(workers *pool.Pool, substeps int) {
	s.Env.Distant = s.tasks > 1 || len(s.awake) > cachedStates
	s.add(prepare, len(s.batches))
	s.addColors(warm)
	for i := range substeps {
		if i > 0 {
			s.add(accelerate, 0)
		}
		s.addColors(solve)
		s.add(advance, 0)
		s.addColors(relax)
	}
	s.add(store, len(s.batches))
	s.relay.Play(workers, s, len(s.script), s.tasks)
	s.script = s.script[:0]
}

func (s *Solver) add(p phase, batches int) {
	s.script = append(s.script, stage{phase: p, end: batches})
}

func (s *Solver) addColors(p phase) {
	for _, color := range s.colors {
		color.phase = p
		s.script = append(s.script, color)
	}
}

// Broken appends the joints that the last step loaded beyond their strength.
func (s *Solver) Broken(ids []int32) []int32 {
	for i := range s.pivots {
		ids = appendLanes(ids, &s.pivots[i].ID, s.pivots[i].Broken.Set)
	}
	for i := range s.joints {
		ids = appendLanes(ids, &s.joints[i].ID, s.joints[i].Broken.Set)
	}
	for i := range s.targets {
		ids = appendLanes(ids, &s.targets[i].ID, s.targets[i].Broken.Set)
	}
	for i := range s.sixAxes {
		ids = appendLanes(ids, &s.sixAxes[i].ID, s.sixAxes[i].Broken.Set)
	}
	return ids
}

// appendLanes appends the ids in the lanes that are set and in use.
func appendLanes(ids []int32, lanes *wide.Ints, set uint32) []int32 {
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
	counts := s.listBatches(g)
	bodies := wide.Blocks(len(awake))
	s.pivots, s.joints = resize(s.pivots, counts[Pivots], 0), resize(s.joints, counts[Hinges], 0)
	s.targets, s.sixAxes = resize(s.targets, counts[Targets], 0), resize(s.sixAxes, counts[SixAxes], 0)
	s.points, s.faces = resize(s.points, counts[Points], 4*bodies), resize(s.faces, counts[Faces], 4*bodies)
	s.graph, s.awake, s.bodies = g, awake, resize(s.bodies, bodies, 0)

	joints := counts[Hinges] + counts[Targets] + counts[SixAxes]
	blocks := counts[Pivots] + joints + counts[Points] + counts[Faces]
	s.tasks = min(max((bodies+blocks+3*joints)/blocksPerTask, 1), workers)
	s.cuts = resize(s.cuts, len(s.batches)*(s.tasks+1), 64*(workers+1))
	for i := range s.batches {
		b := &s.batches[i]
		b.cuts = s.cuts[i*(s.tasks+1):][:s.tasks+1]
		// The classes give their odd blocks to different tasks.
		for task, odd := 0, int(b.class)%2*(s.tasks-1); task <= s.tasks; task++ {
			b.cuts[task] = ((b.end-b.first)*task + odd) / s.tasks
		}
	}
	s.Flagged, s.flagged = resize(s.Flagged, s.tasks, workers), resize(s.flagged, flags*wide.Width*bodies, 0)
	if WantsRegions(len(awake), s.tasks) {
		s.sorted = resize(s.sorted, wide.Width*blocks, 0)
		free := s.sorted
		for i := range s.batches {
			if b := &s.batches[i]; b.color != Overflow {
				b.ids, free = free[:len(b.ids)], free[len(b.ids):]
			}
		}
	}
}

// listBatches returns the number of blocks of each type. Small colours that follow each other become one stage.
func (s *Solver) listBatches(g *Graph) (counts [Classes]int) {
	s.batches, s.colors = s.batches[:0], s.colors[:0]
	for color := range g.Lists {
		if s.part == Aside && g.aside[color] == g.shelved[color] {
			continue
		}
		first, total := len(s.batches), 0
		for class := range Classes {
			ids, _ := g.list(color, class, s.part)
			if len(ids) == 0 {
				continue
			}
			b := batch{ids: ids, class: class, color: color, lanes: wide.Width}
			if color == Overflow {
				b.lanes = 1
			}
			count := &counts[blockOf(b.class)]
			b.first, b.end = *count, *count+(len(ids)+b.lanes-1)/b.lanes
			*count, total = b.end, total+b.end-b.first
			s.batches = append(s.batches, b)
		}
		if total == 0 {
			continue
		}
		alone := color == Overflow || total < sharedBlocks
		if last := len(s.colors) - 1; alone && last >= 0 && s.colors[last].alone {
			first = s.colors[last].first
			s.colors = s.colors[:last]
		}
		s.colors = append(s.colors, stage{first: first, end: len(s.batches), alone: alone})
	}
	return counts
}

// blockOf returns the first of the classes that share a type of block.
func blockOf(class Class) Class {
	if class == Balls || class == Rails {
		return Hinges
	}
	return min(class, Faces)
}
