package render_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const computeStage = "#pragma stage compute\n"

func (g *rig) compute(values *material.Values) *render.Compute {
	g.t.Helper()
	c, err := g.NewCompute(values, render.ComputeOptions{})
	require.NoError(g.t, err)
	return c
}

func newBuffer[T any](g *rig, items []T) *render.Buffer[T] {
	g.t.Helper()
	b, err := render.NewBuffer[T](g.Renderer, len(items))
	require.NoError(g.t, err)
	require.NoError(g.t, b.Write(0, items))
	return b
}

func readAll[T any](t *testing.T, b *render.Buffer[T]) []T {
	t.Helper()
	items := make([]T, b.Len())
	require.NoError(t, b.Read(0, items))
	return items
}

type particle struct {
	Position math32.Vector3
	Age      float32
	Velocity math32.Vector3
	_        float32
}

func computeManual(t *testing.T) (sources []string) {
	text, err := os.ReadFile("../docs/compute.md")
	need.NoError(t, err)
	for _, block := range regexp.MustCompile("(?s)```glsl(.*?)```").FindAllStringSubmatch(string(text), -1) {
		sources = append(sources, block[1])
	}
	require.Len(t, sources, 3)
	return sources
}

// manualShaders returns the first compute shader and the material of docs/compute.md.
func manualShaders(t *testing.T) (step, sparks *material.Values) {
	sources := computeManual(t)
	return compile(t, sources[0]), compile(t, sources[1])
}

func TestDispatchesFollowOneAnother(t *testing.T) {
	g := newRig(t)
	values, _ := manualShaders(t)
	start := make([]particle, 1000) // not a whole number of workgroups
	for i := range start {
		start[i] = particle{Position: math32.Vec3(0, float32(i), 0), Velocity: math32.Vec3(1, 0, 0)}
	}
	particles := newBuffer(g, start)
	require.NoError(t, values.SetBuffer("Particles", particles))
	require.NoError(t, material.Set(values, "gravity", math32.Vec3(0, -8, 0)))
	c := g.compute(values)
	for _, dt := range []float32{0.5, 1} {
		require.NoError(t, material.Set(values, "dt", dt))
		require.NoError(t, c.Dispatch(particles.Len(), 1, 1))
	}
	// Speeds of 4 and then 12 m/s make a fall of 14 m.
	for i, p := range readAll(t, particles) {
		require.Equal(t, particle{Position: math32.Vec3(1.5, float32(i-14), 0), Age: 1.5, Velocity: math32.Vec3(1, -12, 0)}, p)
	}
	require.NoError(t, c.ReadBack(values))
	assert.EqualValues(t, 14, must(material.Get[uint32](values, "fallen")), "counted by the last dispatch alone")

	require.NoError(t, material.Set(values, "fallen", 100))
	require.NoError(t, c.Dispatch(particles.Len(), 1, 1))
	require.NoError(t, c.ReadBack(c.Values()))
	assert.EqualValues(t, 100+34, must(material.Get[uint32](values, "fallen")))
}

func TestAMaterialDrawsWhatComputeWrote(t *testing.T) {
	g := newRig(t)
	step, sparks := manualShaders(t)
	particles := newBuffer(g, []particle{{}, {Position: math32.Vec3(-0.5, 0, 0), Velocity: math32.Vec3(1, 0, 0)}})
	require.NoError(t, step.SetBuffer("Particles", particles))
	require.NoError(t, sparks.SetBuffer("Particles", particles))
	require.NoError(t, material.Set(step, "gravity", math32.Vector3{}))
	require.NoError(t, material.Set(step, "dt", 0.25))
	g.frame.Draws = []render.Draw{{Mesh: g.quad, Material: g.material(sparks), Matrix: matrixAt(0, 0, 0, 0.25), Instances: opt.Of(2)}}
	g.draw().shows(-0.5, 0, white)
	c := g.compute(step)
	for range 4 {
		require.NoError(t, c.Dispatch(2, 1, 1))
		g.render()
	}
	p := g.draw()
	p.shows(-0.5, 0, black)
	p.shows(0.5, 0, white)

	frame := func() {
		must(0, particles.Write(0, []particle{{}}))
		must(0, c.Dispatch(2, 1, 1))
		must(0, g.Render(g.frame))
	}
	assertNoAllocations(t, frame)
}

