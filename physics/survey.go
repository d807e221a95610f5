package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// survey looks over the constraints that are about to be solved, for impacts and for strain.
func (w *World) survey() {
	s := &w.scratch
	s.impacts.courses = slices.Grow(s.impacts.courses[:0], len(w.awake)+1)[:len(w.awake)+1]
	s.impacts.claims = slices.Grow(s.impacts.claims[:0], len(w.awake)+1)[:len(w.awake)+1]
	env := &w.solver.Env
	env.Manifolds, env.StrainLimit, env.ReboundSpeed, env.SlapSpeed = w.manifolds, w.strainLimit(), reboundSpeed, slapSpeed
	w.solver.Plan(w.pool, &w.graph, solver.Rest, w.awake)
	w.pool.Run(w.solver.Tasks(), (*surveyJob)(w))
	for _, k := range w.workers {
		s.impacts.closing, k.closing = append(s.impacts.closing, k.closing...), k.closing[:0]
	}
}

type surveyJob World

func (j *surveyJob) Run(worker, task int) {
	w := (*World)(j)
	k := w.workers[worker]
	first := len(k.strained)
	for class, ids := range w.solver.Share(task) {
		if class >= solver.Points {
			w.surveyManifolds(k, ids)
		} else if w.steps%slowSurveyEvery == 0 {
			w.surveyJoints(k, ids)
		}
	}
	if w.solver.Tasks() > 1 {
		k.findCrowded(w, k.strained[first:])
	}
}

func (w *World) surveyJoints(k *worker, ids []int32) {
	omega := 2 * math32.Pi * jointHertz * stiffness(w.scratch.dt/float32(w.substeps))
	pull, bend := heavyStrain*w.solver.Env.StrainLimit, strainedAngle*omega*omega*w.substep
	exceeds := func(impulse *vec, a, b, limit float32) bool {
		return impulse.LengthSq()*math32.Max(a, b)*math32.Max(a, b) > limit*limit
	}
	for _, id := range ids {
		j := &w.joints[id]
		a, b := &w.bodies[j.BodyA], &w.bodies[j.BodyB]
		if exceeds(&j.Force, a.Frailty, b.Frailty, pull) || j.Torque != (vec{}) && exceeds(&j.Torque, a.InvMoments.X, b.InvMoments.X, bend) {
			k.strained = append(k.strained, strainedBody{j.BodyA, tiers - 1, loadLinger}, strainedBody{j.BodyB, tiers - 1, loadLinger})
		}
	}
}

func (w *World) surveyManifolds(k *worker, ids []int32) {
	for chunk := range slices.Chunk(ids, len(k.surveyed)*wide.Width) {
		blocks := k.surveyed[:wide.Blocks(len(chunk))]
		for i := range blocks {
			blocks[i].ID.Fill(chunk[i*wide.Width:])
		}
		wide.SurveyManifolds(blocks, &w.solver.Env)
		for i := range blocks {
			if block := &blocks[i]; block.Strained.Set|block.Closing.Set|block.Slapped.Set != 0 {
				w.noteSurveyed(k, block)
			}
		}
	}
}

func (w *World) noteSurveyed(k *worker, block *wide.SurveyBlock) {
	for lane, id := range block.ID {
		if id != 0 && block.Strained.Set>>lane&1 != 0 {
			frail := block.BodyA[lane]
			if other := block.BodyB[lane]; w.bodies[other].Frailty > w.bodies[frail].Frailty {
				frail = other
			}
			heavy := block.Load[lane] > heavyStrain*w.solver.Env.StrainLimit
			if (heavy || w.steps%slowSurveyEvery == 0 && w.graph.Degree(frail) <= columnDegree) && w.infos[frail].strain[0] >= 0 {
				request := strainedBody{frail, tierFor(block.Load[lane] / w.solver.Env.StrainLimit), loadLinger}
				if b := &w.bodies[frail]; b.Shift.Length()+b.Turn > landingSpeed*w.scratch.dt {
					request.tier, request.steps = tiers-1, blowLinger
				}
				k.strained = append(k.strained, request)
			}
		}
		if id != 0 && block.Slapped.Set>>lane&1 != 0 && w.manifolds[id].Rank == 0 && w.manifolds[id].Total > 0 {
			k.slapped = append(k.slapped, id)
		}
		if id != 0 && block.Closing.Set>>lane&1 != 0 {
			if _, due := w.scratch.impacts.nextBounce(id); due {
				k.closing = append(k.closing, id)
			}
		}
	}
}
