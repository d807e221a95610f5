package scene

import (
	"cmp"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Sprite draws an image or a shape at its entity: at the X and Y of its place in
// the world, with its turn about Z and its scale. Z has no effect. The fields
// are those of [render.Sprite].
//
// What is on top is decided by Layer, then Order, then the layer's YSort, and
// last by [Tools.SpriteRank].
type Sprite struct {
	Texture library.Texture // zero is solid white; one that was released draws nothing
	Source  math32.Box2     // pixels of the texture; zero is all of it. A SpriteAnimator overrides it
	Normals library.Texture // a normal map that is laid out as Texture is, for a layer that is Lit

	Layer int     // the ID of a [SpriteLayer], which need not exist
	Order float32 // within the layer; higher is on top

	Size  math32.Vector2            // before the entity's scale; zero means that of Source, or 1, 1 with no texture
	Pivot opt.Value[math32.Vector2] // the point that is at the entity, as a share of the size from the top left; unset is the middle

	Tint         opt.Value[math32.Color4] // multiplies the texture; unset means white
	FlipX, FlipY bool
	Hidden       bool // neither drawn nor picked; its children still are
	Additive     bool

	Slice           render.Insets          // nine-slice borders, in pixels of Source
	Radius, Outline float32                // rounded corners, up to a circle; a stroke in place of the fill
	Clip            opt.Value[math32.Box2] // in the layer's space; unset is no limit
	User            math32.Vector4         // what ingotUser() returns in the layer's material
}

// SpriteLayer holds the settings of the sprites whose Layer is its ID, and goes on
// any entity. A layer without one has the zero value's. Of several with one ID,
// that of the lowest [ecs.Entity.Index] counts. Layers are drawn in ascending ID,
// over the models.
type SpriteLayer struct {
	ID       int
	Screen   bool                      // in pixels of the picture, from its top left with Y down, and not seen through the camera
	Parallax opt.Value[math32.Vector2] // the share of the camera's movement that it is seen from; unset means 1, 1
	Filter   asset.Filter              // linear, or nearest for pixel art
	YSort    bool                      // what is lower in the picture is on top
	Hidden   bool
	Material library.Material // of a sprite shader; zero, or one that was released, means the built-in one
	Mask     render.Mask      // the groups that it is in, for a [Camera2D]'s Mask; 0 means the first

	// BlendSRGB tints and blends in sRGB numbers, as paint programs and Tiled do, and not in linear light.
	BlendSRGB bool
	// Lit multiplies its sprites by the light of each [Light2D], and of the [Lighting2D].
	Lit bool
	// PostProcess draws it, and all beneath it, before the [Environment]'s Post, bloom and tone mapping, with colours that may exceed 1.
	PostProcess bool

	// PixelsPerUnit sizes the layer's sprites that have no Size, and their nine-slice
	// borders. 0 means that of the main [Camera2D], or in a Screen layer, 1.
	PixelsPerUnit float32
}

// Options returns the settings as a [render.Layer] takes them, all but the Material, of which only a gpu.Cache has the renderer's copy.
func (l SpriteLayer) Options() render.LayerOptions {
	return render.LayerOptions{
		Order: l.ID, Screen: l.Screen, Parallax: l.Parallax, PixelsPerUnit: l.PixelsPerUnit,
		Filter: l.Filter, YSort: l.YSort, Hidden: l.Hidden, BlendSRGB: l.BlendSRGB, Lit: l.Lit, PostProcess: l.PostProcess,
	}
}

// SpritePickOptions narrows the search for the sprite at a pixel. The zero value finds
// any that is drawn, by its whole shape.
type SpritePickOptions struct {
	// MinAlpha, if above 0, looks through a sprite wherever it is less opaque than that.
	MinAlpha float32
	// Accept, if set, is asked about each entity that is hit, from the top, until it agrees.
	Accept func(ecs.Entity) bool
}

// sprites reaches a scene's 2D components.
type sprites struct {
	store     *ecs.Store[Sprite]
	animators *ecs.Store[SpriteAnimator]
	layers    *ecs.Query1[SpriteLayer]
	cameras   *ecs.Query1[Camera2D]
}

func newSprites(w *ecs.World) sprites {
	return sprites{
		store: ecs.StoreOf[Sprite](w), animators: ecs.StoreOf[SpriteAnimator](w),
		layers:  ecs.NewQuery1(w, ecs.Read[SpriteLayer]()),
		cameras: ecs.NewQuery1(w, ecs.Read[Camera2D]()),
	}
}

// SpriteLayer returns the settings that a layer has now, with PixelsPerUnit filled in.
func (s *Scene) SpriteLayer(id int) SpriteLayer {
	entity, found := ecs.None, SpriteLayer{ID: id}
	for e, l := range s.sprites.layers.All() {
		if l.ID == id && (entity == ecs.None || e.Index() < entity.Index()) {
			entity, found = e, *l
		}
	}
	if !usableDensity(found.PixelsPerUnit) {
		found.PixelsPerUnit = 1
		if _, c := s.sprites.camera(); !found.Screen && usableDensity(c.PixelsPerUnit) {
			found.PixelsPerUnit = c.PixelsPerUnit
		}
	}
	return found
}

func usableDensity(pixelsPerUnit float32) bool {
	return pixelsPerUnit > 0 && math32.IsFinite(pixelsPerUnit)
}

// SpriteSize returns the size of e's [Sprite] before its entity's scale, in the
// units of its layer, or zero if it has none. With a sheet, it goes by the untrimmed first frame of the tag.
func (s *Scene) SpriteSize(e ecs.Entity) math32.Vector2 {
	sprite := s.sprites.store.Read(e)
	if sprite == nil {
		return math32.Vector2{}
	}
	if f := s.sprites.animators.Read(e).firstFrame(s.assets); f != nil {
		density := s.SpriteLayer(sprite.Layer).PixelsPerUnit
		return cmp.Or(sprite.Size, f.Size.Div(math32.Vec2(density, density)))
	}
	image, _ := s.assets.Texture(sprite.Texture)
	if image == nil || sprite.Size != (math32.Vector2{}) {
		return cmp.Or(sprite.Size, math32.Vec2(1, 1))
	}
	source, whole := sprite.Source, math32.Rect(0, 0, float32(image.Width), float32(image.Height))
	if a := s.sprites.animators.Read(e); a != nil {
		source = cmp.Or(a.Source(), source)
	}
	size, density := cmp.Or(source, whole).Intersect(whole).Size(), s.SpriteLayer(sprite.Layer).PixelsPerUnit
	return size.Max(math32.Vector2{}).Div(math32.Vec2(density, density))
}
