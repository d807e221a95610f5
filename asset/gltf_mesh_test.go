package asset_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

const (
	floatVec3 = `"componentType": 5126, "type": "VEC3", "count": `
	floatVec2 = `"componentType": 5126, "type": "VEC2", "count": `
)

func TestPrimitiveModes(t *testing.T) {
	for mode, want := range []struct {
		topology asset.Topology
		corners  []float32
	}{
		{asset.Points, []float32{0, 1, 2, 3, 4}},
		{asset.Lines, []float32{0, 1, 2, 3}},
		{asset.Lines, []float32{0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
		{asset.Lines, []float32{0, 1, 1, 2, 2, 3, 3, 4}},
		{asset.Triangles, []float32{0, 1, 2}},
		{asset.Triangles, []float32{0, 1, 2, 1, 3, 2, 2, 3, 4}},
		{asset.Triangles, []float32{1, 2, 0, 2, 3, 0, 3, 4, 0}},
	} {
		mesh := newFixture(t).
			attribute("POSITION", floatVec3+"5", pack([]float32{0, 0, 0, 1, 1, 0, 2, 4, 0, 3, 9, 0, 4, 16, 0}), 0).
			set("meshes.0.primitives.0.indices", "", "meshes.0.primitives.0.mode", strconv.Itoa(mode)).mesh()
		var corners []float32
		for _, i := range mesh.Indices {
			corners = append(corners, mesh.Positions[i].X)
		}
		assert.Equal(t, want.topology, mesh.Topology, mode)
		assert.Equal(t, want.corners, corners, mode)
	}
}

func TestComponentTypes(t *testing.T) {
	for _, c := range []struct {
		fields string
		values any
		want   math32.Vector2
	}{
		{`5120, "normalized": true`, []int8{-128, 127}, math32.Vec2(-1, 1)},
		{`5121, "normalized": true`, []uint8{51, 255}, math32.Vec2(0.2, 1)},
		{`5122, "normalized": true`, []int16{-32768, 32767}, math32.Vec2(-1, 1)},
		{`5123, "normalized": true`, []uint16{13107, 65535}, math32.Vec2(0.2, 1)},
		{`5120`, []int8{-128, 127}, math32.Vec2(-128, 127)},
		{`5122`, []int16{-300, 7}, math32.Vec2(-300, 7)},
		{`5123`, []uint16{65535, 7}, math32.Vec2(65535, 7)},
	} {
		// The last of three elements, at a stride of 8 from offset 4, ends the view.
		data := pack(make([]byte, 20), c.values)
		mesh := newFixture(t).attribute("TEXCOORD_0", `"type": "VEC2", "count": 3, "byteOffset": 4, "componentType": `+c.fields, data, 8).mesh()
		assert.Equal(t, []math32.Vector2{{}, {}, c.want}, mesh.UVs, c.fields)
	}
	for componentType, values := range map[string]any{"5121": []uint8{2, 0, 1}, "5125": []uint32{2, 0, 1}} {
		f := newFixture(t).attribute("NORMAL", floatVec3+"3", triangleBin, 0)
		f.set("accessors.1.bufferView", f.view(pack(values), 0), "accessors.1.componentType", componentType)
		assert.Equal(t, []uint32{2, 0, 1}, f.mesh().Indices)
	}
}

func TestSparseAccessors(t *testing.T) {
	sparse := func(index uint8) *fixture {
		f := newFixture(t)
		view := f.view(pack([]uint8{9, index, 9, 9}, []float32{5, 6, 7}), 0)
		return f.set("accessors.0.sparse", `{"count": 1,
			"indices": {"bufferView": `+view+`, "byteOffset": 1, "componentType": 5121},
			"values": {"bufferView": `+view+`, "byteOffset": 4}}`)
	}
	assert.Equal(t, []math32.Vector3{{}, vec3(5, 6, 7), {Y: 1}}, sparse(1).mesh().Positions)
	assert.Equal(t, []math32.Vector3{{}, {}, vec3(5, 6, 7)}, sparse(2).set("accessors.0.bufferView", "").mesh().Positions)
	_, err := sparse(3).load()
	assertRefused(t, err, "sparse: index 3 is past the 3 elements")
}

func TestFlatNormalsSplitOnlyCreases(t *testing.T) {
	// A square that faces +Z, and a flap along its left edge that faces +X.
	f := newFixture(t).
		attribute("POSITION", floatVec3+"5", pack([]float32{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1}), 0).
		attribute("TEXCOORD_0", floatVec2+"5", pack([]float32{0, 0, 1, 0, 1, 1, 0, 1, 0, 0}), 0).
		attribute("TANGENT", `"componentType": 5126, "type": "VEC4", "count": 5`, make([]byte, 80), 0)
	mesh := f.set("accessors.1.count", "9", "accessors.1.bufferView", f.view(pack([]uint16{0, 1, 2, 0, 2, 3, 0, 3, 4}), 0)).mesh()
	assert.Len(t, mesh.Positions, 7)
	assert.Empty(t, mesh.Tangents)
	for corner, i := range mesh.Indices {
		assert.Equal(t, []math32.Vector3{{Z: 1}, {Z: 1}, {X: 1}}[corner/3], mesh.Normals[i])
		assert.Equal(t, math32.Vec2(mesh.Positions[i].X, mesh.Positions[i].Y), mesh.UVs[i])
	}
}

func TestShadingAttributesAreMadeSafe(t *testing.T) {
	nan := math32.NaN()
	mesh := newFixture(t).
		attribute("NORMAL", floatVec3+"3", pack([]float32{0, 0, -5, 0, 0, 0, nan, 0, 0}), 0).
		attribute("TANGENT", `"componentType": 5126, "type": "VEC4", "count": 3`, pack([]float32{0, 2, 0, -1, nan, 0, 0, 1, 0, 0, 0, 0}), 0).
		attribute("TEXCOORD_1", floatVec2+"3", pack([]float32{nan, 1, 2, 3, 4, 5}), 0).
		attribute("COLOR_0", floatVec3+"3", pack([]float32{2, -1, nan, 0, 0.5, 0, 0, 0, 0}), 0).mesh()
	assert.Equal(t, []math32.Vector3{{Z: -1}, {Y: 1}, {Y: 1}}, mesh.Normals)
	assert.Equal(t, []math32.Vector4{{Y: 1, W: -1}, {X: 1, W: 1}, {X: 1, W: 1}}, mesh.Tangents)
	assert.Equal(t, []math32.Vector2{{}, {X: 2, Y: 3}, {X: 4, Y: 5}}, mesh.UVs2)
	assert.Equal(t, []math32.Color4{{R: 1, A: 1}, {G: 0.5, A: 1}, {A: 1}}, mesh.Colors)

	allZero := newFixture(t).attribute("NORMAL", floatVec3+"3", make([]byte, 36), 0).mesh()
	assert.Equal(t, vec3(0, 0, 1), allZero.Normals[0])

	_, err := newFixture(t).attribute("NORMAL", floatVec3+"2", triangleBin, 0).load()
	assertRefused(t, err, "NORMAL: accessor 2 has 2 elements for 3 positions")
}

func TestPrimitivesCarryOnlyWhatTheyDraw(t *testing.T) {
	data := pack(triangleBin[:36], make([]float32, 3000))
	f := newFixture(t).attribute("POSITION", floatVec3+"1003", data, 0).attribute("NORMAL", floatVec3+"1003", data, 0)
	model := f.set(
		"meshes.0.primitives.1", `{"attributes": {"POSITION": 2, "NORMAL": 3}, "indices": 1}`,
		"meshes.0.primitives.2", `{"attributes": {"NORMAL": 3}}`).model()
	require.Len(t, model.Meshes, 2)
	assert.Equal(t, []math32.Vector3{{}, {X: 1}, {Y: 1}}, model.Meshes[0].Positions)
	assert.Same(t, &model.Meshes[0].Positions[0], &model.Meshes[1].Positions[0])
	assert.Equal(t, []asset.Primitive{{Mesh: model.Meshes[0], Material: model.Materials[0]}, {Mesh: model.Meshes[1]}}, model.Nodes[0].Primitives)
}
