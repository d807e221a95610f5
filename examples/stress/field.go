package main

import (
	"math/rand/v2"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Drift moves its entity.
type Drift struct{ Velocity math32.Vector3 }

// field deals out small boxes, one to a square metre. The camera sees about two
// thousand of them, however many there are.
type field struct {
	random *rand.Rand
	side   int
	dealt  int
}

func newField(s *scene.Scene, count int) *field {
	s.Spawn(scene.At(0, 16, 12).LookAt(math32.Vector3{}), scene.Camera{Far: 60})
	s.Spawn(scene.At(3, 6, 2).LookAt(math32.Vector3{}), scene.Sun{ShadowDistance: 30})
	s.Spawn(scene.Environment{Background: opt.Of(math32.RGB(0.02, 0.025, 0.04))})
	return &field{random: rand.New(rand.NewPCG(1, 2)), side: int(math32.Sqrt(float32(count-1))) + 1}
}

func (f *field) next() (scene.Transform, scene.Model) {
	x, z := f.dealt%f.side-f.side/2, f.dealt/f.side-f.side/2
	f.dealt++
	return scene.Transform{
		Position: math32.Vec3(float32(x), 0, float32(z)).AddScaled(f.direction(), 0.25),
		Rotation: math32.QuatAxisAngle(f.direction(), 3*f.random.Float32()),
		Scale:    math32.Vec3(0.3, 0.3, 0.3),
	}, scene.Model{Asset: library.Box, Tint: opt.Of(hue(f.random.Float32()).Alpha(1))}
}

func (f *field) direction() math32.Vector3 {
	return math32.Vec3(f.random.Float32()-0.5, f.random.Float32()-0.5, f.random.Float32()-0.5).Normalize()
}

// hue goes once round the colour wheel from 0 to 1.
func hue(turn float32) math32.Color {
	wave := func(phase float32) float32 { return 0.5 + 0.45*math32.Cos(6.2832*(turn-phase)) }
	return math32.RGB(wave(0), wave(1.0/3), wave(2.0/3))
}

// boxes returns models of different heights, and always the library's own box.
func boxes(assets *library.Library, count int) ([]library.Model, error) {
	models := []library.Model{library.Box}
	for i := 1; i < count; i++ {
		mesh := asset.NewBox(asset.BoxOptions{Size: math32.Vec3(1, 1+float32(i)/float32(count), 1)})
		model, err := assets.AddModel(asset.NewModel(asset.Primitive{Mesh: mesh}))
		if err != nil {
			return nil, err
		}
		models = append(models, model)
	}
	return models, nil
}

// paints returns materials of different roughness, and always that of the model itself.
func paints(assets *library.Library, count int) ([]library.Material, error) {
	materials := make([]library.Material, max(count, 1))
	for i := 1; i < count; i++ {
		var err error
		if materials[i], err = assets.AddPBR(asset.Material{Roughness: opt.Of(1 - 0.7*float32(i)/float32(count))}); err != nil {
			return nil, err
		}
	}
	return materials, nil
}

func fillStatic(e *engine.Engine, l load) error {
	models, err := boxes(e.Assets(), min(l.meshes, l.count))
	if err != nil {
		return err
	}
	materials, err := paints(e.Assets(), min(l.materials, l.count))
	if err != nil {
		return err
	}
	f := newField(e.Scene(), l.count)
	ecs.NewSpawner2[scene.Transform, scene.Model](e.Scene().World()).SpawnBatch(l.count, func(c ecs.Chunk2[scene.Transform, scene.Model]) {
		for i := range c.A {
			c.A[i], c.B[i] = f.next()
			c.B[i].Asset, c.B[i].Material = models[f.dealt%len(models)], materials[(f.dealt-1)*len(materials)/l.count]
		}
	})
	return nil
}

func fillMoving(e *engine.Engine, count int) error {
	f := newField(e.Scene(), count)
	spawner := ecs.NewSpawner3[scene.Transform, scene.Model, Drift](e.Scene().World())
	spawner.SpawnBatch(count, func(c ecs.Chunk3[scene.Transform, scene.Model, Drift]) {
		for i := range c.A {
			c.A[i], c.B[i] = f.next()
			c.C[i].Velocity = f.direction().Mul(math32.Vec3(0.5, 0.02, 0.5))
		}
	})
	return engine.AddSystem(e, drift)
}

func drift(s *scene.Scene) script.System {
	moving := ecs.NewQuery2(s.World(), ecs.Write[scene.Transform](), ecs.Read[Drift]())
	return script.System{Update: func(ctx *script.Context) {
		dt := ctx.Delta()
		for c := range moving.Chunks() {
			for i, d := range c.B {
				p := &c.A[i].Position
				*p = p.AddScaled(d.Velocity, dt)
			}
		}
	}}
}
