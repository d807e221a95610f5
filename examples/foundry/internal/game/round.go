package game

import (
	"strconv"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

const (
	startLives  = 3
	maxChain    = 8
	heatSeconds = 15 // between rises in difficulty
)

// Round is the state of one go at the game, and its scene's resource.
type Round struct {
	Score, Lives int
	Chain        int // multiplies points; it grows with each ingot caught in the air, until one is lost
	Heat         int // the difficulty, from 1

	demo     bool // the pilot plays, and loses no lives
	endedAt  float64
	smith    ecs.Entity
	emitters [len(sprays)]ecs.Entity
}

func newRound(s *scene.Scene, seed uint64, demo bool) *Round {
	s.SeedRandom(seed)
	scene.Provide(s, newPilot(s))
	return ecs.SetResource(s.World(), Round{Lives: startLives, Chain: 1, Heat: 1, demo: demo})
}

func roundOf(ctx *script.Context) *Round { return script.Resource[Round](ctx) }

// award scores points, times the chain, and shows them where they were won.
func (r *Round) award(ctx *script.Context, points int, at math32.Vector2) {
	r.Score += points * r.Chain
	popup{white, 0.9}.show(ctx, "+"+strconv.Itoa(points*r.Chain), at.Add(math32.Vec2(0, 0.7)), 0.75)
}

func (r *Round) loseLife(ctx *script.Context) {
	if r.Chain = 1; !r.demo {
		r.Lives--
		r.endedAt = ctx.Time()
	}
}

func between(ctx *script.Context, low, high float32) float32 {
	return math32.Lerp(low, high, ctx.Random().Float32())
}

// placeOf returns where an entity with no parent is.
func placeOf(ctx *script.Context, e ecs.Entity) math32.Vector2 {
	t, _ := scene.Get[scene.Transform](ctx.Scene(), e)
	return flat(t.Position)
}

func flat(v math32.Vector3) math32.Vector2 { return math32.Vec2(v.X, v.Y) }

// approach moves a value towards a target by no more than step.
func approach(value, target, step float32) float32 {
	return value + math32.Clamp(target-value, -step, step)
}