func TestComputeCoversAGridAndSeesTexturesAndTheFrame(t *testing.T) {
	g := newRig(t)
	values := compile(t, computeStage+`
		#include "ingot/frame.glsl"
		layout(local_size_x = 2, local_size_y = 2) in;
		uniform sampler2D given;
		uniform sampler2D unset; // @default(normal)
		layout(std430) writeonly buffer Cells { vec4 cells[]; };
		void main() {
			uvec3 at = gl_GlobalInvocationID, size = gl_NumWorkGroups * gl_WorkGroupSize;
			float texel = texelFetch(given, ivec2(at.x % 2, 0), 0).r + textureLod(unset, vec2(0), 0).b;
			cells[(at.z * size.y + at.y) * size.x + at.x] = vec4(at, texel + ingotTime());
		}`)
	cells := must(render.NewBuffer[math32.Vector4](g.Renderer, 4*2*3+1))
	require.NoError(t, values.SetBuffer("Cells", cells))
	require.NoError(t, values.SetTexture("given", pixels(2, 0, 0, 0, 255, 255, 0, 0, 255)))
	c := g.compute(values)
	for _, time := range []float32{0, 10} {
		require.NoError(t, c.Dispatch(3, 2, 3))
		got := readAll(t, cells)
		for i, cell := range got[:24] {
			require.Equal(t, math32.Vec4(float32(i%4), float32(i/4%2), float32(i/8), float32(i%2)+1+time), cell)
		}
		assert.Zero(t, got[24], "a new buffer is zeroed")
		g.frame.Environment.Time = 10
		g.render()
	}
}

func TestManyDispatchesNeedNoFrame(t *testing.T) {
	g := newRig(t)
	values := compile(t, computeStage+"buffer Total { uint total; };\nuniform Step { uint by; };\nvoid main() { total += by; }")
	total := newBuffer(g, []uint32{0})
	require.NoError(t, values.SetBuffer("Total", total))
	require.NoError(t, values.SetBuffer("Step", newBuffer(g, []uint32{3})))
	c := g.compute(values)
	for range 1100 {
		require.NoError(t, c.Dispatch(1, 1, 1))
	}
	require.NoError(t, c.Dispatch(0, 1, 1))
	c.Close()
	assert.Equal(t, []uint32{3300}, readAll(t, total))
	oneLine(t, c.Dispatch(1, 1, 1), "closed")
	oneLine(t, c.ReadBack(c.Values()), "closed")
}

func TestBuffersKeepToTheirRange(t *testing.T) {
	g := newRig(t)
	b := newBuffer(g, []byte{1, 2, 3, 4, 5})
	require.NoError(t, b.Write(3, []byte{9}))
	part := make([]byte, 3)
	require.NoError(t, b.Read(2, part))
	assert.Equal(t, []byte{3, 9, 5}, part)
	oneLine(t, b.Write(3, part), "3 items from 3", "5")
	oneLine(t, b.Read(-1, part), "from -1")
	b.Close()
	oneLine(t, b.Read(0, part), "closed")

	_, err := render.NewBuffer[struct{ Name string }](g.Renderer, 1)
	oneLine(t, err, "fixed-size numbers")
	_, err = render.NewBuffer[float32](g.Renderer, -1)
	oneLine(t, err, "-1")
	for _, length := range []int{1 << 40, 1 << 62} {
		_, err = render.NewBuffer[float32](g.Renderer, length)
		assert.ErrorIs(t, err, render.ErrOutOfMemory)
	}
}

