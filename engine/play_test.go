package engine_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// pusher shoves the bodies that it refers to, and drops a prefab as it starts.
type pusher struct {
	Targets []ecs.Entity
	Pushes  []int
	Drops   scene.Prefab
}

func (p *pusher) OnStart(ctx *script.Context) {
	_, err := ctx.Scene().Instantiate(p.Drops, scene.InstanceOptions{})
	ctx.Fail(err)
}

func (p *pusher) OnFixedUpdate(ctx *script.Context) {
	for i, e := range p.Targets {
		scene.Edit[scene.Body](ctx.Scene(), e).Velocity.Z += 0.02
		p.Pushes[i]++
	}
}

func editor(t testing.TB, o engine.Options) (*enginetest.Game, *engine.Engine) {
	o.Editing = true
	g := enginetest.New(t, o, func(e *engine.Engine) error { return errors.Join(register(e), engine.Register[pusher](e, "Pusher")) })
	return g, g.Engine()
}

func TestALevelSavesTheSameAfterPlayAndPlaysTheSameTwice(t *testing.T) {
	g, e := editor(t, engine.Options{})
	s, folder := e.Scene(), t.TempDir()
	path, prefab := filepath.Join(folder, "level.scene"), filepath.Join(folder, "pendulum.prefab")
	pivot := s.Spawn(scene.At(0, 5, 0), scene.Collider{Shape: scene.ShapeSphere, Radius: 0.1})
	bob := s.Spawn(scene.At(2, 0, 0), scene.Collider{}, scene.Body{}, scene.Joint{Kind: physics.JointDistance, A: pivot})
	require.NoError(t, s.World().SetParent(bob, pivot))
	require.NoError(t, s.Tools().SavePrefab(pivot, prefab))
	s.Destroy(pivot)
	pivot, err := s.Instantiate(scene.Prefab(prefab), scene.InstanceOptions{})
	require.NoError(t, err)
	bob = s.World().FirstChild(pivot)
	scene.Edit[scene.Transform](s, pivot).Position.X = 10
	s.Spawn(pusher{Targets: []ecs.Entity{bob}, Pushes: []int{0}, Drops: scene.Prefab(prefab)})
	require.NoError(t, s.Save(path))
	saved, err := os.ReadFile(path)
	require.NoError(t, err)

	level, err := e.LoadScene(path)
	require.NoError(t, err)
	e.SetScene(level)
	var hashes []uint64
	for range 2 {
		g.Run(3)
		again, err := level.Marshal(path)
		require.NoError(t, err)
		assert.Equal(t, string(saved), string(again))

		require.NoError(t, e.Host().Play())
		g.Run(40)
		played := e.Scene()
		at := played.WorldMatrix(played.ByID(s.ID(bob))).Translation()
		assert.InDelta(t, 2, at.Distance(math32.Vec3(10, 5, 0)), 0.02, "the joint links the copies")
		assert.Less(t, at.Y, float32(4))
		assert.Greater(t, at.Z, float32(0.1), "the script reached the copy")
		assert.Equal(t, 5, played.World().Len())
		hashes = append(hashes, played.Physics().Hash())
		e.Host().Stop()
		assert.Same(t, level, e.Scene())
		assert.True(t, played.Closed())
	}
	assert.Equal(t, hashes[0], hashes[1])
	require.NoError(t, level.Save(path))
	again, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, saved, again)
}

