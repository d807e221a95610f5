package render_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// shifted is a quad whose mesh is away from its origin.
func shifted(by math32.Vector3) *asset.Mesh {
	m := quad()
	for i := range m.Positions {
		m.Positions[i] = m.Positions[i].Add(by)
	}
	return m
}

func TestDrawCallsFollowTheMaterialsInView(t *testing.T) {
	g := newRig(t)
	g.frame.Environment.Sun = render.Sun{ShadowResolution: 64}
	g.patch(red, onPixel(0))
	const one = 5 // three cascades, the camera and the tone map
	for n := 1; n < 600; n++ {
		at := onPixel(n)
		at.Position.X -= at.Scale.X * float32(n)
		g.scene.Add(render.InstanceOptions{Mesh: g.mesh(shifted(math32.Vec3(float32(n), 0, 0))), Material: g.flat, Transform: at})
	}
	assert.Equal(t, 600, g.draw().lit())
	assert.Equal(t, one, g.Stats().DrawCalls, "whatever the number of meshes")

	for n := range 50 { // each on both sides of the view, as a box round them would not tell
		m := g.pbr(asset.Material{Unlit: true})
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: m, Transform: placed(-5, 0, 0, 1)})
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: m, Transform: placed(5, 0, 0, 1)})
		if n%10 == 0 {
			g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: m, Transform: onPixel(1000 + n)})
		}
	}
	assert.Equal(t, 605, g.draw().lit())
	assert.Equal(t, one+5, g.Stats().DrawCalls, "and their shadows share one")

	g.Device().Features.MultiDrawIndirect = 0
	assert.Equal(t, 605, g.draw().lit())
}

// The CPU's bounds are kept up piecemeal. Whatever happens to the instances, they must never lose one that shows.
func TestCullingNeverChangesThePicture(t *testing.T) {
	g, random := newRig(t), rand.New(rand.NewPCG(5, 6))
	g.frame.Environment = render.Environment{Sun: render.Sun{ShadowResolution: 64, ShadowDistance: 8}}
	vector := func(reach float32) math32.Vector3 {
		return math32.Vec3(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5).Scale(2 * reach)
	}
	pose := func() render.Transform {
		return render.Transform{Position: vector(12), Rotation: math32.QuatAxisAngle(vector(1), 6*random.Float32()), Scale: vector(2)}
	}
	meshes := []*render.Mesh{g.quad, g.mesh(shifted(math32.Vec3(5, 0, 0))), g.mesh(asset.NewBox(asset.BoxOptions{})), nil}
	var materials []*render.Material
	for i := range 40 {
		materials = append(materials, g.pbr(asset.Material{BaseColor: opt.Of(numbered(i).Alpha(1)), DoubleSided: true}))
	}
	var instances []render.Instance
	for range 120 {
		instances = append(instances, g.scene.Add(render.InstanceOptions{Mesh: meshes[random.IntN(3)], Material: materials[random.IntN(40)], Transform: pose()}))
	}
	saved := 0
	for round := range 30 {
		for range 12 {
			switch i := instances[random.IntN(len(instances))]; random.IntN(7) {
			case 0:
				g.scene.SetMesh(i, meshes[random.IntN(len(meshes))])
			case 1:
				g.scene.SetMaterial(i, materials[random.IntN(len(materials))])
			case 2:
				g.scene.SetHidden(i, random.IntN(3) == 0)
			case 3:
				a, b := pose(), pose()
				g.scene.SetMatrix(i, math32.Mat4Compose(a.Position, a.Rotation, a.Scale).Mul(math32.Mat4Compose(math32.Vector3{}, b.Rotation, b.Scale)))
			case 4:
				g.scene.SetNoShadow(i, random.IntN(2) == 0)
			default:
				g.scene.SetTransform(i, pose())
			}
		}
		if round%5 == 4 {
			require.NoError(t, meshes[random.IntN(2)].Update(shifted(vector(5*float32(random.IntN(2))))))
			materials[random.IntN(len(materials))].Values().SetStateOverride(material.StateOverride{Blend: opt.Of(material.BlendAdd)})
		}
		g.frame.Camera = render.Camera{Position: vector(10)}.LookAt(vector(10))
		g.frame.NoCulling = false
		culled, calls := g.draw(), g.Stats().DrawCalls
		g.frame.NoCulling = true
		require.True(t, bytes.Equal(g.draw().Pix, culled.Pix), "round %d", round)
		saved += g.Stats().DrawCalls - calls
	}
	assert.Greater(t, saved, 30*20)
}