func TestABufferThatDoesNotSuitItsBlockIsRefused(t *testing.T) {
	g := newRig(t)
	values := compile(t, computeStage+`
		layout(std430) buffer Points { vec3 points[]; };
		layout(std430) buffer Head { uint count; uint more[3]; };
		void main() { count = points.length(); }`)
	c := g.compute(values)
	closed := newBuffer(g, make([]byte, 16))
	closed.Close()
	for want, buffer := range map[string]material.Reference{
		"SetBuffer":              nil,
		"an open *render.Buffer": closed,
		"has 12 bytes":           newBuffer(g, make([]math32.Vector3, 4)),
		"vec3":                   newBuffer(g, make([]uint32, 4)),
		"a string is no buffer":  "points",
		"another renderer":       newBuffer(newRig(t), make([]byte, 16)),
	} {
		require.NoError(t, values.SetBuffer("Points", buffer))
		oneLine(t, c.Dispatch(1, 1, 1), "test.glsl", "Points", want)
	}
	require.NoError(t, values.SetBuffer("Points", newBuffer(g, make([]byte, 5*16))))
	require.NoError(t, values.SetBuffer("Head", newBuffer(g, make([]uint32, 3))))
	oneLine(t, c.Dispatch(1, 1, 1), `"Head"`, "16 bytes", "only 12")
	require.NoError(t, values.SetBuffer("Head", nil))
	oneLine(t, c.Dispatch(1, -1, 1), "-1 invocations along y")
	oneLine(t, c.Dispatch(1, 1, 1<<40), "along z")

	require.NoError(t, c.Dispatch(1, 1, 1))
	require.NoError(t, c.ReadBack(c.Values()))
	assert.EqualValues(t, 5, must(material.Get[uint32](values, "count")))
}

func TestComputeShadersThatCannotRunAreRefusedInOneLine(t *testing.T) {
	g := newRig(t)
	const main = "\nvoid main() {}"
	for want, source := range map[string]string{
		"#pragma stage compute": fragmentStage + main,
		"only while drawing":    computeStage + "layout(set = 1) uniform IngotPass { mat4 viewProjection; };" + main,
		"has no format":         computeStage + "writeonly uniform image2D target;" + main,
		"local_size":            computeStage + "layout(local_size_x = 512, local_size_y = 512) in;" + main,
	} {
		shader, err := tryCompile(t, source)
		if err == nil {
			_, err = g.NewCompute(material.NewValues(shader), render.ComputeOptions{})
		}
		oneLine(t, err, "test.glsl", want)
	}
	values := compile(t, computeStage+main)
	require.NoError(t, g.compute(values).Dispatch(1, 1, 1))
	_, err := g.NewMaterial(values, render.MaterialOptions{})
	oneLine(t, err, "#pragma stage fragment")
}

func TestReadingBackLeavesTheNextDispatchItsInput(t *testing.T) {
	g := newRig(t)
	values := compile(t, computeStage+"buffer Total { uint total; };\nvoid main() { total += 100; }")
	c, results := g.compute(values), values.Clone()
	for range 3 {
		require.NoError(t, c.Dispatch(1, 1, 1))
		require.NoError(t, c.ReadBack(results))
		assert.EqualValues(t, 100, must(material.Get[uint32](results, "total")))
	}
	oneLine(t, c.ReadBack(nil), "clone")
	oneLine(t, c.ReadBack(g.flat.Values()), "another shader's")
}

func TestADispatchWithoutItsTextureFails(t *testing.T) {
	g := newRig(t)
	values := compile(t, computeStage+"uniform sampler2D map;\nbuffer Seen { vec4 seen; };\nvoid main() { seen = textureLod(map, vec2(0), 0); }")
	require.NoError(t, values.SetTexture("map", "wood.png"))
	oneLine(t, g.compute(values).Dispatch(1, 1, 1), `"map"`, "a string is no texture")
}
