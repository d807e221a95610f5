package gpu

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/render/internal/vk"
)

func TestChoosingAnAdapter(t *testing.T) {
	of := func(name string, kind vk.PhysicalDeviceType, lacks string) *adapter {
		return &adapter{name: name, properties: vk.PhysicalDeviceProperties{DeviceType: kind}, lacks: lacks}
	}
	soft, chip := of("Soft", vk.PHYSICAL_DEVICE_TYPE_CPU, ""), of("Chip", vk.PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, "")
	card, old := of("Big Card", vk.PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, ""), of("Old Card", vk.PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, "Vulkan 1.3")
	for _, c := range []struct {
		all    []*adapter
		wanted string
		want   *adapter
	}{
		{[]*adapter{soft, card, chip}, "", card},
		{[]*adapter{old, soft, chip}, "", chip},
		{[]*adapter{old, soft}, "", soft},
		{[]*adapter{card, soft}, "sOFT", soft},
	} {
		got, err := chooseAdapter(c.all, c.wanted)
		require.NoError(t, err)
		assert.Equal(t, c.want.name, got.name)
	}

	_, err := chooseAdapter([]*adapter{old}, "")
	assert.ErrorIs(t, err, ErrUnavailable)
	assert.EqualError(t, err, "cannot use Vulkan: Old Card lacks Vulkan 1.3; update the driver")
	_, err = chooseAdapter([]*adapter{soft, chip}, "card")
	assert.EqualError(t, err, `no device is named like "card"; choose from ["Soft" "Chip"]`)
}

func TestAnAdapterWithTooFewStorageBuffersIsPassedOver(t *testing.T) {
	var a adapter
	a.properties.ApiVersion, a.features.DrawIndirectFirstInstance = vulkan13, 1
	a.properties.Limits.MaxPerStageDescriptorStorageBuffers = 4
	assert.Equal(t, "room for 8 storage buffers in a shader", a.shortfall())
	a.properties.Limits.MaxPerStageDescriptorStorageBuffers = 8
	assert.Empty(t, a.shortfall())
}
