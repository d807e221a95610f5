package main

import (
	"math/rand/v2"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/examples/effects/internal/art"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

func (b *builder) build() {
	cube := art.SkyCube(320)
	b.sky(cube)
	b.water(cube)
	b.terrain(art.Land(180), art.Ground(128))
	b.scene.Spawn(scene.Environment{
		Sky: opt.Of(math32.RGB(0.21, 0.25, 0.45)), Ground: opt.Of(math32.RGB(0.09, 0.07, 0.08)),
		Background: opt.Of(math32.RGB(0.38, 0.3, 0.55)), Fog: 0.003, Bloom: 0.05, Post: b.material("outline"),
	})
	sun := scene.Sun{Color: opt.Of(math32.RGB(1, 0.6, 0.36)), Intensity: opt.Of[float32](2.9), ShadowDistance: 30, ShadowResolution: 1024}
	b.scene.Spawn(scene.Transform{Position: art.ToSun}.LookAt(math32.Vector3{}), sun)

	b.wilderness()
	b.tufts()
	b.campfire(0, 0)
	b.scene.Spawn(onLand(2.5, -1.6), scene.Model{Asset: b.model(art.Tent())})
	b.camper("Ada", 0xd8405a, 0.8, onLand(-1.1, -0.8))
	b.camper("Ken", 0x3a7be0, 0.45, scene.At(-6.4, 0.45, -5.7))
	b.sign("Heron Lake", turned(onLand(1.6, 0.35), -0.3))
	b.jetty(turned(scene.At(-3.6, 0, -1.6), 0.6))

	b.view(0, math32.Vec3(0.7, 2.45, 4.6), math32.Vec3(0.4, 1.95, 0))
	b.view(1, math32.Vec3(-2.4, 2.7, -1.4), math32.Vec3(-8, 1.2, -10))
}

func onLand(x, z float32) scene.Transform { return scene.At(x, art.Height(x, z), z) }

func turned(t scene.Transform, yaw float32) scene.Transform {
	t.Rotation = math32.QuatEuler(0, yaw, 0)
	return t
}

func sized(t scene.Transform, x, y, z float32) scene.Transform {
	return t.WithScale(math32.Vec3(x, y, z))
}

func tint(hex uint32) opt.Value[math32.Color4] { return opt.Of(math32.Hex(hex).Alpha(1)) }

func (b *builder) under(parent, child ecs.Entity) { b.check(b.scene.World().SetParent(child, parent)) }

// wilderness scatters pines on the gentle slopes, and boulders along the shore.
func (b *builder) wilderness() {
	random := rand.New(rand.NewPCG(3, 1))
	pine, boulder := b.model(art.Pine()), b.model(art.Boulder())
	for range 5000 {
		x, z, size, yaw := 130*random.Float32()-80, 110*random.Float32()-100, random.Float32(), 7*random.Float32()
		at := turned(onLand(x, z), yaw)
		height, slope := at.Position.Y, math32.Vec2(art.Height(x+1, z), art.Height(x, z+1)).Sub(math32.Vec2(1, 1).Scale(at.Position.Y)).Length()
		switch scale := 0.7 + 0.7*size; {
		case math32.Vec2(x, z-2).Length() < 7:
		case height > 0.9 && height < 10 && slope < 0.6 && random.IntN(3) == 0:
			b.scene.Spawn(sized(at, scale, scale, scale), scene.Model{Asset: pine, Tint: opt.Of(math32.RGBA(0.7+0.6*random.Float32(), 1, 0.8, 1))})
		case height > -1.3 && height < 0.4 && random.IntN(6) == 0 && math32.Vec2(x+6, z+5).Length() > 2.5:
			b.scene.Spawn(sized(at, 0.4+2*size*size, 0.4+2*size*size, 0.5+1.6*size), scene.Model{Asset: boulder})
		}
	}
}

// tufts are cut-outs of grass, which turn to each view.
func (b *builder) tufts() {
	random := rand.New(rand.NewPCG(5, 1))
	texture, err := b.scene.Assets().AddTexture(art.Tuft(128), asset.Sampler{})
	b.check(err)
	for range 170 {
		x, z, size := 9*random.Float32()-4.5, 4.4*random.Float32()-0.6, 0.2+0.2*random.Float32()
		if math32.Vec2(x-0.2, z-0.2).Length() > 1.7 {
			b.scene.Spawn(onLand(x, z), billboard.Billboard{
				Texture: texture, Size: math32.Vec2(size, size), Pivot: opt.Of(math32.Vec2(0.5, 0.95)), Facing: billboard.Upright, Cutout: true, Lit: true,
			})
		}
	}
}

func (b *builder) campfire(x, z float32) {
	at, stone := onLand(x, z), b.model(art.Boulder())
	for i := range 10 {
		angle := 2 * math32.Pi * float32(i) / 10
		sin, cos := math32.Sincos(angle)
		b.scene.Spawn(sized(turned(onLand(x+0.62*sin, z+0.62*cos), 5*angle), 0.32, 0.36, 0.3), scene.Model{Asset: stone})
		if i%2 == 0 {
			log := sized(scene.At(x+0.2*sin, at.Position.Y+0.16, z+0.2*cos), 0.11, 0.6, 0.11)
			log.Rotation = math32.QuatEuler(-0.8, angle, 0)
			b.scene.Spawn(log, scene.Model{Asset: library.Cylinder, Tint: tint(0x40281c)})
		}
	}
	at.Position.Y += 0.2
	b.fire(at)
	at.Position.Y += 0.5
	b.scene.Spawn(at, scene.PointLight{Color: opt.Of(math32.RGB(1, 0.42, 0.12)), Range: 6}, Flicker{Intensity: 4})
}

// camper has a name tag and a health bar, which face whichever view sees them.
func (b *builder) camper(name string, coat uint32, health float32, at scene.Transform) {
	body, overhead := b.scene.Spawn(at, scene.Model{Asset: b.model(art.Camper(coat))}), scene.At(0, 1.45, 0)
	const width, height = 0.08, 0.009 // of the view's height
	bar := billboard.Billboard{
		Size: math32.Vec2(width, height), Tint: tint(0x2a2230),
		ScreenSize: true, Pivot: opt.Of(math32.Vec2(0, 1)), Offset: math32.Vec2(-width/2, 0),
	}
	b.under(body, b.scene.Spawn(overhead, bar))
	bar.Size.X, bar.Tint, bar.DepthOffset = width*health, tint(0x7be060), 0.01
	b.under(body, b.scene.Spawn(overhead, bar, billboard.Text{
		Text: name, Background: math32.RGBA(0.02, 0.015, 0.03, 1), Width: width - 0.012, Size: 0.024, Align: text.AlignCenter,
		ScreenSize: true, Pivot: opt.Of(math32.Vec2(0.5, 1)), Offset: math32.Vec2(0, height+0.006),
	}))
}

func (b *builder) sign(words string, at scene.Transform) {
	sign := b.scene.Spawn(at)
	b.under(sign, b.scene.Spawn(sized(scene.At(0, 0.5, -0.08), 0.09, 1.7, 0.09), scene.Model{Asset: library.Box, Tint: tint(0x6b4632)}))
	b.under(sign, b.scene.Spawn(sized(scene.At(0, 1, -0.02), 0.95, 0.58, 0.04), scene.Model{Asset: library.Box, Tint: tint(0x96603a)}))
	b.under(sign, b.scene.Spawn(scene.At(0, 1, 0), billboard.Text{
		Text: words, Size: 0.24, Width: 0.9, Align: text.AlignCenter, LineSpacing: 0.85, Tint: tint(0xfff4dc),
		Facing: billboard.Fixed, DepthOffset: 0.01,
	}))
}

// jetty runs along its -Z.
func (b *builder) jetty(at scene.Transform) {
	jetty := b.scene.Spawn(at)
	for i := range 16 {
		z := -0.36 * float32(i)
		plank := sized(turned(scene.At(0, 0.42, z), 0.03*math32.Sin(9*z)), 1.3, 0.06, 0.32)
		b.under(jetty, b.scene.Spawn(plank, scene.Model{Asset: library.Box, Tint: tint([]uint32{0xa9784e, 0x96683f, 0xb58758}[i%3])}))
		for _, x := range []float32{-0.65, 0.65} {
			if i%5 == 0 {
				b.under(jetty, b.scene.Spawn(sized(scene.At(x, -0.5, z), 0.15, 2.5, 0.15), scene.Model{Asset: library.Cylinder, Tint: tint(0x6b4632)}))
			}
		}
	}
}
