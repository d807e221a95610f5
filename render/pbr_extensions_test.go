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
	"github.com/ingot3d/ingot/shaderreflect"
)

// evenSky surrounds the scene with one colour.
func (g *rig) evenSky(c math32.Color) {
	air := &g.frame.Environment
	air.Sky, air.Ground, air.Background = opt.Of(c), opt.Of(c), opt.Of(c)
}

func texel(r, g, b, a byte) asset.TextureRef { return asset.TextureRef{Image: pixels(1, r, g, b, a)} }

// One rig serves them all, as its pipelines are slow to build.
func TestMaterialExtensions(t *testing.T) {
	g := newRig(t)
	start := g.frame
	for _, c := range []struct {
		name string
		test func(*rig)
	}{
		{"no specular is Lambertian", testNoSpecular}, {"reflectance head on", testReflectanceHeadOn},
		{"clear coat", testClearcoat}, {"sheen", testSheen}, {"white furnace", testWhiteFurnace},
		{"furnace of sunlight", testSheenAlbedo}, {"transmission", testTransmission}, {"refraction", testRefraction},
		{"rough glass", testRoughGlass}, {"light through glass", testLightThroughGlass}, {"smoke and glass", testSmokeAndGlass},
		{"samplers and cut-outs", testSamplersAndCutOuts},
	} {
		t.Run(c.name, func(t *testing.T) {
			g.t, g.scene, g.frame = t, g.NewScene(), start
			g.frame.Scene, g.frame.Camera.Height = g.scene, 2
			c.test(g)
		})
	}
}

// showing returns what draws the whole view with a material, and checks its middle.
func (g *rig) showing() func(m asset.Material, want math32.Color) {
	i := g.fill(nil)
	return func(m asset.Material, want math32.Color) {
		g.t.Helper()
		g.scene.SetMaterial(i, g.pbr(m))
		g.draw().shows(0, 0, want)
	}
}

var (
	soot   = opt.Of(black.Alpha(1))
	smooth = opt.Float(0)
)

func testNoSpecular(g *rig) {
	shows := g.showing()
	matt := asset.Material{BaseColor: opt.Of(gray(0.5).Alpha(1)), Roughness: opt.Float(0.2), Specular: opt.Float(0)}
	for _, angle := range []float64{0, 1.4} {
		g.frame.Environment.Sun = sunAt(float32(angle))
		shows(matt, gray(0.5*math.Cos(angle)/math.Pi))
	}
	g.evenSky(white)
	matt.BaseColor, matt.Specular, matt.SpecularTexture = soot, opt.Float(1), texel(255, 255, 255, 0)
	shows(matt, black)
}

func testReflectanceHeadOn(g *rig) {
	shows := g.showing()
	g.evenSky(white)
	shows(asset.Material{BaseColor: soot, Roughness: smooth, IOR: opt.Float(2.42)}, gray(1.42*1.42/(3.42*3.42)))
	shows(asset.Material{BaseColor: soot, Roughness: smooth, Specular: opt.Float(0.5), SpecularColor: opt.Of(math32.RGB(100, 5, 0))}, math32.RGB(0.5, 0.1, 0))
	shows(asset.Material{BaseColor: soot, Roughness: smooth, IOR: opt.Float(0), SpecularColorTexture: texel(255, 188, 0, 0)}, math32.RGB(1, 0.5, 0))
}

func testClearcoat(g *rig) {
	shows := g.showing()
	coated := asset.Material{BaseColor: soot, Specular: opt.Float(0), Clearcoat: 1, ClearcoatRoughness: 1, ClearcoatRoughnessTexture: texel(0, 102, 0, 0)}
	g.frame.Environment.Sun = sunAt(0.2)
	shows(coated, reflected(0, 0, 0.4, 0.2))
	coated.NormalTexture = texel(204, 128, 230, 255) // which the coat does not follow
	shows(coated, reflected(0, 0, 0.4, 0.2))

	// Tilted halfway to the sun, the coat shows the peak of GGX: F D V cos.
	coated.ClearcoatNormalTexture = coated.NormalTexture
	g.frame.Environment.Sun = sunAt(2 * math32.Atan(0.75))
	shows(coated, gray(0.04/(math.Pi*math.Pow(0.4, 4))/(4*0.8)))

	g.frame.Environment.Sun.Intensity = opt.Float(0)
	g.evenSky(white)
	shows(asset.Material{BaseColor: soot, Specular: opt.Float(0), Clearcoat: 1, ClearcoatTexture: texel(128, 0, 0, 0)}, gray(0.02))
}

// charlie is KHR_materials_sheen's BRDF times the cosine, with Ashikhmin's visibility, for an eye on the normal.
func charlie(roughness, angle float64) float64 {
	inverse := 1 / (roughness * roughness)
	return (2 + inverse) * math.Pow(math.Sin(angle/2), inverse) / (2 * math.Pi) / 4 * math.Cos(angle)
}

