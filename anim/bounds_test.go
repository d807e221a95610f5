package anim_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// farthest skins a model's vertices, and returns the greatest distance of one from the origin.
func farthest(model *asset.Model, pose *anim.Pose) (most float32) {
	world := pose.Matrices()
	for n, node := range model.Nodes {
		for _, p := range node.Primitives {
			var joints []math32.Matrix4
			if node.Skinned(p.Mesh) {
				joints = node.Skin.AppendMatrices(nil, world)
			}
			for v, at := range p.Mesh.Positions {
				for i, target := range p.Mesh.Targets {
					at = at.AddScaled(target.Positions[v], pose.Weights(n)[i])
				}
				placed := world[n].MulPoint(at)
				if joints != nil {
					w := p.Mesh.Weights[v]
					placed = math32.Vector3{}
					for i, weight := range [...]float32{w.X, w.Y, w.Z, w.W} {
						placed = placed.AddScaled(joints[p.Mesh.Joints[v][i]].MulPoint(at), weight)
					}
				}
				most = max(most, placed.Length())
			}
		}
	}
	return most
}

func TestBoundsHoldEveryClipHoweverBonesAreTurned(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"gltf/Fox.glb", "kit/knight/Knight.glb"} {
		model := corpus(t, name)
		s := must(anim.NewSkeleton(model))
		pose, most := s.NewPose(), float32(0)
		for _, a := range model.Animations {
			pose.Sample(must(s.NewClip(a.Name)), a.Duration*random.Float32())
			most = max(most, farthest(model, pose))
			for bone := range s.Len() {
				local := pose.Local(bone)
				local.Rotation = math32.QuatAxisAngle(v3(random.Float32(), random.Float32(), 0.5).Normalize(), 6*random.Float32())
				pose.SetLocal(bone, local)
			}
			most = max(most, farthest(model, pose))
		}
		radius := s.Bounds(nil).Radius
		t.Log(name, radius, most)
		assert.GreaterOrEqual(t, radius, most, name)
		assert.Less(t, radius, 4*most, name)
	}
}

func TestBoundsHoldSplinesScalesMorphsAddedLayersAndOthersClips(t *testing.T) {
	// Its keys are both at 0, and it swings out to 40 × 1/4 between them.
	spline := &asset.Animation{Name: "spline", Duration: 1, Channels: []asset.Channel{{
		Node: hips, Interpolation: asset.InterpolationCubic, Times: []float32{0, 1},
		Values: []float32{0, 0, 0, 0, 0, 0, 40, 0, 0, -40, 0, 0, 0, 0, 0, 0, 0, 0},
	}}}
	grow := &asset.Animation{Name: "grow", Duration: 1, Channels: []asset.Channel{
		{Node: hips, Property: asset.PropertyScale, Times: []float32{0, 1}, Values: []float32{1, 1, 1, 9, 9, 9}},
		{Node: head, Property: asset.PropertyWeights, Times: []float32{0, 1}, Values: []float32{0, 6}},
	}}
	layer := func(clip string, additive bool) anim.Layer {
		return anim.Layer{Name: strconv.FormatBool(additive), States: []anim.State{{Play: clip, Once: true}}, Additive: additive}
	}
	for name, c := range map[string]struct {
		own, other *asset.Animation
		layers     []anim.Layer
	}{
		"spline":      {own: spline, layers: []anim.Layer{layer("spline", false)}},
		"grow":        {own: grow, layers: []anim.Layer{layer("grow", false)}},
		"grown twice": {own: grow, layers: []anim.Layer{layer("grow", false), layer("grow", true)}},
		"added":       {own: slide("go", 1, 0, 20, hips), layers: []anim.Layer{layer("go", false), layer("go", true)}},
		"borrowed":    {own: slide("own", 1, 0, 0, hips), other: slide("go", 1, 0, 20, hips), layers: []anim.Layer{layer("go", false)}},
	} {
		model, graph := figure(c.own), &anim.Graph{Layers: c.layers}
		model.Nodes[head].Primitives = []asset.Primitive{{Mesh: &asset.Mesh{
			Positions: []math32.Vector3{{Y: 0.1}}, Targets: []asset.MorphTarget{{Positions: []math32.Vector3{{Y: 0.5}}}},
		}}}
		var others []*asset.Model
		if c.other != nil {
			others = append(others, figure(c.other))
		}
		s := must(anim.NewSkeleton(model))
		player, pose, most := must(anim.NewPlayer(graph, s, others...)), s.NewPose(), float32(0)
		var playhead anim.Playhead
		for range 70 {
			must(player.Advance(&playhead, dt))
			player.Pose(pose, &playhead, 1)
			most = max(most, farthest(model, pose))
		}
		radius := s.Bounds(graph, others...).Radius
		assert.Greater(t, most, float32(10), name)
		assert.GreaterOrEqual(t, radius, most, name)
		assert.Less(t, radius, 8*most, name)
	}
}

func TestBoundsHoldANodesInstances(t *testing.T) {
	model := asset.NewModel(asset.Primitive{Mesh: &asset.Mesh{Positions: []math32.Vector3{{X: 1}}}})
	model.Nodes[0].Instances = []math32.Matrix4{math32.Mat4Identity(), math32.Mat4Compose(math32.Vec3(10, 0, 0), math32.QuatIdentity(), math32.Vec3(3, 1, 1))}
	skeleton, err := anim.NewSkeleton(model)
	assert.NoError(t, err)
	assert.InDelta(t, 13, skeleton.Bounds(nil).Radius, 0.02)
}