func TestStopRestoresAMaterialAndASlice(t *testing.T) {
	g, e := editor(t, engine.Options{Width: 16, Height: 16, Samples: 1, Validate: true})
	s, red, blue := e.Scene(), math32.RGBA(1, 0, 0, 1), math32.RGBA(0, 0, 1, 1)
	paint, err := e.Assets().AddPBR(asset.Material{BaseColor: opt.Of(red), Unlit: true})
	require.NoError(t, err)
	kept, err := material.Find[float32](e.Assets().EditMaterial(paint), "metallic")
	require.NoError(t, err)
	field := scene.HeightField{Heights: []float32{1, 2}}
	wall := s.Spawn(scene.Transform{Scale: math32.Vec3(4, 4, 1)}, scene.Model{Asset: library.Box, Material: paint}, field)
	var made library.Material
	watch(s, func(ctx *script.Context) {
		scene.Edit[scene.HeightField](ctx.Scene(), ctx.Scene().ByID(s.ID(wall))).Heights[0] = 9
		ctx.Fail(material.Set(ctx.Assets().EditMaterial(paint), "baseColor", blue))
		kept.Set(1)
		made, err = ctx.Assets().AddPBR(asset.Material{})
		ctx.Fail(err)
		ctx.Assets().Release(paint)
	})
	play := func() {
		require.NoError(t, e.Host().Play())
		g.Run(1)
	}

	play()
	assert.EqualValues(t, 1, kept.Get())
	e.Host().Stop()
	color, err := material.Get[math32.Color4](e.Assets().Material(paint), "baseColor")
	require.NoError(t, err)
	assert.Equal(t, red, color)
	assert.Zero(t, kept.Get())
	assert.Equal(t, []float32{1, 2}, scene.Edit[scene.HeightField](s, wall).Heights)
	assert.Nil(t, e.Assets().Material(made))

	before := g.Screenshot()
	play()
	during := g.Screenshot().RGBAAt(8, 8)
	assert.Greater(t, during.B, during.R)
	e.Host().Stop()
	assert.Equal(t, before, g.Screenshot())
}

func TestEachStateRunsWhatItShould(t *testing.T) {
	g, e := editor(t, engine.Options{Scene: scene.Options{Physics: physics.Options{Gravity: opt.Of(math32.Vec3(0, -60, 0))}}})
	id := e.Scene().ID(e.Scene().Spawn(scene.Collider{}, scene.Body{}))
	c := watch(e.Scene(), nil)
	expect := func(state engine.State, steps float64, calls int) {
		t.Helper()
		body, _ := scene.Get[scene.Body](e.Scene(), e.Scene().ByID(id))
		assert.Equal(t, state, e.Host().State())
		assert.InDelta(t, -steps, body.Velocity.Y, 0.01)
		assert.Equal(t, []int{calls, calls}, []int{c.steps, c.frames})
	}
	g.Run(5)
	expect(engine.Editing, 0, 0)

	require.NoError(t, e.Host().Simulate())
	assert.ErrorContains(t, e.Host().Play(), "already simulating")
	g.Run(5)
	expect(engine.Simulating, 5, 0)
	e.Host().Stop()
	expect(engine.Editing, 0, 0)
	assert.Zero(t, c.destroys)

	require.NoError(t, e.Host().Play())
	require.NoError(t, e.Advance(0.001))
	e.Host().SetFrozen(true)
	g.Run(5)
	expect(engine.Playing, 1, 1)
	e.Host().StepFrozen()
	e.Host().StepFrozen()
	require.NoError(t, e.Advance(1))
	expect(engine.Playing, 2, 2)
	g.Run(5)
	expect(engine.Playing, 3, 3)
	e.Host().SetFrozen(false)
	g.Run(2)
	expect(engine.Playing, 5, 5)
	e.Host().Stop()
	assert.Equal(t, 1, c.destroys)
}

func TestFramesLeaveAnEditedSceneAsItIs(t *testing.T) {
	g, e := editor(t, engine.Options{})
	s := e.Scene()
	s.Spawn(scene.Character{Jump: 3, Walk: math32.Vec3(1, 0, 0), Velocity: math32.Vec3(0, 1, 0)})
	s.Spawn(scene.At(5, 0, 0), scene.Collider{}, scene.Body{Spin: math32.Vec3(1, 0, 0)}, scene.Joint{Kind: physics.JointHinge})
	before, err := s.Marshal("level")
	require.NoError(t, err)
	g.Run(3)
	after, err := s.Marshal("level")
	require.NoError(t, err)
	assert.Equal(t, string(before), string(after))
}

