package render_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"strings"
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
	texture, err := g.NewTexture(pixels(1, 188, 0, 0, 255), render.TextureOptions{})
	require.NoError(t, err)
	m := g.textured(asset.TextureRef{})
	require.NoError(t, m.Values().SetTexture("baseColorTexture", texture))
	g.fill(m)
	g.draw().shows(0, 0, red.Scale(0.5))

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
		render.PBROptions{Texture: func(asset.TextureRef) material.Reference { return "grass" }})
	m, err := g.NewMaterial(values, render.MaterialOptions{Texture: func(r render.TextureRequest) (*render.Texture, error) {
		if r != (render.TextureRequest{Reference: "grass"}) {
			return nil, fs.ErrNotExist
		}
		return g.NewTexture(pixels(1, 0, 255, 0, 255), render.TextureOptions{})
	}})
	require.NoError(t, err)
	g.fill(m)
	g.draw().shows(0, 0, green)

	require.NoError(t, values.SetTexture("baseColorTexture", "sand"))
	g.draw().shows(0, 0, white)
	require.ErrorIs(t, m.Err(), fs.ErrNotExist)
	g.log.Reset()
}

func TestAWrongTextureShowsTheDefaultAndIsReportedOnce(t *testing.T) {
	g := newRig(t)
	m := g.textured(asset.TextureRef{})
	g.fill(m)
	good := image.NewRGBA(image.Rect(5, 5, 6, 6))
	good.Set(5, 5, color.RGBA{188, 0, 0, 255})
	for want, ref := range map[string]material.Reference{
		"a string is no texture": "grass",
		"another renderer":       must(newRig(t).NewTexture(pixels(1, 0, 0, 0, 0), render.TextureOptions{})),
		"torn":                   &asset.Image{Name: "torn", Width: 2, Height: 2},
		"is nil":                 (*image.RGBA)(nil),
		"sides of 1 to":          image.Black,
	} {
		require.NoError(t, m.Values().SetTexture("baseColorTexture", ref))
		g.render()
		g.draw().shows(0, 0, white)
		oneLine(t, m.Err(), `"baseColorTexture"`, want)
		assert.Equal(t, 1, strings.Count(g.log.String(), "\n"))
		g.log.Reset()

		require.NoError(t, m.Values().SetTexture("baseColorTexture", good))
		g.draw().shows(0, 0, red.Scale(0.5))
		require.NoError(t, m.Err())
	}
}

func TestTheSamplerDecidesATexturesColourSpace(t *testing.T) {
	const samplers = "uniform sampler2D data;\nuniform sampler2D paint; // @color\n"
	for _, linear := range []bool{false, true} {
		g := newRig(t)
		values := compile(t, bands(samplers, "texelFetch(data, ivec2(0), 0).rgb", "texelFetch(paint, ivec2(0), 0).rgb",
			"texelFetch(data, ivec2(0), 1).rgb", "texelFetch(paint, ivec2(0), 1).rgb"))
		texture := must(g.NewTexture(pixels(2, 188, 0, 0, 255, 0, 0, 0, 255), render.TextureOptions{Linear: linear}))
		require.NoError(t, errors.Join(values.SetTexture("data", texture), values.SetTexture("paint", texture)))
		g.fill(g.material(values))
		shows := func(c math32.Color) {
			t.Helper()
			g.draw().showsBands(c.Scale(188.0/255), c.Scale(0.5), c.Scale(94.0/255), c.Scale(0.25))
		}
		shows(red)
		require.NoError(t, texture.Update(pixels(2, 0, 188, 0, 255, 0, 0, 0, 255)))
		shows(green)
		require.NoError(t, texture.Update(pixels(2, bytes.Repeat([]byte{0, 0, 188, 255, 0, 0, 0, 255}, 2)...)))
		shows(blue)
	}
}

func TestATargetIsReadAndStillShown(t *testing.T) {
	g := newRig(t)
	target := must(g.NewTarget(render.TargetOptions{Width: 32, Height: 16}))
	width, height := target.Size()
	assert.Equal(t, [2]int{32, 16}, [2]int{width, height})
	assert.Zero(t, picture{must(target.ReadImage()), t}.lit())

	i := g.patch(green, placed(0, 0.5, 0, 1))
	inner := g.frame
	inner.Target = target
	require.NoError(t, g.Render(inner))
	p := picture{must(target.ReadImage()), t}
	assert.Equal(t, image.Rect(0, 0, 32, 16), p.Rect)
	p.shows(0, 0.5, green)
	p.shows(0, -0.5, black)

	g.scene.Remove(i)
	m := g.textured(asset.TextureRef{})
	require.NoError(t, m.Values().SetTexture("baseColorTexture", target))
	g.fill(m)
	g.draw().shows(0, 0.5, green)

	target.Close()
	_, err := target.ReadImage()
	oneLine(t, err, "closed")
	_, err = must(g.NewTexture(pixels(1, 0, 0, 0, 0), render.TextureOptions{})).ReadImage()
	oneLine(t, err, "NewTarget")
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
