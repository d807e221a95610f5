package gpu

import (
	"bytes"
	"log/slog"
	"reflect"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/render/internal/vk"
)

func createHeadlessSurface(instance uintptr) (surface uint64, err error) {
	type createInfo struct{ kind, _, _ uint64 }
	loader, err := purego.Dlopen("libvulkan.so.1", purego.RTLD_NOW)
	if err != nil {
		return 0, err
	}
	var create func(uintptr, *createInfo, unsafe.Pointer, *uint64) int32
	purego.RegisterLibFunc(&create, loader, "vkCreateHeadlessSurfaceEXT")
	if result := create(instance, &createInfo{kind: 1000256000}, nil, &surface); result != 0 {
		return 0, vk.Result(result)
	}
	return surface, nil
}

// trace lists the calls of some commands, which still reach the driver.
func trace(d *Device, commands ...string) *[]string {
	calls := new([]string)
	for _, name := range commands {
		entry := (*uintptr)(reflect.ValueOf(&d.VK.Commands).Elem().FieldByName(name).Addr().UnsafePointer())
		driver := *entry
		*entry = purego.NewCallback(func(a, b, c, d uintptr) uintptr {
			*calls = append(*calls, name)
			result, _, _ := purego.SyscallN(driver, a, b, c, d)
			return result
		})
	}
	return calls
}

func TestAPortabilityDeviceEndsOneSwapchainBeforeItMakesTheNext(t *testing.T) {
	var log bytes.Buffer
	d, err := Open(Options{
		Extensions: []string{"VK_KHR_surface", "VK_EXT_headless_surface"}, CreateSurface: createHeadlessSurface,
		Validate: true, Logger: slog.New(slog.NewTextHandler(&log, nil)),
	})
	need.NoError(t, err)
	s, err := d.NewSwapchain()
	require.NoError(t, err)
	show := func(side int) {
		im, err := s.Acquire(side, side, true)
		require.NoError(t, err)
		require.Equal(t, side, im.Width)
		require.NoError(t, s.Present())
	}
	show(8)
	const wait, destroy, create = "vkDeviceWaitIdle", "vkDestroySwapchainKHR", "vkCreateSwapchainKHR"
	calls := trace(d, wait, destroy, create)
	show(9)
	assert.Equal(t, []string{create}, *calls, "any other device does not wait")

	*calls, d.adapter.extensions = nil, append(d.adapter.extensions, vk.KHR_PORTABILITY_SUBSET_EXTENSION_NAME)
	show(9)
	show(10)
	show(10)
	s.Close()
	assert.Equal(t, []string{wait, destroy, destroy, create, wait, destroy}, *calls)
	d.Close()
	assert.Empty(t, log.String())
}
