package sprite

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/host"
)

// reach bounds how far any sprite that a layer has had extends from its position, so
// that the vertex stage can drop most that are out of view having read nothing else.
type reach struct {
	units  float32 // of sprites with a size of their own
	pixels float32 // of those that are the size of their source
	images float32 // of those that are the size of their image, as a share of it
	scale  float32
}

// raise passes over NaN, as such a sprite is not drawn.
func raise(most *float32, x float32) {
	if x > *most {
		*most = x
	}
}

func (r *reach) addLook(k *host.SpriteLook) {
	one, share := math32.Vec2(1, 1), math32.Vec2(0.5, 0.5)
	if k.Flags&host.SpriteHasPivot != 0 {
		share = k.Pivot.Max(one.Sub(k.Pivot))
	}
	switch source := k.SourceMax.Sub(k.SourceMin); {
	case k.Size != math32.Vector2{} || k.Image == 0:
		raise(&r.units, cmp.Or(k.Size, one).Abs().Dot(share))
	case source != math32.Vector2{}:
		raise(&r.pixels, source.Dot(share))
	default:
		raise(&r.images, share.X+share.Y)
	}
}

func (r *reach) addScale(scale math32.Vector2) {
	scale = cmp.Or(scale, math32.Vec2(1, 1)).Abs()
	raise(&r.scale, scale.X)
	raise(&r.scale, scale.Y)
}

// distance returns the bound in units, given the longest side of any image.
func (r *reach) distance(texel float32, longest int) float32 {
	return r.scale * max(r.units, texel*max(r.pixels, r.images*float32(longest)))
}
