package game

import (
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// spray is a kind of burst. One emitter serves every burst of its kind.
type spray int

const (
	glitter spray = iota
	steam
	clink
	prize
	splash
	sputter
	pour
	fumes
	thud
	shards
	dust
)

var sprays = [...]struct {
	color  math32.Color
	count  int
	speed  float32 // the most
	spread float32 // radians from straight up
	weight float32 // their fall, in m/s²
	life   float32 // the most, in seconds
}{
	glitter: {gold, 1, 1.2, math32.Pi, 0, 0.5},
	steam:   {steel, 12, 2.2, 1.2, 0, 0.6},
	clink:   {ember, 10, 6.5, 1, 20, 0.5},
	prize:   {gold, 28, 8, 2.2, 12, 0.6},
	splash:  {gold, 24, 10, 0.5, 18, 0.8},
	sputter: {blood, 1, 6, 0.8, 14, 0.7},
	pour:    {gold, 10, 3, math32.Pi, 10, 0.6},
	fumes:   {blood, 1, 2.2, 1.2, 0, 0.6},
	thud:    {ember, 12, 6, 1.5, 20, 0.4},
	shards:  {ember, 48, 11, 2, 22, 0.8},
	dust:    {steel, 6, 2.5, 1.4, 0, 0.3},
}

func (s spray) burst(ctx *script.Context, at math32.Vector2) {
	particles.EmitAt(ctx, roundOf(ctx).emitters[s], sprays[s].count, math32.Vec3(at.X, at.Y, 0))
}

func spawnSparks(s *scene.Scene, a *art, r *Round) {
	for i, how := range sprays {
		e := a.sparks(how.color, how.life)
		e.Speed, e.Spread, e.Gravity.Y = opt.Of(particles.Between(how.speed/4, how.speed)), opt.Of(how.spread), -how.weight
		r.emitters[i] = s.Spawn(e)
	}
	embers := a.sparks(ember, 5)
	embers.Rate, embers.Prewarm, embers.Shape, embers.Box = opt.Float(20), true, particles.Box, math32.Vec3(38, 0.1, 1)
	embers.Speed, embers.Spread, embers.Gravity.Y = opt.Of(particles.Between(0.3, 1.4)), opt.Float(0.6), 0.3
	s.Spawn(scene.At(0, lakeLevel, 0), embers)
}

// sparks are two of the art's pixels across, and one once they have cooled.
func (a *art) sparks(color math32.Color, life float32) particles.Emitter {
	return particles.Emitter{
		Layer: opt.Of(layerSparks), Rate: opt.Float(0), Lifetime: particles.Between(life/2, life),
		Texture: a.spark, Shading: particles.Additive, Brightness: 2.5,
		Size: particles.Exactly(2.0 / pixelsPerMeter), SizeOverLife: []particles.Key{{At: 0.25, Value: 1}, {At: 0.3, Value: 0.5}},
		ColorOverLife: []particles.ColorKey{{At: 0, Color: color.Alpha(1)}, {At: 1, Color: color.Alpha(0)}},
	}
}
