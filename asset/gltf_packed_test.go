package asset_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
)

// area is that of the triangles at rest.
func area(m *asset.Model) (sum float64) {
	for p, world := range m.RestPrimitives() {
		for t := p.Mesh.Indices[:3*p.Mesh.TriangleCount()]; len(t) > 0; t = t[3:] {
			a, b, c := world.MulPoint(p.Mesh.Positions[t[0]]), world.MulPoint(p.Mesh.Positions[t[1]]), world.MulPoint(p.Mesh.Positions[t[2]])
			sum += float64(b.Sub(a).Cross(c.Sub(a)).Length()) / 2
		}
	}
	return sum
}

func TestAPackedModelHasTheShapeOfItsOriginal(t *testing.T) {
	need.Program(t, "gltfpack")
	for _, name := range []string{"Fox.glb", "MorphPrimitivesTest.glb", "NegativeScaleTest.glb", "MeshPrimitiveModes.gltf"} {
		original, err := asset.Load(samples(t), name, asset.Options{})
		require.NoError(t, err)
		dir := t.TempDir()
		text, err := exec.Command("gltfpack", "-cc", "-mi", "-i", need.Shared(t, "corpus/gltf/"+name), "-o", filepath.Join(dir, "packed.glb")).CombinedOutput()
		require.NoError(t, err, "%s", text)
		packed, err := asset.Load(os.DirFS(dir), "packed.glb", asset.Options{})
		require.NoError(t, err)
		requireSound(t, packed)
		assert.Empty(t, packed.Warnings)
		assert.InEpsilon(t, area(original), area(packed), 0.005, name)
		want, got := original.Bounds(), packed.Bounds()
		assertNear(t, want.Min, got.Min, 1e-3*want.Size().MaxComponent())
		assertNear(t, want.Max, got.Max, 1e-3*want.Size().MaxComponent())
	}
}

func TestAnEmptyDefaultSceneGivesWay(t *testing.T) {
	model := newFixture(t).set("scenes.1", "{}", "scene", "1").model()
	assert.Equal(t, 1, model.TriangleCount())
	assert.Equal(t, []string{"the default scene, 1, is empty, so scene 0 is shown"}, model.Warnings)
}

const instanceAttributes = "nodes.0.extensions.EXT_mesh_gpu_instancing.attributes."

// instanced shows the triangle in two places. In the second it is twice as large and has a quarter turn about Z.
func (f *fixture) instanced() *fixture {
	return f.set(instanceAttributes+"TRANSLATION", f.floats("VEC3", 1, 0, 0, 0, 0, 5),
		instanceAttributes+"ROTATION", f.floats("VEC4", 0, 0, 0, 1, 0, 0, math.Sqrt2/2, math.Sqrt2/2),
		instanceAttributes+"SCALE", f.floats("VEC3", 1, 1, 1, 2, 2, 2))
}

// compressed has the triangle's indices as one code of the TRIANGLES mode, and a fallback buffer with no data.
func (f *fixture) compressed() *fixture {
	stream := append([]byte{0xe1, 0xf0}, make([]byte, 16)...)
	return f.set("buffers.1", `{"byteLength": 18, "uri": `+dataURI(stream)+`}`, "buffers.2", `{"byteLength": 6}`,
		"bufferViews.1.buffer", "2", "bufferViews.1.byteOffset", "0",
		compression+"buffer", "1", compression+"byteLength", "18", compression+"byteStride", "2", compression+"count", "3", compression+"mode", `"TRIANGLES"`)
}

const compression = "bufferViews.1.extensions.KHR_meshopt_compression."

func TestInstancesArePlacedInTheirNode(t *testing.T) {
	model := newFixture(t).compressed().instanced().set("nodes.0.scale", "[10, 10, 10]").model()
	assert.Equal(t, 2, model.TriangleCount())
	want := []math32.Vector3{vec3(10, 0, 0), vec3(20, 0, 0), vec3(10, 10, 0), vec3(0, 0, 50), vec3(0, 20, 50), vec3(-20, 0, 50)}
	got := model.Points()
	require.Len(t, got, len(want))
	for i := range want {
		assertNear(t, want[i], got[i], 1e-4)
	}
	assertNear(t, vec3(-20, 0, 0), model.Bounds().Min, 1e-4)
}

func TestBadCompressionAndInstancesAreNamed(t *testing.T) {
	for want, edits := range map[string][]string{
		"18 bytes cannot hold 2100000000 elements": {compression + "count", "2100000000", "bufferViews.1.byteLength", "4200000000"},
		"do not make its byteLength of 4000000000": {"bufferViews.1.byteLength", "4000000000"},
		`mode "QUADS"`:                              {compression + "mode", `"QUADS"`},
		`no filter "COLOR" for TRIANGLES`:           {compression + "filter", `"COLOR"`},
		"has 3 elements where the others have 2":    {instanceAttributes + "_ID", "0"},
		"out of all proportion":                     {"accessors.2", `{"componentType": 5126, "type": "VEC3", "count": 2000000000}`, instanceAttributes + "ROTATION", "", instanceAttributes + "SCALE", ""},
		"npx @gltf-transform/cli copy IN.glb":       {"extensionsRequired", `["KHR_draco_mesh_compression"]`},
		"npx @gltf-transform/cli ktxdecompress IN.": {"extensionsRequired", `["KHR_draco_mesh_compression", "KHR_texture_basisu"]`},
	} {
		_, err := newFixture(t).compressed().instanced().set(edits...).load()
		assert.ErrorContains(t, err, want)
	}
}
