package gpu

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/render/internal/vk"
)

func TestASwapchainSuitsItsSurface(t *testing.T) {
	const identity, quarterTurn, premultiplied, inherit = 1, 2, 2, 8
	s := Swapchain{d: &Device{}, asked: request{width: 5000, height: 1}}
	caps := vk.SurfaceCapabilitiesKHR{
		MinImageCount: 1, MaxImageCount: 2, CurrentExtent: vk.Extent2D{Width: math.MaxUint32, Height: math.MaxUint32},
		MinImageExtent: vk.Extent2D{Width: 16, Height: 16}, MaxImageExtent: vk.Extent2D{Width: 4096, Height: 4096},
		CurrentTransform: quarterTurn, SupportedTransforms: identity | quarterTurn, SupportedCompositeAlpha: premultiplied | inherit,
	}
	info := s.describe(&caps)
	assert.Equal(t, vk.Extent2D{Width: 4096, Height: 16}, info.ImageExtent)
	assert.EqualValues(t, 2, info.MinImageCount)
	assert.EqualValues(t, premultiplied, info.CompositeAlpha)
	assert.EqualValues(t, vk.PRESENT_MODE_FIFO_KHR, info.PresentMode)
	assert.EqualValues(t, identity, info.PreTransform, "the display turns the picture")

	caps.SupportedTransforms = quarterTurn
	assert.EqualValues(t, quarterTurn, s.describe(&caps).PreTransform)
}
