package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// A sweep that put one limb back would tear it from the rest. So a jointed body that
// is about to strike something is given the contact that it will have there, with the
// way that it has to go as its gap, and its island is refined for the blow.

// foresight is how many steps are looked through, since a whip gains speed within one.
const foresight = 1.5

// hurtles reports whether a pair has a jointed body, and a motion that a contact's margin would not catch.
func (np narrowPhase) hurtles(p *pair, motion vec) bool {
	return len(np.links) > 1 && motion.LengthSq() > collide.Margin*collide.Margin && (np.isLimb(p.body[0]) || np.isLimb(p.body[1]))
}

func (np narrowPhase) isLimb(body int32) bool {
	return np.infos[body].firstJoint != 0 && np.bodies[body].Write != 0
}

// anticipate updates a pair that has no contact yet, if it is about to meet.
func (np narrowPhase) anticipate(k *worker, id int32, motion vec) bool {
	p := &np.pairs[id]
	if np.hasMet(k, p, motion) {
		return false
	}
	a, b := p.body[0], p.body[1]
	shapeA, shapeB := &np.shapes[a].geom, &np.shapes[b].geom
	accept := func(partA, partB int32) bool { return np.partsMeet(solid, a, partA, b, partB) }
	pose, local := np.pose(a).Relative(np.pose(b)), np.bodies[a].Rotation.Conjugate().Rotate(motion)
	first, hit := castParts(shapeA, shapeB, pose, local.Scale(foresight), accept)
	if first *= foresight; !hit {
		return false
	}
	pose.Position = pose.Position.AddScaled(local, first)
	touches, _ := k.Touches(shapeA, shapeB, pose, nil, accept)
	if len(touches) == 0 {
		return false
	}
	if np.noteBlow(k, p, local.Dot(touches[0].Normal)); first*motion.Length() < collide.Margin {
		return false
	}
	np.adopt(k, id, a, touches, motion.Scale(first))
	p.seen = stance{}
	return true
}

// hasMet reports whether a pair has a contact that a motion closes within the margin, and notes that blow.
func (np narrowPhase) hasMet(k *worker, p *pair, motion vec) bool {
	for id := p.manifold; id != 0; id = np.manifolds[id].Next {
		m := &np.manifolds[id]
		if opening := motion.Dot(m.Normal); opening < 0 && slices.Min(m.Gap[:m.Count])*motion.Length() < -opening*collide.Margin {
			np.noteBlow(k, p, opening)
			return true
		}
	}
	return false
}

// staysClear reports whether two round shapes will not cross the plane between them within the foresight.
// The patch is as touch leaves it.
func (np narrowPhase) staysClear(p *pair, patch *collide.Patch, motion vec) bool {
	if np.shapes[p.body[0]].geom.Kind == geom.Capsule && patch.Count == 0 {
		motion = np.bodies[p.body[0]].Rotation.Conjugate().Rotate(motion)
	}
	opening := motion.Dot(patch.Normal)
	return opening >= 0 || patch.Gap > -foresight*opening
}

// noteBlow has a pair's island refined if it closes far in one step.
func (np narrowPhase) noteBlow(k *worker, p *pair, opening float32) {
	if -opening > math32.Min(np.shapes[p.body[0]].geom.Thickness, np.shapes[p.body[1]].geom.Thickness) {
		k.strained = append(k.strained, strainedBody{p.body[0], tiers - 1, blowLinger}, strainedBody{p.body[1], tiers - 1, blowLinger})
	}
}

// castParts returns the share of a motion after which b, from a pose, meets a, which is at the origin.
func castParts(a, b *geom.Shape, pose geom.Pose, motion vec, accept collide.Accept) (first float32, hit bool) {
	first = 1
	for part := range b.PartCount() {
		convex, at := b.Part(part, pose)
		if impact, ok := collide.Cast(a, &collide.Mover{Shape: convex, Frame: at.Frame(), Motion: motion, Part: part}, first, accept); ok {
			first, hit = impact.Fraction, true
		}
	}
	return first, hit
}
