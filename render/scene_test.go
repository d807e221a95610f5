package render_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// onPixel covers exactly the nth pixel of the rig's picture.
func onPixel(n int) render.Transform {
	return placed((float32(n%side)+0.5)*2/side-1, 1-(float32(n/side)+0.5)*2/side, 0, 2.0/side)
}

// Each pixel is one instance, so the picture shows the whole state of the scene.
// The scene grows through many doublings and shrinks again, with frames in flight.
func TestRandomChangesAgreeWithAModel(t *testing.T) {
	g := newRig(t)
	random := rand.New(rand.NewPCG(3, 4))
	colors := []math32.Color{red, green, blue, white}
	meshes := []*render.Mesh{g.quad, g.mesh(quad())}
	materials := []*render.Material{g.flat, g.pbr(asset.Material{Unlit: true}), g.pbr(asset.Material{Unlit: true, AlphaMode: asset.AlphaBlend})}
	type cell struct {
		instance render.Instance
		color    math32.Color
		hidden   bool
	}
	cells := make([]cell, side*side)
	live := 0
	for round := range 24 {
		for range 20 * round * round / 8 {
			n, color := random.IntN(len(cells)), colors[random.IntN(len(colors))]
			c, other := &cells[n], random.IntN(len(cells))
			switch action := random.IntN(7); {
			case c.instance == render.Instance{}:
				if round < 18 {
					*c, live = cell{instance: g.patch(color, onPixel(n)), color: color}, live+1
				}
			case action == 0 || round >= 18 && action < 5:
				require.True(t, g.scene.Remove(c.instance))
				*c, live = cell{}, live-1
			case action == 1:
				c.color = color
				g.scene.SetLook(c.instance, tinted(color))
			case action == 2:
				c.hidden = !c.hidden
				g.scene.SetHidden(c.instance, c.hidden)
			case action == 3:
				g.scene.SetMesh(c.instance, meshes[random.IntN(len(meshes))])
			case action == 4 || action == 5:
				g.scene.SetMaterial(c.instance, materials[random.IntN(len(materials))])
			default:
				mirrored, to := onPixel(other), onPixel(n)
				mirrored.Scale.X = -mirrored.Scale.X
				g.scene.SetTransform(c.instance, mirrored)
				g.scene.SetMatrix(cells[other].instance, math32.Mat4Compose(to.Position, to.Rotation, to.Scale))
				cells[n], cells[other] = cells[other], cells[n]
			}
		}
		require.Equal(t, live, g.scene.Len())
		if round%3 != 2 {
			g.render()
			continue
		}
		p := g.draw()
		for n, c := range cells {
			if c.hidden {
				c.color = black
			}
			p.pixelIs(n%side, n/side, c.color)
		}
	}
}

func TestAStaleInstanceIsAMiss(t *testing.T) {
	g := newRig(t)
	stale := g.patch(red, placed(0, 0, 0, 1))
	require.True(t, g.scene.Remove(stale))
	g.patch(green, placed(0, 0, 0, 1))
	for _, i := range []render.Instance{stale, {}} {
		s := g.scene
		assert.NotContains(t, []bool{
			s.SetTransform(i, placed(9, 0, 0, 1)), s.SetMatrix(i, math32.Matrix4{}), s.SetLook(i, tinted(blue)), s.SetMesh(i, nil),
			s.SetMaterial(i, nil), s.SetHidden(i, true), s.SetNoShadow(i, true), s.Remove(i),
		}, true)
	}
	g.draw().shows(0, 0, green)
}

func TestScenesAreIndependent(t *testing.T) {
	g := newRig(t)
	first, second := g.scene, g.NewScene()
	g.patch(red, placed(0, 0, 0, 1))
	g.scene = second
	g.patch(green, placed(0, 0, 0, 1))
	g.draw().shows(0, 0, red)

	g.render()
	first.Close()
	oneLine(t, g.Render(g.frame), "the scene is closed")
	g.frame.Scene = second
	g.draw().shows(0, 0, green)
	g.frame.Scene = nil
	assert.Zero(t, g.draw().lit())
}

// scatter adds boxes all round the origin, turned and stretched at random.
func (g *rig) scatter(count int, reach float32) ([]render.Instance, []render.Transform) {
	random := rand.New(rand.NewPCG(5, 6))
	vector := func() math32.Vector3 {
		return math32.Vec3(random.Float32()*2-1, random.Float32()*2-1, random.Float32()*2-1)
	}
	box := g.mesh(asset.NewBox(asset.BoxOptions{}))
	instances, poses := make([]render.Instance, count), make([]render.Transform, count)
	for i := range poses {
		poses[i] = render.Transform{
			Position: vector().Scale(reach), Rotation: math32.QuatAxisAngle(vector().Normalize(), 2),
			Scale: vector().Add(math32.Vec3(1.1, 1.1, 1.1)),
		}
		instances[i] = g.scene.Add(render.InstanceOptions{Mesh: box, Transform: poses[i]})
	}
	return instances, poses
}

