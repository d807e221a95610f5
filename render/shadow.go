package render

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

const cascades = 3

// fitCascades aims each shadow map at the sphere round a slice of the view. A map keeps its size
// as the camera turns, and moves by whole texels, so shadows hold still.
func (b *frameBlock) fitCascades(camera *Camera, sun *Sun, maxWidth int) {
	const inner = 0.9 // of a map, outside which the shader fades to the next
	distance := float32(DefaultShadowDistance)
	if sun.ShadowDistance > 0 {
		distance = min(sun.ShadowDistance, 1e6)
	}
	distance = min(distance, camera.Far)
	b.shadowSide = float32(min(max(cmp.Or(sun.ShadowResolution, DefaultShadowResolution), 64), maxWidth/cascades) &^ 1)
	toLight := math32.QuatLookAt(b.toSun.Neg(), math32.Vector3{}).Conjugate()
	near := float32(0)
	for i, share := range [cascades]float32{0.12, 0.38, 1} {
		depth, radius := camera.sphere(near, share*distance, b.width/b.height)
		near, radius = share*distance, radius/inner
		texel := 2 * radius / b.shadowSide
		c := toLight.Rotate(camera.Position.AddScaled(b.forward, depth))
		c.X, c.Y = math32.Round(c.X/texel)*texel, math32.Round(c.Y/texel)*texel
		// Upside down and with reversed depth, like the camera's.
		projection := math32.Mat4Orthographic(-radius, radius, radius, -radius, 2*radius, -2*radius)
		b.shadowMatrices[i] = projection.Mul(math32.Mat4Compose(c.Neg(), toLight, math32.Vector3{}))
	}
}

// drawShadows draws each of the passes, if there are any, to its own square of the shadow map.
func (r *Renderer) drawShadows(s *Scene, passes []pass, side int) (err error) {
	d, t := r.dev, &r.targets
	r.supplies.shadowMap = gpu.Resource{View: t.noShadow.View, Sampler: t.shadowSampler}
	if len(passes) == 0 {
		return nil
	}
	if t.shadow == nil || t.shadow.Height != side {
		d.FreeImage(t.shadow)
		if t.shadow, err = newShadowMap(d, side); err != nil {
			return err
		}
	}
	d.BeginPass(gpu.Pass{Depth: t.shadow, KeepDepth: true})
	for i := 0; i < len(passes) && err == nil; i++ {
		d.DrawInColumn(i, cascades)
		err = r.drawOpaque(s, &passes[i])
	}
	d.EndPass()
	d.Transition(t.shadow, gpu.Sampled)
	r.supplies.shadowMap.View = t.shadow.View
	return err
}
