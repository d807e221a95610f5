package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A corner that falls or swings further in a step than a contact's margin would be in the ground before
// it had a contact. So such a body gets speculative contacts, as in Firth's "Speculative Contacts",
// but only with a face of the ground, and only at points that will come down on that face.

const (
	whip       = 1.5    // how much faster a point may come down once another has been stopped
	sameNormal = 0.9999 // a cosine
)

// touchdown is a convex dynamic body near a box or hull that is not dynamic, in the frame of that.
type touchdown struct {
	ground, shape *geom.Shape
	frame         geom.Frame
	shift, turn   vec // in this step
}

// land updates a pair of convex bodies and reports true if one is coming down fast on a face of the other.
// It may bring the pair's next visit forward in any case.
func (k *worker) land(w *World, v *visit) bool {
	p := &w.pairs[v.pair]
	ground, body := p.body[0], p.body[1]
	if w.bodies[body].Write == 0 {
		ground, body = body, ground
	}
	a, b, dt := &w.bodies[ground], &w.bodies[body], w.scratch.dt
	shift := b.Velocity.Sub(a.Velocity).Scale(dt)
	travel := shift.Length() + float32(b.Spin.Length()*b.Reach*dt)
	if travel <= collide.Margin || b.Write == 0 || w.infos[ground].motion == Dynamic {
		return false
	}
	t := touchdown{ground: &w.shapes[ground].geom, shape: &w.shapes[body].geom}
	if !hasFaces(t.ground) {
		return false
	}
	inverse := a.Rotation.Conjugate()
	t.frame.Set(inverse.Rotate(b.Center.Sub(a.Center)), inverse.Mul(b.Rotation))
	t.shift, t.turn = inverse.Rotate(shift), inverse.Rotate(b.Spin).Scale(dt)
	if t.shape.Kind == geom.Capsule || t.shape.Kind == geom.Cylinder { // which rolling leaves as they are
		t.turn = t.turn.AddScaled(t.frame[1], -t.turn.Dot(t.frame[1]))
	}
	v.early = math32.Max(v.early, travel)
	var patch collide.Patch
	if !t.find(&k.Scratch, &patch) {
		return false
	}
	if patch.Count > 0 {
		t.frame.Set(vec{}, a.Rotation)
		if ground != p.body[0] {
			patch.Flip()
			t.frame[3] = a.Center.Sub(b.Center)
		}
		patch.Move(&t.frame)
	}
	fresh := len(k.fresh)
	w.narrowPhase().updateOnly(k, v.pair, &patch)
	w.narrowPhase().endVisit(k, v, patch.Gap, fresh)
	return true
}

func hasFaces(s *geom.Shape) bool { return s.Kind == geom.Box || s.Kind == geom.Hull }

// height is how far a point is outside the plane of a face.
func height(plane *wide.Plane, point vec) float32 { return plane.Normal.Dot(point) - plane.Offset }

// highest returns the face of the ground that a point is furthest outside.
func (t *touchdown) highest(point vec) (best *wide.Plane) {
	most := float32(-math32.MaxFloat32)
	for i := range t.ground.Poly.Faces {
		if plane := &t.ground.Poly.Faces[i].Plane; best == nil || height(plane, point) > most {
			best, most = plane, height(plane, point)
		}
	}
	return best
}

// find collides the body where it could have come down to, and takes that way back as gaps.
func (t *touchdown) find(s *collide.Scratch, patch *collide.Patch) bool {
	center := t.frame[3]
	face := t.highest(center)
	normal := face.Normal
	drop := float32(t.turn.Cross(normal).Length()*t.shape.Reach) - t.shift.Dot(normal)
	if drop <= collide.Margin {
		return false
	}
	if patch.Gap = s.GapAlong(normal, t.ground, t.shape, &t.frame); patch.Gap > drop {
		return true
	}
	lowered := math32.Min(float32(whip*drop)-collide.Margin, t.shape.Thickness)
	t.frame[3] = center.AddScaled(normal, -lowered)
	s.Unordered(patch, t.ground, t.shape, &t.frame)
	if patch.Count == 0 || patch.Normal.Dot(normal) < sameNormal {
		return false
	}
	kept, due := 0, false
	patch.Gap += lowered
	for _, point := range patch.Points[:patch.Count] {
		point.Position, point.Gap = point.Position.AddScaled(normal, lowered), point.Gap+lowered
		way := t.shift.Add(t.turn.Cross(point.Position.Sub(center)))
		fall := -way.Dot(normal)
		if point.Gap > collide.Margin {
			at := point.Position.AddScaled(way, point.Gap/math32.Max(fall, point.Gap))
			at = at.AddScaled(normal, -height(face, at))
			if height(t.highest(at), at) > collide.Slop {
				continue
			}
		}
		due = due || point.Gap <= math32.Max(fall-collide.Slop, collide.Margin)
		// A manifold acts halfway across its gap, and friction must act on the body's surface.
		point.Position = point.Position.AddScaled(normal, math32.Max(point.Gap, 0)/2)
		patch.Points[kept] = point
		kept++
	}
	if patch.Count = kept; !due {
		patch.Count = 0
	}
	return true
}