func TestCullingChangesNoPixel(t *testing.T) {
	g := newRig(t)
	g.frame.Environment = render.Environment{Background: opt.Of(black)}
	g.scatter(20000, 70) // more pages than a workgroup has lanes
	for _, target := range []math32.Vector3{{Z: -1}, {X: 5, Y: 3, Z: 4}} {
		g.frame.Camera = render.Camera{Far: 45}.LookAt(target)
		g.frame.NoCulling = false
		culled := g.draw()
		g.frame.NoCulling = true
		require.Greater(t, culled.lit(), side*side/10)
		assert.True(t, bytes.Equal(culled.Pix, g.draw().Pix))
	}
}

func TestPosesAndMatricesAgree(t *testing.T) {
	g := newRig(t)
	g.frame.Environment.Sky, g.frame.Camera.Position.Z = opt.Of(white), 15
	instances, poses := g.scatter(30, 5)
	posed := g.draw()
	for n, p := range poses {
		g.scene.SetMatrix(instances[n], math32.Mat4Compose(p.Position, p.Rotation, p.Scale))
	}
	differing := 0
	for i, b := range g.draw().Pix {
		if max(b, posed.Pix[i])-min(b, posed.Pix[i]) > 1 {
			differing++
		}
	}
	require.Greater(t, posed.lit(), 500)
	assert.LessOrEqual(t, differing, 9, "rounding may move an edge across a few pixels")
}

func TestOnlyChangesAreUploaded(t *testing.T) {
	g := newRig(t)
	instances, poses := g.scatter(1, 100)
	g.render()
	g.render()
	few := g.Stats()

	for range 5000 {
		g.patch(red, placed(100, 0, 0, 1))
	}
	g.render()
	g.render()
	many := g.Stats()
	assert.Equal(t, few.UploadedBytes, many.UploadedBytes)
	assert.Equal(t, few.DrawCalls, many.DrawCalls, "they are out of view")

	for range 100 {
		g.scene.SetTransforms(instances, poses)
	}
	g.render()
	assert.InDelta(t, 32, g.Stats().UploadedBytes-many.UploadedBytes, 31, "one change, of under 64 bytes")
}

// busyFrame returns a frame of play: everything moves, a look and a parameter change,
// and an instance comes and goes, under a sun with shadows and behind glass.
func (g *rig) busyFrame() func() {
	g.frame.Environment = render.Environment{}
	instances, poses := g.scatter(300, 20)
	glass := g.pbr(asset.Material{AlphaMode: asset.AlphaBlend, BaseColorTexture: asset.TextureRef{Image: pixels(1, 9, 9, 9, 99)}})
	g.fill(glass)
	g.patch(red, placed(0, 0, 0, 0.1))
	roughness, err := material.Find[float32](glass.Values(), "roughness")
	require.NoError(g.t, err)
	return func() {
		g.scene.SetTransforms(instances, poses)
		g.scene.SetLook(instances[0], tinted(red))
		g.scene.Remove(g.patch(green, placed(0, 0, 0, 1)))
		roughness.Set(1 - roughness.Get())
		if err := g.Render(g.frame); err != nil {
			g.t.Fatal(err)
		}
	}
}

// assertNoAllocations counts all that ten frames make, once the first few are over. It takes the least
// of three counts, as the runtime allocates when a long call to the driver makes it start a thread.
func assertNoAllocations(t *testing.T, frame func()) {
	t.Helper()
	count := func() float64 {
		return testing.AllocsPerRun(2, func() {
			for range 10 {
				frame()
			}
		})
	}
	if first := count(); first > 0 && !race.Enabled {
		assert.Zero(t, min(first, count(), count()))
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	assertNoAllocations(t, newRigWith(t, render.Options{Validate: true, Samples: 4}).busyFrame())
}

func TestAnotherScenesInstanceIsAMiss(t *testing.T) {
	g := newRig(t)
	mine := g.patch(red, placed(0, 0, 0, 1))
	for range 20 {
		other := g.NewScene()
		theirs := other.Add(render.InstanceOptions{})
		assert.False(t, g.scene.SetTransform(theirs, placed(9, 0, 0, 1)))
		assert.False(t, g.scene.Remove(theirs))
		assert.False(t, other.Remove(mine))
		assert.True(t, other.Remove(theirs))
	}
	g.draw().shows(0, 0, red)
}
