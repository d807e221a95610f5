package asset

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Material is a surface in glTF's metallic-roughness model. Each factor
// multiplies its texture. The zero value is opaque matt white.
type Material struct {
	Name string

	BaseColor        opt.Value[math32.Color4] // unset means opaque white
	BaseColorTexture TextureRef               // sRGB colour, with linear alpha

	Metallic                 float32            // 0 to 1
	Roughness                opt.Value[float32] // 0 to 1; unset means 1
	MetallicRoughnessTexture TextureRef         // linear: roughness in green, metallic in blue

	NormalTexture TextureRef         // linear, in tangent space, with green up
	NormalScale   opt.Value[float32] // multiplies the sampled X and Y; unset means 1

	OcclusionTexture  TextureRef         // linear, in red
	OcclusionStrength opt.Value[float32] // 0 to 1; unset means 1

	Emissive        math32.Color // includes any emissive strength, so may exceed 1
	EmissiveTexture TextureRef   // sRGB

	AlphaMode   AlphaMode
	AlphaCutoff opt.Value[float32] // for AlphaMask; unset means 0.5
	DoubleSided bool               // back faces are drawn, with their normals reversed
	Unlit       bool               // the base colour is shown as it is
}

// AlphaMode says what the base colour's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	AlphaOpaque AlphaMode = iota // nothing
	AlphaMask                    // the surface is absent where alpha is below the cutoff
	AlphaBlend                   // the surface is blended over what is behind it
)

// TextureRef is one use of an image by a material. The zero value is no texture.
type TextureRef struct {
	Image     *Image
	Sampler   Sampler
	UVSet     int // 0 for Mesh.UVs, 1 for Mesh.UVs2
	Transform UVTransform
}

// UVTransform scales, then rotates, then offsets texture coordinates. The zero
// value changes nothing.
type UVTransform struct {
	Offset   math32.Vector2
	Rotation float32        // radians, anticlockwise as seen on the image
	Scale    math32.Vector2 // all zero means 1; a file's zero scale loads as 1e-10
}

// Matrix returns the transform as a matrix that multiplies (u, v, 1).
func (t UVTransform) Matrix() math32.Matrix3 {
	scale := cmp.Or(t.Scale, math32.Vec2(1, 1))
	sin, cos := math32.Sincos(t.Rotation)
	return math32.Mat3Columns(
		math32.Vec3(cos, -sin, 0).Scale(scale.X),
		math32.Vec3(sin, cos, 0).Scale(scale.Y),
		math32.Vec3(t.Offset.X, t.Offset.Y, 1))
}

// Sampler says how an image is read. The zero value repeats and is trilinear.
type Sampler struct {
	MagFilter    Filter // when a texel is larger than a pixel
	MinFilter    Filter // when it is smaller
	MipFilter    Filter // between mipmap levels
	NoMipmaps    bool   // only the full-size image is read
	WrapU, WrapV Wrap
}

// Filter says how neighbouring texels or mipmap levels are combined.
type Filter uint8

// The filters.
const (
	FilterLinear Filter = iota
	FilterNearest
)

// Wrap says what lies beyond the edge of an image.
type Wrap uint8

// The wrap modes.
const (
	WrapRepeat Wrap = iota
	WrapClamp       // the edge texel
	WrapMirror      // the image again, reflected each time
)

// imagesOf lists the images that the materials use, in order of first use.
func imagesOf(materials []*Material) []*Image {
	var images []*Image
	for _, m := range materials {
		images = append(images, m.BaseColorTexture.Image, m.MetallicRoughnessTexture.Image,
			m.NormalTexture.Image, m.OcclusionTexture.Image, m.EmissiveTexture.Image)
	}
	return distinct(images)
}
