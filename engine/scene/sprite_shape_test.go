package scene_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

var vec2 = math32.Vec2

// yard has a floor whose top is at y = 0.
func newYard(t *testing.T) rig {
	r := newRig(t)
	r.Spawn(scene.Sprite{Size: vec2(100, 2), Pivot: opt.Of(vec2(0.5, 0))}, scene.Collider{})
	return r
}

func TestAnEmptyColliderFitsItsSprite(t *testing.T) {
	r := newYard(t)
	texture, err := r.Assets().AddTexture(asset.NewImage(image.NewRGBA(image.Rect(0, 0, 64, 32))), asset.Sampler{})
	require.NoError(t, err)
	camera := r.Spawn(scene.Camera2D{PixelsPerUnit: 16})
	r.Spawn(scene.SpriteLayer{ID: 1, PixelsPerUnit: 64})
	cells := scene.SpriteAnimator{Clip: render.Flipbook{Sheet: render.Sheet{Width: 16, Height: 8}, Count: 4}}
	var all []ecs.Entity
	cases := []struct {
		sprite       scene.Sprite
		scale        math32.Vector3
		height, area float64
	}{
		{scene.Sprite{Texture: texture}, vec(1, 1, 1), 1, 8},
		{scene.Sprite{Texture: texture, Layer: 1}, vec(-2, 3, 0), 0.75, 3},
		{scene.Sprite{Texture: texture, Source: math32.Rect(0, 16, 16, 99)}, vec(1, 1, 1), 0.5, 1},
		{scene.Sprite{Size: vec2(1, 1), Pivot: opt.Of(vec2(0, 1))}, vec(1, 1, 1), 0, 1},
		{scene.Sprite{Size: vec2(3, 3), Radius: 9}, vec(1, 1, 5), 1.5, 2.25 * math.Pi},
		{scene.Sprite{Radius: 0.5}, vec(3, 1, 1), 0.5, 0.75 * math.Pi},
		{scene.Sprite{Texture: texture}, vec(1, 1, 1), 0.25, 0.5},
	}
	for i, c := range cases {
		all = append(all, r.Spawn(scene.Transform{Position: vec(float32(6*i-18), 2, 0), Scale: c.scale}, c.sprite, scene.Collider{}, scene.Body{}))
	}
	r.World().Add(all[6], cells)
	r.steps(150)
	for i, c := range cases {
		assert.InDelta(t, c.height, r.at(all[i]).Y, 0.02, "case %d", i)
		require.NoError(t, r.Physics().ApplyImpulse(r.BodyOf(all[i]), vec(0, 1000, 0)))
		state, _ := r.Physics().BodyState(r.BodyOf(all[i]))
		assert.InEpsilon(t, 1/c.area, state.Velocity.Y, 0.02, "case %d weighs a tonne a square metre", i)
	}

	body := r.BodyOf(all[6])
	scene.Edit[scene.Sprite](r.Scene, all[6]).FlipX = true
	scenetest.Animate(r.Scene, 0.15)
	assert.Equal(t, body, r.BodyOf(all[6]), "a change of look keeps the body")

	scene.Edit[scene.Camera2D](r.Scene, camera).PixelsPerUnit = 32
	scene.Edit[scene.Sprite](r.Scene, all[4]).Size = vec2(1, 1)
	r.steps(150)
	assert.InDelta(t, 0.5, r.at(all[0]).Y, 0.02)
	assert.InDelta(t, 0.5, r.at(all[4]).Y, 0.02)

	scene.Edit[scene.Sprite](r.Scene, all[4]).Size = vec2(1, 0)
	assert.ErrorContains(t, r.Sync(), "fits a sprite of 1 by 0")
}

func TestA2DPileStaysInItsPlane(t *testing.T) {
	r, random := newYard(t), rand.New(rand.NewPCG(1, 2))
	for _, x := range []float32{-4, 4} {
		r.Spawn(scene.At(x, 20, 0), scene.Sprite{Size: vec2(1, 40)}, scene.Collider{})
	}
	var pile []ecs.Entity
	for i := range 80 {
		at := scene.At(float32(i%4)*1.5-2.25, 1+float32(i/4)*1.5, 0).WithAngle(6 * random.Float32())
		components := [][]any{
			{scene.Sprite{Size: vec2(1, 0.5)}, scene.Collider{}, scene.Body{Velocity: vec(0, 0, 3), Spin: vec(2, 2, 2)}},
			{scene.Sprite{Radius: 1}, scene.Collider{}, scene.Body{}},
			{scene.Sprite{}, scene.Collider{Shape: scene.ShapeBox, Size: vec(0.7, 0.7, 4)}, scene.Body{Locks: physics.LockPlane}},
		}[i%3]
		pile = append(pile, r.Spawn(append(components, at)...))
	}
	r.steps(480)
	for i, e := range pile {
		at := r.transform(e)
		assert.Zero(t, at.Position.Z)
		assert.InDelta(t, 0, math32.Abs(at.Rotation.X)+math32.Abs(at.Rotation.Y), 1e-6)
		assert.True(t, math32.Abs(at.Position.X) < 3.3 && at.Position.Y > 0.2 && at.Position.Y < 12, "%v", at.Position)
		for _, other := range pile[:i] {
			assert.Greater(t, at.Position.Distance(r.at(other)), float32(0.45), "none is inside another")
		}
	}
}

func TestSpritesThatStartInsideEachOtherPartInThePlane(t *testing.T) {
	r := newRig(t)
	r.Spawn(scene.Transform{Scale: vec(30, 20, 1)}, scene.Sprite{}, scene.Collider{})
	inside := r.Spawn(scene.At(1, 4, 0), scene.Sprite{}, scene.Collider{}, scene.Body{})
	r.steps(400)
	assert.InDelta(t, 10.5, r.at(inside).Y, 0.05)
}

func TestAHiddenChildGivesABodyAnotherOutline(t *testing.T) {
	r := newYard(t)
	hero := r.Spawn(scene.At(0, 4, 0), scene.Sprite{Size: vec2(4, 4)}, scene.Body{Locks: physics.LockSpin, Velocity: vec(0, 0, 1)})
	feet := r.under(hero, scene.At(1, -1, 0), scene.Sprite{Hidden: true}, scene.Collider{})
	r.steps(120)
	near(t, vec(0, 1.5, 0), r.at(hero), 0.02)

	r.transform(hero).Scale = vec(-1, 1, 1)
	scene.Edit[scene.Sprite](r.Scene, feet).Size = vec2(1, 0.5)
	r.steps(60)
	near(t, vec(-1, 0.25, 0), r.at(feet), 0.02)
}
