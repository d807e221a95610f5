package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// surveyor looks over the constraints before they are solved, for loads and blows that need more care.
type surveyor struct{ *World }

func (w *World) surveyor() surveyor { return surveyor{w} }

// survey looks over the constraints that are about to be solved, for impacts and for strain.
func (su surveyor) survey() {
	s := &su.scratch
	s.impacts.courses = slices.Grow(s.impacts.courses[:0], len(su.awake)+1)[:len(su.awake)+1]
	s.impacts.claims = slices.Grow(s.impacts.claims[:0], len(su.awake)+1)[:len(su.awake)+1]
	env := &su.solver.Env
	env.Manifolds, env.StrainLimit, env.ReboundSpeed, env.SlapSpeed = su.manifolds, su.strainLimit(), reboundSpeed, slapSpeed
	su.solver.Plan(su.pool, &su.graph, solver.Rest, su.awake)
	su.pool.Run(su.solver.Tasks(), (*surveyJob)(su.World))
	for _, k := range su.workers {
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
			w.surveyor().surveyManifolds(k, ids)
		} else if w.steps%slowSurveyEvery == 0 {
			w.surveyor().surveyJoints(k, ids)
		}
	}
	if w.solver.Tasks() > 1 {
		k.findCrowded(w, k.strained[first:])
	}
}

func (su surveyor) surveyJoints(k *worker, ids []int32) {
	omega := 2 * math32.Pi * jointHertz * stiffness(su.scratch.dt/float32(su.substeps))
	pull, bend := heavyStrain*su.solver.Env.StrainLimit, strainedAngle*omega*omega*su.substep
	exceeds := func(impulse *vec, a, b, limit float32) bool {
		return impulse.LengthSq()*math32.Max(a, b)*math32.Max(a, b) > limit*limit
	}
	for _, id := range ids {
		j := &su.joints[id]
		a, b := &su.bodies[j.BodyA], &su.bodies[j.BodyB]
		if exceeds(&j.Force, a.Frailty, b.Frailty, pull) || j.Torque != (vec{}) && exceeds(&j.Torque, a.InvMoments.X, b.InvMoments.X, bend) {
			k.strained = append(k.strained, strainedBody{j.BodyA, tiers - 1, loadLinger}, strainedBody{j.BodyB, tiers - 1, loadLinger})
		}
	}
}

func (su surveyor) surveyManifolds(k *worker, ids []int32) {
	for chunk := range slices.Chunk(ids, len(k.surveyed)*wide.Width) {
		blocks := k.surveyed[:wide.Blocks(len(chunk))]
		for i := range blocks {
			blocks[i].ID.Fill(chunk[i*wide.Width:])
		}
		wide.SurveyManifolds(blocks, &su.solver.Env)
		for i := range blocks {
			if block := &blocks[i]; block.Strained.Set|block.Closing.Set|block.Slapped.Set != 0 {
				su.noteSurveyed(k, block)
			}
		}
	}
}

func (su surveyor) noteSurveyed(k *worker, block *wide.SurveyBlock) {
	for lane, id := range block.ID {
		if id != 0 && block.Strained.Set>>lane&1 != 0 {
			frail := block.BodyA[lane]
			if other := block.BodyB[lane]; su.bodies[other].Frailty > su.bodies[frail].Frailty {
				frail = other
			}
			heavy := block.Load[lane] > heavyStrain*su.solver.Env.StrainLimit
			if (heavy || su.steps%slowSurveyEvery == 0 && su.graph.Degree(frail) <= columnDegree) && su.infos[frail].strain[0] >= 0 {
				request := strainedBody{frail, tierFor(block.Load[lane] / su.solver.Env.StrainLimit), loadLinger}
				if b := &su.bodies[frail]; b.Shift.Length()+b.Turn > landingSpeed*su.scratch.dt {
					request.tier, request.steps = tiers-1, blowLinger
				}
				k.strained = append(k.strained, request)
			}
		}
		if id != 0 && block.Slapped.Set>>lane&1 != 0 && su.manifolds[id].Rank == 0 && su.manifolds[id].Total > 0 {
			k.slapped = append(k.slapped, id)
		}
		if id != 0 && block.Closing.Set>>lane&1 != 0 {
			if _, due := su.scratch.impacts.nextBounce(id); due {
				k.closing = append(k.closing, id)
			}
		}
	}
}
