// Package vktest stands between a renderer and its Vulkan driver, for the engine's tests. The renderer
// has no switch for that, so it finds the table of the driver's functions by reflection.
package vktest

import (
	"reflect"
	"sync/atomic"

	"github.com/ebitengine/purego"

	"github.com/ingot3d/ingot/render"
)

// LoseDevice has r's submits fail from now on with VK_ERROR_DEVICE_LOST, as they do after a driver's reset.
// The driver still gets the work, since Vulkan counts such a submit as pending.
func LoseDevice(r *render.Renderer) {
	const deviceLost = -4
	entry := command(r, "vkQueueSubmit2")
	driver := *entry
	*entry = purego.NewCallback(func(queue, count, submits, fence uintptr) int {
		purego.SyscallN(driver, queue, count, submits, fence)
		return deviceLost
	})
}

// CountPipelines counts those that r builds from now on.
func CountPipelines(r *render.Renderer) *atomic.Int64 {
	count := new(atomic.Int64)
	for _, name := range []string{"vkCreateGraphicsPipelines", "vkCreateComputePipelines"} {
		entry := command(r, name)
		driver := *entry
		*entry = purego.NewCallback(func(a, b, c, d, e, f uintptr) uintptr {
			count.Add(1)
			result, _, _ := purego.SyscallN(driver, a, b, c, d, e, f)
			return result
		})
	}
	return count
}

func command(r *render.Renderer, name string) *uintptr {
	seen := map[reflect.Type]bool{}
	for queue := []reflect.Value{reflect.ValueOf(r)}; len(queue) > 0; queue = queue[1:] {
		v := reflect.Indirect(queue[0])
		if v.Kind() != reflect.Struct || seen[v.Type()] {
			continue
		}
		seen[v.Type()] = true
		for field, value := range v.Fields() {
			if field.Name == name {
				return (*uintptr)(value.Addr().UnsafePointer())
			}
			queue = append(queue, value)
		}
	}
	panic("vktest: the renderer has no command " + name)
}
