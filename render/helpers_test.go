package render_test

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"log/slog"
	"math"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

var (
	black, white     = math32.Color{}, math32.RGB(1, 1, 1)
	red, green, blue = math32.RGB(1, 0, 0), math32.RGB(0, 1, 0), math32.RGB(0, 0, 1)
)

const side = 64

var noValidation = flag.Bool("no-validation", false, "check only the pixels, on a machine without the validation layer")

// rig draws a scene in the dark, with no tone map. Its camera sees the plane
// z = 0 from -1 to 1 on both axes. Any validation message fails the test.
type rig struct {
	*render.Renderer
	t     testing.TB
	scene *render.Scene
	frame render.Frame
	quad  *render.Mesh // 1 m square, facing +Z
	flat  *render.Material
	log   *bytes.Buffer // must be empty at the end
}

func newRig(t testing.TB) *rig { return newRigWith(t, render.Options{Validate: true}) }

func newRigWith(t testing.TB, o render.Options) *rig {
	t.Helper()
	var log bytes.Buffer
	o.Width, o.Height, o.Samples = cmp.Or(o.Width, side), cmp.Or(o.Height, side), cmp.Or(o.Samples, 1)
	o.Validate = o.Validate && !*noValidation
	o.Logger = slog.New(slog.NewTextHandler(&log, nil))
	r, err := render.New(o)
	need.NoError(t, err)
	t.Cleanup(func() {
		r.Close()
		assert.Empty(t, log.String())
	})
	g := &rig{Renderer: r, t: t, scene: r.NewScene(), log: &log}
	g.frame = render.Frame{
		Scene:  g.scene,
		Camera: render.Camera{Position: math32.Vec3(0, 0, 2), FieldOfView: 2 * math32.Atan(0.5)},
		Environment: render.Environment{
			Sun: render.Sun{Intensity: opt.Of[float32](0)}, ToneMap: render.ToneMapNone,
			Sky: opt.Of(black), Ground: opt.Of(black), Background: opt.Of(black),
		},
	}
	g.quad, g.flat = g.mesh(quad()), g.pbr(asset.Material{Unlit: true})
	return g
}

func quad() *asset.Mesh {
	front := math32.Vec3(0, 0, 1)
	return &asset.Mesh{
		Indices:   []uint32{0, 2, 1, 1, 2, 3},
		Positions: []math32.Vector3{{X: -0.5, Y: 0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}},
		Normals:   []math32.Vector3{front, front, front, front},
		UVs:       []math32.Vector2{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}},
	}
}

func (g *rig) mesh(data *asset.Mesh) *render.Mesh {
	g.t.Helper()
	m, err := g.NewMesh(data)
	require.NoError(g.t, err)
	return m
}

func (g *rig) material(values *material.Values) *render.Material {
	g.t.Helper()
	m, err := g.NewMaterial(values, render.MaterialOptions{})
	require.NoError(g.t, err)
	return m
}

func (g *rig) pbr(m asset.Material) *render.Material {
	return g.material(render.PBR(m, render.PBROptions{}))
}

// fill covers the whole view with a material.
func (g *rig) fill(m *render.Material) render.Instance {
	return g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: m, Transform: placed(0, 0, 0, 2)})
}

// patch adds an unlit square.
func (g *rig) patch(c math32.Color, p render.Transform) render.Instance {
	return g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.flat, Transform: p, Look: tinted(c)})
}

func placed(x, y, z, size float32) render.Transform {
	return render.Transform{Position: math32.Vec3(x, y, z), Scale: math32.Vec3(size, size, size)}
}

func tinted(c math32.Color) render.Look { return render.Look{Tint: opt.Of(c.Alpha(1))} }

func gray(x float64) math32.Color { return white.Scale(float32(x)) }

func (g *rig) render() {
	g.t.Helper()
	require.NoError(g.t, g.Render(g.frame))
}

func (g *rig) draw() picture {
	g.t.Helper()
	g.render()
	img, err := g.ReadImage()
	require.NoError(g.t, err)
	return picture{img, g.t}
}

type picture struct {
	*image.RGBA
	t testing.TB
}

// shows checks the pixel at a point, with the picture spanning -1 to 1 and Y up.
func (p picture) shows(x, y float32, want math32.Color) {
	p.t.Helper()
	p.pixelIs(int((1+x)/2*float32(p.Rect.Dx())), int((1-y)/2*float32(p.Rect.Dy())), want)
}

func (p picture) pixelIs(x, y int, want math32.Color) {
	p.t.Helper()
	c := p.RGBAAt(x, y)
	got, expected := []float64{float64(c.R), float64(c.G), float64(c.B)}, []float64{srgb(want.R), srgb(want.G), srgb(want.B)}
	require.InDeltaSlice(p.t, expected, got, 2, "pixel %d, %d is %.0f, not %.0f", x, y, got, expected)
}

// lit counts the pixels that are not black.
func (p picture) lit() (n int) {
	for i := 0; i < len(p.Pix); i += 4 {
		if p.Pix[i]|p.Pix[i+1]|p.Pix[i+2] != 0 {
			n++
		}
	}
	return n
}

// srgb is the transfer function of IEC 61966-2-1, from 0 to 255.
func srgb(linear float32) float64 {
	if x := min(float64(linear), 1); x > 0.0031308 {
		return 255 * (1.055*math.Pow(x, 1/2.4) - 0.055)
	}
	return 255 * 12.92 * float64(linear)
}

func tryCompile(t testing.TB, source string) (*material.Shader, error) {
	t.Helper()
	need.Program(t, "glslc")
	return render.CompileShader(fstest.MapFS{"test.glsl": {Data: []byte(source)}}, "test.glsl", render.ShaderOptions{})
}

func compile(t testing.TB, source string) *material.Values {
	t.Helper()
	s, err := tryCompile(t, source)
	require.NoError(t, err)
	return material.NewValues(s)
}

func oneLine(t testing.TB, err error, parts ...string) {
	t.Helper()
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "\n")
	for _, part := range parts {
		assert.Contains(t, err.Error(), part)
	}
}
