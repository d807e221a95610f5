package main

import (
	"errors"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// builder fills a scene, and keeps the errors for the end.
type builder struct {
	scene     *scene.Scene
	extension string // of the shaders' files
	err       error
}

func (b *builder) check(err error) { b.err = errors.Join(b.err, err) }

func (b *builder) material(name string) library.Material {
	m, err := b.scene.Assets().LoadMaterial(name + b.extension)
	b.check(err)
	return m
}

// textured gives a material a plain image. The shader's declaration says whether that is cut into a cube or an array.
func (b *builder) textured(name, sampler string, image *asset.Image) library.Material {
	m := b.material(name)
	texture, err := b.scene.Assets().AddTexture(image, asset.Sampler{})
	if b.check(err); m != 0 {
		b.check(b.scene.Assets().EditMaterial(m).SetTexture(sampler, texture))
	}
	return m
}

func (b *builder) model(mesh *asset.Mesh) library.Model {
	m, err := b.scene.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: mesh}))
	b.check(err)
	return m
}

func (b *builder) sky(cube *asset.Image) {
	box := scene.Transform{Scale: math32.Vec3(1000, 1000, 1000)}
	b.scene.Spawn(box, scene.Model{Asset: library.Box, Material: b.textured("sky", "sky", cube), NoShadow: true})
}

func (b *builder) terrain(mesh *asset.Mesh, layers *asset.Image) ecs.Entity {
	return b.scene.Spawn(scene.Model{Asset: b.model(mesh), Material: b.textured("terrain", "ground", layers), NoShadow: true})
}

func (b *builder) water(sky *asset.Image) library.Material {
	m := b.textured("water", "sky", sky)
	b.scene.Spawn(sized(scene.At(0, 0, 0), 150, 1, 150), scene.Model{Asset: library.Plane, Material: m})
	return m
}

// view adds one half of the split screen, where 0 is the left and 1 the right. What neither covers is black.
func (b *builder) view(half int, from, target math32.Vector3) {
	const gap = 0.002
	camera := scene.Camera{FieldOfView: 0.95, Viewport: math32.Rect(float32(half)*(0.5+gap), 0, 0.5-gap, 1)}
	b.scene.Spawn(scene.Transform{Position: from}.LookAt(target), camera, Sway{from, target})
}

func (b *builder) fire(at scene.Transform) ecs.Entity {
	return b.scene.Spawn(at, particles.Emitter{
		Rate: opt.Float(90), Prewarm: true, Shape: particles.Disc, Radius: 0.17,
		Lifetime: particles.Between(0.6, 1), Speed: opt.Of(particles.Between(0.3, 0.6)), Size: particles.Between(0.35, 0.5),
		Gravity: math32.Vec3(0, 1.6, 0), Turbulence: 0.3, TurbulenceSize: 0.6,
		Shading: particles.Additive, Noise: 1, Softness: 0.15, Stretch: 0.25,
		SizeOverLife: []particles.Key{{At: 0, Value: 0.8}, {At: 0.2, Value: 1}, {At: 1, Value: 0.2}},
		ColorOverLife: []particles.ColorKey{
			{At: 0, Color: math32.RGBA(1, 0.6, 0.1, 0)},
			{At: 0.15, Color: math32.RGBA(1, 0.56, 0.02, 0.5)},
			{At: 0.6, Color: math32.RGBA(1, 0.3, 0, 0.45)},
			{At: 1, Color: math32.RGBA(0.6, 0.08, 0, 0)},
		},
	})
}
