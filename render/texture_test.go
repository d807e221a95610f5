package render_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func pixels(width int, rgba ...byte) *asset.Image {
	return &asset.Image{Width: width, Height: len(rgba) / 4 / width, Pix: rgba}
}

func (g *rig) textured(ref asset.TextureRef) *render.Material {
	return g.pbr(asset.Material{Unlit: true, BaseColorTexture: ref})
}

func TestATextureIsUprightAndKeepsItsColours(t *testing.T) {
	g := newRig(t)
	g.fill(g.textured(asset.TextureRef{
		Image:   pixels(2, 255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 188, 188, 188, 255),
		Sampler: asset.Sampler{MagFilter: asset.FilterNearest},
	}))
	p := g.draw()
	p.shows(-0.5, 0.5, red)
	p.shows(0.5, 0.5, green)
	p.shows(-0.5, -0.5, blue)
	p.shows(0.5, -0.5, gray(0.5))
}

func TestWrapModes(t *testing.T) {
	g := newRig(t)
	i := g.fill(nil)
	for wrap, want := range map[asset.Wrap][4]math32.Color{
		asset.WrapRepeat: {red, green, red, green},
		asset.WrapClamp:  {red, green, green, green},
		asset.WrapMirror: {red, green, green, red},
	} {
		g.scene.SetMaterial(i, g.textured(asset.TextureRef{
			Image:     pixels(2, 255, 0, 0, 255, 0, 255, 0, 255),
			Sampler:   asset.Sampler{MagFilter: asset.FilterNearest, WrapU: wrap},
			Transform: asset.UVTransform{Scale: math32.Vec2(2, 1)},
		}))
		p := g.draw()
		for n, c := range want {
			p.shows(float32(n)/2-0.75, 0, c)
		}
	}
}

func TestMipmapsAverageLight(t *testing.T) {
	g := newRig(t)
	row := append(bytes.Repeat([]byte{255}, 4), bytes.Repeat([]byte{0, 0, 0, 255}, 3)...)
	g.fill(g.textured(asset.TextureRef{Image: pixels(1024, bytes.Repeat(row, 256*1024)...)}))
	g.draw().shows(0, 0, gray(0.25))
}

func TestATextureChangesAndClosesWhileInFlight(t *testing.T) {
	g := newRig(t)
	texture, err := g.NewTexture(pixels(1, 128, 0, 0, 255), render.TextureOptions{Linear: true})
	require.NoError(t, err)
	m := g.textured(asset.TextureRef{})
	require.NoError(t, m.Values().SetTexture("baseColorTexture", texture))
	g.fill(m)
	g.draw().shows(0, 0, red.Scale(128.0/255))

	g.render()
	require.NoError(t, texture.Update(pixels(1, 0, 255, 0, 255)))
	g.draw().shows(0, 0, green)

	g.render()
	require.NoError(t, texture.Update(pixels(3, bytes.Repeat([]byte{0, 0, 255, 255}, 15)...)))
	oneLine(t, texture.Update(&asset.Image{Width: 2, Height: 2}))
	oneLine(t, texture.Update(pixels(1<<16, make([]byte, 4<<16)...)), "65536 x 1 pixels")
	g.draw().shows(0, 0, blue)

	g.render()
	texture.Close()
	g.draw().shows(0, 0, white)
	oneLine(t, texture.Update(pixels(1, 0, 0, 0, 0)), "closed")
}

func TestAProgramResolvesItsOwnReferences(t *testing.T) {
	g := newRig(t)
	values := render.PBR(asset.Material{Unlit: true, BaseColorTexture: asset.TextureRef{Image: pixels(1, 0, 0, 0, 0)}},
		func(asset.TextureRef) material.Reference { return "grass" })
	i := g.fill(g.material(values))
	oneLine(t, g.Render(g.frame), `"baseColorTexture"`, "a string is no texture")

	m, err := g.NewMaterial(values, render.MaterialOptions{Texture: func(ref material.Reference, linear bool) *render.Texture {
		assert.Equal(t, "grass", ref)
		assert.False(t, linear)
		texture, err := g.NewTexture(pixels(1, 0, 255, 0, 255), render.TextureOptions{})
		require.NoError(t, err)
		return texture
	}})
	require.NoError(t, err)
	g.scene.SetMaterial(i, m)
	g.draw().shows(0, 0, green)
}

func TestMaterialsShareAnImageUntilTheLastCloses(t *testing.T) {
	g := newRig(t)
	ref := asset.TextureRef{Image: pixels(256, bytes.Repeat([]byte{0, 0, 255, 255}, 256*256)...)}
	first := g.textured(ref)
	i := g.fill(first)
	g.render()
	assert.Greater(t, g.Stats().UploadedBytes, len(ref.Image.Pix))

	g.scene.SetMaterial(i, g.textured(ref))
	g.render()
	assert.Less(t, g.Stats().UploadedBytes, len(ref.Image.Pix))
	first.Close()
	g.draw().shows(0, 0, blue)
}

func TestTheNeutralNormalMapIsExactlyFlat(t *testing.T) {
	g := newRig(t)
	g.fill(g.material(compile(t, fragmentStage+`uniform sampler2D bumps; // @default(normal)
		void main() { ingotOutput(vec3(texture(bumps, ingotUV()).xyz * 2 - 1 == vec3(0, 0, 1))); }`)))
	g.draw().shows(0, 0, white)
}

// Quantized coordinates are large, and the transform makes them small.
func TestATinyTextureScaleKeepsItsPrecision(t *testing.T) {
	g := newRig(t)
	data := quad()
	for i := range data.UVs {
		data.UVs[i] = data.UVs[i].Scale(1 << 26)
	}
	g.quad = g.mesh(data)
	g.fill(g.textured(asset.TextureRef{
		Image: pixels(2, 255, 0, 0, 255, 0, 255, 0, 255), Sampler: asset.Sampler{MagFilter: asset.FilterNearest, NoMipmaps: true},
		Transform: asset.UVTransform{Scale: math32.Vec2(1.0/(1<<26), 1.0/(1<<26))},
	}))
	p := g.draw()
	p.shows(-0.1, 0, red)
	p.shows(0.1, 0, green)
}
