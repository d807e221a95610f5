package render_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// surround lights the rig with a panorama, given the light from each direction.
func (g *rig) surround(light func(d math32.Vector3) math32.Color) {
	const width, height = 128, 64
	var pix []math32.Color4
	for y := range height {
		for x := range width {
			around, down := (float32(x)+0.5)/width*2*math.Pi-math.Pi, (float32(y)+0.5)/height*math.Pi
			pix = append(pix, light(math32.Vec3(math32.Cos(around)*math32.Sin(down), math32.Cos(down), math32.Sin(around)*math32.Sin(down))).Alpha(1))
		}
	}
	m, err := g.NewEnvironmentMap(&asset.Image{Width: width, Height: height, Format: asset.RGBA32F, Pix: gpu.Bytes(pix)}, render.EnvironmentMapOptions{})
	require.NoError(g.t, err)
	g.frame.Environment.Map, g.frame.Environment.Background = m, opt.Value[math32.Color]{}
}

func TestAWhiteFurnaceHidesEveryWhiteSurface(t *testing.T) {
	g := newRig(t)
	glow := math32.RGB(0.3, 0.4, 0.5)
	g.surround(func(math32.Vector3) math32.Color { return glow.Scale(1e6) }) // too bright for a half float
	g.frame.Environment.MapIntensity = opt.Of[float32](1e-6)
	i := g.scene.Add(render.InstanceOptions{Mesh: g.mesh(asset.NewSphere(asset.SphereOptions{}))})
	for _, metallic := range []float32{0, 0.5, 1} {
		for _, roughness := range []float32{0, 0.3, 0.7, 1} {
			g.scene.SetMaterial(i, g.pbr(asset.Material{Metallic: metallic, Roughness: opt.Of(roughness)}))
			p := g.draw()
			for x := range side {
				p.pixelIs(x, side/2, glow)
			}
		}
	}
}

func TestAPanoramaIsSeenMirroredAndGathered(t *testing.T) {
	g := newRig(t)
	g.fromAfar()
	g.surround(func(d math32.Vector3) math32.Color { return math32.RGB(0.4+0.3*d.X, 0.4+0.3*d.Y, 0.4+0.3*d.Z) })
	g.draw().shows(0, 0, math32.RGB(0.4, 0.4, 0.1))

	i := g.fill(g.pbr(asset.Material{Metallic: 1, Roughness: opt.Of[float32](0)}))
	g.draw().shows(0, 0, math32.RGB(0.4, 0.4, 0.7))
	// The cosine lobe keeps two thirds of light that varies linearly with direction.
	g.scene.SetMaterial(i, nil)
	g.draw().shows(0, 0, math32.RGB(0.4, 0.4, 0.6))
	g.frame.Environment.MapRotation = math.Pi / 2 // takes -X to +Z
	g.draw().shows(0, 0, math32.RGB(0.2, 0.4, 0.4))

	g.frame.Environment.Map.Close()
	g.draw().shows(0, 0, black)
}
