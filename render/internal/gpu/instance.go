package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/render/internal/vk"
)

const (
	vulkan13        = 1<<22 | 3<<12
	validationLayer = "VK_LAYER_KHRONOS_validation"
	installDriver   = "install your graphics card's driver, or mesa-vulkan-drivers for a software one"
)

func (d *Device) createInstance(o Options) error {
	available, err := d.instanceExtensions()
	if err != nil {
		return err
	}
	info := vk.InstanceCreateInfo{PApplicationInfo: &vk.ApplicationInfo{PEngineName: vk.CString("Ingot"), ApiVersion: vulkan13}}
	extensions := slices.Clone(o.Extensions)
	for _, name := range extensions {
		if !slices.Contains(available, name) {
			return fmt.Errorf("%w: no driver offers %s, which the window needs; %s", ErrUnavailable, name, installDriver)
		}
	}
	if slices.Contains(available, vk.KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME) {
		extensions = append(extensions, vk.KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)
		info.Flags = vk.INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR
	}
	if d.debugUtils = o.Validate || slices.Contains(available, vk.EXT_DEBUG_UTILS_EXTENSION_NAME); d.debugUtils {
		extensions = append(extensions, vk.EXT_DEBUG_UTILS_EXTENSION_NAME)
	}
	if o.Validate {
		extensions = append(extensions, vk.EXT_VALIDATION_FEATURES_EXTENSION_NAME)
		info.EnabledLayerCount, info.PpEnabledLayerNames = 1, vk.CStrings([]string{validationLayer})
		info.PNext = d.validation.start(o.Logger)
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = uint32(len(extensions)), vk.CStrings(extensions)

	switch err := made(&d.instance, d.VK.CreateInstance(&info, &d.instance)); {
	case errors.Is(err, vk.Result(vk.ERROR_LAYER_NOT_PRESENT)):
		return errors.New("validation needs " + validationLayer + "; install vulkan-validationlayers or the Vulkan SDK")
	case err != nil:
		return fmt.Errorf("%w: no driver started (%w); %s", ErrUnavailable, err, installDriver)
	}
	d.VK.LoadInstance(d.instance)
	if o.Validate {
		return made(&d.validation.messenger, d.VK.CreateDebugUtilsMessengerEXT(d.instance, &d.validation.info, &d.validation.messenger))
	}
	return nil
}

func (d *Device) instanceExtensions() ([]string, error) {
	return d.extensionNames(func(n *uint32, p *vk.ExtensionProperties) error {
		return d.VK.EnumerateInstanceExtensionProperties(nil, n, p)
	})
}

func (d *Device) extensionNames(command func(*uint32, *vk.ExtensionProperties) error) ([]string, error) {
	list, err := vk.List(&d.VK.Commands, command)
	names := make([]string, len(list))
	for i := range list {
		names[i] = vk.String(list[i].ExtensionName[:])
	}
	return names, err
}
