//go:build nogpu

package vk

import "errors"

// The tag nogpu leaves out purego, which has a program load the system's C library even with cgo off.

var errNoGPU = errors.New("this program was built with the tag nogpu; build it without, to draw")

func openLoader() (uintptr, error) { return 0, errNoGPU }

func callC(uintptr, []uintptr) uintptr { panic(errNoGPU) }

// NewMessageCallback cannot be reached, as no loader opens.
func NewMessageCallback(func(severity, kind uintptr, data *DebugUtilsMessengerCallbackDataEXT, user uintptr) uintptr) uintptr {
	panic(errNoGPU)
}
