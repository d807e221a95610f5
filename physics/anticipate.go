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
func (w *World) hurtles(p *pair, motion vec) bool {
	return len(w.links) > 1 && motion.LengthSq() > collide.Margin*collide.Margin && (w.isLimb(p.body[0]) || w.isLimb(p.body[1]))
}

func (w *World) isLimb(body int32) bool {
	return w.infos[body].firstJoint != 0 && w.bodies[body].Write != 0
}

// anticipate updates a pair that has no contact yet, if it is about to meet.
func (w *World) anticipate(k *worker, id int32, motion vec) bool {
	p := &w.pairs[id]
	if w.hasMet(k, p, motion) {
		return false
	}
	a, b := p.body[0], p.body[1]
	shapeA, shapeB := &w.shapes[a].geom, &w.shapes[b].geom
	accept := func(partA, partB int32) bool { return w.partsMeet(solid, a, partA, b, partB) }
	pose, local := w.pose(a).Relative(w.pose(b)), w.bodies[a].Rotation.Conjugate().Rotate(motion)
	first, hit := castParts(shapeA, shapeB, pose, local.Scale(foresight), accept)
	if first *= foresight; !hit {
		return false
	}
	pose.Position = pose.Position.AddScaled(local, first)
	touches, _ := k.Touches(shapeA, shapeB, pose, nil, accept)
	if len(touches) == 0 {
		return false
	}
	if w.noteBlow(k, p, local.Dot(touches[0].Normal)); first*motion.Length() < collide.Margin {
		return false
	}
	w.adopt(k, id, a, touches, motion.Scale(first))
	p.seen = stance{}
	return true
}

// hasMet reports whether a pair has a contact that a motion closes within the margin, and notes that blow.
func (w *World) hasMet(k *worker, p *pair, motion vec) bool {
	for id := p.manifold; id != 0; id = w.manifolds[id].Next {
		m := &w.manifolds[id]
		if opening := motion.Dot(m.Normal); opening < 0 && slices.Min(m.Gap[:m.Count])*motion.Length() < -opening*collide.Margin {
			w.noteBlow(k, p, opening)
			return true
		}
	}
	return false
}

// staysClear reports whether two round shapes will not cross the plane between them within the foresight.
// The patch is as touch leaves it.
func (w *World) staysClear(p *pair, patch *collide.Patch, motion vec) bool {
	if w.shapes[p.body[0]].geom.Kind == geom.Capsule && patch.Count == 0 {
		motion = w.bodies[p.body[0]].Rotation.Conjugate().Rotate(motion)
	}
	opening := motion.Dot(patch.Normal)
	return opening >= 0 || patch.Gap > -foresight*opening
}

// noteBlow has a pair's island refined if it closes far in one step.
func (w *World) noteBlow(k *worker, p *pair, opening float32) {
	if -opening > math32.Min(w.shapes[p.body[0]].geom.Thickness, w.shapes[p.body[1]].geom.Thickness) {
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
