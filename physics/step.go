package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const (
	minStep   = 1e-6
	maxTurn   = 2  // radians in one step
	wheelTurn = 16 // for spheres and cylinders, whose contacts a spin leaves as they are

	// A column of 20 cubes buckles under its own weight at 40 Hz, and a cube under
	// one of 100 times its mass trembles at 60 Hz, or on ground of 90 Hz.
	contactHertz   = 45
	groundHertz    = 60
	contactDamping = 15
	jointHertz     = 60
	jointDamping   = 2
	maxPush        = 3 // m/s at which overlap is undone
	bounceSpeed    = 1 // m/s below which nothing bounces
)

// worker is the working memory of one goroutine in a step.
type worker struct {
	collide.Scratch
	walk   wide.Walk
	shrunk geom.Shape

	near   []int32
	stamps []bool // by body
	born   []newPair
	dead   []int32

	old     []wide.Manifold
	fresh   []wide.Manifold
	changes []change
	_       [64]byte
}

// stepScratch is the working memory of the serial parts of a step.
type stepScratch struct {
	dt       float32
	tasks    int
	reserved int // the number of awake bodies that there is room for
	escaped  []int32
	ids      []int32
	speeds   []float32 // at which the watched pairs approach
	sweeps   []sweep
	queue    []queued
	flood    []int32
	marks    []uint32 // by body
	places   []bvh.Item
	lanes    []wide.PairBlock
	walker   walker
	mark     uint32
}

// share returns the number of tasks for n items, of which grain are worth a task.
func (w *World) share(n, grain int) int {
	w.scratch.tasks = 1
	if size := w.pool.Size(); size > 1 {
		w.scratch.tasks = min(max(n/grain, 1), 8*size)
	}
	return w.scratch.tasks
}

func taskPart[T any](w *World, items []T, task int) []T {
	return items[len(items)*task/w.scratch.tasks : len(items)*(task+1)/w.scratch.tasks]
}

// Step advances the world by dt seconds, at most 1. Keep dt the same from step to
// step; the defaults are tuned for 1/60. A step of zero moves and reports nothing.
func (w *World) Step(dt float32) error {
	if err := cmp.Or(w.checkMade(), checkRange("the time step", dt, 0, 1)); err != nil {
		return err
	}
	w.report.clear()
	if dt < minStep {
		return nil
	}
	w.steps++
	w.scratch.dt = dt
	w.reserve()
	w.startDrives(dt)
	w.findPairs()
	w.narrowPhase()
	w.seatWaiting()
	w.measureApproaches()
	w.holdCharacters()
	w.orderOverflow()
	w.cutRegions()
	w.solve(dt)
	w.finishDrives()
	w.relock()
	w.sweepFast()
	w.reportTouches()
	w.refit()
	w.moveCharacters(dt)
	w.findPairs()
	w.reportOverlaps()
	w.breakJoints()
	w.sleep()
	w.publish()
	w.pool.Release()
	return nil
}

func (w *World) solve(dt float32) {
	h := dt / float32(w.substeps)
	// The shorter a substep, the stiffer a spring it can follow.
	stiffness := min(4, 1.0/240/h)
	w.solver.Env = wide.Env{
		Bodies: w.bodies, States: w.solver.Env.States, Manifolds: w.manifolds, Joints: w.joints,
		Gravity: w.gravity, Step: dt, Substep: h, InvSubstep: 1 / h, WarmScale: min(h/w.substep, 4),
		MaxSpeed: w.maxSpeed, InvStep: 1 / dt, MaxPush: maxPush, BounceSpeed: bounceSpeed,
		RestShift: sleepSpeed * dt, SleepTime: sleepTime,
		Contact:       wide.NewSoftness(contactHertz*stiffness, contactDamping, h),
		StaticContact: wide.NewSoftness(groundHertz*stiffness, contactDamping, h),
		Joint:         wide.NewSoftness(jointHertz*stiffness, jointDamping, h),
	}
	w.substep, w.solver.Surfaces = h, (*belts)(w)
	w.solver.Step(w.pool, &w.graph, w.awake, w.substeps)

	s := &w.scratch
	s.escaped, s.ids = s.escaped[:0], s.ids[:0]
	for i := range w.solver.Bodies {
		block := &w.solver.Bodies[i]
		s.escaped = solver.AppendLanes(s.escaped, &block.ID, block.Escaped.Set)
		s.ids = solver.AppendLanes(s.ids, &block.ID, block.Fast.Set)
	}
}
