package sprites_test

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/internal/builtin/sprites"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

const side = 100 // pixels

var (
	vec, vec2 = math32.Vec3, math32.Vec2

	black, white     = color.RGBA{0, 0, 0, 255}, color.RGBA{255, 255, 255, 255}
	red, green, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tint(c color.RGBA) opt.Value[math32.Color4] {
	return opt.Of(math32.RGBA(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1))
}

// flat shows sprites against black, at ten pixels to a unit.
type flat struct {
	*enginetest.Game
	t      *testing.T
	scene  *scene.Scene
	camera ecs.Entity
}

func newFlat(t *testing.T) *flat {
	g := enginetest.New(t, engine.Options{Width: side, Height: side, Samples: 1, Validate: true}, nil)
	f := &flat{Game: g, t: t, scene: g.Engine().Scene()}
	f.camera = f.scene.Spawn(scene.Camera2D{PixelsPerUnit: 10}, scene.Environment{Background: opt.Of(math32.Color{}), ToneMap: render.ToneMapNone})
	return f
}

// texture has cells of ten pixels each way, in rows.
func (f *flat) texture(rows ...[]color.RGBA) library.Texture {
	img := image.NewRGBA(image.Rect(0, 0, 10*len(rows[0]), 10*len(rows)))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetRGBA(x, y, rows[y/10][x/10])
		}
	}
	return must(f.scene.Assets().AddTexture(asset.NewImage(img), asset.Sampler{}))
}