func testSheen(g *rig) {
	g.frame.Environment.Sun = sunAt(1.1)
	g.frame.Environment.Sun.Intensity = opt.Float(20)
	g.showing()(asset.Material{
		BaseColor: soot, Specular: opt.Float(0), SheenColor: math32.RGB(1, 1, 0), SheenColorTexture: texel(0, 255, 255, 0),
		SheenRoughness: 1, SheenRoughnessTexture: texel(0, 0, 0, 204),
	}, green.Scale(float32(20*charlie(0.8, 1.1))))
}

// An even sky must give what suns from every direction add up to.
func testSheenAlbedo(g *rig) {
	shows := g.showing()
	g.evenSky(white)
	for _, roughness := range []float64{0.5, 1} {
		const steps = 200
		var albedo float64
		for i := range steps {
			angle := (float64(i) + 0.5) / steps * math.Pi / 2
			albedo += charlie(roughness, angle) * 2 * math.Pi * math.Sin(angle) * math.Pi / 2 / steps
		}
		shows(asset.Material{BaseColor: soot, Specular: opt.Float(0), SheenColor: white, SheenRoughness: float32(roughness)}, gray(albedo))
	}
}

func testWhiteFurnace(g *rig) {
	sky := math32.RGB(0.3, 0.5, 0.7)
	g.evenSky(sky)
	i := g.scene.Add(render.InstanceOptions{Mesh: g.mesh(asset.NewSphere(asset.SphereOptions{})), Transform: placed(0, 0, 0, 1.9)})
	for _, m := range []asset.Material{
		{Specular: opt.Float(0.3)}, {IOR: opt.Float(2.4)}, {IOR: opt.Float(1)}, {IOR: opt.Float(0)}, {SpecularColor: opt.Of(gray(10))},
		{Clearcoat: 1}, {Clearcoat: 0.5, ClearcoatRoughness: 0.7, Metallic: 1}, {SheenColor: white}, {SheenColor: gray(0.5), SheenRoughness: 0.6},
		{Transmission: 1}, {Transmission: 1, Thickness: 1, IOR: opt.Float(2)},
		{Transmission: 0.5, Metallic: 0.3, Clearcoat: 1, SheenColor: white, SheenRoughness: 0.3, Specular: opt.Float(0.6)},
	} {
		for _, roughness := range []float32{0, 0.5, 1} {
			m.Roughness = opt.Of(roughness)
			g.scene.SetMaterial(i, g.pbr(m))
			p := g.draw()
			for n := range side * side {
				p.pixelIs(n%side, n/side, sky)
			}
		}
	}
}

func testTransmission(g *rig) {
	shows := g.showing() // scaled by 2
	g.patch(white, placed(0, 0, -3, 4))
	glass := asset.Material{Roughness: smooth, Transmission: 1}
	shows(glass, gray(0.96))
	glass.BaseColor, glass.TransmissionTexture = opt.Of(math32.RGBA(1, 0.5, 0, 0)), texel(128, 0, 0, 0)
	shows(glass, math32.RGB(0.48, 0.24, 0))
	glass.Metallic = 1
	shows(glass, black)

	// The path is 1 m: a quarter of the thickness is left, and the instance doubles it.
	shows(asset.Material{
		Roughness: smooth, Transmission: 1, Thickness: 2, ThicknessTexture: texel(0, 64, 0, 0),
		AttenuationColor: opt.Of(math32.RGB(1, 0.5, 0)), AttenuationDistance: 0.5,
	}, math32.RGB(0.96, 0.24, 0))

	// Clear glass adds no fog of its own.
	g.frame.Environment.Fog, g.frame.Environment.Background = math.Ln2/5, opt.Of(blue)
	shows(asset.Material{Roughness: smooth, Transmission: 1, Specular: opt.Float(0)}, math32.RGB(0.5, 0.5, 1))
}

func testRefraction(g *rig) {
	const tilt, thickness = math.Pi / 4, 1.5
	g.patch(white, placed(2, 0, -3, 4)) // the right half
	slab := render.Transform{Rotation: math32.QuatAxisAngle(math32.Vec3(0, 1, 0), tilt), Scale: math32.Vec3(3, 3, 3)}
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: slab, Material: g.pbr(asset.Material{
		Roughness: smooth, Specular: opt.Float(0), Transmission: 1, Thickness: thickness / 3,
	})})
	// By Snell's law the rays bend to the left, so the edge is seen to the right.
	edge := float32(thickness * math.Sin(tilt-math.Asin(math.Sin(tilt)/1.5)))
	p := g.draw()
	p.shows(edge-0.05, 0, black)
	p.shows(edge+0.05, 0, white)
}

