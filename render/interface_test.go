package render_test

import (
	"math"
	"os"
	"strconv"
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

// The files of this folder stand for users' shaders, as sources and as shipped. They are
// never written again: if a test here fails, mend the renderer.
const interface1 = "testdata/interface1"

// fixtures gives the shader of a name. Only state.glsl takes a state.
type fixtures func(t *testing.T, name, state string) *material.Shader

func storedFixture(t *testing.T, name, state string) *material.Shader {
	data, err := os.ReadFile(interface1 + "/" + name + state + ".shader")
	require.NoError(t, err)
	s, err := render.ParseShader(data)
	require.NoError(t, err)
	require.Equal(t, 1, s.HostVersion())
	return s
}

func freshFixture(t *testing.T, name, state string) *material.Shader {
	need.Program(t, "glslc")
	s, err := render.CompileShader(os.DirFS(interface1), name+".glsl", render.ShaderOptions{Defines: map[string]string{"STATE": state}})
	require.NoError(t, err)
	return s
}

func TestInterface1DrawsTheSameStoredAndCompiledAfresh(t *testing.T) {
	for name, draw := range map[string]func(*testing.T, fixtures) []picture{
		"lit mesh": drawLitFixture, "vertices and post": drawVertexFixtures, "sprites": drawSpriteFixtures,
		"skinned meshes": drawSkinnedFixtures,
	} {
		t.Run(name, func(t *testing.T) {
			stored, fresh := draw(t, storedFixture), draw(t, freshFixture)
			for n := range stored {
				for i, want := range stored[n].Pix {
					if got := fresh[n].Pix[i]; max(got, want)-min(got, want) > 1 {
						t.Fatalf("picture %d, pixel %d, %d: a channel is %d stored, but %d afresh", n, i/4%side, i/4/side, want, got)
					}
				}
			}
		})
	}
}

// fullQuad has every attribute.
func fullQuad() *asset.Mesh {
	m := quad()
	for range m.Positions {
		m.Tangents = append(m.Tangents, math32.Vec4(1, 0, 0, 1))
		m.UVs2 = append(m.UVs2, math32.Vec2(0.2, 0.6))
		m.Colors = append(m.Colors, gray(0.5).Alpha(1))
	}
	return m
}

func (g *rig) fixture(t *testing.T, load fixtures, name string) *render.Material {
	return g.material(material.NewValues(load(t, name, "")))
}

func drawLitFixture(t *testing.T, load fixtures) []picture {
	g, rgb := newRig(t), math32.RGB
	g.fromAfar()
	g.quad = g.mesh(fullQuad())
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.fixture(t, load, "attributes"), Transform: placed(50.25, 0, 50, 1)})
	g.scene.SetLook(g.fill(g.fixture(t, load, "mesh")), render.Look{
		Tint: opt.Of(math32.RGBA(0.1, 0.2, 0.3, 1)), Glow: rgb(0.4, 0.5, 0.6), User: math32.Vec4(0, 0.7, 0.8, 0.9),
	})
	g.surround(func(d math32.Vector3) math32.Color { return gray(float64(0.4 + 0.2*d.X)) })
	air, haze := &g.frame.Environment, rgb(0.1, 0, 0.2)
	air.MapIntensity, air.MapRotation = opt.Of[float32](0.5), math.Pi/2 // takes -X to +Z
	air.Sun, air.Time, air.Fog, air.Background = sunAt(math.Pi/4), 0.75, 0.02, opt.Of(haze)
	lamp := render.Light{Position: math32.Vec3(0, 0, 0.4), Color: opt.Of(green), Intensity: opt.Of[float32](0.4 * 0.4), Range: 0.8}
	spot := lamp
	spot.Position, spot.Color = math32.Vec3(-0.625, -0.625, 0.4), opt.Of(red)
	spot.Direction, spot.InnerAngle, spot.OuterAngle = math32.Vec3(0, 0, -1), 0.3, 0.5
	g.frame.Lights = []render.Light{lamp, spot}

	left := math32.Exp(-0.02 * 20)
	fogged := func(c math32.Color) math32.Color { return c.Scale(left).Add(haze.Scale(1 - left)) }
	sun := reflected(1, 0, 1, math.Pi/4)
	lamps := reflected(1, 0, 1, 0).R * (1 - 1.0/16) // at half their range
	check := func(toEye, ahead, above, ambient math32.Color) picture {
		p := g.draw()
		columns := []math32.Color{
			rgb(0.75, 0.25, 0.25), rgb(0, 0, 0.5), toEye, rgb(math.Sqrt2/2, 0, math.Sqrt2/2), gray(0.5),
			rgb(0.1, 0.2, 0.3), rgb(0.4, 0.5, 0.6), rgb(0.7, 0.8, 0.9),
			green, ahead, above, fogged(white), rgb(0.2, 0.6, 0), rgb(0, 0.6, 0.8),
		}
		for n, want := range columns {
			p.shows((2*float32(n)+1)/float32(len(columns))-1, 0.75, want)
		}
		p.shows(0.75, -0.75, fogged(ambient.Add(sun)))
		p.shows(0, 0, fogged(ambient.Add(green.Scale(lamps)))) // in the shadow
		p.shows(-0.625, -0.625, fogged(ambient.Add(sun).Add(red.Scale(lamps))))
		return p
	}
	// The cosine lobe keeps two thirds of light that varies linearly with direction.
	mapped := check(rgb(0.6, 0, 0.8), gray(0.1), gray(0.2), gray(0.2-0.1*2/3))

	air.Map, air.Sky, air.Ground, g.frame.Camera.Height = nil, opt.Of(rgb(0.1, 0.2, 0.4)), opt.Of(rgb(0.3, 0.1, 0)), 2
	horizon := rgb(0.2, 0.15, 0.2)
	return []picture{mapped, check(blue, horizon, rgb(0.1, 0.2, 0.4), horizon)}
}