// covers checks the bounds of the pixels of one colour.
func (f *flat) covers(c color.RGBA, want image.Rectangle) {
	f.t.Helper()
	var got image.Rectangle
	picture := f.Screenshot()
	for y := range side {
		for x := range side {
			if picture.RGBAAt(x, y) == c {
				got = got.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	assert.Equal(f.t, want, got, "of %v", c)
}

func (f *flat) sprite(e ecs.Entity) *scene.Sprite { return scene.Edit[scene.Sprite](f.scene, e) }

func TestASpriteFollowsItsComponents(t *testing.T) {
	f := newFlat(t)
	sheet := f.texture([]color.RGBA{red, green})
	e := f.scene.Spawn(scene.At(2, 1, 99), scene.Sprite{Texture: sheet})
	f.covers(red, image.Rect(60, 35, 70, 45))
	assert.Equal(t, vec2(70, 40), f.Pixel(vec(2, 1, 0)))

	*scene.Edit[scene.Transform](f.scene, e) = scene.At(0, 0, 0).WithAngle(math32.Pi / 2)
	f.covers(green, image.Rect(45, 40, 55, 50))
	scene.Edit[scene.Transform](f.scene, e).Rotation = math32.QuatAxisAngle(vec(0, 1, 0), math32.Pi)
	f.covers(green, image.Rect(40, 45, 50, 55))
	*scene.Edit[scene.Transform](f.scene, e) = scene.Transform{Scale: vec(0, 0, 1)}
	f.covers(green, image.Rectangle{})

	*scene.Edit[scene.Transform](f.scene, e) = scene.Transform{Scale: vec(2, 3, 0)}
	f.sprite(e).Source, f.sprite(e).Pivot = math32.Rect(10, 0, 10, 10), opt.Of(vec2(0, 1))
	f.covers(green, image.Rect(50, 20, 70, 50))

	f.scene.Assets().Release(sheet)
	f.covers(black, image.Rect(0, 0, side, side))
	f.covers(white, image.Rectangle{})
	*f.sprite(e) = scene.Sprite{}
	f.covers(white, image.Rect(40, 35, 60, 65))
	ecs.StoreOf[scene.Sprite](f.scene.World()).Remove(e)
	f.covers(white, image.Rectangle{})
}

func TestLayersHaveSettingsAndACamera(t *testing.T) {
	f := newFlat(t)
	far := f.scene.Spawn(scene.Sprite{Texture: f.texture([]color.RGBA{red}), Layer: -1})
	hud := f.scene.Spawn(scene.At(10, 90, 0), scene.Sprite{Texture: f.texture([]color.RGBA{green}), Layer: 9})
	f.covers(red, image.Rect(45, 45, 55, 55))
	settings := f.scene.Spawn(scene.SpriteLayer{ID: -1, Parallax: opt.Of(vec2(0.5, 0)), PixelsPerUnit: 5})
	f.scene.Spawn(scene.SpriteLayer{ID: 9, Screen: true})
	*scene.Edit[scene.Transform](f.scene, f.camera) = scene.At(2, 2, 0)
	scene.Edit[scene.Camera2D](f.scene, f.camera).Zoom = 2
	f.covers(red, image.Rect(10, 30, 50, 70))
	f.covers(green, image.Rect(5, 85, 15, 95))
	assert.Equal(t, []math32.Vector2{{X: 30, Y: 50}, {X: 10, Y: 90}}, []math32.Vector2{f.PixelOf(far), f.PixelOf(hud)})

	f.scene.Destroy(settings)
	f.covers(red, image.Rect(0, 80, 20, 100))
}

func TestANineSliceHasItsLayersPixels(t *testing.T) {
	f := newFlat(t)
	edge := []color.RGBA{red, red, red}
	f.scene.Spawn(scene.SpriteLayer{PixelsPerUnit: 20, Filter: asset.FilterNearest})
	e := f.scene.Spawn(scene.Sprite{Texture: f.texture(edge, []color.RGBA{red, green, red}, edge), Size: vec2(6, 3)})
	f.covers(green, image.Rect(40, 45, 60, 55))
	f.sprite(e).Slice = render.Insets{Left: 10, Top: 10, Right: 10, Bottom: 10}
	f.covers(red, image.Rect(20, 35, 80, 65))
	f.covers(green, image.Rect(25, 40, 75, 60))
	scene.Edit[scene.Transform](f.scene, e).Position.X = 1
	f.covers(green, image.Rect(35, 40, 85, 60))
	f.sprite(e).Slice = render.Insets{}
	f.covers(red, image.Rect(30, 35, 90, 65))
}

func TestASheetIsPlayedByTheScenesClock(t *testing.T) {
	f := newFlat(t)
	clip := render.Flipbook{Sheet: render.Sheet{Width: 10, Height: 10}, Count: 3, Rate: 6}
	e := f.scene.Spawn(scene.Sprite{Texture: f.texture([]color.RGBA{red, green, blue})}, scene.SpriteAnimator{Clip: clip})
	cell := image.Rect(45, 45, 55, 55)
	f.covers(red, cell)
	f.Run(5)
	for _, c := range []color.RGBA{green, blue, red} {
		f.Run(10)
		f.covers(c, cell)
	}
	f.scene.SetPaused(true)
	f.Run(10)
	f.covers(red, cell)
	f.scene.SetPaused(false)

	clip.Once = true
	scene.Edit[scene.SpriteAnimator](f.scene, e).Play(clip)
	assert.InDelta(t, 30, f.RunUntil(60, func() bool { return enginetest.Get[scene.SpriteAnimator](f.Game, e).Finished() }), 1)
	f.covers(blue, cell)
	ecs.StoreOf[scene.SpriteAnimator](f.scene.World()).Remove(e)
	f.covers(blue, image.Rect(55, 45, 65, 55))
}

func TestABodysSpriteAndItsChildAreDrawnBetweenSteps(t *testing.T) {
	f := newFlat(t)
	body := f.scene.Spawn(scene.Sprite{Tint: tint(red)}, scene.Collider{}, scene.Body{Velocity: vec(120, 0, 0), GravityScale: opt.Float(0)})
	require.NoError(t, f.scene.World().SetParent(f.scene.Spawn(scene.At(0, 2, 0), scene.Sprite{Tint: tint(green)}), body))
	for quarter := 1; quarter <= 4; quarter++ {
		require.NoError(t, f.Engine().Advance(1.0/240))
		f.covers(red, image.Rect(45+5*quarter, 45, 55+5*quarter, 55))
		f.covers(green, image.Rect(45+5*quarter, 25, 55+5*quarter, 35))
	}
}

func TestSpritesLieOverModelsAndAmongTheGamesOwnLayers(t *testing.T) {
	f := newFlat(t)
	f.scene.Spawn(scene.Transform{Scale: vec(40, 40, 1)}, scene.Model{Asset: library.Box, Material: must(f.scene.Assets().AddPBR(asset.Material{Unlit: true}))})
	f.scene.Spawn(scene.Sprite{Size: vec2(4, 4), Tint: tint(red)})
	f.scene.Spawn(scene.Sprite{Tint: tint(blue), Layer: 1})
	own := render.NewLayer(render.LayerOptions{})
	own.Add(render.Sprite{Size: vec2(2, 6), Tint: tint(green)})
	f.Engine().AddLayer(own)
	f.covers(white, image.Rect(0, 0, side, side))
	f.covers(blue, image.Rect(45, 45, 55, 55))
	assert.Equal(t, green, f.Screenshot().RGBAAt(50, 35))

	f.Engine().SetScene(must(f.Engine().NewScene(scene.Options{})))
	f.scene.Close()
	f.Run(1)
	f.covers(green, image.Rect(49, 47, 51, 53))
	f.covers(red, image.Rectangle{})
}

// listed returns what the layers show, bottom first.
func listed(layers *sprites.Sprites, s *scene.Scene) (all []render.Sprite) {
	var f render.Frame
	layers.Update(sprites.View{Views: s.Views(1280, 720), Width: 1280, Height: 720})
	layers.Draw(&f, gpu.NewCache(nil, s.Assets()))
	slices.SortFunc(f.Layers, func(a, b *render.Layer) int { return cmp.Compare(a.Options().Order, b.Options().Order) })
	for _, l := range f.Layers {
		for i := range l.Len() {
			if sprite := l.At(i); !sprite.Hidden {
				all = append(all, sprite)
			}
		}
	}
	return all
}

// Each sprite carries in User the count of those added before it, which is what orders a layer.
func TestAfterAnyEditsTheLayersHoldTheSpritesInOrderAndInPlace(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := must(scenetest.New(scene.Options{}))
		w, layers, store, added := s.World(), sprites.NewSprites(s), ecs.StoreOf[scene.Sprite](s.World()), float32(0)
		var all []ecs.Entity
		pick := func() ecs.Entity { return all[random.IntN(len(all))] }
		place := func() scene.Transform {
			at, k := scene.At(random.Float32(), random.Float32(), 0), 0.8+0.4*random.Float32()
			return []scene.Transform{at, at, at.WithAngle(6 * random.Float32()), {Position: at.Position, Scale: vec(k, k, 1)}}[random.IntN(4)]
		}
		sprite := func() scene.Sprite {
			added++
			return scene.Sprite{Layer: random.IntN(3), User: math32.Vec4(added, 0, 0, 0)}
		}
		edits := []func(){
			func() { all = append(all, s.Spawn(place(), sprite()), s.Spawn(place(), sprite()), s.Spawn(place())) },
			func() { s.Destroy(pick()) },
			func() { store.Add(pick(), sprite()) },
			func() { store.Remove(pick()) },
			func() { _ = w.SetParent(pick(), pick()) },
			func() { _ = w.SetParent(pick(), ecs.None) },
			func() { ecs.StoreOf[scene.Transform](w).Remove(pick()) },
			func() {
				if sprite := store.Write(pick()); sprite != nil {
					sprite.Layer, sprite.Hidden = random.IntN(3), random.IntN(5) == 0
				}
			},
			func() {
				for _, e := range all {
					if at := scene.Edit[scene.Transform](s, e); at != nil && random.IntN(2) == 0 {
						*at = place()
					}
				}
			},
			func() { w.Add(pick(), place()) },
		}
		for round := range 80 {
			edits[0]()
			for range random.IntN(12) {
				edits[random.IntN(len(edits))]()
			}
			all = slices.DeleteFunc(all, func(e ecs.Entity) bool { return !w.Alive(e) })
			want := slices.DeleteFunc(slices.Clone(all), func(e ecs.Entity) bool { return !store.Has(e) || store.Read(e).Hidden })
			slices.SortFunc(want, func(a, b ecs.Entity) int {
				return cmp.Or(cmp.Compare(store.Read(a).Layer, store.Read(b).Layer), cmp.Compare(store.Read(a).User.X, store.Read(b).User.X))
			})
			got := listed(layers, s)
			require.Len(t, got, len(want), "seed %d, round %d", seed, round)
			for i, e := range want {
				require.Equal(t, store.Read(e).User, got[i].User, "seed %d, round %d", seed, round)
				corner := s.WorldMatrix(e).MulPoint(vec(1, 2, 0))
				drawn := vec2(1, 2).Mul(got[i].Scale).Rotate(got[i].Rotation).Add(got[i].Position)
				require.InDelta(t, 0, drawn.Sub(vec2(corner.X, corner.Y)).Length(), 1e-4, "seed %d, round %d", seed, round)
			}
		}
		s.Close()
	}
}

func TestStillSpritesUploadNothingAndOneThatMovesLittle(t *testing.T) {
	f := newFlat(t)
	var last ecs.Entity
	for range 5000 {
		last = f.scene.Spawn(scene.At(20, 0, 0), scene.Sprite{})
	}
	uploaded := func() int {
		f.Screenshot()
		return f.Engine().Stats().UploadedBytes
	}
	assert.Greater(t, uploaded(), 5000*8)
	still := uploaded()
	assert.Less(t, still, 1000, "the frame block alone")
	scene.Edit[scene.Transform](f.scene, last).Position.X = 0
	assert.Equal(t, still+8, uploaded())
	f.covers(white, image.Rect(45, 45, 55, 55))
}

func TestSpritesThatMoveComeAndGoAllocateNothing(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 16, Height: 16, Samples: 1, Offscreen: true}, func(e *engine.Engine) error {
		s := e.Scene()
		for i := range 100 {
			child := s.Spawn(scene.Sprite{Layer: i % 3}, scene.SpriteAnimator{Clip: render.Flipbook{Sheet: render.Sheet{Width: 1, Height: 1}, Count: 4}})
			body := s.Spawn(scene.At(float32(3*i), 0, 0), scene.Sprite{}, scene.Collider{}, scene.Body{Motion: physics.Dynamic})
			require.NoError(t, s.World().SetParent(child, body))
		}
		sparks, live := ecs.NewSpawner2[scene.Transform, scene.Sprite](s.World()), make([]ecs.Entity, 50)
		return engine.AddSystem(e, func(*scene.Scene) script.System {
			return script.System{Update: func(ctx *script.Context) {
				spark := &live[e.Stats().Frames%len(live)]
				s.Destroy(*spark)
				*spark = sparks.Spawn(scene.Transform{}, scene.Sprite{Layer: 7})
				ctx.PickSprite(ctx.Input().Cursor(), scene.SpritePickOptions{MinAlpha: 0.5})
			}}
		})
	})
	g.Run(200)
	if !race.Enabled {
		// Twice, as the runtime allocates when a long call to the driver makes it start a thread.
		frames := func() { g.Run(60) }
		assert.Zero(t, min(testing.AllocsPerRun(2, frames), testing.AllocsPerRun(2, frames)))
	}
}

