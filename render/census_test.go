package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render"
)

func TestTheCensusFollowsATexture(t *testing.T) {
	g := newRig(t)
	settled := func() render.Census {
		for range 4 {
			require.NoError(t, g.Render(g.frame))
		}
		return g.Census()
	}
	before := settled()
	img := &asset.Image{Width: 64, Height: 64, Format: asset.RGBA8, Pix: make([]byte, 64*64*4)}
	texture, err := g.NewTexture(img, render.TextureOptions{})
	require.NoError(t, err)
	with := settled()
	assert.Equal(t, before.Objects["VkImage"]+1, with.Objects["VkImage"])
	assert.GreaterOrEqual(t, with.UsedBytes, before.UsedBytes+len(img.Pix))
	assert.Greater(t, with.AllocatedBytes, with.UsedBytes)
	assert.Positive(t, with.Objects["VkCommandBuffer"])

	texture.Close()
	assert.Equal(t, before.Objects["VkImage"], settled().Objects["VkImage"])
	g.Close()
	assert.Equal(t, render.Census{Objects: map[string]int{}}, g.Census())
}
