package render

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ingot3d/ingot/render/internal/builtin"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Pipelines counts those that the renderer holds.
func (r *Renderer) Pipelines() (n int) {
	for _, p := range r.programs {
		n += len(p.pipelines)
	}
	return n
}

// Commands returns the renderer's table of Vulkan commands, for a test to make one fail.
func (r *Renderer) Commands() *vk.Commands { return &r.dev.VK.Commands }

// Device returns the device, for a test to make it a lesser one.
func (r *Renderer) Device() *gpu.Device { return r.dev }

// CheckBuiltInShaders returns why the device could not run one of them.
func (r *Renderer) CheckBuiltInShaders() error {
	files, err := filepath.Glob("internal/builtin/*.shader")
	for _, file := range files {
		if err := checkLimits(builtin.Shader(strings.TrimSuffix(filepath.Base(file), ".shader")), r.dev); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return err
}

// LayerCopies counts the layers that the renderer holds buffers for.
func (r *Renderer) LayerCopies() int { return len(r.layers.copies) }

// AtlasPixels returns the area of the texture array, and its number of pages.
func (r *Renderer) AtlasPixels() (pixels, pages int) {
	size := r.layers.atlas.packer.Size()
	return size.Width * size.Height * size.Pages, size.Pages
}

// AgeAtlas makes unused images as old as if frames had passed.
func (r *Renderer) AgeAtlas(frames int) { r.layers.atlas.frame += frames }

// ImageSlots returns the length of a layer's table of images.
func (l *Layer) ImageSlots() int { return len(l.images.uses) }
