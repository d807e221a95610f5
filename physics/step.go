package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/character"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const minStep = 1e-6

// worker is the working memory of one goroutine in a step.
type worker struct {
	collide.Scratch
	walk   wide.Walk
	trail  geom.Trail
	shrunk geom.Shape
	gate   castGate

	stale  []int32 // lanes
	near   []int32
	rams   []int32
	stamps []bool // by body
	born   []newPair
	dead   []int32
	moved  []int32

	plainBorn, plainDead []plainPair
	bullets, stopped     []sweep

	old       []wide.Manifold
	boxes     boxQueue
	compounds compoundQueue
	fresh     []wide.Manifold
	changes   []change
	sliders   []int32 // dynamic bodies with a new contact that a seam may have caused
	footing   footing

	surveyed [64]wide.SurveyBlock
	crowded  []int32 // strained bodies in large islands
	closing  []int32 // manifolds that will bounce
	slapped  []int32 // first manifolds of pairs that were at rest, and are driven together
	lifts    []lift
	strained []strainedBody
	_        [64]byte
}

// stepScratch is the working memory of the serial parts of a step.
type stepScratch struct {
	dt       float32
	up       vec // against gravity, or zero
	tasks    int
	reserved int // the number of awake bodies that there is room for
	// The bodies that the solver has flagged, and the joints that it has broken.
	escaped, fast, jolted, still, broken []int32

	ids       []int32
	speeds    []float32 // at which the watched pairs approach
	sweeps    []sweep
	near      vicinities
	rams      rams
	queue     []queued
	sorter    sorter
	flood     []int32
	marks     []uint32 // by body
	regions   regions
	crew      bvh.Crew
	turnover  turnover
	placing   bool // bodies are placed in the tree, which is then refitted
	impacts   impacts
	refiner   refiner
	mark      uint32
	screening screening

	characters character.Scratch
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
	if err := cmp.Or(w.checkMade(), w.hooks.checkFinished(), checkRange("the time step", dt, 0, 1)); err != nil {
		return err
	}
	w.report.clear()
	if dt < minStep {
		return nil
	}
	w.hooks.inStep = true
	w.steps++
	w.scratch.dt = dt
	w.reserve()
	w.startDrives(dt)
	w.broadPhase().findPairs()
	w.narrowPhase().narrowPhase()
	w.seating().seatWaiting()
	w.watcher().measureApproaches()
	w.controllers.before(w)
	w.seating().orderOverflow()
	w.cutRegions()
	w.surveyor().survey()
	w.bounce()
	w.solve(dt)
	w.finishBounces()
	w.finishDrives()
	w.weigher().relock()
	w.sweeper().sweepFast()
	w.liftSunken()
	w.watcher().reportTouches()
	w.broadPhase().refit()
	w.controllers.after(w, dt)
	w.watcher().reportCrossings()
	w.broadPhase().findPairs()
	w.watcher().reportOverlaps()
	w.jointTable().breakJoints()
	w.sleeper().sleep()
	w.reporter().publish()
	w.pool.Release()
	w.hooks.inStep = false
	return w.hooks.takeError()
}
