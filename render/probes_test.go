package render_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/lightbake"
)

// The CPU's lookup, which lightbake's tests hold to physics, is the reference for the shader's.
func TestBakedProbesLightASurfaceAsTheirLookupSays(t *testing.T) {
	g, box := newRig(t), asset.NewBox(asset.BoxOptions{})
	block := func(at, size math32.Vector3, glow math32.Color) lightbake.Object {
		return lightbake.Object{Mesh: box, Matrix: math32.Mat4Compose(at, math32.Quaternion{}, size), Look: render.Look{Glow: glow}}
	}
	level := lightbake.Level{Sky: opt.Of(math32.RGB(0, 0, 0.3)), Ground: opt.Of(black), Sun: render.Sun{Intensity: opt.Float(0)}, Objects: []lightbake.Object{
		block(math32.Vec3(-1.5, 0, 1), math32.Vec3(0.2, 2, 2), math32.RGB(2, 0.5, 0)), block(math32.Vec3(0.3, 0, 0), math32.Vec3(0.15, 4, 4), black),
	}}
	volume, err := lightbake.Bake(t.Context(), level, lightbake.Options{Spacing: 0.7, Rays: 128})
	require.NoError(t, err)
	g.frame.Camera.Height, g.frame.Environment.Probes = 2, volume
	g.frame.Environment.Sun, g.frame.Environment.Sky, g.frame.Environment.Ground = level.Sun, opt.Of(gray(0.5)), opt.Of(gray(0.5))
	ball := g.scene.Add(render.InstanceOptions{Mesh: g.mesh(asset.NewSphere(asset.SphereOptions{Radius: 1, Segments: 128})), Material: g.pbr(asset.Material{Specular: opt.Float(0)})})
	p := g.draw()
	for _, pixel := range [][2]int{{8, 32}, {20, 12}, {32, 32}, {30, 56}, {46, 30}, {54, 44}} {
		x, y := (float32(pixel[0])+0.5)/side*2-1, 1-(float32(pixel[1])+0.5)/side*2
		normal := math32.Vec3(x, y, math32.Sqrt(1-x*x-y*y))
		want, inside := volume.Light(normal, normal)
		require.True(t, inside)
		p.pixelIs(pixel[0], pixel[1], want)
	}
	assertNoAllocations(t, g.render)

	// Outside the grid there is the sky.
	g.scene.SetTransform(ball, placed(0, 9, 0, 1))
	g.frame.Camera.Position.Y = 9
	g.draw().shows(0, 0, gray(0.5))
}
