package render_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func unlit(c math32.Color) *asset.Material {
	return &asset.Material{Unlit: true, BaseColor: opt.Of(c.Alpha(1))}
}

func TestAModelIsDrawnMovedAndRemoved(t *testing.T) {
	g := newRig(t)
	mesh := quad()
	data := asset.NewModel(asset.Primitive{Mesh: mesh, Material: unlit(red)})
	data.Nodes[0].Position.X, data.Nodes[0].Children, data.DefaultMaterial = -1, []int{1}, unlit(green)
	data.Nodes = append(data.Nodes, asset.Node{Position: math32.Vec3(2, 0, 0), Primitives: []asset.Primitive{{Mesh: mesh}, {}}})
	model := must(g.NewModel(data))
	top, bottom := g.scene.AddModel(model, placed(0, 0.5, 0, 0.5)), g.scene.AddModel(model, placed(0, 9, 0, 1))
	mirrored := render.Transform{Position: math32.Vec3(0, -0.5, 0), Scale: math32.Vec3(-0.5, 0.5, 0.5)}
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 3 {
			bottom.SetTransform(mirrored)
		}
	}))
	p := g.draw()
	p.shows(-0.5, 0.5, red)
	p.shows(0.5, 0.5, green)
	p.shows(-0.5, -0.5, green)
	p.shows(0.5, -0.5, red)

	top.Remove()
	top.SetTransform(render.Transform{})
	g.scene.SetHidden(slices.Collect(bottom.Instances())[0], true)
	assert.Equal(t, 2, g.scene.Len())
	assert.Equal(t, side*side/16, g.draw().lit())
	model.Close()
	assert.Zero(t, g.draw().lit())

	mesh.Indices[0] = 99
	_, err := g.NewModel(data)
	oneLine(t, err, "node 0", "99")
	_, err = g.NewModel(nil)
	oneLine(t, err, "nil")
}

func TestAModelRestsMorphedAndSkinnedEvenWhenMirrored(t *testing.T) {
	for _, x := range []float32{1, -1} {
		g := newRig(t)
		mesh := quad()
		mesh.Joints, mesh.Weights = make([][4]uint16, 4), slices.Repeat([]math32.Vector4{{X: 1}}, 4)
		mesh.Targets = []asset.MorphTarget{{Positions: slices.Repeat([]math32.Vector3{{Y: 1}}, 4)}}
		data := asset.NewModel(asset.Primitive{Mesh: mesh, Material: unlit(red)})
		data.Nodes = append(data.Nodes, asset.Node{Position: math32.Vec3(0.5, 0, 0)})
		root := &data.Nodes[0]
		root.Scale, root.Children, root.Weights = math32.Vec3(x, 1, 1), []int{1}, []float32{0.5}
		root.Skin = &asset.Skin{Joints: []int{1}, InverseBind: []math32.Matrix4{math32.Mat4Identity()}}
		g.scene.AddModel(must(g.NewModel(data)), render.Transform{})
		p := g.draw()
		p.shows(0.75*x, 0.75, red)
		assert.Equal(t, side*side/4, p.lit())
	}
}

func TestALoadedLightAndCameraWithNoLimitHaveNone(t *testing.T) {
	data, err := asset.Load(fstest.MapFS{"far.gltf": {Data: []byte(`{"asset": {"version": "2.0"},
		"cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
		"extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 1e6}]}}}`)}}, "far.gltf", asset.Options{})
	require.NoError(t, err)
	g, camera, light := newRig(t), data.Cameras[0], data.Lights[0]
	g.frame.Camera = render.Camera{FieldOfView: camera.FieldOfView, Height: camera.Height, Near: camera.Near, Far: camera.Far}
	g.frame.Lights = []render.Light{{Intensity: opt.Of(light.Intensity), Range: light.Range}}
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(0, 0, -2000, 4000)})
	assert.Equal(t, side*side, g.draw().lit())
}

func TestAModelDrawsEachInstanceOfANode(t *testing.T) {
	g := newRig(t)
	data := asset.NewModel(asset.Primitive{Mesh: quad(), Material: unlit(red)})
	data.Nodes[0].Scale = math32.Vec3(0.5, 0.5, 0.5)
	data.Nodes[0].Instances = []math32.Matrix4{math32.Mat4Translation(math32.Vec3(-1, 1, 0)), math32.Mat4Translation(math32.Vec3(1, -1, 0))}
	g.scene.AddModel(must(g.NewModel(data)), render.Transform{})
	p := g.draw()
	p.shows(-0.5, 0.5, red)
	p.shows(0.5, -0.5, red)
	assert.Equal(t, 2*side*side/16, p.lit())
}
