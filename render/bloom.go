package render

import (
	"math/bits"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// bloomBlock mirrors Bloom.
type bloomBlock struct {
	size math32.Vector2
	kept float32
}

const maxBloomLevels = 10

// bloom returns the scene's light blurred over many widths at once, with none lost or gained.
// It halves the picture until it is a few pixels high, and blends the sizes on the way back.
func (r *Renderer) bloom() (glow *gpu.Image, err error) {
	t := &r.targets
	levels := min(max(bits.Len(uint(t.light.Height))-4, 1), maxBloomLevels)
	glow = t.light
	for i := 0; i < levels && err == nil; i++ {
		glow, err = r.bloomStep(&t.down[i], i, glow, glow, 0)
	}
	for i := levels - 2; i >= 0 && err == nil; i-- {
		glow, err = r.bloomStep(&t.up[i], i, glow, t.down[i], 0.3)
	}
	return glow, err
}

// bloomStep makes the image that it draws to, if there is none yet, and returns it.
func (r *Renderer) bloomStep(to **gpu.Image, level int, from, second *gpu.Image, kept float32) (_ *gpu.Image, err error) {
	width, height := max(r.width>>(level+1), 1), max(r.height>>(level+1), 1)
	if *to == nil {
		if *to, err = newLightImage(r.dev, width, height); err != nil {
			return nil, err
		}
	}
	r.supplies.second = r.sampled(second)
	if err := supply(r, &r.supplies.post, &bloomBlock{math32.Vec2(float32(width), float32(height)), kept}); err != nil {
		return nil, err
	}
	return *to, r.fullScreen(r.kernels.bloom, from, *to)
}
