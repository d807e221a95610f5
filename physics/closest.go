package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// Closest returns the body that is nearest to a probe, within a distance that may be infinite.
// The hit's Point is on the body, and the probe's nearest point lies Distance from it along Normal.
// If the two overlap, Point is in both, and Distance and Normal are zero. Triangles count from either side.
func (w *World) Closest(probe Probe, distance float32, filter QueryFilter) (Hit, bool, error) {
	if err := cmp.Or(probe.check(), checkDistance(distance)); err != nil {
		return Hit{}, false, err
	}
	hit, ok := w.finder().closest(&probe.Shape.geom, probe.pose(), distance, &filter)
	return hit, ok, nil
}

// ClosestPoint is [World.Closest] for a point.
func (w *World) ClosestPoint(point math32.Vector3, distance float32, filter QueryFilter) (Hit, bool, error) {
	if err := cmp.Or(checkVector("point", point, maxPosition), checkDistance(distance)); err != nil {
		return Hit{}, false, err
	}
	hit, ok := w.finder().closest(&geom.Shape{}, geom.Pose{Position: point, Rotation: math32.QuatIdentity()}, distance, &filter)
	return hit, ok, nil
}

func checkDistance(distance float32) error {
	if !(distance >= 0) {
		return invalid("a query needs a distance of zero or more")
	}
	return nil
}

func (fi finder) closest(shape *geom.Shape, pose geom.Pose, distance float32, f *QueryFilter) (Hit, bool) {
	frame := pose.Frame()
	reach := bvh.Reach{Box: shape.Bounds(&frame), Limit: distance}
	var nearest first
	for _, tree := range [...]int{staticTree, movingTree} {
		fi.trees[tree].Around(&reach, func(body int32) {
			if !fi.findsBody(f, body) {
				return
			}
			impact, ok := collide.Closest(&fi.shapes[body].geom, shape, fi.pose(body).Relative(pose), reach.Limit,
				func(part, _ int32) bool { return fi.findsPart(f, body, part) })
			if ok {
				nearest.offer(&reach.Limit, body, &impact)
			}
		})
	}
	return fi.nearestHit(&nearest)
}
