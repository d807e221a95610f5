package render_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render"
)

// fineStripes are black and white, four texels to each pixel of the rig's picture.
func fineStripes() *asset.Image {
	return &asset.Image{Width: 4 * side, Height: 1, Pix: bytes.Repeat([]byte{0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255}, side)}
}

func TestSamplersOfOneImageShareItsPixels(t *testing.T) {
	g, img := newRig(t), fineStripes()
	show := func(s asset.Sampler) *render.Material {
		return g.pbr(asset.Material{Unlit: true, BaseColorTexture: asset.TextureRef{Image: img, Sampler: s}})
	}
	crisp := show(asset.Sampler{NoMipmaps: true})
	i := g.fill(crisp)
	g.draw().shows(0, 0, white)
	images := g.Census().Objects["VkImage"]

	g.scene.SetMaterial(i, show(asset.Sampler{WrapU: asset.WrapClamp}))
	g.draw().shows(0, 0, gray(0.5))
	assert.Equal(t, images, g.Census().Objects["VkImage"])
	crisp.Close()
	g.draw().shows(0, 0, gray(0.5))
}

func TestATextureWithAnotherSamplerFollowsAndOutlivesTheFirst(t *testing.T) {
	g := newRig(t)
	first, err := g.NewTexture(fineStripes(), render.TextureOptions{})
	require.NoError(t, err)
	second, err := first.WithSampler(asset.Sampler{NoMipmaps: true})
	require.NoError(t, err)
	values := render.PBR(asset.Material{Unlit: true}, render.PBROptions{})
	require.NoError(t, values.SetTexture("baseColorTexture", second))
	g.fill(g.material(values))

	require.NoError(t, first.Update(&asset.Image{Width: 1, Height: 1, Pix: []byte{255, 0, 0, 255}}))
	first.Close()
	g.draw().shows(0, 0, red)
	_, err = first.WithSampler(asset.Sampler{})
	oneLine(t, err, "closed")
	second.Close()
	g.draw().shows(0, 0, white)
}
