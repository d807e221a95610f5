package render

import (
	"math"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/host"
)

// Sprite is an image or a shape in a [Layer]. Lengths are in the layer's units unless they say otherwise.
// One whose place is not finite is not drawn.
type Sprite struct {
	// Image is RGBA8, in sRGB with straight alpha, and changes only through [Renderer.UpdateImage]. Nil is solid white.
	Image *asset.Image
	// Source is the part of Image to show, in pixels from its top left corner. Zero is all of it.
	// What lies outside the image is cut off.
	Source math32.Box2
	// Normals is a normal map, for a layer that is Lit: RGBA8, with red to the right and green up. It is laid out as Image is, at any size.
	Normals *asset.Image

	Position math32.Vector2 // of the pivot
	// Rotation is in radians about the pivot, from the layer's +X towards its +Y:
	// anticlockwise in the world, and clockwise in a screen layer.
	Rotation float32
	Scale    math32.Vector2 // about the pivot, which a negative one mirrors in; zero means 1, 1
	// Size is before Scale. Zero means that of Source at [Camera2D.PixelsPerUnit], or 1, 1 with no image.
	Size  math32.Vector2
	Pivot opt.Value[math32.Vector2] // share of the size, from the top left; unset is the middle, unlike that of text

	Tint         opt.Value[math32.Color4] // linear; multiplies the image
	FlipX, FlipY bool                     // mirror the image within its rectangle
	Hidden       bool                     // neither drawn nor picked
	Additive     bool                     // adds its light to what is behind, and hides none of it

	// Order sorts a layer: higher is drawn later, and so on top. Among equals
	// [LayerOptions.YSort] decides, and then the index.
	Order float32

	// Slice keeps the borders of Source, in pixels, from stretching with Size. They do follow Scale.
	Slice Insets
	// Radius rounds the corners, up to a circle. Outline draws a stroke of that width inside
	// the edge, in place of the fill. Both are before Scale, and give anti-aliased edges.
	Radius, Outline float32
	Clip            opt.Value[math32.Box2] // what can be seen of it, in the layer's space; unset is no limit
	User            math32.Vector4         // for ingotUser in the layer's material
}

// Insets are distances inwards from the sides of a rectangle.
type Insets struct{ Left, Top, Right, Bottom float32 }

// RectSprite returns a solid rectangle.
func RectSprite(box math32.Box2, color math32.Color4) Sprite {
	size := box.Size()
	return Sprite{Position: box.Center(), Size: size, Tint: opt.Of(color), Hidden: size == math32.Vector2{}}
}

// CircleSprite returns a disc, which [Sprite.Outline] turns into a ring.
func CircleSprite(center math32.Vector2, radius float32, color math32.Color4) Sprite {
	return Sprite{Position: center, Size: math32.Vec2(2*radius, 2*radius), Radius: radius, Tint: opt.Of(color), Hidden: radius <= 0}
}

// LineSprite returns a segment with round ends, which are centred on its points.
func LineSprite(from, to math32.Vector2, width float32, color math32.Color4) Sprite {
	along := to.Sub(from)
	return Sprite{
		Position: from.Lerp(to, 0.5), Rotation: along.Angle(), Size: math32.Vec2(along.Length()+width, width),
		Radius: width / 2, Tint: opt.Of(color), Hidden: width <= 0,
	}
}

func (s *Sprite) trimmed() bool {
	_, clipped := s.Clip.Get()
	return s.Radius != 0 || s.Outline != 0 || s.Slice != Insets{} || clipped || s.User != math32.Vector4{}
}

// zeroClip is an empty box that stands for a Clip set to zero, as the shader takes zero for none.
var zeroClip = math32.Box2{Min: math32.Vector2{X: math.MaxFloat32, Y: math.MaxFloat32}}

func (s *Sprite) trim() host.SpriteTrim {
	clip, clipped := s.Clip.Get()
	if clipped && clip == (math32.Box2{}) {
		clip = zeroClip
	}
	return host.SpriteTrim{
		SliceMin: math32.Vec2(s.Slice.Left, s.Slice.Top), SliceMax: math32.Vec2(s.Slice.Right, s.Slice.Bottom), ClipMin: clip.Min, ClipMax: clip.Max,
		UserXY: math32.Vec2(s.User.X, s.User.Y), UserZW: math32.Vec2(s.User.Z, s.User.W), Radius: s.Radius, Outline: s.Outline,
	}
}

func (s *Sprite) restoreTrim(t *host.SpriteTrim) {
	s.Slice = Insets{t.SliceMin.X, t.SliceMin.Y, t.SliceMax.X, t.SliceMax.Y}
	switch clip := (math32.Box2{Min: t.ClipMin, Max: t.ClipMax}); clip {
	case math32.Box2{}:
	case zeroClip:
		s.Clip = opt.Of(math32.Box2{})
	default:
		s.Clip = opt.Of(clip)
	}
	s.User = math32.Vec4(t.UserXY.X, t.UserXY.Y, t.UserZW.X, t.UserZW.Y)
	s.Radius, s.Outline = t.Radius, t.Outline
}

// fillLook fills all but the images.
func (s *Sprite) fillLook(k *host.SpriteLook) {
	pivot, hasPivot := s.Pivot.Get()
	tint, hasTint := s.Tint.Get()
	k.SourceMin, k.SourceMax, k.Size, k.Pivot = s.Source.Min, s.Source.Max, s.Size, pivot
	k.RedGreen, k.BlueAlpha = math32.Vec2(tint.R, tint.G), math32.Vec2(tint.B, tint.A)
	k.Flags = flag(s.FlipX, host.SpriteFlipX) | flag(s.FlipY, host.SpriteFlipY) | flag(s.Hidden, host.SpriteHidden) | flag(s.Additive, host.SpriteAdditive) |
		flag(s.trimmed(), host.SpriteTrimmed) | flag(hasPivot, host.SpriteHasPivot) | flag(hasTint, host.SpriteHasTint)
}

func (s *Sprite) restoreLook(k *host.SpriteLook) {
	s.Source, s.Size = math32.Box2{Min: k.SourceMin, Max: k.SourceMax}, k.Size
	s.FlipX, s.FlipY = k.Flags&host.SpriteFlipX != 0, k.Flags&host.SpriteFlipY != 0
	s.Hidden, s.Additive = k.Flags&host.SpriteHidden != 0, k.Flags&host.SpriteAdditive != 0
	if k.Flags&host.SpriteHasPivot != 0 {
		s.Pivot = opt.Of(k.Pivot)
	}
	if k.Flags&host.SpriteHasTint != 0 {
		s.Tint = opt.Of(math32.RGBA(k.RedGreen.X, k.RedGreen.Y, k.BlueAlpha.X, k.BlueAlpha.Y))
	}
}

func flag(set bool, bit uint32) uint32 {
	if set {
		return bit
	}
	return 0
}
