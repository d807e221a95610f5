// Package shadow draws the sun's cascaded shadow map for a view.
package shadow

import (
	"image"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/geometry"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Target is what casters are drawn to.
var Target = program.Target{Pass: program.ShadowPass, Depth: view.ShadowFormat}

type step struct {
	view     *view.View
	cascades [host.Cascades]cascade
}

type cascade struct {
	visible *geometry.Visible
	block   gpu.Resource
}

// Add returns the map, whose cascades lie in a row and reach so many metres ahead. It comes before the view is staged.
func Add(g *graph.Graph, v *view.View, distance float32, resolution int) graph.Image {
	side := min(max(resolution, 64), g.Device.MaxSide(vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)/host.Cascades) &^ 1
	fit(v, min(distance, 1e6, v.Camera.Far), float32(side))
	s := graph.Keep(g, step{view: v})
	for i := range s.cascades {
		eye, matrix := geometry.Eye{Mask: v.Eye.Mask, Shadow: true, Detail: v.Eye.Detail}, &v.Frame.ShadowMatrices[i]
		if !v.NoCulling {
			eye.Frustum = geometry.FrustumOf(matrix)
			eye.Frustum[geometry.NearPlane] = math32.Vector4{} // what is nearer the sun than the map still shades it
		}
		s.cascades[i] = cascade{v.Geometry.Look(g, &eye), graph.Stage(g, &host.PassBlock{ViewProjection: *matrix})}
	}
	shadows := g.Transient(image.Pt(host.Cascades*side, side), Target.Depth, 1)
	p := g.Add("shadows", s)
	p.Depth.Image = shadows
	v.Geometry.ReadBy(p)
	return shadows
}

// fit aims each cascade at the sphere round a slice of the view. A map keeps its size
// as the camera turns, and moves by whole texels, so shadows hold still.
func fit(v *view.View, distance, side float32) {
	const inner = 0.9 // of a map, outside which the shader fades to the next
	b := &v.Frame
	b.ShadowSide = side
	toLight := math32.QuatLookAt(b.ToSun.Neg(), math32.Vector3{}).Conjugate()
	near := float32(0)
	for i, share := range [host.Cascades]float32{0.12, 0.38, 1} {
		depth, radius := v.Camera.Sphere(near, share*distance, b.Width/b.Height)
		near, radius = share*distance, radius/inner
		texel := 2 * radius / side
		c := toLight.Rotate(b.CameraPosition.AddScaled(b.Forward, depth))
		c.X, c.Y = math32.Round(c.X/texel)*texel, math32.Round(c.Y/texel)*texel
		// Upside down and with reversed depth, like the camera's.
		projection := math32.Mat4Orthographic(-radius, radius, radius, -radius, 2*radius, -2*radius)
		b.ShadowMatrices[i] = projection.Mul(math32.Mat4Compose(c.Neg(), toLight, math32.Vector3{}))
	}
}

func (s *step) Record(g *graph.Graph) error {
	for i, c := range s.cascades {
		g.Device.DrawInColumn(i, len(s.cascades))
		r := s.view.Geometry.Record(Target, &s.view.Inputs, false)
		r.Inputs[host.Pass] = c.block
		if err := r.DrawOpaque(c.visible); err != nil {
			return err
		}
	}
	return nil
}
