package render_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// puppet is a ball far out of view, hung between joints 0 and 2, with two morph targets.
func puppet() *asset.Mesh {
	data, random := asset.NewSphere(asset.SphereOptions{}), rand.New(rand.NewPCG(1, 2))
	data.Targets = make([]asset.MorphTarget, 2)
	for i, p := range data.Positions {
		data.Positions[i].X += 50
		data.Joints, data.Weights = append(data.Joints, [4]uint16{2, 900, 0, 0}), append(data.Weights, math32.Vec4(0.5+p.Y, 0, 0.5-p.Y, 0))
		data.Targets[0].Positions = append(data.Targets[0].Positions, math32.Vec3(random.Float32(), 0, 0))
		data.Targets[1].Positions = append(data.Targets[1].Positions, math32.Vec3(p.X, 20, 0))
		data.Targets[1].Normals = append(data.Targets[1].Normals, math32.Vec3(0.5, 0, 0))
	}
	return data
}

func TestDeformingAgreesWithTheSameSumsOnTheCPU(t *testing.T) {
	g := newRig(t)
	g.frame.Environment.Sun = render.Sun{Direction: math32.Vec3(-1, -1, -1), NoShadow: true}
	g.frame.Environment.Sky = opt.Of(gray(0.1))
	data := puppet()
	mesh, err := g.NewDeformable(g.mesh(data))
	require.NoError(t, err)
	shown := g.scene.Add(render.InstanceOptions{Mesh: mesh})
	assert.Zero(t, g.draw().lit())

	const weight = -0.4
	home := math32.Mat4Compose(math32.Vec3(-50, -20*weight, 0), math32.Quaternion{}, math32.Vector3{})
	joints := []math32.Matrix4{
		math32.Mat4Compose(math32.Vec3(0, -0.3, 0), math32.Quaternion{}, math32.Vec3(2, 1, 1)).Mul(home), {},
		math32.Mat4Compose(math32.Vec3(0.3, 0.2, 0), math32.QuatAxisAngle(math32.Vec3(0, 0, 1), 0.8), math32.Vector3{}).Mul(home),
	}
	require.NoError(t, mesh.Deform(joints, []float32{0, weight}))
	got := g.draw()

	want := &asset.Mesh{Indices: data.Indices, UVs: data.UVs}
	for i, p := range data.Positions {
		var m math32.Matrix4
		for k := range m {
			m[k] = data.Weights[i].X*joints[2][k] + data.Weights[i].Z*joints[0][k]
		}
		inverse, _ := m.Inverse()
		n := data.Normals[i].AddScaled(data.Targets[1].Normals[i], weight)
		want.Positions = append(want.Positions, m.MulPoint(p.AddScaled(data.Targets[1].Positions[i], weight)))
		along := m.Matrix3().MulVector3(data.Tangents[i].XYZ()).Normalize()
		want.Tangents = append(want.Tangents, math32.Vec4(along.X, along.Y, along.Z, data.Tangents[i].W))
		want.Normals = append(want.Normals, math32.Vec3(inverse.Column(0).XYZ().Dot(n), inverse.Column(1).XYZ().Dot(n), inverse.Column(2).XYZ().Dot(n)).Normalize())
	}
	g.scene.SetMesh(shown, g.mesh(want))
	differing := 0
	for i, b := range g.draw().Pix {
		if max(b, got.Pix[i])-min(b, got.Pix[i]) > 2 {
			differing++
		}
	}
	require.Greater(t, got.lit(), side*side/10)
	assert.LessOrEqual(t, differing, 9, "rounding may move an edge across a few pixels")
}

func TestDeformingRefusesWhatDoesNotFit(t *testing.T) {
	g := newRig(t)
	_, err := g.NewDeformable(g.quad)
	oneLine(t, err, "no joints or morph targets")
	source := g.mesh(puppet())
	oneLine(t, source.Deform(nil, nil), "NewDeformable")
	mesh, err := g.NewDeformable(source)
	require.NoError(t, err)
	oneLine(t, mesh.Deform(make([]math32.Matrix4, 2), nil), "2 joints", "uses 3")
	oneLine(t, mesh.Deform(nil, []float32{1}), "1 weights for 2")

	require.NoError(t, mesh.Deform(nil, nil))
	source.Close()
	g.render()
	oneLine(t, mesh.Deform(nil, nil), "updated or closed")
	mesh.Close()
	oneLine(t, mesh.Deform(nil, nil), "closed")
}

func TestDeformingAndLinesAllocateNothing(t *testing.T) {
	g := newRigWith(t, render.Options{})
	mesh, err := g.NewDeformable(g.mesh(puppet()))
	require.NoError(t, err)
	g.scene.Add(render.InstanceOptions{Mesh: mesh})
	g.frame.Lines.Add(math32.Vector3{}, math32.Vec3(1, 1, 0), red)
	joints, weights := slices.Repeat([]math32.Matrix4{math32.Mat4Identity()}, 3), []float32{1, 1}
	frame := func() {
		if mesh.Deform(joints, weights) != nil || g.Render(g.frame) != nil {
			t.Fail()
		}
	}
	for range 4 {
		frame()
	}
	assertNoAllocations(t, frame)
}

// sheet is a quad that hangs on joint 1, and that its target moves 1 m up.
func sheet() *asset.Mesh {
	data := quad()
	data.Joints, data.Weights = slices.Repeat([][4]uint16{{1}}, 4), slices.Repeat([]math32.Vector4{{X: 1}}, 4)
	data.Targets = []asset.MorphTarget{{Positions: slices.Repeat([]math32.Vector3{{Y: 1}}, 4)}}
	return data
}

func TestCopiesOfSeveralMeshesEachTakeTheirOwnShapeInOneDraw(t *testing.T) {
	g := newRig(t)
	sources, copies := []*render.Mesh{g.mesh(sheet()), g.mesh(sheet()), g.mesh(sheet())}, make([]*render.Mesh, 8)
	x, color := func(i int) float32 { return float32(i)/4 - 0.875 }, func(i int) math32.Color { return gray(float64(i+1) / 8) }
	move := func(i int, y float32, weights ...float32) {
		joint := math32.Mat4Compose(math32.Vec3(x(i), y, 0), math32.Quaternion{}, math32.Vec3(0.2, 0.25, 1))
		require.NoError(t, copies[i].Deform([]math32.Matrix4{{}, joint}, weights))
	}
	for i := range copies {
		var err error
		copies[i], err = g.NewDeformable(sources[i%3])
		require.NoError(t, err)
		g.scene.Add(render.InstanceOptions{Mesh: copies[i], Material: g.flat, Look: tinted(color(i))})
		move(i, 9)
		move(i, 0, float32(i%2*2))
	}
	got, draws := g.draw(), g.Stats().DrawCalls
	for i := range copies {
		got.shows(x(i), float32(i%2)/2, color(i))
		got.shows(x(i), float32(1-i%2)/2, black)
	}

	move(0, -0.5)
	move(6, -0.5)
	move(4, -0.5)
	copies[4].Close()
	got = g.draw()
	got.shows(x(0), -0.5, color(0))
	got.shows(x(6), -0.5, color(6))
	got.shows(x(3), 0.5, color(3))
	got.shows(x(4), -0.5, black)

	for _, mesh := range copies[1:] {
		mesh.Close()
	}
	g.render()
	assert.Equal(t, g.Stats().DrawCalls, draws)
}
