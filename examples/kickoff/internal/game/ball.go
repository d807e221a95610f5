package game

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

const ballRadius = 1.2

var ballScale = vec(2*ballRadius, 2*ballRadius, 2*ballRadius)

// Ball thuds, and leaps in sparks from a car that strikes it.
type Ball struct{ Sparks ecs.Entity }

func spawnBall(s *scene.Scene, w *workshop) ecs.Entity {
	sparks := s.Spawn(particles.Emitter{
		Rate: opt.Float(0), Shape: particles.Point, Gravity: vec(0, -9.8, 0), Drag: 2,
		Lifetime: particles.Between(0.35, 0.8), Speed: opt.Of(particles.Between(4, 13)), Size: particles.Between(0.05, 0.1),
		Shading: particles.Additive, Stretch: 0.05, Brightness: 6, Color: opt.Of(math32.RGBA(1, 0.7, 0.25, 1)),
	})
	leather := w.material(asset.Material{BaseColorTexture: asset.TextureRef{Image: panels()}, Roughness: opt.Float(0.45)})
	return s.Spawn(scene.At(0, ballRadius, 0).WithScale(ballScale), Ball{sparks}, scene.Model{Asset: library.Sphere, Material: leather},
		scene.Collider{Shape: scene.ShapeSphere, Surface: physics.Surface{Restitution: 0.65, Friction: opt.Float(0.3)}},
		scene.Body{Mass: 40, LinearDamping: 0.3, AngularDamping: 0.4, Fast: true})
}

// OnCollisionEnter may run several times for one hit, as steps are taken again. It is heard and seen once.
func (b *Ball) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if hit.Speed < 1.5 || len(hit.Points) == 0 {
		return
	}
	ctx.PlaySoundAt(matchOf(ctx.Scene()).Sounds.Thud, hit.Points[0], audio.PlayOptions{Volume: opt.Float(min(hit.Speed, 12))})
	if _, struck := scene.Get[Car](ctx.Scene(), hit.Other); struck {
		script.Edit[scene.Body](ctx).Velocity.Y += min(hit.Speed/5, 4)
		particles.EmitAt(ctx, b.Sparks, 60, hit.Points[0])
	}
}

// panels draws a football as a panorama. Each point belongs to the nearest of an
// icosahedron's corners, which make pentagons, and the middles of its faces, which make hexagons.
func panels() *asset.Image {
	const golden, width, height = 1.618034, 256, 128
	var corners, faces []math32.Vector3
	for _, sign := range [][2]float32{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		a, b := sign[0], sign[1]
		corners = append(corners, vec(0, a, b*golden), vec(a, b*golden, 0), vec(b*golden, 0, a))
		faces = append(faces, vec(a, b, 1), vec(a, b, -1), vec(0, a*golden, b/golden), vec(a*golden, b/golden, 0), vec(b/golden, 0, a*golden))
	}
	var middles []math32.Vector3
	for _, c := range corners {
		middles = append(middles, c.Normalize().Scale(0.974)) // the pentagons lie further out
	}
	for _, f := range faces {
		middles = append(middles, f.Normalize())
	}
	img := &asset.Image{Width: width, Height: height}
	for i := range width * height {
		sinLong, cosLong := math32.Sincos(2 * math32.Pi * (float32(i%width) + 0.5) / width)
		ring, y := math32.Sincos(math32.Pi * (float32(i/width) + 0.5) / height)
		var panel int
		var nearest, next float32
		for n, middle := range middles {
			if d := middle.Dot(vec(ring*cosLong, y, ring*sinLong)); d > nearest {
				panel, nearest, next = n, d, nearest
			} else {
				next = max(next, d)
			}
		}
		shade := float32(240)
		if panel < len(corners) {
			shade = 35
		}
		grey := byte(math32.Lerp(110, shade, min((nearest-next)*70, 1)))
		img.Pix = append(img.Pix, grey, grey, grey, 255)
	}
	return img
}