func TestACrowdThatKeepsMovingIsDrawnAndIsCulledOnceItRests(t *testing.T) {
	g := newRig(t)
	var instances []render.Instance
	poses := make([]render.Transform, 3000)
	for range poses {
		instances = append(instances, g.patch(red, placed(50, 0, 0, 1)))
	}
	for frame := range 6 {
		for n := range poses {
			poses[n] = placed(50, 0, 0, 1)
		}
		poses[len(poses)-1] = placed(50*float32(frame%2), 0, 0, 1)
		g.scene.SetTransforms(instances, poses)
		assert.Equal(t, 32*32*(1-frame%2), g.draw().lit())
	}
	g.render()
	assert.Equal(t, 1, g.Stats().DrawCalls, "the tone map")
}

// Meshes come, grow and go, so that the shared buffers grow, are reused and shrink, with frames in flight.
func TestMeshesKeepTheirShapesAsTheirBuffersChange(t *testing.T) {
	g, random := newRig(t), rand.New(rand.NewPCG(8, 9))
	g.fill(g.pbr(asset.Material{Unlit: true, BaseColor: opt.Of(black.Alpha(1))}))
	used := func() int {
		g.draw()
		g.draw()
		return g.Census().UsedBytes
	}
	made := func(n int) *asset.Mesh {
		m, spare := quad(), random.IntN(1<<random.IntN(12))
		m.Positions = append(make([]math32.Vector3, spare), m.Positions...)
		m.Normals, m.UVs = nil, nil
		for i := range m.Indices {
			m.Indices[i] += uint32(spare)
		}
		m.Colors = slices.Repeat([]math32.Color4{numbered(n).Alpha(1)}, len(m.Positions))
		return m
	}
	meshes, instances := make([]*render.Mesh, 100), make([]render.Instance, 100)
	for n := range meshes {
		at := onPixel(n)
		at.Position.Z, meshes[n] = 1e-4, g.mesh(made(n))
		instances[n] = g.scene.Add(render.InstanceOptions{Mesh: meshes[n], Material: g.flat, Transform: at})
	}
	for range 8 {
		for range 40 {
			if n := 1 + random.IntN(len(meshes)-1); random.IntN(2) == 0 {
				require.NoError(t, meshes[n].Update(made(n)))
			} else {
				meshes[n].Close()
				meshes[n] = g.mesh(made(n))
				g.scene.SetMesh(instances[n], meshes[n])
			}
		}
		g.render()
		p := g.draw()
		for n := range meshes {
			p.pixelIs(n%side, n/side, numbered(n))
		}
	}
	full := used()
	for _, m := range meshes[1:] {
		m.Close()
	}
	assert.Less(t, used(), full-100*200*28)
	g.draw().pixelIs(0, 0, numbered(0))
}

func TestTheVertexIndexStartsAtZeroInEveryMesh(t *testing.T) {
	g := newRig(t)
	m := g.material(compile(t, `#pragma stage vertex
		#include "ingot/vertex.glsl"
		in vec3 position;
		flat out int corner;
		void main() { corner = gl_VertexIndex; ingotEmit(ingotWorldPosition(position)); }
		`+fragmentStage+`flat in int corner;
		void main() { ingotOutput(corner < 4 ? vec3(0, 1, 0) : vec3(1, 0, 0)); }`))
	for _, x := range []float32{-0.5, 0.5} {
		g.scene.Add(render.InstanceOptions{Mesh: g.mesh(shifted(math32.Vec3(x, 0, 0))), Material: m})
	}
	g.draw().allIs(0, 16, side, 32, green)
}

// levelled is a quad in red, whose coarser levels are green and blue, and claim to stray by 0.1 and 0.4.
func levelled() *asset.Mesh {
	m := &asset.Mesh{}
	for i, c := range []math32.Color{red, green, blue} {
		level := quad()
		for n := range level.Indices {
			level.Indices[n] += uint32(4 * i)
		}
		m.Positions, m.Colors = append(m.Positions, level.Positions...), append(m.Colors, slices.Repeat([]math32.Color4{c.Alpha(1)}, 4)...)
		if i == 0 {
			m.Indices = level.Indices
		} else {
			m.LODs = append(m.LODs, asset.LOD{Indices: level.Indices, Error: 0.1 * float32(i*i)})
		}
	}
	return m
}

// The view is 64 pixels to a unit of slope, so at d metres a pixel is d/64 of one.
func TestTheCoarsestLevelThatStraysByUnderAPixelIsDrawn(t *testing.T) {
	for _, mode := range []asset.AlphaMode{asset.AlphaOpaque, asset.AlphaBlend} {
		g := newRig(t)
		i := g.scene.Add(render.InstanceOptions{Mesh: g.mesh(levelled()), Material: g.pbr(asset.Material{Unlit: true, AlphaMode: mode})})
		for _, c := range []struct {
			nearest, scale, pixels, height float32
			want                           math32.Color
		}{
			{6.3, 1, 0, 0, red}, {6.5, 1, 0, 0, green}, {25, 1, 0, 0, green}, {26, 1, 0, 0, blue},
			{12, 2, 0, 0, red}, {13, 2, 0, 0, green}, {13, 1, 2, 0, blue}, {26, 1, -1, 0, red},
			{50, 1, 0, 6, red}, {1, 1, 0, 7, green},
		} {
			g.scene.SetTransform(i, placed(0, 0, 2-c.nearest-c.scale*math.Sqrt2/2, c.scale))
			g.frame.LODError, g.frame.Camera.Height = c.pixels, c.height
			g.draw().pixelIs(side/2, side/2, c.want)
		}
	}
}

