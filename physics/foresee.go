package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// To the solver a contact is a plane. A round shape that moves a good part of its
// radius in a step would be turned by a corner that it clears, or leave another
// ball at the wrong angle, so its contacts are taken from where it is going.

// ahead is how many steps are foreseen. The solver's last pass already slows a body for the step after.
const ahead = 2

// swift returns how b will move past a in this step, and whether that is far for a round b.
func (np narrowPhase) swift(a, b *wide.Body) (vec, bool) {
	motion := b.Velocity.Sub(a.Velocity).Scale(np.scratch.dt)
	return motion, b.Radius > 0 && 100*motion.LengthSq() > b.Radius*b.Radius
}

// closes reports whether a motion would take up the gap of a patch that is still open.
func closes(patch *collide.Patch, motion vec) bool {
	return patch.Gap > 0 && -ahead*motion.Dot(patch.Normal) > patch.Gap+collide.Slop/10
}

// clears reports whether the second body of a pair can make a motion without meeting the first.
func (np narrowPhase) clears(p *pair, motion vec) bool {
	a, b := p.body[0], p.body[1]
	from := np.pose(a)
	mover := collide.Mover{Shape: &np.shapes[b].geom, Motion: from.Unturn(motion)}
	at := from.Relative(np.pose(b))
	mover.Frame.Set(at.Position, at.Rotation)
	mover.Near = np.scratch.near.of(b)
	_, hit := collide.Cast(&np.shapes[a].geom, &mover, ahead, func(part, _ int32) bool { return np.partsMeet(solid, a, part, b, 0) })
	return !hit
}

// foresee updates a pair of convex bodies whose second is round and swift.
func (np narrowPhase) foresee(k *worker, id int32, patch *collide.Patch, motion vec) {
	p := &np.pairs[id]
	switch a, b := &np.bodies[p.body[0]], &np.bodies[p.body[1]]; {
	case !closes(patch, motion):
	case np.shapes[p.body[0]].geom.Kind == geom.Sphere:
		between := b.Center.Sub(a.Center)
		t, hit := math32.Ray{Origin: between, Direction: motion}.IntersectSphere(vec{}, a.Radius+b.Radius)
		if patch.Count = 0; !hit || t > ahead {
			break
		}
		var there collide.Patch
		collide.Spheres(&there, a.Radius, b.Radius, between.AddScaled(motion, t))
		if m := np.updateOnly(k, id, &there); m != nil {
			m.ArmB, m.Gap[0] = there.Normal.Scale(-b.Radius), -t*motion.Dot(there.Normal)
		}
		p.seen = stance{}
		return
	case patch.Count > 0 && np.clears(p, motion):
		patch.Count = 0
	}
	np.updateOnly(k, id, patch)
}

// dropCleared takes out the touches that a swift, round second body will not meet.
func (np narrowPhase) dropCleared(p *pair, touches []collide.Touch) []collide.Touch {
	motion, swift := np.swift(&np.bodies[p.body[0]], &np.bodies[p.body[1]])
	if !swift {
		return touches
	}
	local := np.pose(p.body[0]).Unturn(motion)
	closing := func(t *collide.Touch) bool { return closes(&t.Patch, local) }
	first := 0
	for first < len(touches) && !closing(&touches[first]) {
		first++
	}
	if first == len(touches) || !np.clears(p, motion) {
		return touches
	}
	kept := first
	for i := first + 1; i < len(touches); i++ {
		if !closing(&touches[i]) {
			touches[kept] = touches[i]
			kept++
		}
	}
	return touches[:kept]
}
