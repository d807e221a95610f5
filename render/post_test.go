package render_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestFullScreenPassesRunInOrderOnUnclippedLight(t *testing.T) {
	g := newRig(t)
	g.patch(red.Scale(8), placed(0.5, 0, 0, 0.5))
	values := compile(t, `
		#pragma stage fragment
		#include "ingot/post_fragment.glsl"
		uniform Pass { float gain; };
		void main() { ingotOutput(gain * ingotSceneColor(ingotUV() + vec2(0.25, 0)).brg); }`)
	require.NoError(t, material.Set(values, "gain", 0.25))
	pass := g.material(values)
	g.frame.Post = []*render.Material{pass, pass}
	g.draw().shows(-0.5, 0, blue.Scale(0.5))
	pass.Close()
	g.draw().shows(0.5, 0, red)

	g.frame.Post = []*render.Material{g.flat}
	oneLine(t, g.Render(g.frame), "ingot/post_fragment.glsl")

	g.frame.Post = nil
	i := g.fill(g.material(values))
	oneLine(t, g.Render(g.frame), "test.glsl", "put it in Frame.Post")

	edited := compile(t, fragmentStage+"void main() { ingotOutput(vec3(0, 1, 0)); }")
	m := g.material(edited)
	g.scene.SetMaterial(i, m)
	g.render()
	edited.SetShader(values.Shader())
	g.draw().shows(-0.5, 0, green)
	oneLine(t, m.Err(), "cannot become a full-screen pass")
	g.log.Reset()
}

func TestBloomSpreadsLightAndKeepsItsSum(t *testing.T) {
	g := newRig(t)
	g.patch(white, placed(0, 0, 0, 0.5))
	g.frame.Environment.Bloom = 0.5
	p := g.draw()
	assert.Greater(t, p.lit(), 4*16*16)
	sum := 0.0
	for i := 0; i < len(p.Pix); i += 4 {
		if x := float64(p.Pix[i]) / 255; x > 0.04045 {
			sum += math.Pow((x+0.055)/1.055, 2.4)
		} else {
			sum += x / 12.92
		}
	}
	assert.InEpsilon(t, 16*16, sum, 0.02)
	g.Resize(1, 1)
	g.render()
}

func TestAnOrthographicCameraIgnoresDistance(t *testing.T) {
	g := newRig(t)
	g.frame.Camera.Height = 2
	at := math32.Vec3(0.5, 0.25, -300)
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(at.X, at.Y, at.Z, 0.5)})
	g.frame.Lights = []render.Light{{Position: at.Add(math32.Vec3(0, 0, 1)), Intensity: opt.Of[float32](1)}}
	p := g.draw()
	assert.Equal(t, 16*16, p.lit())
	p.shows(0.5, 0.25, reflected(1, 0, 1, 0))
	pixel, _ := g.frame.Camera.WorldToScreen(at, side, side)
	assert.Equal(t, math32.Vec2(48, 24), pixel)
	assert.Equal(t, at, g.frame.Camera.Ray(pixel, side, side).At(302))
}

func TestAFrameDrawnToATextureShowsInAMaterial(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Samples: 4})
	target, err := g.NewTarget(render.TargetOptions{Width: 32, Height: 32})
	require.NoError(t, err)
	screen := render.PBR(asset.Material{Unlit: true}, render.PBROptions{})
	require.NoError(t, screen.SetTexture("baseColorTexture", target))
	g.fill(g.material(screen))
	assert.Zero(t, g.draw().lit())

	orange := math32.RGB(0.8, 0.3, 0.05)
	corner := g.patch(orange, placed(0.25, 0.25, 1, 0.4))
	inner := g.frame
	inner.Target = target
	require.NoError(t, g.Render(inner))
	g.scene.Remove(corner)
	require.NoError(t, g.Render(inner)) // it now sees only itself
	p := g.draw()
	assert.Equal(t, side, p.Rect.Dx())
	p.shows(0.5, 0.5, orange)
	p.shows(0.5, -0.5, black)

	oneLine(t, target.Update(pixels(1, 0, 0, 0, 255)), "is a target")
	target.Close()
	oneLine(t, g.Render(inner), "closed")
}
