package render

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// flat reports whether the 3D passes would give a picture of one colour.
func (f *Frame) flat() bool {
	_, plain := f.Environment.Background.Get()
	return f.Scene.inUse() == 0 && (plain || !f.Environment.Map.isOpen()) &&
		!slices.ContainsFunc(f.Post, func(m *Material) bool { return m.program != nil })
}

// drawFlat draws the layers on the background, with no other pass.
func (r *Renderer) drawFlat(f *Frame, block *frameBlock) error {
	r.dev.Barrier(gpu.Anything, gpu.Anything)
	r.lastFrame = *block
	if err := supply(r, &r.supplies.frame, block); err != nil {
		return err
	}
	r.dev.Mark("layers")
	c := f.Environment.ToneMap.apply(block.background, block.exposure)
	err := r.drawLayers(gpu.Pass{Color: r.targets.picture, Clear: [4]float32{c.X, c.Y, c.Z, 1}})
	r.targets.drawn = r.targets.drawn || err == nil
	return err
}

// apply is tonemap.glsl for one colour.
func (t ToneMap) apply(light math32.Color, exposure float32) math32.Vector3 {
	all := func(x float32) math32.Vector3 { return math32.Vec3(x, x, x) }
	c := math32.Vec3(light.R, light.G, light.B).Max(all(0)).Min(all(6e4)).Scale(exposure)
	switch t {
	case ToneMapNeutral:
		const fresnel, knee, desaturation = 0.04, 0.8 - 0.04, 0.15
		low := min(c.X, c.Y, c.Z, 2*fresnel)
		c = c.Sub(all(low - low*low/(4*fresnel)))
		high := max(c.X, c.Y, c.Z, knee)
		limited := 1 - (1-knee)*(1-knee)/(high+1-2*knee)
		c = all(limited).Lerp(c.Scale(limited/high), 1/(desaturation*(high-limited)+1))
	case ToneMapACES:
		c = c.Scale(0.6)
		c = c.Mul(c.Scale(2.51).Add(all(0.03))).Div(c.Mul(c.Scale(2.43).Add(all(0.59))).Add(all(0.14)))
	}
	return c.Max(all(0)).Min(all(1))
}
