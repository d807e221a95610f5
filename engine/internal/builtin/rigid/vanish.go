package rigid

import (
	"errors"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// errVanished stands for a shape or body that its scale has made too small for physics.
// That is no mistake: it is left out of the simulation until it grows.
var errVanished = errors.New("its scale leaves it no volume")

// shape returns a part's shape at a scale, or errVanished.
func (b *Bodies) shape(r *record, p *part, scale math32.Vector3) (*physics.Shape, error) {
	if scale == (math32.Vector3{}) { // which to physics means 1
		return nil, errVanished
	}
	shape, err := b.scaledShape(r, p, scale)
	if err == nil || errors.Is(err, errVanished) || !(scale.Abs().MinComponent() < 1) {
		return shape, err
	}
	grow := func(v float32) float32 {
		if v < 0 {
			return min(v, -1)
		}
		return max(v, 1)
	}
	grown := math32.Vec3(grow(scale.X), grow(scale.Y), grow(scale.Z))
	if _, still := b.scaledShape(r, p, grown); still != nil {
		return nil, err
	}
	if isThin(scale) && !r.hadVolume {
		// A floor with no thickness is a mistake. In a file or a copy, it may be one that the game squashed.
		if !b.scene.Tools().HasID(p.entity) {
			return nil, err
		}
		b.scene.Warn(p.entity, flatCollider)
	}
	return nil, errVanished
}

// isThin reports whether just one axis is next to nothing beside the others.
func isThin(scale math32.Vector3) bool {
	size := scale.Abs()
	middle := max(min(size.X, size.Y), min(max(size.X, size.Y), size.Z))
	return size.MinComponent() < middle/100
}

// tooLight reports whether physics refused a body only for the mass of its tiny volume.
func (b *Bodies) tooLight(r *record, o physics.BodyOptions) bool {
	if r.recipe.body.Mass != 0 || !(o.Shape.Volume() < 1e-6) {
		return false
	}
	o.Mass = 1
	trial, err := b.scratchWorld().AddBody(o)
	return err == nil && b.scratch.RemoveBody(trial) == nil
}
