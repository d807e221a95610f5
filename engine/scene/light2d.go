package scene

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Light2D shines from its entity on each [SpriteLayer] that is Lit. The fields are those of
// [render.Light2D]. Lengths are in the world's units, whatever the entity's scale.
type Light2D struct {
	Color     opt.Value[math32.Color] // unset means white
	Intensity opt.Value[float32]      // unset means 1
	Range     float32                 // where it has faded to nothing; 0 means 128 of the art's pixels
	Height    float32                 // a low light brings out normal maps more; 0 means a quarter of Range

	// With an OuterAngle it is a cone along the entity's +X, which fades between these angles from that axis, in radians.
	InnerAngle, OuterAngle float32

	NoShadow bool
	Radius   float32 // of the source: a larger one has softer shadows; 0 means a fortieth of Range
}

// Lighting2D holds what a scene's 2D lights share, and goes on any entity. A scene without one has the
// zero value's. Of several, that of the lowest [ecs.Entity.Index] counts.
type Lighting2D struct {
	Ambient opt.Value[math32.Color] // reaches everywhere; unset means [DefaultAmbient2D] of white
	Rim     opt.Value[float32]      // how far light goes into an [Outline]'s solid; unset means 24 of the art's pixels
}

// DefaultAmbient2D is the brightness of a [Lighting2D]'s unset Ambient.
const DefaultAmbient2D = 0.05

// ShadowCaster2D has its entity's [Sprite] cast shadows, by the rectangle or disc that a [Collider] would fit to it.
//
// An [Outline] needs none: it casts unless its collider is a sensor or one-way, and even then with one. It takes
// these settings from its own entity, or else from the nearest ancestor that has them, such as a tile map.
type ShadowCaster2D struct {
	Off bool
	Rim opt.Value[float32] // how far light goes into it; unset means all of a sprite, and the [Lighting2D]'s for an outline
}
