package billboard

import (
	"cmp"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// The heights of a billboard with no Size.
const (
	defaultHeight       = 1
	defaultScreenHeight = 0.1
)

func (d *drawing) showBillboard(c *card, b *Billboard) bool {
	image, sampler := d.scene.Assets().Texture(b.Texture)
	if !d.useMaterial(c, materialKey{cutout: b.Cutout, image: image, sampler: sampler}) || b.Hidden || image == nil && b.Texture != 0 {
		return false
	}
	var ok bool
	if c.appearance, ok = b.appearance(image); !ok {
		d.scene.Warn(c.entity, "its Billboard's Source has none of its texture, so it is not drawn; give pixels from the top left")
		return false
	}
	if d.square == nil {
		var mesh asset.Mesh
		addQuad(&mesh, c.extent)
		if !d.setMesh(&d.square, &mesh) {
			return false
		}
	}
	d.instances.SetMesh(c.instance, d.square)
	return true
}

// appearance reports false if Source has none of the image, which may be nil.
func (b *Billboard) appearance(image *asset.Image) (appearance, bool) {
	square := math32.Rect(0, 0, 1, 1)
	whole, source := square, square
	if image != nil {
		whole = math32.Rect(0, 0, float32(image.Width), float32(image.Height))
		source = cmp.Or(b.Source, whole).Intersect(whole)
	}
	shape := source.Size()
	if !(shape.X > 0 && shape.Y > 0) {
		return appearance{}, false
	}
	height := float32(defaultHeight)
	if b.ScreenSize {
		height = defaultScreenHeight
	}
	low, high := source.Min.Div(whole.Max), source.Max.Div(whole.Max)
	a := appearance{
		extent: square, paint: math32.Vec4(low.X, low.Y, high.X, high.Y), tint: b.Tint,
		facing: b.Facing, screenSize: b.ScreenSize, depthOffset: b.DepthOffset,
		lit: b.Lit, shadow: b.Lit && b.Cutout && !b.ScreenSize, mask: b.Mask,
	}
	a.frame(square.Max, b.Pivot, b.Offset, cmp.Or(b.Size, shape.Scale(height/shape.Y)))
	return a, true
}
