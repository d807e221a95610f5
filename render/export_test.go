package render

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Pipelines counts those that the renderer holds.
func (r *Renderer) Pipelines() int { return r.programs.Pipelines() }

// Commands returns the renderer's table of Vulkan commands, for a test to make one fail.
func (r *Renderer) Commands() *vk.Commands { return &r.dev.VK.Commands }

// Device returns the device, for a test to make it a lesser one.
func (r *Renderer) Device() *gpu.Device { return r.dev }

// CheckBuiltInShaders returns why the device could not run one of them, but for those named.
func (r *Renderer) CheckBuiltInShaders(except ...string) error {
	return filepath.WalkDir("internal", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) != ".shader" || slices.Contains(except, filepath.Base(path)) {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		shader, err := ParseShader(data)
		if err == nil {
			err = program.CheckLimits(shader, r.dev)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	})
}

// LayerCopies counts the layers that the renderer holds buffers for.
func (r *Renderer) LayerCopies() int {
	layers, _ := r.sprites.Size()
	return layers
}

// AtlasPixels returns the area of the texture array, and its number of pages.
func (r *Renderer) AtlasPixels() (pixels, pages int) {
	_, size := r.sprites.Size()
	return size.Width * size.Height * size.Pages, size.Pages
}

// AgeAtlas makes unused images as old as if frames had passed.
func (r *Renderer) AgeAtlas(frames int) { r.sprites.Age(frames) }

// ImageSlots returns the length of a layer's table of images.
func (l *Layer) ImageSlots() int { return l.columns.Images.Len() }
