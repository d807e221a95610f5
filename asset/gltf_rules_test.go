package asset_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func TestMinVersionDecidesWhatCanBeRead(t *testing.T) {
	for _, versions := range [][2]string{{"2.0", "1.0"}, {"2.10", "2.0"}, {"3.0", "2.0"}} {
		_, err := newFixture(t).set("asset.version", `"`+versions[0]+`"`, "asset.minVersion", `"`+versions[1]+`"`).load()
		assert.NoError(t, err, versions)
	}
	for _, versions := range [][2]string{{"1.0", "1.0"}, {"2.10", "2.10"}, {"20.0", "10.0"}} {
		_, err := newFixture(t).set("asset.version", `"`+versions[0]+`"`, "asset.minVersion", `"`+versions[1]+`"`).load()
		assertRefused(t, err, "export the model as glTF 2.0")
	}
}

func TestStraySpaceInAURIIsRemoved(t *testing.T) {
	data := dataURI(triangleBin)
	for _, uri := range []string{`" ship.bin\u0000"`, `"sh\tip\r\n.bin "`, `"\n ` + strings.Replace(data[1:], "AAAA", `AA\tAA`, 1)} {
		assert.Equal(t, vec3(0, 1, 0), newFixture(t).set("buffers.0.uri", uri).mesh().Positions[2], uri)
	}
	f := newFixture(t).set("buffers.0.uri", `" ship.bin"`)
	f.move("models/ship.bin", "models/ ship.bin")
	assert.Equal(t, vec3(0, 1, 0), f.mesh().Positions[2])
}

func TestDistancesBeyondAFloat32HaveNoLimit(t *testing.T) {
	const most = "1.7976931348623157e308"
	model := newFixture(t).set(
		"cameras", `[{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": `+most+`}},
			{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": `+most+`}}]`,
		"extensions.KHR_lights_punctual.lights", `[{"type": "point", "range": `+most+`}]`).model()
	assert.Equal(t, math32.Inf(1), model.Cameras[0].Far)
	assert.Equal(t, float32(math.MaxFloat32), model.Cameras[1].Far)
	assert.Equal(t, math32.Inf(1), model.Lights[0].Range)
}

func TestTheDefaultMaterialIsRoughWhiteMetal(t *testing.T) {
	assert.Nil(t, newFixture(t).model().DefaultMaterial)

	model := newFixture(t).set("meshes.0.primitives.0.material", "").model()
	assert.Len(t, model.Materials, 1)
	m := model.DefaultMaterial
	require.NotNil(t, m)
	assert.Equal(t, math32.RGBA(1, 1, 1, 1), m.BaseColor.Or(math32.Color4{}))
	assert.Equal(t, [2]float32{1, 1}, [2]float32{m.Metallic, m.Roughness.Or(0)})
	assert.Equal(t, asset.AlphaOpaque, m.AlphaMode)
}

func TestOnlyTheInverseBindMatricesOfJointsMustBeFinite(t *testing.T) {
	f := newFixture(t)
	down, spare := math32.Mat4Translation(vec3(0, -1, 0)), math32.Matrix4{float32(math.NaN())}
	matrices := f.floats("MAT4", append(down[:], spare[:]...)...)
	f.set("nodes.1", "{}", "skins", `[{"joints": [1], "inverseBindMatrices": `+matrices+`}]`)
	assert.Equal(t, []math32.Matrix4{down}, f.model().Skins[0].InverseBind)

	_, err := f.set("skins", `[{"joints": [0, 1], "inverseBindMatrices": `+matrices+`}]`).load()
	assertRefused(t, err, "number 16 is NaN")
}

func TestOptionalDeformationsThatAreLeftOutAreNamed(t *testing.T) {
	assert.Empty(t, newFixture(t).skinned().morphed().model().Warnings)

	f := newFixture(t).skinned()
	zeros := f.floats("VEC4", make([]float32, 12)...)
	const primitive = "meshes.0.primitives.0."
	f.attribute("JOINTS_1", `"componentType": 5121, "count": 3, "type": "VEC4"`, make([]byte, 12), 0).
		set(primitive+"attributes.WEIGHTS_1", zeros, primitive+"attributes.COLOR_0", zeros, primitive+"targets", `[{"COLOR_0": `+zeros+`}]`)
	assert.Equal(t, []string{
		`mesh 0 "hull": morph targets' changes of colour and texture coordinates are ignored`,
		`mesh 0 "hull": only the four heaviest joints of each vertex are kept`,
	}, f.model().Warnings)
}

func TestAModelIsMeasuredAsItIsDrawnAtRest(t *testing.T) {
	for _, side := range []float32{1, -1} {
		// The morph takes the third vertex to (0, 1, -0.25). The joints double it all; the mesh's node does nothing.
		model := newFixture(t).skinned().morphed().set("nodes.1", `{"children": [2], "scale": [2, 2, 2], "translation": [3, 0, 0]}`,
			"nodes.0.scale", fmt.Sprintf("[100, %v, 100]", 100*side), "nodes.0.translation", "[0, 50, 0]").model()
		assert.Equal(t, []math32.Vector3{vec3(3, 0, 0), vec3(5, 0, 0), vec3(3, 2, -0.5)}, model.Points())
		assert.Equal(t, math32.Box3{Min: vec3(3, 0, -0.5), Max: vec3(5, 2, 0)}, model.Bounds())
		for _, matrix := range model.RestPrimitives() {
			assert.Equal(t, side, matrix.Determinant(), "the node decides the winding")
		}
		assert.Equal(t, vec3(0, 1, 0), model.Meshes[0].Positions[2])
	}
	model := newFixture(t).morphed().set("nodes.0.translation", "[0, 50, 0]").model()
	assert.Equal(t, vec3(0, 51, -0.25), model.Points()[2])
}