func drawVertexFixtures(t *testing.T, load fixtures) []picture {
	g, rgb := newRig(t), math32.RGB
	mesh := g.mesh(fullQuad())
	g.scene.Add(render.InstanceOptions{Mesh: mesh, Material: g.fixture(t, load, "displaced")})
	g.scene.Add(render.InstanceOptions{Mesh: mesh, Material: g.fixture(t, load, "attributes"), Transform: placed(-0.75, 0, 0, 0.5)})
	check := func(mirror, gain float32) picture {
		p := g.draw()
		for n, want := range []math32.Color{rgb(0, 0.6, 0.8), rgb(0, 0.8, 0.6), rgb(0.6, 0.2, 0.1), rgb(0.5, 0.25, 0.125)} {
			p.shows(0.9*mirror, 0.375-float32(n)/4, want.Scale(gain))
		}
		p.shows(-0.25*mirror, 0, black)
		p.shows(-0.75*mirror, 0, rgb(0.25+0.1, 0.3, 0.5).Scale(gain))
		return p
	}
	plain := check(1, 1)
	g.frame.Post = []*render.Material{g.fixture(t, load, "post")}
	return []picture{plain, check(-1, 0.5)}
}

// drawSkinnedFixtures has several copies of one mesh, so that all but one start part way through their buffer.
func drawSkinnedFixtures(t *testing.T, load fixtures) []picture {
	g, rgb, data := newRig(t), math32.RGB, fullQuad()
	data.Joints, data.Weights = sheet().Joints, sheet().Weights
	source, own := g.mesh(data), g.fixture(t, load, "attributes")
	add := func(m *render.Material, joint math32.Matrix4) {
		mesh, err := g.NewDeformable(source)
		require.NoError(t, err)
		require.NoError(t, mesh.Deform([]math32.Matrix4{{}, joint}, nil))
		g.scene.Add(render.InstanceOptions{Mesh: mesh, Material: m})
	}
	half := math32.Vec3(0.5, 0.5, 0.5)
	add(own, math32.Mat4Compose(math32.Vec3(-0.5, 0.5, 0), math32.Quaternion{}, half))
	add(own, math32.Mat4Compose(math32.Vec3(-0.5, -0.5, 0), math32.QuatAxisAngle(math32.Vec3(0, 0, 1), math.Pi/2), half))
	add(g.fixture(t, load, "displaced"), math32.Mat4Compose(math32.Vector3{}, math32.Quaternion{}, math32.Vec3(0.5, 1, 1)))

	p := g.draw()
	p.shows(-0.5, 0.5, rgb(0.25+0.1, 0.3, 0.5))
	p.shows(-0.5, -0.5, rgb(0.1, 0.25+0.3, 0.5)) // its tangent has turned to +Y
	p.shows(0.5, -0.375, rgb(0.5, 0.25, 0.125))  // displaced after it is skinned
	for _, x := range []float32{-0.9, 0.1, 0.9} {
		p.shows(x, -0.375, black)
	}
	return []picture{p}
}