func testRoughGlass(g *rig) {
	g.patch(white, placed(2, 0, -3, 4))
	glass := asset.Material{Roughness: smooth, Specular: opt.Float(0), Transmission: 1}
	i := g.fill(nil)
	blurred := func() (width int) {
		g.scene.SetMaterial(i, g.pbr(glass))
		p := g.draw()
		p.pixelIs(0, 32, black)
		p.pixelIs(side-1, 32, white)
		for x := range side {
			if c := p.RGBAAt(x, 32).R; c > 5 && c < 250 {
				width++
			}
		}
		return width
	}
	assert.Zero(g.t, blurred())
	glass.Roughness = opt.Float(0.6)
	some := blurred()
	assert.Positive(g.t, some)
	glass.Roughness = opt.Float(1)
	assert.Greater(g.t, blurred(), some)
	assertNoAllocations(g.t.(*testing.T), g.render)
	glass.IOR = opt.Float(1) // which bends no ray
	assert.Zero(g.t, blurred())
}

func testLightThroughGlass(g *rig) {
	g.frame.Environment.Sun = sunAt(math.Pi / 4)
	wall := g.fill(g.pbr(asset.Material{Specular: opt.Float(0)}))
	frosted := g.pbr(asset.Material{Transmission: 1})
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: frosted, Transform: placed(1.5, 0, 1.5, 0.5)})
	g.draw().shows(0, 0, gray(math.Cos(math.Pi/4)/math.Pi))

	// At roughness 1, D is 1/pi and V is 1/4 for a light straight behind.
	g.scene.SetMaterial(wall, frosted)
	g.frame.Environment.Sun = sunAt(math.Pi)
	g.draw().shows(0, 0, gray(0.96/(4*math.Pi)))
}

func testSmokeAndGlass(g *rig) {
	tinted := g.pbr(asset.Material{BaseColor: opt.Of(math32.RGBA(1, 0.5, 0, 1)), Roughness: smooth, Specular: opt.Float(0), Transmission: 1})
	g.scene.Add(render.InstanceOptions{Mesh: g.mesh(asset.NewBox(asset.BoxOptions{})), Material: tinted, Transform: placed(0, 0, 0, 1)})
	smoke := g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.pbr(asset.Material{Unlit: true, AlphaMode: asset.AlphaBlend, BaseColor: opt.Of(white.Alpha(0.5))})})
	for z, want := range map[float32]math32.Color{-1: math32.RGB(0.5, 0.25, 0), 0.2: math32.RGB(0.5, 0.25, 0), 1: gray(0.5)} { // behind, inside, in front
		g.scene.SetTransform(smoke, placed(0, 0, z, 2))
		p := g.draw()
		p.shows(0, 0, want)
		p.shows(0.8, 0, gray(0.5))
	}
}

func testSamplersAndCutOuts(g *rig) {
	shows := g.showing()
	g.patch(white, placed(0, 0, -3, 4))
	// The middle of the square is at 1.25 in the image: the first texel if that repeats, and otherwise the second.
	halves := asset.TextureRef{Image: pixels(2, 0, 0, 0, 255, 255, 0, 0, 255), Transform: asset.UVTransform{Offset: math32.Vec2(1.25, 0), Scale: math32.Vec2(1e-6, 1)}}
	glass := asset.Material{Roughness: smooth, Transmission: 1, TransmissionTexture: halves}
	shows(glass, black)
	glass.TransmissionTexture.Sampler.WrapU = asset.WrapClamp
	shows(glass, gray(0.96))
	glass.AlphaMode, glass.BaseColor = asset.AlphaMask, opt.Of(red.Alpha(0.4))
	shows(glass, white)
}

func TestAShaderHasTheMaterialExtensions(t *testing.T) {
	withInterface2(t, func(g *rig, load func(string) *material.Values) {
		g.frame.Camera.Height = 2
		g.evenSky(gray(0.8))
		g.fill(g.material(load("layers")))
		p := g.draw()
		p.pixelIs(8, 32, gray(0.2))
		p.pixelIs(24, 32, math32.RGB(0.4, 0.2, 0))
		p.pixelIs(40, 32, gray(0.8))
		p.pixelIs(56, 32, math32.RGB(0.8, 0.4, 0.2))
	})
}

func TestOnlyAMaterialThatUsesTheExtensionsPaysForThem(t *testing.T) {
	shader := func(m asset.Material) *material.Shader { return render.PBR(m, render.PBROptions{}).Shader() }
	plain := shader(asset.Material{})
	assert.Same(t, plain, shader(asset.Material{IOR: opt.Float(1.5), Specular: opt.Float(1), SpecularColor: opt.Of(white), Thickness: 1, SheenRoughness: 1}))
	assert.Same(t, plain, shader(asset.Material{Unlit: true, Transmission: 1, Clearcoat: 1}))
	require.NotSame(t, plain, shader(asset.Material{Clearcoat: 1}))
}

// MoltenVK has no more to a stage.
func TestGlassNeedsAtMostSixteenSamplers(t *testing.T) {
	samplers := 0
	for _, b := range render.PBR(asset.Material{Transmission: 1}, render.PBROptions{}).Shader().Program("color").Bindings {
		if b.Kind == shaderreflect.Sampler || b.Kind == shaderreflect.CombinedImageSampler {
			samplers += b.Count
		}
	}
	assert.LessOrEqual(t, samplers, 16)
	assert.Greater(t, samplers, 5)
}