func TestPlayEndsCleanlyWhateverAScriptDoes(t *testing.T) {
	var other *scene.Scene
	for name, act := range map[string]func(*script.Context){
		"quits":  func(ctx *script.Context) { ctx.Quit() },
		"panics": func(*script.Context) { panic("oops") },
		"swaps": func(ctx *script.Context) {
			other, _ = ctx.NewScene(scene.Options{})
			ctx.SetScene(other)
			ctx.Scene().Close()
		},
	} {
		g, e := editor(t, engine.Options{})
		original := e.Scene()
		c := watch(original, act)
		require.NoError(t, e.Host().Play())
		if name == "panics" {
			assert.Panics(t, func() { g.Run(1) })
		} else {
			g.Run(1)
		}
		if name != "quits" {
			e.Host().Stop()
		}
		g.Run(2)
		assert.Same(t, original, e.Scene(), name)
		assert.Equal(t, []any{engine.Editing, false, 1, 1, 1}, []any{e.Host().State(), e.Done(), original.World().Len(), c.frames, c.destroys}, name)
	}
	assert.True(t, other.Closed())
}

func TestAScriptSwapsLevelsAndTheOldOnesAssetsGo(t *testing.T) {
	level := func(models ...string) *fstest.MapFile {
		text := `{"format": "ingot.scene", "version": 1, "entities": [`
		for _, m := range models {
			text += fmt.Sprintf(`{"id": %q, "components": {"ingot.Model": {"Asset": "../%[1]s.gltf"}}},`, m)
		}
		return &fstest.MapFile{Data: []byte(text + "]}")}
	}
	model := &fstest.MapFile{Data: []byte(`{"asset": {"version": "2.0"}}`)}
	files := fstest.MapFS{"levels/1": level("tree", "rock"), "levels/2": level("rock", "gone"), "tree.gltf": model, "rock.gltf": model}
	g := enginetest.New(t, engine.Options{Files: files, Width: 32, Height: 32, Samples: 1, Logger: slog.New(slog.DiscardHandler)}, register)
	e := g.Engine()
	first, err := e.LoadScene("levels/1")
	require.NoError(t, err)
	e.SetScene(first)
	tree, _ := scene.Get[scene.Model](first, first.ByID("tree"))
	rock, _ := scene.Get[scene.Model](first, first.ByID("rock"))
	c := watch(first, func(ctx *script.Context) {
		next, err := ctx.LoadScene("levels/2")
		require.NoError(t, err)
		ctx.SetScene(next)
		ctx.Scene().Close()
	})
	g.Run(3)
	assert.Equal(t, []int{1, 1}, []int{c.frames, c.destroys})
	assert.Nil(t, e.Assets().Model(tree.Asset))
	assert.NotNil(t, e.Assets().Model(rock.Asset))
	assert.Len(t, e.Scene().Warnings(), 1)
	assert.ErrorContains(t, e.Scene().Save("levels/2"), "read-only")

	placeholder := g.Screenshot().RGBAAt(16, 16)
	assert.True(t, placeholder.R > 200 && placeholder.G < 100 && placeholder.B > 200, "%v is not magenta", placeholder)
}

// BenchmarkLevel has a quarter of its entities in instances, and a body in ten.
func BenchmarkLevel(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000} {
		_, e := editor(b, engine.Options{})
		s, path := e.Scene(), filepath.Join(b.TempDir(), "level")
		require.NoError(b, s.Tools().SavePrefab(s.Spawn(scene.Model{Asset: library.Box}), path+".prefab"))
		for i := 1; i < n; i++ {
			at := scene.At(float32(i%300)*2.1, 0, float32(i/300)*2.1)
			switch {
			case i%4 == 0:
				instance, err := s.Instantiate(scene.Prefab(path+".prefab"), scene.InstanceOptions{})
				require.NoError(b, err)
				s.World().Add(instance, at)
			case i%10 == 1:
				s.Spawn(at, scene.Model{Asset: library.Box}, scene.Collider{}, scene.Body{})
			default:
				s.Spawn(at, scene.Model{Asset: library.Box}, scene.Name{Text: "crate"})
			}
		}
		require.NoError(b, s.Save(path))
		run := func(name string, f func() error) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					require.NoError(b, f())
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/entity")
			})
		}
		run("save", func() error { return s.Save(path) })
		run("load", func() error {
			loaded, err := e.LoadScene(path)
			if err == nil {
				loaded.Close()
			}
			return err
		})
		run("play", func() error {
			defer e.Host().Stop()
			return errors.Join(e.Host().Play(), e.Frame())
		})
		e.Close()
	}
}
