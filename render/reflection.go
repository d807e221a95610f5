package render

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/passes/reflections"
)

// ReflectionProbe has the surfaces in a box reflect the scene in place of the sky. The renderer captures the scene
// from one point, and projects that on the box, so fit the box to a room's walls. Where boxes overlap, the smaller wins.
//
// It is captured when it is new or has moved, and when Mask, Revision or the frame's [Environment.Probes] change.
// One whose numbers are not finite is left out.
type ReflectionProbe struct {
	Position math32.Vector3 // of the box's centre
	Rotation math32.Quaternion
	Size     math32.Vector3 // metres; a side of 0 means 10
	Offset   math32.Vector3 // from the centre to where it is captured, along the box's axes
	Blend    float32        // metres outside the box over which it fades out; 0 means 0.5
	Mask     Mask           // what it captures; leave out what moves
	Revision int            // change it to capture again
}

// inner reports whether the probe is finite.
func (p *ReflectionProbe) inner(scene uint32) (reflections.Probe, bool) {
	const least = 0.01 // of Blend, so that a wall at the box's side is not lost to rounding
	side := func(metres float32) float32 { return cmp.Or(math32.Abs(metres), DefaultReflectionSize) }
	rotation := p.Rotation.Normalize()
	made := reflections.Probe{
		Shot:   reflections.Shot{Eye: p.Position.Add(rotation.Rotate(p.Offset)), Rotation: rotation, Scene: scene, Mask: p.Mask.ofView()},
		Center: p.Position, Extent: math32.Vec3(side(p.Size.X), side(p.Size.Y), side(p.Size.Z)).Scale(0.5),
		Blend: max(cmp.Or(p.Blend, DefaultReflectionBlend), least), Revision: p.Revision,
	}
	return made, made.Eye.IsFinite() && p.Rotation.IsFinite() && made.Extent.IsFinite() && math32.IsFinite(made.Blend)
}
