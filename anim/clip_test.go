package anim_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// matchesGLTF compares every clip with the asset module's sampling, which follows the specification channel by channel.
func matchesGLTF(t *testing.T, model *asset.Model) {
	s, random := must(anim.NewSkeleton(model)), rand.New(rand.NewPCG(1, 2))
	pose, want := s.NewPose(), asset.NewPose(model)
	for i, a := range model.Animations {
		clip := must(s.NewClip(strconv.Itoa(i)))
		times := append([]float32{-1, a.Duration + 1, math32.NaN()}, a.Channels[0].Times...)
		for range 20 {
			times = append(times, random.Float32()*a.Duration)
		}
		for _, time := range times {
			want.Reset()
			a.Sample(time, want)
			pose.Sample(clip, time)
			got := pose.Matrices()
			for bone, m := range want.World() {
				worst, size := float32(0), max(1, m.Translation().Length(), m.Column(0).Length())
				for k := range m {
					worst = max(worst, math32.Abs(m[k]-got[bone][k]))
				}
				if !(worst < 1e-3*size) || !slices.Equal(want.Nodes[bone].Weights, pose.Weights(bone)) {
					require.Failf(t, "the poses differ", "%s at %v, bone %d: %v, not %v", a.Name, time, bone, got[bone], m)
				}
			}
			for _, skin := range model.Skins {
				require.Equal(t, skin.AppendMatrices(nil, got), must(s.NewSkin(skin)).Append(nil, got))
			}
		}
	}
}

func TestClipsOfRealFilesFollowGLTF(t *testing.T) {
	for _, name := range []string{fox, knight, "gltf/InterpolationTest.glb", "gltf/AnimatedMorphCube.glb"} {
		t.Run(name, func(t *testing.T) { matchesGLTF(t, corpus(t, name)) })
	}
}

func TestChannelsWithKeysOfTheirOwnFollowGLTF(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	model, a := &asset.Model{Nodes: make([]asset.Node, 70)}, &asset.Animation{Duration: 10}
	for bone := range model.Nodes {
		if bone%3 > 0 {
			model.Nodes[bone].Children = []int{bone - 1} // so parents come after their children
		}
		c := asset.Channel{Node: bone, Property: asset.Property(bone % 3), Interpolation: asset.Interpolation(bone / 3 % 3)}
		for time := random.Float32(); time < 10; time += float32(random.IntN(5)) * (0.1 + random.Float32()) {
			value := []float32{random.Float32() + 0.5, random.Float32(), random.Float32()}
			if c.Property == asset.PropertyRotation {
				value = about(v3(value[0], value[1], value[2]), 2*random.Float32())
			}
			if c.Interpolation == asset.InterpolationCubic {
				value = slices.Repeat(value, 3)
			}
			c.Times, c.Values = append(c.Times, time), append(c.Values, value...)
		}
		a.Channels = append(a.Channels, c)
	}
	model.Animations = append(model.Animations, a)
	matchesGLTF(t, model)
}

func TestAClipOfAnotherModelKeepsTheProportions(t *testing.T) {
	bob := &asset.Animation{Name: "bob", Duration: 1, Channels: []asset.Channel{
		{Node: hips, Times: []float32{0, 1}, Values: []float32{0, 1, 0, 0, 0.8, 0}},
		{Node: elbow, Times: []float32{0}, Values: []float32{0.4, 0, 0}},
		{Node: shoulder, Property: asset.PropertyRotation, Times: []float32{0}, Values: about(v3(0, 0, 1), math32.Pi/2)},
	}}
	giant := figure()
	slices.Reverse(giant.Nodes)
	for i := range giant.Nodes {
		n := &giant.Nodes[i]
		n.Position = n.Position.Scale(2)
		for j := range n.Children {
			n.Children[j] = foot - n.Children[j]
		}
	}
	s := must(anim.NewSkeleton(giant))
	pose := s.NewPose()
	pose.Sample(must(s.NewClip("bob", figure(bob))), 1)
	near(t, v3(0.4, 1.6+1+1.4, 0), pose.Matrix(must(s.Bone("hand"))).Translation(), 1e-5)

	_, err := must(anim.NewSkeleton(&asset.Model{Nodes: []asset.Node{{Name: "rig:hips"}}})).NewClip("bob", figure(bob))
	assert.ErrorContains(t, err, `clip "bob": none of the bones that it moves is in the skeleton: no bone "hips"`)
}

func TestBadModelsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*asset.Model){
		`"hips" is in or beneath a cycle`: func(m *asset.Model) { m.Nodes[hand].Children = []int{hips} },
		`"hand" has two parents`:          func(m *asset.Model) { m.Nodes[head].Children = []int{hand} },
		`"head" has the child 9`:          func(m *asset.Model) { m.Nodes[head].Children = []int{9} },
		`"foot" has a transform that is`:  func(m *asset.Model) { m.Nodes[foot].Position.X = math32.NaN() },
		"moves node 9, of 6":              func(m *asset.Model) { m.Animations[0].Channels[0].Node = 9 },
		"2 times and 0 values":            func(m *asset.Model) { m.Animations[0].Channels[0].Values = nil },
		"times go backwards":              func(m *asset.Model) { m.Animations[0].Channels[0].Times[0] = 2 },
		"not finite":                      func(m *asset.Model) { m.Animations[0].Channels[0].Values[0] = math32.Inf(1) },
		`did you mean "Walk"`:             func(m *asset.Model) { m.Animations[0].Name = "Walk" },
	} {
		model := figure(slide("walk", 1, 0, 1, hips))
		spoil(model)
		s, err := anim.NewSkeleton(model)
		if err == nil {
			_, err = s.NewClip("walk")
		}
		assert.ErrorContains(t, err, want)
	}
}

func TestBlendingTurnsAtAnEvenSpeedTheShortWay(t *testing.T) {
	s := must(anim.NewSkeleton(figure()))
	pose, to := s.NewPose(), s.NewPose()
	to.Weights(head)[0] = 1.25
	for _, angle := range []float32{0, 0.01, 1.5, 3.1, 5} {
		to.SetLocal(hips, anim.Transform{Rotation: math32.QuatAxisAngle(v3(0, 0, 1), angle)})
		pose.Reset()
		pose.Blend(to, 0.2, nil)
		within := 1e-4
		if angle > math32.Pi {
			angle -= 2 * math32.Pi
		} else if angle > 2 {
			within = 2e-3
		}
		near(t, v3(math32.Cos(0.2*angle), math32.Sin(0.2*angle), 0), pose.Local(hips).Rotation.Rotate(v3(1, 0, 0)), within)
		assert.InDelta(t, 0.45, pose.Weights(head)[0], 1e-6)
	}
}

func TestPlacePutsABoneInTheModelsSpace(t *testing.T) {
	model := figure()
	model.Nodes[hips].Scale, model.Nodes[elbow].Scale = v3(2, 2, 2), v3(1, -1, 1)
	pose := must(anim.NewSkeleton(model)).NewPose()
	want := math32.Mat4Compose(v3(3, 2, 1), math32.QuatEuler(1, 2, 3), v3(2, -2, 2))
	pose.Place(elbow, want, 1)
	got := pose.Matrix(elbow)
	assert.InDeltaSlice(t, want[:], got[:], 1e-5)
}
