package rigid

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/engine/internal/polygon"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// A flat body is one of a 2D game. Physics has it at Z = 0, while its record and its Transform keep the game's Z.

// flatMaxSlope is a degree more than a tile's diagonal, which rounding could otherwise make too steep.
const flatMaxSlope = 46 * math.Pi / 180

func (r *recipe) flatten() {
	if r.body.Locks |= physics.LockPlane; r.walks {
		r.character.MaxSlope = opt.Of(r.character.MaxSlope.Or(flatMaxSlope))
	}
}

// inPlane returns a position or a velocity as physics has it.
func (r *record) inPlane(v math32.Vector3) math32.Vector3 {
	if r.flat {
		v.Z = 0
	}
	return v
}

// aboutZ returns a spin as physics has it.
func (r *record) aboutZ(spin math32.Vector3) math32.Vector3 {
	if r.flat {
		spin.X, spin.Y = 0, 0
	}
	return spin
}

// atOwnZ returns one of physics' positions as the game has it.
func (r *record) atOwnZ(position math32.Vector3) math32.Vector3 {
	if r.flat {
		position.Z = r.pose.Position.Z
	}
	return position
}

// boxOf returns the edges of a part at a scale, if it is a box. A scale of no depth counts as 1.
func boxOf(p *part, scale math32.Vector3) (size math32.Vector3, ok bool) {
	c := &p.collider
	switch {
	case c.Shape == scene.ShapeBox:
		size = math32.Vec3(cmp.Or(c.Size.X, 1), cmp.Or(c.Size.Y, 1), cmp.Or(c.Size.Z, 1))
	case c.Shape == scene.ShapeFit && c.Model == library.Box:
		size = math32.Vec3(1, 1, 1)
	default:
		return size, false
	}
	return size.Mul(math32.Vec3(scale.X, scale.Y, cmp.Or(scale.Z, 1)).Abs()), true
}

// flatShape returns the collider and scale that a flat body's part is made from. A box is deepened
// as a sprite's is, and what is round takes its radius from the plane alone.
func flatShape(p *part, scale math32.Vector3) (scene.Collider, math32.Vector3) {
	if size, ok := boxOf(p, scale); ok && size.MinComponent() > 0 {
		size.Z = max(size.Z, 2*(size.X+size.Y))
		return scene.Collider{Shape: scene.ShapeBox, Size: size}, math32.Vec3(1, 1, 1)
	}
	if s := p.collider.Shape; s == scene.ShapeSphere || s == scene.ShapeCapsule || s == scene.ShapeCylinder {
		scale.Z = math32.Abs(scale.X)
	}
	scale.Z = cmp.Or(scale.Z, 1)
	return p.collider, scale
}

// flatMass returns the mass of a flat body and its centre, which owe nothing to the depth that its
// shapes are given. Sprites and polygons count as a metre deep. For any other body the mass is 0.
func (b *Bodies) flatMass(r *record) (mass float32, center math32.Vector3) {
	var total float32
	for i := 0; r.flat && i < len(r.parts); i++ {
		p := &r.parts[i]
		if p.collider.Sensor && len(r.parts) > 1 || isSurface(p.collider.Shape) {
			continue
		}
		place := r.placeOf(p)
		volume, middle := b.flatVolume(r, p, place.Scale)
		if middle != (math32.Vector3{}) {
			place.Position = place.Position.Add(place.Rotation.Rotate(middle))
		}
		total, center = total+volume, center.AddScaled(place.Position, volume)
	}
	if !(total > 0) {
		return 0, math32.Vector3{}
	}
	return total * cmp.Or(r.recipe.body.Density, physics.DefaultDensity), center.Scale(1 / total)
}

// flatVolume is 0 for a part that has no shape, which making the body then reports.
func (b *Bodies) flatVolume(r *record, p *part, scale math32.Vector3) (volume float32, middle math32.Vector3) {
	switch box, isBox := boxOf(p, scale); {
	case p.outline.fitted:
		size := p.outline.scaled(scale)
		if volume = float32(size.X * size.Y); p.outline.round {
			volume = float32(volume * (math.Pi / 4))
		}
	case isBox:
		volume = float32(box.X * box.Y * box.Z)
	case p.collider.Shape == scene.ShapePolygon:
		pieces, _ := convexPieces(b.outlines.Read(p.entity), scale)
		for _, piece := range pieces {
			area, at := polygon.Centroid(piece)
			volume, middle = volume+area, middle.AddScaled(math32.Vec3(at.X, at.Y, 0), area)
		}
		middle = middle.Scale(1 / cmp.Or(volume, 1))
	default:
		if shape, err := b.scaledShape(r, p, scale); err == nil {
			return shape.Volume(), shape.CenterOfMass()
		}
	}
	return volume, middle
}
