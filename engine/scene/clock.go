package scene

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/ingot3d/ingot/ecs"
)

// Clock is where a scene stands in time. The loop moves it.
type Clock struct {
	Steps uint64  // fixed steps taken, or begun
	Lead  float64 // of the simulation over the frame, in steps, from 0 to 1
	Blend float32 // how far through the last step bodies are drawn, from 0 to 1
}

// pace is how fast a game has its clock go, and how far it is through its random numbers.
type pace struct {
	paused bool
	scale  float64
	random rand.PCG
}

// keepClock puts it in snapshots. Where frames fall is no part of a hash, as it differs between machines.
func (s *Scene) keepClock() error {
	return errors.Join(ecs.Keep(s.world, "ingot.pace", &s.pace), ecs.Attach(s.world, "ingot.clock", ecs.Attachment[Clock]{
		Save:    func(into *Clock) { *into = s.clock },
		Restore: func(from *Clock) { s.clock = *from },
		Hash:    func(c *Clock) uint64 { return c.Steps },
	}))
}

// maxTimeScale bounds the steps of a frame.
const maxTimeScale = 100

// Clock returns the scene's own, for the loop that runs it.
func (tools Tools) Clock() *Clock { return &tools.scene.clock }

// RandomSource returns the state behind [Scene.Random], for a saved game.
func (tools Tools) RandomSource() *rand.PCG { return &tools.scene.pace.random }

// Steps returns how many fixed steps the scene has taken. During one it is that step's number, from 1.
func (s *Scene) Steps() uint64 { return s.clock.Steps }

// SetPaused stops or restarts the scene's clock, from the next frame. The
// engine gives a paused scene no fixed steps. It is still drawn, and scripts
// still get OnInput and OnUpdate, with a Delta of zero.
func (s *Scene) SetPaused(paused bool) { s.pace.paused = paused }

// Paused reports what [Scene.SetPaused] last set.
func (s *Scene) Paused() bool { return s.pace.paused }

// SetTimeScale has the scene's clock go that many times as fast, from the next frame: 0.25 is slow motion.
// Fixed steps keep their length, and come more or less often. Sounds and RealDelta are not affected.
// The scale is held between 0 and 100, and a NaN counts as 1.
func (s *Scene) SetTimeScale(scale float64) {
	if s.pace.scale = min(max(scale, 0), maxTimeScale); math.IsNaN(scale) {
		s.pace.scale = 1
	}
}

// TimeScale returns what [Scene.SetTimeScale] last set, which at first is 1.
func (s *Scene) TimeScale() float64 { return s.pace.scale }

// Random returns the scene's source of random numbers, which saves and rolls back with it. It gives the same
// numbers in every run until [Scene.SeedRandom]. Draw on it only in fixed steps, or frames of another length will
// change what they get. All but its NormFloat64 and ExpFloat64 give the same bits on every processor.
func (s *Scene) Random() *rand.Rand { return s.random }

// SeedRandom starts [Scene.Random] afresh, on the numbers of that seed.
func (s *Scene) SeedRandom(seed uint64) { s.pace.random.Seed(seed, 0) }
