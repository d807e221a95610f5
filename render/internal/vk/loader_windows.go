//go:build !nogpu

package vk

import (
	"errors"
	"syscall"
)

// openLoader returns the address of vkGetInstanceProcAddr.
func openLoader() (uintptr, error) {
	library, err := syscall.LoadLibrary("vulkan-1.dll")
	if err != nil {
		return 0, errors.New("the loader vulkan-1.dll cannot be opened; install your graphics card's current driver")
	}
	return syscall.GetProcAddress(library, "vkGetInstanceProcAddr")
}
