package render_test

import (
	"math"
	"testing"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// sunAt shines from the given angle to +Z, towards +X.
func sunAt(angle float32) render.Sun {
	return render.Sun{Direction: math32.Vec3(-math32.Sin(angle), 0, -math32.Cos(angle)), Color: opt.Of(white), Intensity: opt.Of[float32](1)}
}

// reflected is appendix B of glTF 2.0 times the cosine, for an eye on the normal.
func reflected(base, metallic, roughness, angle float64) math32.Color {
	nl, nh, a2 := math.Cos(angle), math.Cos(angle/2), math.Pow(roughness, 4)
	lobe := nh*nh*(a2-1) + 1
	d := a2 / (math.Pi * lobe * lobe)
	v := 0.5 / (math.Sqrt(a2+(1-a2)*nl*nl) + nl)
	fresnel := func(f0 float64) float64 { return f0 + (1-f0)*math.Pow(1-nh, 5) }
	dielectric := (1-fresnel(0.04))*base/math.Pi + fresnel(0.04)*d*v
	return gray(nl * ((1-metallic)*dielectric + metallic*fresnel(base)*d*v))
}

// fromAfar makes every ray to the eye almost parallel to Z.
func (g *rig) fromAfar() {
	g.frame.Camera = render.Camera{Position: math32.Vec3(0, 0, 20), FieldOfView: 2 * math32.Atan(0.05)}
}

func TestSunlightFollowsGLTFsBRDF(t *testing.T) {
	g := newRig(t)
	g.fromAfar()
	i := g.fill(nil)
	for _, c := range []struct{ base, metallic, roughness, angle float64 }{
		{1, 0, 1, 0}, {0.5, 0, 1, 1}, {0.2, 0, 0.4, 0.2}, {0.7, 1, 0.6, 0.3}, {0.7, 0.5, 0.5, 1.2},
	} {
		g.scene.SetMaterial(i, g.pbr(asset.Material{
			BaseColor: opt.Of(gray(c.base).Alpha(1)), Metallic: float32(c.metallic), Roughness: opt.Of(float32(c.roughness)),
		}))
		g.frame.Environment.Sun = sunAt(float32(c.angle))
		g.draw().shows(0, 0, reflected(c.base, c.metallic, c.roughness, c.angle))
	}
}

func TestAWhiteBallVanishesUnderAnEvenSky(t *testing.T) {
	g := newRig(t)
	sky := math32.RGB(0.3, 0.4, 0.5)
	g.frame.Environment.Sky, g.frame.Environment.Ground = opt.Of(sky), opt.Of(sky)
	i := g.scene.Add(render.InstanceOptions{Mesh: g.mesh(asset.NewSphere(asset.SphereOptions{}))})
	for _, m := range []asset.Material{{}, {Metallic: 1, Roughness: opt.Of[float32](0.3)}} {
		g.scene.SetMaterial(i, g.pbr(m))
		p := g.draw()
		for _, at := range []float32{-0.45, 0, 0.3} {
			p.shows(0, at, sky)
		}
	}
}

func TestNormalsSurviveUnevenScaleAndAbsence(t *testing.T) {
	g := newRig(t)
	g.fromAfar()
	g.frame.Environment.Sun = sunAt(0.8)
	g.frame.Environment.Sun.NoShadow = true
	bare := quad()
	bare.Normals = nil
	// A shear that leaves the square in its plane, and so facing +Z.
	shear := math32.Matrix4{2, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1, 0, 0, 0, 0, 1}
	i := g.fill(nil)
	g.scene.SetMatrix(i, shear)
	g.draw().shows(0, 0, reflected(1, 0, 1, 0.8))
	g.scene.SetMesh(i, g.mesh(bare))
	g.draw().shows(0, 0, reflected(1, 0, 1, 0.8))
}

func TestANormalMapTiltsTheSurfaceWithOrWithoutTangents(t *testing.T) {
	g := newRig(t)
	g.fromAfar()
	// 0.6 along the tangent's up, which is +Y here, and 0.8 along the normal.
	i := g.fill(g.pbr(asset.Material{NormalTexture: asset.TextureRef{Image: pixels(1, 128, 204, 230, 255)}}))
	g.frame.Environment.Sky = opt.Of(white)
	want := gray(0.96*(0.5+0.5*0.6) + 0.04*(0.5+0.5*0.6))
	g.draw().shows(0, 0, want)

	data, right := quad(), math32.Vec4(1, 0, 0, 1)
	data.Tangents = []math32.Vector4{right, right, right, right}
	g.scene.SetMesh(i, g.mesh(data))
	g.draw().shows(0, 0, want)
}

func TestAShadowFallsWhereGeometrySays(t *testing.T) {
	g := newRig(t)
	g.fromAfar()
	g.frame.Environment.Sun = sunAt(math.Pi / 4)
	g.fill(nil)
	// Out of the camera's view. It spans x = 1.25 to 1.75, and so shades -0.25 to 0.25.
	caster := g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(1.5, 0.5, 1.5, 0.5)})
	sunlit := reflected(1, 0, 1, math.Pi/4)
	p := g.draw()
	for _, x := range []float32{-0.15, 0.15} {
		p.shows(x, 0.5, black)
		p.shows(x, -0.5, sunlit)
		p.shows(x*7/3, 0.5, sunlit)
	}

	g.scene.SetNoShadow(caster, true)
	g.draw().shows(0, 0.5, sunlit)
	g.scene.SetNoShadow(caster, false)
	g.scene.SetMaterial(caster, g.pbr(asset.Material{AlphaMode: asset.AlphaMask, BaseColor: opt.Of(white.Alpha(0.2))}))
	g.draw().shows(0, 0.5, sunlit)
}

func TestGlowFogExposureAndToneMap(t *testing.T) {
	g := newRig(t)
	air := &g.frame.Environment
	i := g.fill(nil)
	g.scene.SetLook(i, render.Look{Glow: red.Scale(0.4)})
	g.draw().shows(0, 0, red.Scale(0.4))

	air.Fog, air.Background, air.Exposure = math.Ln2/2, opt.Of(blue.Scale(0.2)), 2
	g.draw().shows(0, 0, math32.RGB(0.4, 0, 0.2))

	// PBR Neutral only takes 0.04 off colours between 0.08 and 0.8, and never clips.
	air.Fog, air.Exposure, air.ToneMap = 0, 1, render.ToneMapNeutral
	g.scene.SetLook(i, render.Look{Glow: math32.RGB(0.7, 0.4, 0.1)})
	g.draw().shows(0, 0, math32.RGB(0.66, 0.36, 0.06))
	g.scene.SetLook(i, render.Look{Glow: gray(1.04)})
	g.draw().shows(0, 0, gray(1-0.24*0.24/0.48))

	air.ToneMap = render.ToneMapACES
	g.scene.SetLook(i, render.Look{Glow: gray(1 / 0.6)})
	g.draw().shows(0, 0, gray((2.51+0.03)/(2.43+0.59+0.14)))
}
