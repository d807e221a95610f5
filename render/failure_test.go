package render_test

import (
	"reflect"
	"testing"

	"github.com/ebitengine/purego"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// failing has a Vulkan command return a result, in place of the driver, until it is mended.
func (g *rig) failing(command string, result vk.Result) (mend func()) {
	return g.replacing(command, func() uintptr { return uintptr(result) })
}

// replacing is failing with any function that C can call.
func (g *rig) replacing(command string, with any) (mend func()) {
	entry := g.command(command)
	driver := *entry
	*entry = purego.NewCallback(with)
	return func() { *entry = driver }
}

func (g *rig) command(name string) *uintptr {
	return (*uintptr)(reflect.ValueOf(g.Commands()).Elem().FieldByName(name).Addr().UnsafePointer())
}

func TestRunningOutOfMemoryIsAnErrorThatLosesNothing(t *testing.T) {
	g := newRig(t)
	g.patch(red, placed(0, 0, 0, 1))
	source := g.mesh(puppet())
	g.draw().shows(0, 0, red)

	mendBuffers, mendImages := g.failing("vkCreateBuffer", vk.ERROR_OUT_OF_DEVICE_MEMORY), g.failing("vkCreateImage", vk.ERROR_OUT_OF_DEVICE_MEMORY)
	_, err := g.NewMesh(puppet())
	require.ErrorIs(t, err, render.ErrOutOfMemory)
	_, err = g.NewDeformable(source)
	require.ErrorIs(t, err, render.ErrOutOfMemory)
	_, err = g.NewTexture(&asset.Image{Width: 1, Height: 1, Pix: make([]byte, 4)}, render.TextureOptions{})
	require.ErrorIs(t, err, render.ErrOutOfMemory)
	require.ErrorIs(t, g.quad.Update(asset.NewSphere(asset.SphereOptions{})), render.ErrOutOfMemory)
	g.Resize(2*side, 2*side)
	require.ErrorIs(t, g.Render(g.frame), render.ErrOutOfMemory)
	mendBuffers()
	mendImages()

	g.draw().shows(0.45, 0.45, red) // a corner, which the ball would not have
}

func TestALostDeviceIsAnErrorFromThenOn(t *testing.T) {
	g := newRig(t)
	g.fill(g.flat)
	g.render()
	mend := g.failing("vkQueueSubmit2", vk.ERROR_DEVICE_LOST)
	require.ErrorIs(t, g.Render(g.frame), render.ErrDeviceLost)
	mend()

	require.ErrorIs(t, g.Render(g.frame), render.ErrDeviceLost)
	require.ErrorIs(t, g.quad.Update(quad()), render.ErrDeviceLost)
	_, err := g.NewMesh(quad())
	require.ErrorIs(t, err, render.ErrDeviceLost)
	_, err = g.ReadImage()
	require.ErrorIs(t, err, render.ErrDeviceLost)
}

func TestAFrameThatCannotBeSubmittedLosesTheDevice(t *testing.T) {
	g := newRig(t)
	defer g.failing("vkQueueSubmit2", vk.ERROR_OUT_OF_HOST_MEMORY)()
	err := g.Render(g.frame)
	require.ErrorIs(t, err, render.ErrDeviceLost)
	require.NotErrorIs(t, err, render.ErrOutOfMemory, "closing things would not help")
}

// The layer would report any command that followed, as the command buffer has ended.
func TestAFrameStopsWhenTheDeviceIsLostWhileItResolvesATexture(t *testing.T) {
	g := newRig(t)
	values := render.PBR(asset.Material{}, render.PBROptions{})
	m, err := g.NewMaterial(values, render.MaterialOptions{Texture: func(render.TextureRequest) (*render.Texture, error) {
		defer g.failing("vkQueueSubmit2", vk.ERROR_DEVICE_LOST)()
		require.Error(t, g.Device().Submit()) // as a large NewTexture does
		return nil, nil
	}})
	require.NoError(t, err)
	g.fill(m)
	g.render()
	require.NoError(t, values.SetTexture("baseColorTexture", "brick"))
	require.ErrorIs(t, g.Render(g.frame), render.ErrDeviceLost)
}

func TestAHandleThatAFailureLeftIsNotDestroyed(t *testing.T) {
	g := newRig(t)
	mend := g.replacing("vkCreateImageView", func(_, _, _ uintptr, view *uint64) uintptr {
		result := vk.Result(vk.ERROR_OUT_OF_HOST_MEMORY)
		*view = 0xbad
		return uintptr(result)
	})
	_, err := g.NewTarget(render.TargetOptions{})
	require.ErrorIs(t, err, render.ErrOutOfMemory)
	mend()
}

func TestFramesThatGetNoDescriptorSetLeaveNoPools(t *testing.T) {
	g := newRig(t)
	g.fill(g.flat)
	g.render()
	g.render()
	pools := g.Census().Objects["VkDescriptorPool"]
	mend := g.failing("vkAllocateDescriptorSets", vk.ERROR_OUT_OF_DEVICE_MEMORY)
	for range 4 {
		require.ErrorIs(t, g.Render(g.frame), render.ErrOutOfMemory)
	}
	mend()
	g.draw().shows(0, 0, white)
	require.Equal(t, pools, g.Census().Objects["VkDescriptorPool"])
}
