package physics

import (
	"slices"

	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// castProbe is cast for a shape that may start on or inside other bodies.
func (w *World) castProbe(shape *geom.Shape, pose geom.Pose, direction vec, distance float32, f *QueryFilter) (Hit, bool) {
	k, frame := w.searches.borrow(), pose.Frame()
	defer w.searches.giveBack(k)
	path := bvh.Path{Box: shape.Bounds(&frame).Expand(collide.RestGap), Motion: direction, Limit: distance}
	k.rests = k.rests[:0]
	for _, body := range w.gather(k, path.Box) {
		if !w.findsBody(f, body) {
			continue
		}
		if impact, inside := w.startProbe(k, body, shape, pose, direction, f); inside {
			return w.hit(body, &impact), true
		}
	}
	var nearest first
	w.along(&path, f, func(body int32) {
		back := w.bodies[body].Rotation.Conjugate()
		k.local = k.local[:0]
		for _, rest := range k.rests {
			k.local = append(k.local, collide.Rest{Normal: back.Rotate(rest.Normal), Sink: rest.Sink})
		}
		for part := range shape.PartCount() {
			mover := w.moverAt(body, shape, part, pose, direction)
			impact, ok := collide.CastFrom(k.local, &w.shapes[body].geom, &mover, path.Limit,
				func(part, _ int32) bool { return w.findsPart(f, body, part) })
			if ok {
				nearest.offer(&path, body, &impact)
			}
		}
	})
	return w.nearestHit(&nearest)
}

// startProbe adds the planes of a body that a probe rests on to k.rests, unless the probe is inside it.
func (w *World) startProbe(k *search, body int32, shape *geom.Shape, pose geom.Pose, direction vec, f *QueryFilter) (impact collide.Impact, inside bool) {
	target := &w.shapes[body].geom
	k.local = k.local[:0]
	for part := int32(0); part < shape.PartCount() && !inside; part++ {
		mover := w.moverAt(body, shape, part, pose, direction)
		k.parts = target.AppendParts(k.parts[:0], &k.walk, mover.Shape.Bounds(&mover.Frame).Expand(collide.RestGap))
		k.local, impact, inside = collide.Start(k.local, target, k.parts, &mover,
			func(part, _ int32) bool { return w.findsPart(f, body, part) })
	}
	for _, rest := range k.local {
		if rest.Normal, rest.Part = w.bodies[body].Rotation.Rotate(rest.Normal), 0; !slices.Contains(k.rests, rest) {
			k.rests = append(k.rests, rest)
		}
	}
	return impact, inside
}

// moverAt is a part of a shape at pose, moving in a direction, as a body sees it.
func (w *World) moverAt(body int32, shape *geom.Shape, part int32, pose geom.Pose, direction vec) collide.Mover {
	target := w.pose(body)
	convex, at := shape.Part(part, target.Relative(pose))
	return collide.Mover{Shape: convex, Frame: at.Frame(), Motion: target.Rotation.Conjugate().Rotate(direction)}
}
