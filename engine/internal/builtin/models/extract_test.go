package models_test

import (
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
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

const side = 100 // pixels, and ten to a metre at z = 0

var (
	vec = math32.Vec3

	black, white     = color.RGBA{0, 0, 0, 255}, color.RGBA{255, 255, 255, 255}
	red, green, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
)

// studio looks at the plane z = 0 from far away, against black.
type studio struct {
	*enginetest.Game
	t      *testing.T
	assets *library.Library
	scene  *scene.Scene
	unlit  library.Material
}

func newStudio(t *testing.T) *studio {
	t.Helper()
	return newStudioWith(t, engine.Options{})
}

func newStudioWith(t *testing.T, o engine.Options) *studio {
	t.Helper()
	o.Width, o.Height, o.Samples, o.Validate = side, side, 1, true
	g := enginetest.New(t, o, nil)
	s := &studio{Game: g, t: t, assets: g.Engine().Assets(), scene: g.Engine().Scene()}
	s.unlit = must(s.assets.AddPBR(asset.Material{Unlit: true}))
	dress(s.scene)
	return s
}

func dress(s *scene.Scene) {
	dark := opt.Of(math32.Color{})
	s.Spawn(scene.At(0, 0, 100), scene.Camera{FieldOfView: 2 * math32.Atan(0.05)})
	s.Spawn(scene.Environment{Background: dark, Sky: dark, Ground: dark, ToneMap: render.ToneMapNone})
	s.Spawn(scene.Sun{NoShadow: true})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tint(c color.RGBA) opt.Value[math32.Color4] {
	return opt.Of(math32.RGBA(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1))
}

func (s *studio) box(c color.RGBA) scene.Model {
	return scene.Model{Asset: library.Box, Material: s.unlit, Tint: tint(c)}
}

// row returns the colours at these x, along y = 0.
func (s *studio) row(xs ...float32) (colors []color.RGBA) {
	picture := s.Screenshot()
	for _, x := range xs {
		colors = append(colors, picture.RGBAAt(side/2+int(10*x), side/2))
	}
	return colors
}

// pair adds a model of two unlit boxes: a red one at x = -1 and a green one at x = 1.
func (s *studio) pair() library.Model {
	mesh := asset.NewBox(asset.BoxOptions{})
	model := &asset.Model{}
	for i, c := range []color.RGBA{red, green} {
		surface := &asset.Material{Unlit: true, BaseColor: tint(c)}
		model.Materials = append(model.Materials, surface)
		model.Nodes = append(model.Nodes, asset.Node{Position: vec(float32(2*i-1), 0, 0), Primitives: []asset.Primitive{{Mesh: mesh, Material: surface}}})
	}
	model.Scenes = []asset.Scene{{Roots: []int{0, 1}}}
	return must(s.assets.AddModel(model))
}

func TestAModelIsDrawnWhereItsEntityIs(t *testing.T) {
	s := newStudio(t)
	e := s.scene.Spawn(scene.At(-3, 0, 0), s.box(red))
	assert.Equal(t, []color.RGBA{red, black, black}, s.row(-3, 0, 3))

	scene.Edit[scene.Transform](s.scene, e).Position.X = 0
	scene.Edit[scene.Model](s.scene, e).Tint = tint(green)
	assert.Equal(t, []color.RGBA{black, green, black}, s.row(-3, 0, 3))

	require.NoError(t, s.scene.World().SetParent(e, s.scene.Spawn(scene.At(3, 0, 0))))
	assert.Equal(t, []color.RGBA{black, black, green}, s.row(-3, 0, 3))

	scene.Edit[scene.Model](s.scene, e).Hidden = true
	assert.Equal(t, []color.RGBA{black}, s.row(3))
}

func TestPartsKeepTheirPlacesAndMaterials(t *testing.T) {
	s := newStudio(t)
	e := s.scene.Spawn(scene.Transform{Position: vec(1, 0, 0), Scale: vec(2, 2, 2)}, scene.Model{Asset: s.pair()})
	assert.Equal(t, []color.RGBA{red, black, green}, s.row(-1, 1, 3))

	scene.Edit[scene.Model](s.scene, e).Material = s.unlit
	assert.Equal(t, []color.RGBA{white, black, white}, s.row(-1, 1, 3))
}

func TestTheSunShinesAlongItsEntity(t *testing.T) {
	s := newStudio(t)
	s.scene.Spawn(scene.Transform{Scale: vec(8, 8, 8)}, scene.Model{Asset: library.Sphere})
	sun, _ := enginetest.Find[scene.Sun](s.Game)
	*scene.Edit[scene.Transform](s.scene, sun) = scene.At(1, 0, 0).LookAt(math32.Vector3{})
	seen := s.row(-3, 3)
	assert.Equal(t, black, seen[0])
	assert.Greater(t, seen[1].R, uint8(150))
}

func TestAssetsChangeAndGoWhileTheyAreShown(t *testing.T) {
	s := newStudio(t)
	model, paint := s.pair(), must(s.assets.AddPBR(asset.Material{Unlit: true}))
	s.scene.Spawn(scene.Model{Asset: model, Material: paint})
	assert.Equal(t, []color.RGBA{white, white}, s.row(-1, 1))

	texture := must(s.assets.AddTexture(&asset.Image{Width: 1, Height: 1, Pix: []byte{0, 255, 255, 255}}, asset.Sampler{}))
	require.NoError(t, s.assets.EditMaterial(paint).SetTexture("baseColorTexture", texture))
	require.NoError(t, material.Set(s.assets.EditMaterial(paint), "baseColor", math32.RGBA(1, 0, 1, 1)))
	assert.Equal(t, []color.RGBA{blue, blue}, s.row(-1, 1))

	s.assets.Release(texture)
	assert.Equal(t, []color.RGBA{{255, 0, 255, 255}}, s.row(1))
	s.assets.Release(paint)
	assert.Equal(t, []color.RGBA{red, green}, s.row(-1, 1))
	s.assets.Release(model)
	assert.Equal(t, []color.RGBA{black, black}, s.row(-1, 1))
}

func TestAFrameBetweenStepsShowsABodyOnItsWay(t *testing.T) {
	s := newStudio(t)
	body := s.scene.Spawn(scene.At(-2, 0, 0), s.box(red), scene.Collider{}, scene.Body{Motion: physics.Kinematic, Velocity: vec(4*60, 0, 0)})
	require.NoError(t, s.scene.World().SetParent(s.scene.Spawn(scene.At(-1, 0, 0), s.box(green)), body))
	for _, x := range []float32{-1, 0, 1, 2} {
		require.NoError(t, s.Engine().Advance(0.25/60))
		assert.Equal(t, []color.RGBA{black, green, red}, s.row(x-2, x-1, x), x)
	}
}

func TestCharactersAndBodiesOfPartsAreShownOnTheirWayToo(t *testing.T) {
	speed := vec(4*60, 0, 0)
	for _, mover := range []any{
		scene.Character{Walk: speed, GravityScale: opt.Float(0)},
		scene.Body{Motion: physics.Kinematic, Velocity: speed},
	} {
		s := newStudio(t)
		e := s.scene.Spawn(scene.At(-2, 0, 0), s.box(red))
		if _, parts := mover.(scene.Body); parts {
			require.NoError(t, s.scene.World().SetParent(s.scene.Spawn(scene.Collider{}), e))
			require.NoError(t, s.scene.World().SetParent(e, s.scene.Spawn()))
		}
		require.Equal(t, []color.RGBA{red}, s.row(-2))
		s.scene.World().Add(e, mover)
		for _, x := range []float32{-1, 0, 1} {
			require.NoError(t, s.Engine().Advance(0.25/60))
			assert.Equal(t, []color.RGBA{black, red}, s.row(x-1, x), "%T at %v", mover, x)
		}
	}
}

func TestCopiesShareDrawCallsAndAStillSceneUploadsNothingMore(t *testing.T) {
	s := newStudio(t)
	measure := func() engine.Stats {
		s.Screenshot()
		s.Screenshot()
		return s.Engine().Stats()
	}
	s.scene.Spawn(s.box(red))
	one := measure()
	for i := range 1000 {
		s.scene.Spawn(scene.At(float32(i)/1000, 0, 0), s.box(green))
	}
	many := measure()
	assert.Positive(t, one.DrawCalls)
	assert.Equal(t, one.DrawCalls, many.DrawCalls)
	assert.Equal(t, one.UploadedBytes, many.UploadedBytes)
}

// An extractor that has followed many changes must show what a new one does.
func TestRandomChangesDrawAsAFreshCopyDoes(t *testing.T) {
	s := newStudio(t)
	random, world := rand.New(rand.NewPCG(3, 4)), s.scene.World()
	shapes := []library.Model{0, library.Box, library.Sphere, s.pair()}
	var entities []ecs.Entity
	pick := func() ecs.Entity { return entities[random.IntN(len(entities))] }
	place := func() scene.Transform {
		return scene.At(6*random.Float32()-3, 6*random.Float32()-3, 6*random.Float32()-3)
	}
	model := func() scene.Model {
		// One colour, so that the order in which overlaps are drawn does not show.
		return scene.Model{Asset: shapes[random.IntN(len(shapes))], Material: s.unlit, Hidden: random.IntN(6) == 0}
	}
	var saved scene.Snapshot
	var savedEntities []ecs.Entity
	save := func() {
		require.NoError(t, s.scene.Snapshot(&saved))
		savedEntities = slices.Clone(entities)
	}
	changes := []func(){
		func() { s.scene.Destroy(pick()) },
		func() { _ = world.SetParent(pick(), pick()) }, // a cycle is refused
		func() { _ = world.SetParent(pick(), ecs.None) },
		func() { world.Add(pick(), model()) },
		func() { world.Add(pick(), place()) },
		func() { world.Add(pick(), scene.Collider{}) },
		func() { ecs.StoreOf[scene.Model](world).Remove(pick()) },
		func() { ecs.StoreOf[scene.Transform](world).Remove(pick()) },
		func() { ecs.StoreOf[scene.Collider](world).Remove(pick()) },
		func() { overwrite(s.scene, pick(), model()) },
		func() { s.scene.SetEnabled(pick(), random.IntN(2) == 0) },
		func() { world.Add(pick(), ecs.Disabled{}) },
		save,
		func() {
			require.NoError(t, s.scene.Restore(&saved))
			entities = slices.Clone(savedEntities)
		},
		func() { overwrite(s.scene, pick(), place()) },
		func() { overwrite(s.scene, pick(), place()) },
	}
	for round := range 50 {
		entities = slices.DeleteFunc(entities, func(e ecs.Entity) bool { return !world.Alive(e) })
		for len(entities) < 12 {
			entities = append(entities, s.scene.Spawn(place(), model()))
		}
		if round == 0 {
			save()
		}
		for range 5 {
			changes[random.IntN(len(changes))]()
		}
		require.LessOrEqual(t, differences(s.Screenshot(), s.drawFlatCopy(entities)), 2, "pixels, in round %d", round)
	}
}

func overwrite[T any](s *scene.Scene, e ecs.Entity, value T) {
	if p := scene.Edit[T](s, e); p != nil {
		*p = value
	}
}

func (s *studio) drawFlatCopy(entities []ecs.Entity) *image.RGBA {
	flat := must(s.Engine().NewScene(scene.Options{}))
	defer flat.Close()
	dress(flat)
	for _, e := range entities {
		if model, ok := scene.Get[scene.Model](s.scene, e); ok && s.scene.Enabled(e) {
			flat.Spawn(scene.Transform{Position: s.scene.WorldMatrix(e).Translation()}, model)
		}
	}
	s.Engine().SetScene(flat)
	defer s.Engine().SetScene(s.scene)
	s.Run(1)
	return s.Screenshot()
}

func differences(a, b *image.RGBA) (pixels int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if a.Pix[i] != b.Pix[i] {
			pixels++
		}
	}
	return pixels
}
