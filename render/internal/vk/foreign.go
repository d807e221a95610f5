//go:build !nogpu

package vk

import "github.com/ebitengine/purego"

func callC(fn uintptr, args []uintptr) uintptr {
	result, _, _ := purego.SyscallN(fn, args...)
	return result
}

// NewMessageCallback returns the address of a C function that calls f. It is never freed.
func NewMessageCallback(f func(severity, kind uintptr, data *DebugUtilsMessengerCallbackDataEXT, user uintptr) uintptr) uintptr {
	return purego.NewCallback(f)
}
