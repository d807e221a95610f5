package physics

import (
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const (
	maxTurn = 16 // radians in one step

	// A column of 20 cubes buckles under its own weight at 40 Hz, and a cube under
	// one of 100 times its mass trembles at 60 Hz, or on ground of 90 Hz.
	contactHertz   = 45
	groundHertz    = 60
	contactDamping = 15
	jointHertz     = 60
	jointDamping   = 2
	maxPush        = 3 // m/s at which overlap is undone
)

// stiffness multiplies those frequencies: the shorter a substep, the stiffer a spring it can follow.
func stiffness(substep float32) float32 { return min(4, 1.0/240/substep) }

// solve moves the awake bodies, by the plan that the survey made unless some are strained, and lists those that need more.
func (w *World) solve(dt float32) {
	s := &w.scratch
	s.escaped, s.fast, s.still, s.broken = s.escaped[:0], s.fast[:0], s.still[:0], s.broken[:0]
	s.jolted = s.jolted[:0]
	w.solver.Reserve(len(w.awake))
	if s.refiner.find() {
		s.refiner.solve(dt)
		w.solver.Plan(w.pool, &w.graph, solver.Rest, s.refiner.rest)
	}
	w.solvePart(dt, w.substeps)
	w.graph.Reunite()
	w.substep = dt / float32(w.substeps)
}

func (w *World) solvePart(dt float32, substeps int) {
	h := dt / float32(substeps)
	w.solver.Env = wide.Env{
		Bodies: w.bodies, States: w.solver.Env.States, Manifolds: w.manifolds, Joints: w.joints, JointExtras: w.jointExtras,
		Gravity: w.gravity, Step: dt, Substep: h, InvSubstep: 1 / h, WarmScale: min(h/w.substep, 4),
		MaxSpeed: w.maxSpeed, MaxSpin: maxTurn / dt, MaxPush: maxPush,
		RestShift: sleepSpeed * dt, SleepTime: sleepTime, JoltSpeed: collide.Margin / dt,
		Contact:       wide.NewSoftness(contactHertz*stiffness(h), contactDamping, h),
		StaticContact: wide.NewSoftness(groundHertz*stiffness(h), contactDamping, h),
		Joint:         wide.NewSoftness(jointHertz*stiffness(h), jointDamping, h),
	}
	w.solver.Surfaces = (*belts)(w)
	w.solver.Step(w.pool, substeps)

	s := &w.scratch
	s.broken = w.solver.Broken(s.broken)
	for _, f := range w.solver.Flagged {
		s.escaped, s.fast, s.still = append(s.escaped, f.Escaped...), append(s.fast, f.Fast...), append(s.still, f.Still...)
		s.jolted = append(s.jolted, f.Jolted...)
	}
}
