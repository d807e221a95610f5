package solver

import "github.com/ingot3d/ingot/physics/internal/wide"

// kernels is what each phase does to a class of block, if anything.
type kernels[B any] [store + 1]func([]B, *wide.Env)

var (
	pivotKernels = kernels[wide.PivotBlock]{wide.PreparePivots, wide.WarmPivots, wide.SolvePivots, wide.RelaxPivots, wide.StorePivots}
	jointKernels = [...]kernels[wide.JointBlock]{
		Hinges: {wide.PrepareHinges, wide.WarmHinges, wide.SolveHinges, wide.RelaxHinges, wide.StoreHinges},
		Balls:  {wide.PrepareBalls, wide.WarmBalls, wide.SolveBalls, wide.RelaxBalls, wide.StoreBalls},
		Rails:  {wide.PrepareRails, wide.WarmRails, wide.SolveRails, wide.RelaxRails, wide.StoreRails},
	}
	targetKernels  = kernels[wide.TargetBlock]{wide.PrepareTargets, wide.WarmTargets, wide.SolveTargets, wide.RelaxTargets, wide.StoreTargets}
	sixAxisKernels = kernels[wide.SixAxisBlock]{wide.PrepareSixAxes, wide.WarmSixAxes, wide.SolveSixAxes, wide.RelaxSixAxes, wide.StoreSixAxes}
	pointKernels   = kernels[wide.PointBlock]{wide.PreparePoints, wide.WarmPoints, wide.SolvePoints, wide.RelaxPoints, wide.StorePoints}
	faceKernels    = kernels[wide.FaceBlock]{wide.PrepareFaces, wide.WarmFaces, wide.SolveFaces, wide.RelaxFaces, wide.StoreFaces}
	rollerKernels  = kernels[wide.FaceBlock]{wide.PrepareRollers, wide.WarmRollers, wide.SolveFaces, wide.RelaxRollers, wide.StoreRollers}
	beltKernels    = kernels[wide.FaceBlock]{wide.PrepareRollers, wide.WarmRollers, wide.SolveFaces, wide.RelaxBelts, wide.StoreRollers}

	// These come first in their phases.
	pivotTurns   = kernels[wide.PivotBlock]{solve: wide.MendPivots, relax: wide.TurnPivots}
	jointTurns   = kernels[wide.JointBlock]{solve: wide.MendJoints, relax: wide.TurnJoints}
	targetTurns  = kernels[wide.TargetBlock]{solve: wide.MendTargets, relax: wide.TurnTargets}
	sixAxisTurns = kernels[wide.SixAxisBlock]{solve: wide.MendSixAxes, relax: wide.TurnSixAxes}
)

func (k *kernels[B]) run(p phase, blocks []B, env *wide.Env) {
	if k[p] != nil {
		k[p](blocks, env)
	}
}

// RunStage does one task of a stage. A task takes the same share of every list,
// so that its blocks, and most of their bodies, stay in one worker's cache.
func (s *Solver) RunStage(number, task int) {
	stage := &s.script[number]
	phase := stage.phase
	if stage.alone && task > 0 {
		return
	}
	for i := stage.first; i < stage.end; i++ {
		b := &s.batches[i]
		first, end := b.first+b.cuts[task], b.first+b.cuts[task+1]
		if stage.alone {
			end = b.end
		}
		if first == end {
			continue
		}
		if phase == prepare {
			s.fill(b, first, end)
		}
		s.runBlocks(phase, b.class, first, end)
	}
	first, end := len(s.bodies)*task/s.tasks, len(s.bodies)*(task+1)/s.tasks
	switch bodies := s.bodies[first:end]; phase {
	case prepare:
		for i := range bodies {
			bodies[i].ID.Fill(s.awake[(first+i)*wide.Width:])
		}
		wide.BeginBodies(bodies, &s.Env)
	case accelerate:
		wide.Accelerate(bodies, &s.Env)
	case advance:
		wide.Advance(bodies, &s.Env)
	case store:
		s.Flagged[task] = s.endBodies(bodies, s.flagged[flags*wide.Width*first:])
	default:
	}
}

// endBodies lists the flagged ones in room.
func (s *Solver) endBodies(bodies []wide.BodyBlock, room []int32) Flagged {
	wide.EndBodies(bodies, &s.Env)
	n := wide.Width * len(bodies)
	f := Flagged{room[:0], room[n:n], room[2*n : 2*n], room[3*n : 3*n]}
	for i := range bodies {
		block := &bodies[i]
		f.Escaped = appendLanes(f.Escaped, &block.ID, block.Escaped.Set)
		f.Fast = appendLanes(f.Fast, &block.ID, block.Fast.Set)
		f.Jolted = appendLanes(f.Jolted, &block.ID, block.Jolted.Set)
		f.Still = appendLanes(f.Still, &block.ID, block.Still.Set)
	}
	return f
}

func (s *Solver) runBlocks(p phase, class Class, first, end int) {
	switch class {
	case Pivots:
		pivotTurns.run(p, s.pivots[first:end], &s.Env)
		pivotKernels.run(p, s.pivots[first:end], &s.Env)
	case Hinges, Balls, Rails:
		jointTurns.run(p, s.joints[first:end], &s.Env)
		jointKernels[class].run(p, s.joints[first:end], &s.Env)
	case Targets:
		targetTurns.run(p, s.targets[first:end], &s.Env)
		targetKernels.run(p, s.targets[first:end], &s.Env)
	case SixAxes:
		sixAxisTurns.run(p, s.sixAxes[first:end], &s.Env)
		sixAxisKernels.run(p, s.sixAxes[first:end], &s.Env)
	case Points:
		pointKernels.run(p, s.points[first:end], &s.Env)
	case Faces:
		faceKernels.run(p, s.faces[first:end], &s.Env)
	case Rollers:
		rollerKernels.run(p, s.faces[first:end], &s.Env)
	default:
		if p == prepare {
			s.fillBelts(s.faces[first:end])
		}
		beltKernels.run(p, s.faces[first:end], &s.Env)
	}
}

func (s *Solver) fillBelts(blocks []wide.FaceBlock) {
	for i := range blocks {
		block := &blocks[i]
		block.Belt = [2]wide.Floats{}
		for lane, id := range block.ID {
			if id != 0 {
				block.Belt[0][lane], block.Belt[1][lane] = s.Surfaces.Slip(&s.Env.Manifolds[id])
			}
		}
	}
}

func (s *Solver) fill(b *batch, first, end int) {
	for i := first; i < end; i++ {
		ids := b.ids[(i-b.first)*b.lanes:]
		ids = ids[:min(len(ids), b.lanes)]
		switch b.class {
		case Pivots:
			s.pivots[i].ID.Fill(ids)
		case Hinges, Balls, Rails:
			s.joints[i].ID.Fill(ids)
		case Targets:
			s.targets[i].ID.Fill(ids)
		case SixAxes:
			s.sixAxes[i].ID.Fill(ids)
		case Points:
			s.points[i].ID.Fill(ids)
		default:
			s.faces[i].ID.Fill(ids)
		}
	}
}
