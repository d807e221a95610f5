package asset_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func posed(model *asset.Model, time float32) *asset.Pose {
	pose := asset.NewPose(model)
	model.Animations[0].Sample(time, pose)
	return pose
}

func TestInterpolations(t *testing.T) {
	for interpolation, c := range map[string]struct {
		keys []float32
		want func(t float32) float32
	}{
		"STEP":   {[]float32{1, 0, 0, 27, 0, 0}, func(t float32) float32 { return 1 + 26*float32(int(t/3)) }},
		"LINEAR": {[]float32{1, 0, 0, 27, 0, 0}, func(t float32) float32 { return 13*t - 12 }},
		// A Hermite spline with the values and slopes of t³ is t³. The outer slopes play no part.
		"CUBICSPLINE": {[]float32{99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}, func(t float32) float32 { return t * t * t }},
	} {
		model := newFixture(t).animate("translation", interpolation, "VEC3", c.keys...).model()
		assert.Equal(t, float32(3), model.Animation("translation").Duration)
		assert.Nil(t, model.Animation("other"))
		for _, time := range []float32{-5, 1, 1.5, 2, 2.9, 3, 80} {
			assertNear(t, vec3(c.want(min(max(time, 1), 3)), 0, 0), posed(model, time).Nodes[0].Position, 1e-5)
		}
		assert.Equal(t, vec3(1, 0, 0), posed(model, float32(math.NaN())).Nodes[0].Position)
	}
}

func TestRotationsTurnEvenlyTheShortWay(t *testing.T) {
	// The second key is a quarter turn about Z, written negated.
	f := newFixture(t).animate("rotation", "LINEAR", "VEC4", 0, 0, 0, 1, 0, 0, -1, -1)
	sin, cos := math.Sincos(math.Pi / 8)
	assertNear(t, vec3(float32(cos), float32(sin), 0), posed(f.model(), 1.5).World()[0].MulPoint(vec3(1, 0, 0)), 1e-5)

	shorts := f.view(pack([]int16{0, 0, 0, 32767, 0, 0, -23170, -23170}), 0)
	f.set("accessors.3", `{"bufferView": `+shorts+`, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"}`)
	assertNear(t, vec3(float32(cos), float32(sin), 0), posed(f.model(), 1.5).World()[0].MulPoint(vec3(1, 0, 0)), 1e-4)
}

func TestAScaleAnimatedToZeroHidesTheNode(t *testing.T) {
	model := newFixture(t).animate("scale", "STEP", "VEC3", 1, 1, 1, 0, 0, 0).model()
	assertNear(t, vec3(0, 0, 0), posed(model, 3).World()[0].MulPoint(vec3(1, 1, 1)), 1e-6)
}

func TestMorphTargets(t *testing.T) {
	f := newFixture(t).morphed().animate("weights", "LINEAR", "SCALAR", 0, 1, 1, 0).set("nodes.1", `{"mesh": 0, "weights": [0, 1]}`)
	model := f.model()
	mesh := model.Meshes[0]
	assert.Equal(t, []string{"tip", "idle"}, []string{mesh.Targets[0].Name, mesh.Targets[1].Name})
	assert.Equal(t, []math32.Vector3{{}, {}, {Z: -1}}, mesh.Targets[0].Positions)
	assertNear(t, vec3(0, math.Sqrt2/2, math.Sqrt2/2), mesh.Normals[0].Add(mesh.Targets[0].Normals[0]), 1e-6)
	assert.Equal(t, []float32{0.25, 0.75}, posed(model, 1.5).Nodes[0].Weights)
	assert.Equal(t, []float32{0.25, 0}, model.Nodes[0].Weights, "sampling leaves the model alone")
	assert.Equal(t, []float32{0, 1}, model.Nodes[1].Weights)
	assert.Empty(t, f.set("meshes.0.extras", "7").mesh().Targets[0].Name)
}

func TestSkinning(t *testing.T) {
	model := newFixture(t).skinned().set("nodes.0.translation", "[50, 0, 0]").model()
	mesh, pose := model.Meshes[0], asset.NewPose(model)
	require.True(t, model.Nodes[0].Skinned(mesh))
	pose.Nodes[1].Position, pose.Nodes[2].Position = vec3(0, 0, 3), vec3(2, 1, 0)
	joints := model.Skins[0].AppendMatrices(nil, pose.World())
	for v, want := range []math32.Vector3{{Z: 3}, {X: 1, Z: 3}, {X: 1, Y: 1, Z: 3}} {
		var got math32.Vector3
		w := mesh.Weights[v]
		for i, weight := range []float32{w.X, w.Y, w.Z, w.W} {
			got = got.AddScaled(joints[mesh.Joints[v][i]].MulPoint(mesh.Positions[v]), weight)
		}
		assertNear(t, want, got, 1e-6)
	}
}

func TestTheFourHeaviestJointsAreKept(t *testing.T) {
	const bytes = `"componentType": 5121, "count": 3, "type": "VEC4"`
	mesh := newFixture(t).
		attribute("JOINTS_0", bytes, []byte{0, 1, 2, 3, 11: 0}, 0).attribute("WEIGHTS_0", bytes+`, "normalized": true`, []byte{10, 60, 5, 60, 11: 0}, 0).
		attribute("JOINTS_1", bytes, []byte{4, 5, 6, 7, 11: 0}, 0).attribute("WEIGHTS_1", bytes+`, "normalized": true`, []byte{60, 0, 60, 0, 11: 0}, 0).mesh()
	assert.ElementsMatch(t, []uint16{1, 3, 4, 6}, mesh.Joints[0][:])
	assert.Equal(t, []math32.Vector4{{X: 0.25, Y: 0.25, Z: 0.25, W: 0.25}, {X: 1}, {X: 1}}, mesh.Weights)
}

