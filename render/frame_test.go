package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestASquareCoversExactlyItsPixels(t *testing.T) {
	g := newRig(t)
	back, front := math32.RGB(0.1, 0.2, 0.3), math32.RGB(0.8, 0.5, 0.02)
	g.frame.Environment.Background = opt.Of(back)
	g.patch(front, placed(0.5, 0.25, 0, 0.5))
	p := g.draw()
	for y := range side {
		for x := range side {
			if image.Pt(x, y).In(image.Rect(40, 16, 56, 32)) {
				p.pixelIs(x, y, front)
			} else {
				p.pixelIs(x, y, back)
			}
		}
	}
	assert.True(t, p.Opaque())
}

func TestAHalfCoveredPixelIsHalfLit(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Samples: 4})
	g.patch(white, placed(1.0/side, 0, 0, 1))
	p := g.draw()
	for x, want := range map[int]float64{15: 0, 16: 0.5, 17: 1, 47: 1, 48: 0.5, 49: 0} {
		p.pixelIs(x, side/2, gray(want))
	}
}

func TestDepth(t *testing.T) {
	g := newRig(t)
	g.patch(red, placed(0, 0, 0.5, 0.25))
	g.patch(green, placed(0, 0, 0, 1))
	g.patch(blue, placed(0, 0, -2000, 4000))
	g.patch(white, placed(0, 0, 1.95, 1)) // nearer than Near
	p := g.draw()
	p.shows(0, 0, red)
	p.shows(0.4, 0, green)
	p.shows(0.9, 0, black)

	g.frame.Camera.Far = math32.Inf(1)
	p = g.draw()
	p.shows(0, 0, red)
	p.shows(0.9, 0, blue)
}

func TestOnlyFrontFacesShowEvenWhenMirrored(t *testing.T) {
	g := newRig(t)
	away := placed(0, 0, 0, 1)
	away.Rotation = math32.QuatAxisAngle(math32.Vec3(0, 1, 0), math.Pi)
	i := g.patch(white, away)
	assert.Zero(t, g.draw().lit())

	g.scene.SetTransform(i, render.Transform{Scale: math32.Vec3(-1, 1, 1)})
	assert.Equal(t, 32*32, g.draw().lit())
	g.scene.SetMatrix(i, math32.Mat4Identity())
	assert.Equal(t, 32*32, g.draw().lit())

	g.scene.SetTransform(i, away)
	g.scene.SetMaterial(i, g.pbr(asset.Material{Unlit: true, DoubleSided: true}))
	assert.Equal(t, 32*32, g.draw().lit())
}

func TestBlendedInstancesAreSortedAcrossMaterials(t *testing.T) {
	g := newRig(t)
	glass := func(c math32.Color, z float32) render.Instance {
		m := g.pbr(asset.Material{Unlit: true, AlphaMode: asset.AlphaBlend, BaseColor: opt.Of(c.Alpha(0.5))})
		return g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: m, Transform: placed(0, 0, z, 1)})
	}
	first := glass(red, 0.2)
	glass(green, 0.1)
	g.patch(blue, placed(0, 0, 0, 1))
	g.draw().shows(0, 0, math32.RGB(0.5, 0.25, 0.25))
	g.scene.SetTransform(first, placed(0, 0, 0.05, 1))
	g.draw().shows(0, 0, math32.RGB(0.25, 0.5, 0.25))
	g.scene.SetTransform(first, placed(0, 0, -0.1, 1))
	g.draw().shows(0, 0, math32.RGB(0, 0.5, 0.5))
}

func TestTheNearFaceOfATwoSidedGlassCubeIsOnTop(t *testing.T) {
	g := newRig(t)
	cube := asset.NewBox(asset.BoxOptions{})
	for _, n := range cube.Normals {
		cube.Colors = append(cube.Colors, math32.RGBA(max(n.Z, 0), max(-n.Z, 0), 0, 0.5))
	}
	glass := g.pbr(asset.Material{Unlit: true, AlphaMode: asset.AlphaBlend, DoubleSided: true})
	i := g.scene.Add(render.InstanceOptions{Mesh: g.mesh(cube), Material: glass})
	redOnGreen, greenOnRed := math32.RGB(0.5, 0.25, 0), math32.RGB(0.25, 0.5, 0)
	for place, want := range map[render.Transform]math32.Color{
		{}:                             redOnGreen,
		{Scale: math32.Vec3(1, 1, -1)}: greenOnRed,
		{Rotation: math32.QuatAxisAngle(math32.Vec3(0, 1, 0), math32.Pi)}: greenOnRed,
	} {
		g.scene.SetTransform(i, place)
		g.draw().shows(0, 0, want)
	}
}

func TestProjectAndRayAgreeWithThePicture(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Width: 96, Height: 48})
	g.frame.Camera = render.Camera{Position: math32.Vec3(1, 2, 4)}.LookAt(math32.Vec3(-1, 0, 0))
	at := math32.Vec3(1, 0.5, -1)
	g.patch(red, placed(at.X, at.Y, at.Z, 0.4))
	pixel, inFront := g.frame.Camera.WorldToScreen(at, 96, 48)
	require.True(t, inFront)
	g.draw().pixelIs(int(pixel.X), int(pixel.Y), red)

	ray := g.frame.Camera.Ray(pixel, 96, 48)
	assert.InDelta(t, 0, ray.Direction.Sub(at.Sub(ray.Origin).Normalize()).Length(), 1e-5)
	_, inFront = g.frame.Camera.WorldToScreen(math32.Vec3(3, 4, 8), 96, 48)
	assert.False(t, inFront)
}

func TestResizingEveryFrameAndToNothing(t *testing.T) {
	g := newRig(t)
	g.patch(green, placed(0, 0, 0, 1))
	for size := range 12 {
		g.Resize(size*7, size*5)
		g.render()
	}
	g.Resize(0, 0)
	g.patch(red, placed(0, 0, 0.1, 0.2))
	g.render()
	assert.Zero(t, g.Stats().DrawCalls)

	g.Resize(80, 40)
	p := g.draw()
	assert.Equal(t, image.Rect(0, 0, 80, 40), p.Rect)
	assert.Equal(t, 20*20, p.lit())
	p.shows(0, 0, red)
}

func TestAFrameThatIsRefusedLosesNothing(t *testing.T) {
	g := newRig(t)
	_, err := g.ReadImage()
	oneLine(t, err, "call Render first")
	g.patch(green, placed(0, 0, 0, 1))
	for want, camera := range map[string]render.Camera{
		"give it in radians": {FieldOfView: 60},
		"near must be":       {Near: 5, Far: 1},
		"not finite":         {Position: math32.Vec3(math32.NaN(), 0, 0)},
	} {
		oneLine(t, g.Render(render.Frame{Scene: g.scene, Camera: camera}), want)
	}
	g.Resize(1<<20, 1)
	oneLine(t, g.Render(g.frame), "1048576 x 1 pixels")
	g.Resize(side, side)
	g.draw().shows(0, 0, green)
}
