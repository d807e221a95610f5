package gpu

import (
	"log/slog"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// validation receives the layer's messages, which may come on any thread.
type validation struct {
	info      vk.DebugUtilsMessengerCreateInfoEXT
	messenger vk.DebugUtilsMessengerEXT
	logger    *slog.Logger
	count     atomic.Int64

	// The layer checks a new swapchain against the window's size of that instant, which a
	// user dragging its edge can change at any time. Such a complaint is kept here until
	// the swapchain has seen whether the size really moved.
	extentComplaint atomic.Pointer[string]
}

// listeners maps a messenger's user data to its validation. There is one
// callback for all devices, as purego can never free one.
var listeners sync.Map

var messageCallback = sync.OnceValue(func() uintptr {
	return vk.NewMessageCallback(func(_, kind uintptr, data *vk.DebugUtilsMessengerCallbackDataEXT, user uintptr) uintptr {
		if v, ok := listeners.Load(user); ok {
			v.(*validation).receive(uint32(kind), vk.GoString(data.PMessageIdName), vk.GoString(data.PMessage))
		}
		return 0
	})
})

// start returns the chain of structs that turns validation on in a new instance.
func (v *validation) start(logger *slog.Logger) unsafe.Pointer {
	v.logger = logger
	listeners.Store(uintptr(unsafe.Pointer(v)), v)
	v.info = vk.DebugUtilsMessengerCreateInfoEXT{
		MessageSeverity: vk.DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | vk.DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
		MessageType: vk.DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT | vk.DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
			vk.DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
		PfnUserCallback: messageCallback(),
		PUserData:       unsafe.Pointer(v),
	}
	enableSubmitChecks()
	feature := vk.ValidationFeatureEnableEXT(vk.VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)
	return vk.Next(&vk.ValidationFeaturesEXT{PNext: vk.Next(&v.info), EnabledValidationFeatureCount: 1, PEnabledValidationFeatures: &feature})
}

func (v *validation) stop() { listeners.Delete(uintptr(unsafe.Pointer(v))) }

// enableSubmitChecks has the layer look for hazards between submits. Older
// layers take that setting only from the environment.
var enableSubmitChecks = sync.OnceFunc(func() {
	const variable = "VK_LAYER_ENABLES"
	value := "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT"
	if old := os.Getenv(variable); old != "" {
		value = old + string(os.PathListSeparator) + value
	}
	_ = os.Setenv(variable, value) // fails only for a malformed name
})

func (v *validation) receive(kind uint32, id, message string) {
	switch {
	case kind == vk.DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT:
		// The loader's remarks on the machine's other drivers say nothing of this program.
		v.logger.Debug("Vulkan loader", "message", message)
	case strings.HasPrefix(id, "VUID-VkSwapchainCreateInfoKHR-") && strings.Contains(message, "imageExtent"):
		v.extentComplaint.Store(&message)
	default:
		v.report(message)
	}
}

func (v *validation) report(message string) {
	v.count.Add(1)
	v.logger.Error("Vulkan validation", "message", message)
}

// ValidationMessages returns how many warnings and errors the layer has given.
func (d *Device) ValidationMessages() int { return int(d.validation.count.Load()) }
