// Package vk is the part of Vulkan 1.3 that render uses, called through purego.
//
// Names are Vulkan's without their prefix. Commands fill in the sType of the
// structs that they are given and take no allocation callbacks. Every pointer
// passed to one escapes to the heap, where nothing moves, so code that must not
// allocate keeps its argument structs in a long-lived value.
package vk

//go:generate go run -C ../../../tools ./cmd/genvk -scan ../render -o ../render/internal/vk

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"
)

// Commands calls into the Vulkan loader. It is for one goroutine at a time.
type Commands struct {
	table
	// Status is the result of the last command that has one, for telling apart the kinds of success.
	Status Result

	getInstanceProcAddr uintptr
	args                [8]uintptr
	held                [8]unsafe.Pointer
}

var loader = sync.OnceValues(openLoader)

// Load opens the loader and finds the commands that need no instance.
func Load() (*Commands, error) {
	if unsafe.Sizeof(uintptr(0)) != 8 {
		return nil, errors.New("a 64-bit build is needed")
	}
	entry, err := loader()
	if err != nil {
		return nil, err
	}
	c := &Commands{getInstanceProcAddr: entry}
	c.loadGlobal(c.finder(entry, 0))
	return c, nil
}

// LoadInstance finds the commands of an instance and its physical devices.
func (c *Commands) LoadInstance(instance Instance) {
	c.loadInstance(c.finder(c.getInstanceProcAddr, uintptr(instance)))
}

// LoadDevice finds a device's commands in its driver, past the loader's dispatch.
func (c *Commands) LoadDevice(instance Instance, device Device) {
	getDeviceProcAddr := c.finder(c.getInstanceProcAddr, uintptr(instance))("vkGetDeviceProcAddr")
	c.loadDevice(c.finder(getDeviceProcAddr, uintptr(device)))
}

func (c *Commands) finder(getProcAddr, owner uintptr) func(string) uintptr {
	return func(name string) uintptr {
		c.args = [8]uintptr{owner, c.hold(1, unsafe.Pointer(CString(name)))}
		return c.call(getProcAddr, 2)
	}
}

// hold keeps an argument alive, and off the stack, while C has its address.
func (c *Commands) hold(i int, p unsafe.Pointer) uintptr {
	c.held[i] = p
	return uintptr(p)
}

func (c *Commands) call(fn uintptr, n int) uintptr {
	return callC(fn, c.args[:n])
}

func (c *Commands) check(command string, result uintptr) error {
	if c.Status = Result(result); c.Status < 0 {
		return fmt.Errorf("%s: %w", command, c.Status)
	}
	return nil
}

// Error returns the result's name in the specification.
func (r Result) Error() string {
	if name, ok := resultNames[r]; ok {
		return name
	}
	return fmt.Sprintf("VkResult %d", int32(r))
}
