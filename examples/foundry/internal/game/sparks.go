package game

import (
	"math/rand/v2"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// spray says how sparks fly.
type spray struct {
	color  math32.Color
	speed  float32 // the most, in any direction
	lift   float32 // added upwards
	weight float32 // their fall, in m/s²
	life   float32 // the most, in seconds
}

type spark struct {
	spray
	at, velocity math32.Vector2
	left         float32
}

// sparks are particles, too many and too brief to be entities, in a layer of their own.
// The newest takes the place of the oldest.
type sparks struct {
	all    [2048]spark
	next   int
	layer  *render.Layer
	random *rand.Rand
}

func newSparks(e *engine.Engine) *sparks {
	s := &sparks{layer: render.NewLayer(render.LayerOptions{Order: layerSparks}), random: rand.New(rand.NewPCG(1, 2))}
	e.AddLayer(s.layer)
	return s
}

func (s *sparks) clear() { clear(s.all[:]) }

func (s *sparks) burst(ctx *script.Context, at math32.Vector2, count int, how spray) {
	if ctx.Replaying() {
		return
	}
	for range count {
		v := math32.Vec2(how.speed*s.random.Float32(), 0).Rotate(2 * math32.Pi * s.random.Float32())
		v.Y += how.lift
		s.all[s.next] = spark{spray: how, at: at.AddScaled(v, 0.05), velocity: v, left: how.life * (0.5 + s.random.Float32()/2)}
		s.next = (s.next + 1) % len(s.all)
	}
}

func (s *sparks) update(dt float32) {
	s.layer.Clear()
	for i := range s.all {
		p := &s.all[i]
		if p.left <= 0 {
			continue
		}
		p.left -= dt
		p.velocity.Y -= p.weight * dt
		p.at = p.at.AddScaled(p.velocity, dt)
		heat := max(p.left/p.life, 0)
		size := math32.Ceil(1.7*heat) / pixelsPerMeter
		s.layer.Add(render.Sprite{
			Position: p.at, Size: math32.Vec2(size, size), Additive: true, Hidden: heat == 0,
			Tint: opt.Of(p.color.Scale(3 * heat).Alpha(1)),
		})
	}
}
