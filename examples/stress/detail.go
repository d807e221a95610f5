package main

import (
	"math/rand/v2"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// boulder is a lumpy ball of about 4,000 triangles.
func boulder() *asset.Mesh {
	mesh := asset.NewSphere(asset.SphereOptions{Segments: 64})
	surface := func(d math32.Vector3) math32.Vector3 {
		d = d.Normalize()
		lumps := math32.Sin(3*d.X+1)*math32.Sin(4*d.Y)*math32.Sin(3*d.Z+2) + 0.25*math32.Sin(9*d.X)*math32.Sin(8*d.Y+1)*math32.Sin(10*d.Z)
		return d.Scale(0.42 + 0.1*lumps)
	}
	for i, p := range mesh.Positions {
		d := p.Normalize()
		across := d.Cross(math32.Vec3(0.6, 0.1, 0.8)).Normalize().Scale(0.01)
		along := d.Cross(across)
		mesh.Positions[i] = surface(d)
		mesh.Normals[i] = surface(d.Add(across)).Sub(surface(d.Sub(across))).Cross(surface(d.Add(along)).Sub(surface(d.Sub(along)))).Normalize()
	}
	mesh.Tangents, mesh.UVs = nil, nil
	return mesh
}

// fillDetail looks from one edge across a field of boulders, one to a square metre.
func fillDetail(e *engine.Engine, l load) error {
	mesh := boulder()
	if !l.noLODs {
		if err := mesh.GenerateLODs(asset.LODOptions{}); err != nil {
			return err
		}
	}
	model, err := e.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: mesh}))
	if err != nil {
		return err
	}
	s, side, random := e.Scene(), int(math32.Sqrt(float32(l.count-1)))+1, rand.New(rand.NewPCG(3, 4))
	s.Spawn(scene.At(0, 5, 2).LookAt(math32.Vec3(0, 0, -14)), scene.Camera{})
	s.Spawn(scene.At(5, 4, 1).LookAt(math32.Vector3{}), scene.Sun{})
	f := field{random: random}
	ecs.NewSpawner2[scene.Transform, scene.Model](s.World()).SpawnBatch(l.count, func(c ecs.Chunk2[scene.Transform, scene.Model]) {
		for i := range c.A {
			at := math32.Vec3(float32(f.dealt%side-side/2), 0, -float32(f.dealt/side))
			f.dealt++
			c.A[i] = scene.Transform{Position: at.AddScaled(f.direction(), 0.2), Rotation: math32.QuatAxisAngle(f.direction(), 6*random.Float32())}
			c.B[i] = scene.Model{Asset: model, Tint: opt.Of(hue(0.05+0.1*random.Float32()).Lerp(math32.RGB(0.4, 0.4, 0.4), 0.7).Alpha(1))}
		}
	})
	return nil
}
