// Package gpu is a thin layer over Vulkan: a device, its memory, and frames in
// flight. It knows nothing of scenes or materials.
//
// A command buffer is always open, so uploads can be recorded at any time and
// reach the GPU, in order, with the next Submit.
package gpu

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// The failures that a game can act on.
var (
	ErrUnavailable = errors.New("cannot use Vulkan")
	ErrOutOfMemory = errors.New("out of graphics memory")
	ErrDeviceLost  = errors.New("the graphics device was lost")
)

// Options configures Open.
type Options struct {
	Extensions    []string                               // instance extensions that the window needs
	CreateSurface func(instance uintptr) (uint64, error) // nil for no window
	Validate      bool
	Name          string // part of the wanted device's name
	PipelineCache []byte
	Logger        *slog.Logger
}

// Device is a Vulkan device with one queue. It is for one goroutine at a time.
type Device struct {
	VK       *counted
	Handle   vk.Device
	Name     string
	Limits   vk.PhysicalDeviceLimits
	Features Features // those enabled
	// Portability says that Vulkan is layered on another API, as MoltenVK is on Metal.
	Portability bool

	instance   vk.Instance
	surface    vk.SurfaceKHR
	adapter    *adapter
	queue      vk.Queue
	cache      vk.PipelineCache
	validation validation
	memory     allocator
	samplers   map[SamplerOptions]vk.Sampler
	sets       setPools      // for descriptor sets that outlive a frame
	builders   chan struct{} // holds a value for each pipeline that a goroutine is building
	args       arguments
	frames
	timer
}

// Open chooses a device and begins its first frame.
func Open(o Options) (*Device, error) {
	commands, err := vk.Load()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	d := &Device{VK: count(commands), samplers: map[SamplerOptions]vk.Sampler{}, sets: setPools{freeable: true}}
	if err := d.open(o); err != nil {
		d.Close()
		return nil, explain(err)
	}
	return d, nil
}

func (d *Device) open(o Options) error {
	if err := d.createInstance(o); err != nil {
		return err
	}
	if o.CreateSurface != nil {
		surface, err := o.CreateSurface(uintptr(d.instance))
		if err != nil {
			return fmt.Errorf("creating the window's surface: %w", err)
		}
		if d.surface = vk.SurfaceKHR(surface); surface == 0 {
			return errors.New("creating the window's surface: the callback returned a null handle")
		}
	}
	adapters, err := d.listAdapters()
	if err != nil {
		return err
	}
	if d.adapter, err = chooseAdapter(adapters, o.Name); err != nil {
		return err
	}
	if err := d.createDevice(); err != nil {
		return err
	}
	if err := d.createPipelineCache(o.PipelineCache); err != nil {
		return err
	}
	return d.createFrames()
}

func (d *Device) createDevice() error {
	a := d.adapter
	d.Name, d.Limits = a.name, a.properties.Limits
	d.Features = a.features.wanted()
	if a.software() {
		d.Features.SamplerAnisotropy = 0 // it would take a quarter of each frame
	}
	// Vulkan 1.3 guarantees these. Compilers that target it rely on the last three.
	features13 := vk.PhysicalDeviceVulkan13Features{
		DynamicRendering: 1, Synchronization2: 1,
		Maintenance4: 1, ShaderDemoteToHelperInvocation: 1, ShaderTerminateInvocation: 1,
	}
	var extensions []string
	if d.surface != 0 {
		extensions = append(extensions, vk.KHR_SWAPCHAIN_EXTENSION_NAME)
	}
	if d.Portability = slices.Contains(a.extensions, vk.KHR_PORTABILITY_SUBSET_EXTENSION_NAME); d.Portability {
		// On such a device, comparison samplers and a stride of 0 are features to ask for.
		extensions = append(extensions, vk.KHR_PORTABILITY_SUBSET_EXTENSION_NAME)
		features13.PNext = vk.Next(&vk.PhysicalDevicePortabilitySubsetFeaturesKHR{})
		d.VK.GetPhysicalDeviceFeatures2(a.handle, &vk.PhysicalDeviceFeatures2{PNext: features13.PNext})
	}
	features11, features12 := d.Features.V11, d.Features.V12
	features11.PNext, features12.PNext = vk.Next(&features12), vk.Next(&features13)
	priority := float32(1)
	err := d.VK.CreateDevice(a.handle, &vk.DeviceCreateInfo{
		PNext:                 vk.Next(&features11),
		QueueCreateInfoCount:  1,
		PQueueCreateInfos:     &vk.DeviceQueueCreateInfo{QueueFamilyIndex: a.family, QueueCount: 1, PQueuePriorities: &priority},
		EnabledExtensionCount: uint32(len(extensions)), PpEnabledExtensionNames: vk.CStrings(extensions),
		PEnabledFeatures: &d.Features.PhysicalDeviceFeatures,
	}, &d.Handle)
	if err != nil {
		d.Handle = 0
		return fmt.Errorf("%w: %s did not start (%w); update its driver", ErrUnavailable, a.name, err)
	}
	d.VK.LoadDevice(d.instance, d.Handle)
	d.VK.GetDeviceQueue(d.Handle, a.family, 0, &d.queue)
	d.VK.GetPhysicalDeviceMemoryProperties(a.handle, &d.memory.properties)
	return nil
}

// Close waits for the GPU, destroys what was retired, and then the device.
func (d *Device) Close() {
	if d.Handle != 0 {
		_ = d.VK.DeviceWaitIdle(d.Handle) // a lost device is destroyed in the same way
		d.destroyFrames()
		d.sets.destroy(d)
		for _, s := range d.samplers {
			d.VK.DestroySampler(d.Handle, s)
		}
		d.VK.DestroyPipelineCache(d.Handle, d.cache)
		d.freeSpareBlocks()
		d.VK.DestroyDevice(d.Handle)
	}
	if d.surface != 0 {
		d.VK.DestroySurfaceKHR(d.instance, d.surface)
	}
	if d.validation.messenger != 0 {
		d.VK.DestroyDebugUtilsMessengerEXT(d.instance, d.validation.messenger)
	}
	if d.instance != 0 {
		d.VK.DestroyInstance(d.instance)
	}
	d.validation.stop()
	d.Handle, d.surface, d.validation.messenger, d.instance = 0, 0, 0, 0
}

// explain joins a Vulkan result to the error that callers test for.
func explain(err error) error {
	if err == nil {
		return nil
	}
	var result vk.Result
	errors.As(err, &result)
	switch result {
	case vk.ERROR_OUT_OF_DEVICE_MEMORY, vk.ERROR_OUT_OF_HOST_MEMORY, vk.ERROR_TOO_MANY_OBJECTS:
		if !errors.Is(err, ErrOutOfMemory) {
			return fmt.Errorf("%w (%w)", ErrOutOfMemory, err)
		}
	case vk.ERROR_DEVICE_LOST, vk.ERROR_SURFACE_LOST_KHR:
		return lost(err)
	}
	return err
}

// lost is explain for a failure that only a new device can get past, whatever its cause.
func lost(err error) error {
	if err == nil || errors.Is(err, ErrDeviceLost) {
		return err
	}
	return fmt.Errorf("%w (%w)", ErrDeviceLost, err)
}

// made passes on the error of a command that makes a handle. A failure leaves the handle
// undefined, so it is cleared, to be safe to destroy.
func made[H ~uint64 | ~uintptr](handle *H, err error) error {
	if err != nil {
		*handle = 0
	}
	return err
}
