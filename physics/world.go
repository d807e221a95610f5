package physics

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/pool"
	"github.com/ingot3d/ingot/physics/internal/solver"
)

// Options configures a [World]. The zero value suits most games.
type Options struct {
	Gravity opt.Value[math32.Vector3] // 9.81 m/s² along -Y unless set
	// Substeps is the number of solver passes in a step, up to 64; zero means 4.
	// More make stacks and joints stiffer, at a cost in proportion.
	Substeps int
	// Workers is how many goroutines share a step, counting the caller's. With
	// zero or one the world starts none, and it never uses more than GOMAXPROCS
	// or the number of processors.
	// The results are the same for any number.
	Workers  int
	NoSleep  bool    // keeps resting bodies awake
	MaxSpeed float32 // of any body, in m/s; zero means 400
}

// World holds bodies and joints and moves them. Its queries may run on many
// goroutines at once, while no other method runs; the other methods are for one
// goroutine at a time. Separate worlds share nothing but shapes. Only
// [NewWorld] makes one that can be used.
type World struct {
	state

	pool     *pool.Pool
	workers  []*worker
	solver   solver.Solver
	scratch  stepScratch
	report   report
	searches searches
	hooks    hooks
	revision uint64 // see StaticRevision
}

// NewWorld returns an empty world.
func NewWorld(options Options) (*World, error) {
	return newWorld(options, min(runtime.GOMAXPROCS(0), runtime.NumCPU()))
}

func newWorld(options Options, processors int) (*World, error) {
	s := settings{
		gravity:  options.Gravity.Or(vec{Y: -9.81}),
		substeps: cmp.Or(options.Substeps, 4),
		maxSpeed: cmp.Or(options.MaxSpeed, 400),
		noSleep:  options.NoSleep,
	}
	if err := cmp.Or(s.check(), checkRange("Workers", float32(options.Workers), 0, 1<<20)); err != nil {
		return nil, err
	}
	w := &World{pool: pool.New(min(options.Workers, processors))}
	w.init(s)
	if w.pool.Size() > 1 {
		runtime.AddCleanup(w, (*pool.Pool).Close, w.pool)
	}
	return w, nil
}

func (w *World) checkMade() error {
	if w.pool == nil {
		return invalid("this World is a zero value: make one with NewWorld")
	}
	return w.hooks.checkIdle()
}

func (w *World) missing(handle fmt.Stringer) error {
	return cmp.Or(w.checkMade(), fmt.Errorf("%w: %v", ErrNotFound, handle))
}

// Close ends the world's goroutines, which otherwise end when it is collected.
// The world can still be used, on the caller's goroutine alone.
func (w *World) Close() {
	if w.pool != nil {
		w.pool.Close()
	}
}

// Gravity is the acceleration of a body whose gravity scale is 1.
func (w *World) Gravity() math32.Vector3 { return w.gravity }

// SetGravity changes the gravity, and wakes every dynamic body if it differs.
func (w *World) SetGravity(gravity math32.Vector3) error {
	if err := cmp.Or(w.checkMade(), checkVector("Gravity", gravity, maxRate)); err != nil || gravity == w.gravity {
		return err
	}
	w.gravity = gravity
	for i := range w.infos {
		if w.infos[i].alive {
			w.sleeper().wakeDynamic(int32(i))
		}
	}
	return nil
}

// Stats counts what is in a world.
type Stats struct {
	Bodies, Joints int
	Awake          int // dynamic and kinematic bodies
	Pairs          int // of bodies that are near each other
	Manifolds      int // patches of contact
	Touching       int // contacts that have had their Enter and not yet their Exit
}

// Stats takes time in proportion to the number of pairs.
func (w *World) Stats() Stats {
	if w.pool == nil {
		return Stats{}
	}
	s := Stats{
		Bodies: len(w.infos) - 1 - len(w.freeBodies), Joints: len(w.links) - 1 - len(w.freeJoints),
		Awake: len(w.awake), Pairs: len(w.pairs) - 1 - len(w.freePairs),
		Manifolds: len(w.manifolds) - 1 - len(w.freeManifolds), Touching: len(w.events),
	}
	for i := range w.pairs {
		s.Touching += int(w.pairs[i].touching&solid + w.pairs[i].touching/sensing)
	}
	return s
}