func drawSpriteFixtures(t *testing.T, load fixtures) []picture {
	g, rgb, o := newRig(t), math32.RGB, crisp
	s := stretched(drawing("rg"), 0, 0, 32, 48)
	s.Tint, s.User, s.Clip = opt.Of(math32.RGBA(0.5, 0.25, 0.75, 1)), math32.Vec4(0, 0.7, 0.8, 0.9), opt.Of(math32.Rect(0, 0, 60, side))
	o.Material = g.fixture(t, load, "sprite")
	g.layer(o, s)
	turned := stretched(drawing("rg"), 40, 48, 8, 8) // it covers x from 16 to 40, and runs down the picture
	turned.Rotation, turned.Scale = math.Pi/2, v2(2, 3)
	o.Material = g.fixture(t, load, "plain_sprite")
	g.layer(o, turned)

	p := g.draw()
	for n, want := range []math32.Color{red.Scale(0.5), green, rgb(0.5, 0.25, 0), rgb(20.5/64, 28.5/64, 0), rgb(0.5, 0.25, 0.75), rgb(0.7, 0.8, 0.9)} {
		p.pixelIs(20, 8*n+4, want)
	}
	p.pixelIs(59, 4, green.Scale(0.25))
	p.pixelIs(60, 4, black)
	p.allIs(16, 48, 24, 8, green)
	p.allIs(16, 56, 24, 8, blue)
	p.pixelIs(15, 52, black)
	return []picture{p}
}

func TestInterface1ComputesAndKeepsItsStates(t *testing.T) {
	for name, load := range map[string]fixtures{"stored": storedFixture, "afresh": freshFixture} {
		t.Run(name, func(t *testing.T) {
			g := newRig(t)
			g.frame.Environment.Time = 0.5
			g.render()
			values, numbers := material.NewValues(load(t, "compute", "")), newBuffer(g, []float32{0, 1, 2, 3})
			require.NoError(t, values.SetBuffer("Numbers", numbers))
			require.NoError(t, g.compute(values).Dispatch(4, 1, 1))
			assert.Equal(t, []float32{0.5, 3.5, 6.5, 9.5}, readAll(t, numbers))

			for n, want := range []material.State{
				{},
				{Blend: material.BlendAlpha, Cull: material.CullFront, DepthTest: material.CompareLessEqual, DepthWrite: true},
				{Blend: material.BlendPremultiplied, Cull: material.CullNone, DepthTest: material.CompareEqual},
				{Blend: material.BlendAdd, Cull: material.CullNone, DepthTest: material.CompareGreaterEqual},
				{Blend: material.BlendMultiply, DepthTest: material.CompareGreater},
				{DepthTest: material.CompareNotEqual, DepthWrite: true},
				{DepthTest: material.CompareAlways, DepthWrite: true},
				{DepthTest: material.CompareNever, DepthWrite: true},
				{DepthTest: material.CompareAlways},
			} {
				assert.Equal(t, want, load(t, "state", strconv.Itoa(n)).Program("color").State, "state %d", n)
			}
		})
	}
}
