package render

import "github.com/ingot3d/ingot/render/internal/vk"

// Pipelines counts those that the renderer holds.
func (r *Renderer) Pipelines() (n int) {
	for _, p := range r.programs {
		n += len(p.pipelines)
	}
	return n
}

// Commands returns the renderer's table of Vulkan commands, for a test to make one fail.
func (r *Renderer) Commands() *vk.Commands { return r.dev.VK }