// BenchmarkSprites times what the engine does between a scene and its layers, for a
// million sprites on four of them. The game's own loop is left out.
func BenchmarkSprites(b *testing.B) {
	const count = 1_000_000
	s := must(scenetest.New(scene.Options{}))
	defer s.Close()
	spawner, layers := ecs.NewSpawner2[scene.Transform, scene.Sprite](s.World()), sprites.NewSprites(s)
	for i := range count {
		spawner.Spawn(scene.Transform{}, scene.Sprite{Layer: i % 4})
	}
	all := ecs.NewQuery1(s.World(), ecs.Write[scene.Transform]())
	b.Run("copying 64 bytes each", func(b *testing.B) {
		from, to := bytes.Repeat([]byte{1}, 64*count), make([]byte, 64*count)
		for b.Loop() {
			copy(to, from)
		}
	})
	for _, change := range []string{"still", "moving", "turning"} {
		b.Run(change, func(b *testing.B) {
			layers.Update(sprites.View{Views: s.Views(1280, 720), Width: 1280, Height: 720})
			b.ReportAllocs()
			for b.Loop() {
				if change != "still" {
					b.StopTimer()
					for _, t := range all.All() {
						if t.Position.X++; change == "turning" {
							*t = t.WithAngle(t.Position.X)
						}
					}
					b.StartTimer()
				}
				layers.Update(sprites.View{Views: s.Views(1280, 720), Width: 1280, Height: 720})
			}
		})
	}
}