func TestAWarmedSceneBuildsNoPipelineInItsFirstFrame(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Samples: 4})
	g.frame.Environment = render.Environment{Bloom: 0.1, Sun: render.Sun{ShadowResolution: 64}}
	cutOut, unused := g.pbr(asset.Material{AlphaMode: asset.AlphaMask}), g.material(compile(t, fragmentStage+"void main() { ingotOutput(vec3(1)); }"))
	g.fill(cutOut)
	g.layer(onScreen, block(0, 0, 4, 4, red))
	g.Warm(g.quad, cutOut)
	g.Warm(nil, nil)
	g.Warm(g.quad, unused)
	unused.Close() // while it may still be building
	for g.Warming() > 0 {
		time.Sleep(time.Millisecond)
	}
	warmed := g.Census().Objects["VkPipeline"]
	assert.Greater(t, warmed, 4)
	built := g.Pipelines()
	g.draw().pixelIs(1, 1, red)
	assert.Equal(t, built, g.Pipelines())
}

func TestClosingATextureOrABufferLeavesOtherMaterialsAlone(t *testing.T) {
	g, asked := newRig(t), 0
	grass := must(g.NewTexture(solid(1, 1, green), render.TextureOptions{}))
	values := render.PBR(asset.Material{Unlit: true}, render.PBROptions{})
	require.NoError(t, values.SetTexture("baseColorTexture", "grass"))
	g.fill(must(g.NewMaterial(values, render.MaterialOptions{Texture: func(render.TextureRequest) (*render.Texture, error) {
		asked++
		return grass, nil
	}})))
	g.render()
	newBuffer(g, []uint32{1}).Close()
	must(g.NewTexture(solid(1, 1, red), render.TextureOptions{})).Close()
	g.draw().shows(0, 0, green)
	assert.Equal(t, 1, asked)

	grass.Close()
	grass = must(g.NewTexture(solid(1, 1, blue), render.TextureOptions{}))
	g.draw().shows(0, 0, blue)
}

func TestAMeshThatChangesSendsNothingOfTheOthers(t *testing.T) {
	g := newRig(t)
	changing := g.mesh(shifted(math32.Vec3(50, 0, 0)))
	g.scene.Add(render.InstanceOptions{Mesh: changing, Material: g.flat})
	sent := func() int {
		require.NoError(t, changing.Update(shifted(math32.Vec3(50, 0, 0))))
		assert.Zero(t, g.draw().lit())
		require.NoError(t, changing.Update(quad()))
		assert.Equal(t, 32*32, g.draw().lit())
		return g.Stats().UploadedBytes
	}
	alone := sent()
	for range 100 {
		g.scene.Add(render.InstanceOptions{Mesh: g.mesh(quad()), Material: g.flat, Transform: placed(-50, 0, 0, 1)})
	}
	assert.Equal(t, alone, sent())

	require.NoError(t, changing.Update(levelled()))
	g.draw().shows(0, 0, red)
	fewer := levelled()
	fewer.LODs = fewer.LODs[:1]
	fewer.LODs[0].Error = 1e-3
	require.NoError(t, changing.Update(fewer))
	g.draw().shows(0, 0, green)
}

func TestBuffersForUploadsAndCullingShrinkOnceTheyAreNotNeeded(t *testing.T) {
	const crowd, change, row = 50_000, 52, 4 // bytes to upload a transform or a look, and to list an instance
	g := newRig(t)
	settled := func() int {
		for range gpu.SlackFrames + 8 {
			g.render()
		}
		return g.Census().UsedBytes
	}
	mover := g.patch(red, placed(0, 0, 0, 1))
	var others []render.Instance
	for range crowd {
		others = append(others, g.patch(green, placed(50, 0, 0, 1)))
	}
	for range 4 {
		g.render()
	}
	loaded := g.Census().UsedBytes
	resting := settled()
	assert.Greater(t, loaded-resting, crowd*change, "buffers double, so the last for transforms and for looks each took half")

	for _, i := range others {
		g.scene.Remove(i)
	}
	assert.Greater(t, resting-settled(), crowd*row)
	for _, x := range []float32{0.5, -0.5, 0.5} {
		g.scene.SetTransform(mover, placed(x, 0, 0, 0.5))
		g.draw().shows(x, 0, red)
	}
}
