package render_test

import (
	"errors"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Like those of interface 1, these files are never written again.
const interface2 = "testdata/interface2"

// withInterface2 runs a test on the stored shaders, and on their sources compiled afresh, with one sample a pixel and with four.
func withInterface2(t *testing.T, test func(g *rig, load func(name string) *material.Values)) {
	t.Run("stored", func(t *testing.T) {
		test(newRig(t), func(name string) *material.Values {
			s := must(render.ParseShader(must(os.ReadFile(interface2 + "/" + name + ".shader"))))
			require.Equal(t, 2, s.HostVersion())
			return material.NewValues(s)
		})
	})
	t.Run("afresh", func(t *testing.T) {
		need.Program(t, "glslc")
		test(newRigWith(t, render.Options{Validate: true, Samples: 4}), func(name string) *material.Values {
			return material.NewValues(must(render.CompileShader(os.DirFS(interface2), name+".glsl", render.ShaderOptions{})))
		})
	})
}

func TestAShaderHasTheCamerasMatrices(t *testing.T) {
	withInterface2(t, func(g *rig, load func(string) *material.Values) {
		g.frame.Camera.Position = math32.Vec3(1, 3, 2)
		g.scene.SetTransform(g.fill(g.material(load("camera"))), placed(1, 3, 0, 2))
		for _, g.frame.Camera.Height = range []float32{0, 2} {
			p := g.draw()
			p.pixelIs(8, 40, math32.RGB(8.5/side, 40.5/side, 0))
			p.pixelIs(24, 8, math32.RGB(24.5/side, 8.5/side, 0))
			p.pixelIs(40, 8, math32.RGB(0.5, 0.5, 0))
			p.pixelIs(56, 8, math32.RGB(0.25, 0.75, 0.5))
		}
	})
}

func TestASurfaceReadsWhatIsBehindIt(t *testing.T) {
	withInterface2(t, func(g *rig, load func(string) *material.Values) {
		g.fill(g.material(load("behind")))
		g.patch(math32.RGB(0.1, 0.2, 0.4), placed(0, 2, -1, 4)) // the upper half, 3 m from the camera
		g.patch(red, placed(0, 0, 0.5, 0.2))
		smoke := g.pbr(asset.Material{Unlit: true, AlphaMode: asset.AlphaBlend, BaseColor: opt.Of(blue.Alpha(0.5))})
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: smoke, Transform: placed(-1, -1, 0.01, 0.5)}) // its centre is the farther
		p := g.draw()
		p.pixelIs(8, 8, math32.RGB(0.2, 0.4, 0.1))
		p.pixelIs(32, 8, gray(0.75))
		p.pixelIs(56, 8, math32.RGB(24.5/32*1.5/2, 23.5/32*1.5/2, 0.5))
		p.pixelIs(32, 56, white)
		p.pixelIs(32, 32, red)
		p.pixelIs(2, 61, blue.Scale(0.5))
	})
}

func TestAFullScreenPassReadsDepthAndNormals(t *testing.T) {
	withInterface2(t, func(g *rig, load func(string) *material.Values) {
		g.frame.Camera.Height, g.frame.Post = 2, []*render.Material{g.material(load("normals"))}
		turned := func(x, y, z, angle float32) render.Transform {
			at := placed(x, y, z, 0.8)
			at.Rotation = math32.QuatAxisAngle(math32.Vec3(0, 1, 0), angle)
			return at
		}
		bumped := g.pbr(asset.Material{NormalTexture: asset.TextureRef{Image: &asset.Image{Width: 1, Height: 1, Pix: []byte{128, 204, 230, 255}}}})
		old := g.material(material.NewValues(storedFixture(g.t.(*testing.T), "mesh", "")))
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: turned(-0.5, 0.5, 0, 0.5)})
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: bumped, Transform: placed(0.5, 0.5, 1, 0.8)})
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: turned(-0.5, -0.5, -1, 0.5)})
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: old, Transform: turned(-0.5, -0.5, 0, -0.7)})
		p := g.draw()
		p.shows(-0.5, 0.5, math32.RGB(0.5+0.5*math32.Sin(0.5), 0.5, 0.5))
		p.shows(0.5, 0.5, math32.RGB(0.5, 0.8, 0.25))
		p.shows(-0.5, -0.5, math32.RGB(0.5-0.5*math32.Sin(0.7), 0.5, 0.5)) // from its depth, and not that of what it hides
		p.shows(0.5, -0.5, math32.RGB(0.5, 0.5, 1))

		g.frame.Post[0] = g.material(compile(g.t, "#pragma stage fragment\n#include \"ingot/post_fragment.glsl\"\nvoid main() { ingotOutput(vec3(ingotSceneDepth(ingotUV()) / 4)); }"))
		g.frame.Camera.Height, g.frame.Camera.Far = 0, math32.Inf(1)
		p = g.draw()
		p.shows(0.5, 0.5, gray(0.25))
		p.shows(0.5, -0.5, white)
	})
}

func TestAComputeShaderChoosesWhatADrawDraws(t *testing.T) {
	withInterface2(t, func(g *rig, load func(string) *material.Values) {
		g.mesh(quad()) // so that the next is not at the start of the buffers
		commands, values := newBuffer(g, make([]render.DrawCommand, 1)), load("command")
		require.NoError(g.t, errors.Join(values.SetBuffer("Commands", commands), material.Set(values, "count", uint32(3))))
		require.NoError(g.t, g.compute(values).DispatchIndirect(newBuffer(g, [][3]uint32{{1, 1, 1}})))
		g.frame.Draws = []render.Draw{{
			Material: g.material(load("row")), Mesh: g.mesh(quad()), Indirect: commands, Look: tinted(green),
			Matrix: math32.Mat4Compose(math32.Vec3(-0.75, 0, 0), math32.Quaternion{}, math32.Vector3{}),
		}}
		p := g.draw()
		for i, want := range []math32.Color{green, green, green, black} {
			x := -0.75 + 0.5*float32(i)
			p.shows(x+0.15, -0.15, want)
			p.shows(x-0.15, 0.15, black)
		}
		commands.Close()
		assert.Zero(g.t, g.draw().lit())
	})
}

func TestALayersShaderHasItsLight(t *testing.T) {
	withInterface2(t, func(g *rig, load func(string) *material.Values) {
		l := render.NewLayer(render.LayerOptions{Lit: true, Material: g.material(load("ember"))})
		l.Add(render.RectSprite(math32.Rect(-side, -side, 2*side, 2*side), red.Alpha(1)))
		g.frame.Layers, g.frame.Lighting2D.Ambient = []*render.Layer{l}, gray(0.25)
		g.draw().shows(0, 0, math32.RGB(0.25, 0.5, 0))
	})
}
