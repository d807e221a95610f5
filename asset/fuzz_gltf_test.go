package asset_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
)

func FuzzGLTF(f *testing.F) {
	const primitive = "meshes.0.primitives.0."
	mapped := newFixture(f).morphed()
	mapped.set(primitive+"attributes.TEXCOORD_1", mapped.floats("VEC2", 0, 1, 1, 1, 0, 0), primitive+"mode", "5", "materials.0.normalTexture",
		`{"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1, "scale": [2, 2]}}}`)
	for _, seed := range []*fixture{
		mapped,
		newFixture(f).compressed().instanced(),
		newFixture(f).skinned().animate("rotation", "LINEAR", "VEC4", 0, 0, 0, 1, 0, 1, 0, 0),
		newFixture(f).morphed().animate("weights", "CUBICSPLINE", "SCALAR", make([]float32, 12)...),
		newFixture(f).set("accessors.0.sparse", `{"count": 1, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}}`,
			"cameras", `[{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]`, "nodes.0.camera", "0",
			"extensions.KHR_lights_punctual.lights", `[{"type": "spot"}]`, "nodes.0.extensions.KHR_lights_punctual.light", "0"),
	} {
		var text bytes.Buffer
		require.NoError(f, json.Compact(&text, seed.text()))
		f.Add(text.Bytes(), triangleBin)
	}
	f.Add(packedGLB(newFixture(f)), []byte{})
	picture := newFixture(f).files["models/maps/paint.png"]
	f.Fuzz(func(t *testing.T, data, bin []byte) {
		model, err := asset.Load(fstest.MapFS{"ship.gltf": {Data: data}, "ship.bin": {Data: bin}, "maps/paint.png": picture}, "ship.gltf", fuzzOptions)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		requireSound(t, model)
		require.LessOrEqual(t, len(model.Points()), 3*model.TriangleCount())
	})
}
