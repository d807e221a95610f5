package physics

import (
	"slices"

	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// probeCast is a cast of a shape that may start on or inside others.
type probeCast struct {
	shape     *geom.Shape
	pose      geom.Pose
	direction vec
}

func aimProbe(probe *Probe, direction vec, distance float32) (vec, float32, error) {
	if err := probe.check(); err != nil {
		return vec{}, 0, err
	}
	direction, distance, ok := aim(probe.Position, direction, distance)
	if !ok {
		return vec{}, 0, invalid("a cast needs a finite direction that is not zero, and a distance of zero or more")
	}
	return direction, distance, nil
}

func (fi finder) castProbe(c *probeCast, distance float32, f *QueryFilter) (Hit, bool) {
	k := fi.searches.borrow()
	defer fi.searches.giveBack(k)
	var frame geom.Frame
	frame.Set(c.pose.Position, c.pose.Rotation)
	path := bvh.Path{Box: c.shape.Bounds(&frame).Expand(collide.RestGap), Motion: c.direction, Limit: distance}
	k.rests = k.rests[:0]
	for _, body := range fi.gather(k, path.Box) {
		if !fi.findsBody(f, body) {
			continue
		}
		if impact, inside := c.start(k, fi.target(body), func(part, _ int32) bool { return fi.findsPart(f, body, part) }); inside {
			return fi.hit(body, &impact), true
		}
	}
	var nearest first
	fi.along(&path, f, func(body int32) {
		if impact, ok := c.meet(k, fi.target(body), path.Limit, func(part, _ int32) bool { return fi.findsPart(f, body, part) }); ok {
			nearest.offer(&path.Limit, body, &impact)
		}
	})
	return fi.nearestHit(&nearest)
}

// start adds the planes of t that the probe rests on to k.rests, unless the probe is inside it.
func (c *probeCast) start(k *search, t target, accept collide.Accept) (impact collide.Impact, inside bool) {
	k.local = k.local[:0]
	for part := int32(0); part < c.shape.PartCount() && !inside; part++ {
		mover := c.mover(k, t, part)
		k.parts = t.shape.AppendParts(k.parts[:0], &k.walk, mover.Shape.Bounds(&mover.Frame).Expand(collide.RestGap))
		k.local, impact, inside = collide.Start(k.local, t.shape, k.parts, mover, accept)
	}
	for _, rest := range k.local {
		if rest.Normal, rest.Part = t.pose.Rotation.Rotate(rest.Normal), 0; !slices.Contains(k.rests, rest) {
			k.rests = append(k.rests, rest)
		}
	}
	return impact, inside
}

// meet returns where the probe first meets t, once it has started on all that it rests on.
func (c *probeCast) meet(k *search, t target, limit float32, accept collide.Accept) (first collide.Impact, hit bool) {
	if t.beside(c.pose.Position, c.direction, c.shape.Reach+c.shape.Radius+collide.Slop) {
		return first, false
	}
	k.local = k.local[:0]
	for _, rest := range k.rests {
		k.local = append(k.local, collide.Rest{Normal: t.pose.Unturn(rest.Normal), Sink: rest.Sink})
	}
	for part := range c.shape.PartCount() {
		mover := c.mover(k, t, part)
		if impact, ok := collide.CastFrom(k.local, t.shape, mover, limit, accept); ok && (!hit || impact.Fraction < limit) {
			first, hit, limit = impact, true, impact.Fraction
		}
	}
	return first, hit
}

// mover is a part of the probe, as t sees it. The next call overwrites it.
func (c *probeCast) mover(k *search, t target, part int32) *collide.Mover {
	convex, at := c.shape.Part(part, t.pose.Relative(c.pose))
	m := &k.mover
	m.Shape, m.Motion, m.Trail = convex, t.pose.Unturn(c.direction), &k.trail
	m.Frame.Set(at.Position, at.Rotation)
	return m
}
