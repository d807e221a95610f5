package anim_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/math32"
)

func TestReach(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	vector := func() math32.Vector3 { return v3(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5) }
	for i := range 400 {
		model := figure()
		model.Nodes[hips].Scale = v3(float32(i%2*2-1), 1, 1)
		model.Nodes[hips].Rotation = math32.QuatAxisAngle(vector(), 1)
		model.Nodes[elbow].Rotation = math32.QuatAxisAngle(vector(), float32(i/2%2)) // half begin straight
		pose := must(anim.NewSkeleton(model)).NewPose()
		from, aim, distance := pose.Matrix(shoulder).Translation(), vector().Normalize(), 0.02+random.Float32()
		k := anim.TwoBone{Upper: shoulder, Middle: elbow, End: hand, Target: from.AddScaled(aim, distance), Pole: vector().Scale(float32(i % 3))}

		assert.Equal(t, distance >= 0.1 && distance <= 0.7, pose.Reach(k, 1))
		near(t, from.AddScaled(aim, math32.Clamp(distance, 0.1, 0.7)), pose.Matrix(hand).Translation(), 1e-3)
		if bend := aim.Cross(pose.Matrix(elbow).Translation().Sub(from)); i%3 > 0 && bend.Length() > 0.01 {
			near(t, aim.Cross(k.Pole).Normalize(), bend.Normalize(), 1e-3)
		}
	}
}

func TestLookAt(t *testing.T) {
	model := figure()
	model.Nodes[head].Rotation = math32.QuatEuler(1, 2, 3) // a bone's axes are the artist's
	pose := must(anim.NewSkeleton(model)).NewPose()
	toBone := model.Nodes[head].Rotation.Conjugate()
	along := func(v math32.Vector3) math32.Vector3 { return pose.Matrix(head).MulDirection(toBone.Rotate(v)) }

	pose.LookAt(anim.Aim{Bone: head, Target: v3(2, 3.7, -1)}, 1)
	near(t, v3(2, 2, -1).Scale(1.0/3), along(v3(0, 0, 1)), 1e-5)
	assert.InDelta(t, 0, along(v3(1, 0, 0)).Y, 1e-5, "the ears are level")

	pose.Reset()
	pose.LookAt(anim.Aim{Bone: head, Target: v3(2, 1.7, 0), Limit: 1}, 0.5)
	near(t, v3(math32.Sin(0.5), 0, math32.Cos(0.5)), along(v3(0, 0, 1)), 1e-5)
}
