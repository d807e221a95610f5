//go:build !windows && !nogpu

package vk

import (
	"fmt"
	"runtime"

	"github.com/ebitengine/purego"
)

// openLoader returns the address of vkGetInstanceProcAddr.
func openLoader() (uintptr, error) {
	if runtime.GOOS == "darwin" {
		// The first two are GLFW's, in its order: a surface must come from the loader that made the instance.
		return openFirst("the Vulkan SDK, or vulkan-loader and molten-vk from Homebrew",
			"libvulkan.1.dylib", "@executable_path/../Frameworks/libvulkan.1.dylib",
			"/usr/local/lib/libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib",
			"libMoltenVK.dylib", "/usr/local/lib/libMoltenVK.dylib", "/opt/homebrew/lib/libMoltenVK.dylib")
	}
	return openFirst("libvulkan1 (Debian, Ubuntu) or vulkan-loader", "libvulkan.so.1", "libvulkan.so")
}

func openFirst(packages string, names ...string) (uintptr, error) {
	for _, name := range names {
		if library, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL); err == nil {
			return purego.Dlsym(library, "vkGetInstanceProcAddr")
		}
	}
	return 0, fmt.Errorf("the loader %s cannot be opened; install %s", names[0], packages)
}
