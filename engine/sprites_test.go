package engine_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func everyFrame(t *testing.T, e *engine.Engine, update func(*script.Context)) {
	require.NoError(t, engine.AddSystem(e, func(*scene.Scene) script.System { return script.System{Update: update} }))
}

func TestASpriteIsPickedByShapeOrOpaquePixelsWithNoGPU(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 100, Height: 100}, nil)
	e, s := g.Engine(), g.Engine().Scene()
	half := image.NewRGBA(image.Rect(0, 0, 2, 1))
	half.SetRGBA(1, 0, color.RGBA{A: 255})
	texture, err := e.Assets().AddTexture(asset.NewImage(half), asset.Sampler{})
	require.NoError(t, err)
	s.Spawn(scene.At(100, 0, 0), scene.Camera2D{Zoom: 10})
	over := s.Spawn(scene.At(100, 0, 0).WithAngle(math32.Pi/2), scene.Sprite{Texture: texture, Size: math32.Vec2(8, 2), Order: 1})
	under := s.Spawn(scene.At(100, 0, 0), scene.Sprite{Size: math32.Vec2(6, 6), Radius: 3})

	var got []ecs.Entity
	var world math32.Vector2
	everyFrame(t, e, func(ctx *script.Context) {
		got, world = nil, ctx.CursorWorld()
		for _, o := range []scene.SpritePickOptions{{}, {MinAlpha: 0.5}, {Accept: func(e ecs.Entity) bool { return e != over }}} {
			hit, _ := ctx.PickSprite(ctx.Input().Cursor(), o)
			got = append(got, hit)
		}
	})
	for point, want := range map[math32.Vector2][]ecs.Entity{
		{X: 100, Y: 2}: {over, over, under}, {X: 100, Y: -2}: {over, under, under},
		{X: 100, Y: -3.5}: {over, ecs.None, ecs.None}, {X: 102.5, Y: 2.5}: {ecs.None, ecs.None, ecs.None},
	} {
		g.Click(g.Pixel(math32.Vec3(point.X, point.Y, 0)))
		assert.Equal(t, want, got, "%v", point)
		assert.InDelta(t, 0, world.Sub(point).Length(), 1e-4)
		assert.Equal(t, world, e.CursorWorld())
	}
	s.Destroy(over)
	hit, ok := e.PickSprite(math32.Vec2(50, 30), scene.SpritePickOptions{})
	assert.True(t, ok && hit == under)
	assert.Empty(t, e.Stats().Device)
}

func TestAWriteMadeAroundAPickIsNotLost(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 100, Height: 100}, nil)
	card := g.Engine().Scene().Spawn(scene.Sprite{Size: math32.Vec2(4, 4)})
	everyFrame(t, g.Engine(), func(ctx *script.Context) {
		at := scene.Edit[scene.Transform](ctx.Scene(), card)
		if _, hit := ctx.PickSprite(ctx.Input().Cursor(), scene.SpritePickOptions{}); hit {
			at.Position.X += 10
		}
	})
	for x := range 3 {
		g.Click(math32.Vec2(float32(50+10*x), 50))
	}
	assert.Equal(t, math32.Vec2(80, 50), g.PixelOf(card))
}

type gate struct{ Enter, Stay, Exit int }

func (g *gate) OnCollisionEnter(*script.Context, script.Collision) { g.Enter++ }
func (g *gate) OnCollisionStay(*script.Context, script.Collision)  { g.Stay++ }
func (g *gate) OnCollisionExit(*script.Context, script.Collision)  { g.Exit++ }

func TestASpritePassingASensorEntersStaysAndExits(t *testing.T) {
	g := enginetest.New(t, engine.Options{}, func(e *engine.Engine) error { return engine.Register[gate](e, "gate") })
	s := g.Engine().Scene()
	sensor := s.Spawn(scene.Sprite{Size: math32.Vec2(2, 9)}, scene.Collider{Sensor: true}, gate{})
	s.Spawn(scene.At(-4, 4, 0), scene.Sprite{Radius: 1}, scene.Collider{}, scene.Body{Velocity: math32.Vec3(6, 0, 0), GravityScale: opt.Float(0)})
	g.Run(80)
	got := enginetest.Get[gate](g, sensor)
	assert.Equal(t, []int{1, 1}, []int{got.Enter, got.Exit})
	assert.InDelta(t, 30, got.Stay, 2, "3 m at 6 m/s")
}

func TestPlayDrawsTheSameSpritesAndStopDropsItsLayers(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 32, Height: 32, Editing: true, Validate: true}, nil)
	e, s := g.Engine(), g.Engine().Scene()
	first := s.Spawn(scene.Sprite{})
	for i := range 12 {
		shade := float32(i) / 12
		sprite := s.Spawn(scene.At(float32(i), 0, 0), scene.Sprite{Size: math32.Vec2(9, 9), Tint: opt.Of(math32.RGBA(shade, 1-shade, 0, 1))})
		if i%3 == 0 {
			s.World().Add(sprite, scene.Name{})
			s.Destroy(first)
		}
	}
	kept, added := render.NewLayer(render.LayerOptions{Screen: true}), render.NewLayer(render.LayerOptions{Screen: true})
	kept.Add(render.RectSprite(math32.Rect(0, 0, 4, 4), math32.RGBA(0, 0, 1, 1)))
	added.Add(render.RectSprite(math32.Rect(0, 0, 32, 32), math32.RGBA(1, 1, 1, 1)))
	e.AddLayer(kept)
	before := g.Screenshot()
	assert.Equal(t, color.RGBA{B: 255, A: 255}, before.RGBAAt(1, 1))

	require.NoError(t, e.Host().Play())
	assert.Equal(t, before, g.Screenshot())
	e.AddLayer(added)
	e.RemoveLayer(kept)
	assert.Equal(t, color.RGBA{255, 255, 255, 255}, g.Screenshot().RGBAAt(1, 1))
	e.Host().Stop()
	assert.Equal(t, before, g.Screenshot())
}

func TestALayersMaterialIsReloaded(t *testing.T) {
	shader := func(swizzle string) string {
		return "#pragma stage vertex\n#include \"ingot/sprite_vertex.glsl\"\n#pragma stage fragment\n#include \"ingot/sprite_fragment.glsl\"\n" +
			"void main() { ingotOutput(ingotSpriteColor()." + swizzle + "); }\n"
	}
	a := newAtelier(t)
	a.save("swap.glsl", shader("grba"))
	h := a.load("swap.glsl")
	a.Engine().Scene().Spawn(scene.SpriteLayer{Material: h}, scene.Sprite{Size: math32.Vec2(9, 9), Tint: opt.Of(math32.RGBA(1, 0, 0, 1))})
	a.sees(0, 255, 0)
	a.save("swap.glsl", shader("bgra")[:150])
	a.sees(0, 255, 0)
	a.save("swap.glsl", shader("bgra"))
	a.sees(0, 0, 255)
	a.assets.Release(h)
	a.sees(255, 0, 0)
}