func TestHalfASkinIsDrawnUnskinned(t *testing.T) {
	for _, missing := range []string{"nodes.0.skin", "meshes.0.primitives.0.attributes.JOINTS_0"} {
		model := newFixture(t).skinned().set(missing, "", "nodes.0.translation", "[5, 0, 0]").model()
		assert.False(t, model.Nodes[0].Skinned(model.Meshes[0]))
		assert.Equal(t, math32.Box3{Min: vec3(5, 0, 0), Max: vec3(6, 1, 0)}, model.Bounds())
	}
}

func TestCrossFadeWithoutAllocating(t *testing.T) {
	model := newFixture(t).skinned().morphed().
		animate("weights", "STEP", "SCALAR", 1, 1, 1, 1).animate("rotation", "LINEAR", "VEC4", 0, 0, 1, 1, 0, 0, 1, 1).model()
	a, b := asset.NewPose(model), asset.NewPose(model)
	var joints []math32.Matrix4
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10 {
			a.Reset()
			model.Animations[0].Sample(2, a)
			model.Animations[1].Sample(2, b)
			a.Blend(b, 0.5)
			joints = model.Skins[0].AppendMatrices(joints[:0], a.World())
		}
	}))
	assert.Equal(t, []float32{0.625, 0.5}, a.Nodes[0].Weights)
	assertNear(t, vec3(math.Sqrt2/2, math.Sqrt2/2, 0), a.World()[0].MulPoint(vec3(1, 0, 0)), 1e-5)
}

func TestChannelsThatMoveNothingAreSkipped(t *testing.T) {
	for _, path := range []string{"weights", "pointer"} {
		assert.Empty(t, newFixture(t).animate(path, "LINEAR", "SCALAR", 0, 1).model().Animations[0].Channels)
	}
}

func TestBrokenSkinsMorphsAndClips(t *testing.T) {
	backwards := newFixture(t).animate("scale", "STEP", "VEC3", make([]float32, 6)...)
	for cause, f := range map[string]*fixture{
		"uses joint 1, which is past the 1 joints": newFixture(t).skinned().set("skins", `[{"joints": [1]}]`),
		"skin 0: node 7 does not exist":            newFixture(t).skinned().set("skins", `[{"joints": [7]}]`),
		"2 inverseBindMatrices for 3 joints":       newFixture(t).skinned().set("skins", `[{"joints": [0, 1, 2], "inverseBindMatrices": 4}]`),
		"weights has 1 numbers where 2":            newFixture(t).morphed().set("nodes.0.weights", "[1]"),
		"target 0: POSITION: accessor 1 has type":  newFixture(t).set("meshes.0.primitives.0.targets", `[{"POSITION": 1}]`),
		`interpolation "BEZIER"`:                   newFixture(t).animate("scale", "BEZIER", "VEC3", 1, 1, 1),
		"6 numbers where 2 keys need 9 each":       newFixture(t).animate("scale", "CUBICSPLINE", "VEC3", make([]float32, 6)...),
		"number 1 is +Inf":                         newFixture(t).animate("scale", "STEP", "VEC3", 0, float32(math.Inf(1)), 0),
		"key 1 goes back in time":                  backwards.set("buffers.1.uri", dataURI(pack([]float32{2, 1}))),
		"out of all proportion":                    newFixture(t).animate("scale", "STEP", "VEC3", 0, 0, 0).set("accessors.2", `{"componentType": 5126, "type": "SCALAR", "count": 2000000000}`),
	} {
		_, err := f.load()
		assertRefused(t, err, cause)
	}
}

func TestCamerasAndLights(t *testing.T) {
	const lights = "extensions.KHR_lights_punctual.lights"
	f := newFixture(t).set("extensionsRequired", `["KHR_lights_punctual"]`, "extensionsUsed", `["KHR_lights_punctual", "KHR_materials_iridescence"]`,
		"cameras", `[{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 2}},
			{"type": "orthographic", "orthographic": {"xmag": 6, "ymag": 2, "znear": 0, "zfar": 9}}]`,
		lights, `[{"type": "spot"}, {"name": "lamp", "type": "point", "color": [1, 0, 0], "intensity": 7, "range": 3}]`,
		"nodes.0.camera", "1", "nodes.0.extensions.KHR_lights_punctual.light", "1")
	model := f.model()
	assert.Equal(t, []*asset.Camera{{FieldOfView: 0.5, Near: 2, Far: math32.Inf(1)}, {Height: 4, Aspect: 3, Far: 9}}, model.Cameras)
	assert.Equal(t, []*asset.Light{
		{Kind: asset.LightSpot, Color: math32.RGB(1, 1, 1), Intensity: 1, Range: math32.Inf(1), OuterAngle: math.Pi / 4},
		{Name: "lamp", Color: math32.RGB(1, 0, 0), Intensity: 7, Range: 3},
	}, model.Lights)
	assert.Same(t, model.Cameras[1], model.Nodes[0].Camera)
	assert.Same(t, model.Lights[1], model.Nodes[0].Light)
	assert.Equal(t, []string{`the extension "KHR_materials_iridescence" is ignored`}, model.Warnings)

	_, err := f.set(lights, `[{"type": "area"}]`).load()
	assertRefused(t, err, `light 0: type "area"`)
	_, err = f.set("cameras", `[{"type": "perspective"}]`).load()
	assertRefused(t, err, "camera 0: type")
}
