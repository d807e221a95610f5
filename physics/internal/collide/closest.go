package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// Closest finds the point of target, which is at the origin, that is nearest to b at pose, if their gap is within limit.
// The Fraction is that gap. Shapes that overlap have a Point that is in both, and no gap or Normal. b may not be a mesh.
func Closest(target, b *geom.Shape, pose geom.Pose, limit float32, accept Accept) (best Impact, found bool) {
	var c piece
	for j := range b.PartCount() {
		shape, at := b.Part(j, pose)
		frame := at.Frame()
		reach := bvh.Reach{Box: shape.Bounds(&frame).Expand(castGap), Limit: limit}
		target.Around(&reach, func(part int32) {
			if !c.load(target, part, j, accept) {
				return
			}
			near, gap := c.nearest(shape, &frame)
			if gap = math32.Max(gap, 0); gap > limit || found && gap == limit && part >= best.Part {
				return
			}
			best = Impact{gap, near.B.AddScaled(near.Normal, -math32.Min(shape.Radius+gap, near.Distance)), near.Normal, part}
			if gap == 0 {
				best.Normal = vec{}
			}
			found, limit, reach.Limit = true, gap, gap
		})
	}
	return best, found
}
