package rigid

import (
	"fmt"
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// outline is the rectangle or disc of a sprite that a collider fits, in its
// entity's space. The zero value is none.
type outline struct {
	fitted, round bool
	size, center  math32.Vector2
}

func (b *Bodies) outlineOf(e ecs.Entity) outline {
	sprite := b.sprites.Read(e)
	if sprite == nil {
		return outline{}
	}
	size := b.scene.SpriteSize(e)
	shift := math32.Vec2(0.5, 0.5).Sub(b.scene.SpritePivot(e).Or(math32.Vec2(0.5, 0.5)))
	if shift.Y != 0 && !b.scene.SpriteLayer(sprite.Layer).Screen {
		shift.Y = -shift.Y
	}
	extent := size.Abs()
	return outline{fitted: true, round: extent.X == extent.Y && 2*sprite.Radius >= extent.X, size: extent, center: shift.Mul(size)}
}

// ellipseSides is how many a disc has once its scale is uneven.
const ellipseSides = 24

// shape is deeper than any overlap in the plane can be, so that the way out of
// a contact is never along Z, where the body cannot go. A sphere does for a disc.
func (o outline) shape(b *Bodies, scale math32.Vector3) (*physics.Shape, error) {
	size := o.scaled(scale)
	if !(size.X > 0 && size.Y > 0) || !size.IsFinite() {
		return nil, fmt.Errorf("its collider fits a sprite of %v by %v; give the sprite an area, or the collider a Shape", size.X, size.Y)
	}
	depth, one := 2*(size.X+size.Y), math32.Vec3(1, 1, 1)
	switch {
	case !o.round:
		return b.shapes.get(b.scene.Assets(), &scene.Collider{Shape: scene.ShapeBox, Size: math32.Vec3(size.X, size.Y, depth)}, one, "")
	case math32.Abs(size.X-size.Y) <= 1e-4*size.X:
		return b.shapes.get(b.scene.Assets(), &scene.Collider{Shape: scene.ShapeSphere, Radius: size.X / 2}, one, "")
	}
	points := make([]math32.Vector3, 0, 2*ellipseSides)
	for i := range ellipseSides {
		p := math32.Vec2(0.5, 0).Rotate(float32(i) * (2 * math.Pi / ellipseSides)).Mul(size)
		points = append(points, math32.Vec3(p.X, p.Y, -depth/2), math32.Vec3(p.X, p.Y, depth/2))
	}
	return physics.NewHull(points, physics.HullOptions{})
}

func (o outline) scaled(scale math32.Vector3) math32.Vector2 {
	return o.size.Mul(math32.Vec2(scale.X, scale.Y)).Abs()
}

// spriteFits finds the colliders whose sprite may have changed its size.
type spriteFits struct {
	allLayers *ecs.Query1[scene.SpriteLayer]
	solid     *ecs.Query1[scene.Sprite]
	sprites   *ecs.Tracker[scene.Sprite]
	animators *ecs.Tracker[scene.SpriteAnimator]
	layers    *ecs.Tracker[scene.SpriteLayer]
	units     map[ecs.Entity]layerUnits
	density   float32 // the camera's
	reloaded  uint64  // the library's count
	stale     bool    // all of them
}

// layerUnits is what of a SpriteLayer bears on a collider.
type layerUnits struct {
	id      int
	screen  bool
	density float32
}

func newSpriteFits(b *Bodies) *spriteFits {
	w, solid := b.world, ecs.With[scene.Collider]()
	o := &spriteFits{
		solid:   ecs.NewQuery1(w, ecs.Read[scene.Sprite](), solid),
		sprites: ecs.NewTracker[scene.Sprite](w, solid), animators: ecs.NewTracker[scene.SpriteAnimator](w, solid),
		allLayers: ecs.NewQuery1(w, ecs.Read[scene.SpriteLayer]()),
		layers:    ecs.NewTracker[scene.SpriteLayer](w), units: map[ecs.Entity]layerUnits{},
	}
	b.sprites.OnRemove(func(e ecs.Entity, _ *scene.Sprite) { b.markDirty(e) })
	ecs.StoreOf[scene.SpriteAnimator](w).OnRemove(func(e ecs.Entity, _ *scene.SpriteAnimator) { b.markDirty(e) })
	ecs.StoreOf[scene.SpriteLayer](w).OnRemove(func(e ecs.Entity, _ *scene.SpriteLayer) {
		b.looks.stale = b.looks.stale || o.units[e].screen
		delete(o.units, e)
		o.stale = true
	})
	return o
}

func (o *spriteFits) sync(b *Bodies) {
	for e, l := range o.layers.All() {
		if units := (layerUnits{l.ID, l.Screen, l.PixelsPerUnit}); units != o.units[e] {
			b.looks.stale = b.looks.stale || units.screen || o.units[e].screen
			o.units[e], o.stale = units, true
		}
	}
	if reloaded := b.scene.Assets().Reloaded(); reloaded != o.reloaded {
		o.reloaded, o.stale = reloaded, true
	}
	if camera := b.scene.Camera2D(); camera.PixelsPerUnit != o.density || o.stale {
		o.density, o.stale = camera.PixelsPerUnit, false
		for e := range o.solid.All() {
			b.refresh(e, false)
		}
	}
	refreshChanged(b, o.sprites)
	refreshChanged(b, o.animators)
}

func (o *spriteFits) forgetChanges(b *Bodies) {
	o.sprites.Clear()
	o.animators.Clear()
	o.layers.Clear()
	clear(o.units)
	for e, l := range o.allLayers.All() {
		o.units[e] = layerUnits{l.ID, l.Screen, l.PixelsPerUnit}
	}
	o.density, o.reloaded, o.stale = b.scene.Camera2D().PixelsPerUnit, b.scene.Assets().Reloaded(), false
}
