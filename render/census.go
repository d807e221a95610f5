package render

// Census is what a renderer holds of its device. It counts what has been closed
// until the frames in flight have finished with it.
type Census struct {
	AllocatedBytes int // of memory from the driver, which comes in large blocks
	UsedBytes      int // of that, in buffers and images
	// Objects counts the device's Vulkan objects by type, such as "VkImage". "VkDeviceMemory"
	// is the number of blocks. A type of which there are none is left out.
	Objects map[string]int
}

// Census is for a memory budget or the search for a leak. It allocates, and may also be called after Close.
func (r *Renderer) Census() Census {
	allocated, used := r.dev.MemoryBytes()
	return Census{AllocatedBytes: int(allocated), UsedBytes: int(used), Objects: r.dev.Objects()}
}
