package script_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

type turns struct{ taken []string }

func takeTurn(ctx *script.Context, name string) {
	log := script.Resource[turns](ctx)
	log.taken = append(log.taken, name)
}

type leader struct{}

func (leader) OnStart(ctx *script.Context)      { takeTurn(ctx, "leader starts") }
func (leader) OnUpdate(ctx *script.Context)     { takeTurn(ctx, "leader") }
func (leader) OnLateUpdate(ctx *script.Context) { takeTurn(ctx, "leader, late") }

type follower struct{ Frame float32 }

func (*follower) OnStart(ctx *script.Context)  { takeTurn(ctx, "follower starts") }
func (*follower) OnUpdate(ctx *script.Context) { takeTurn(ctx, "follower") }
func (f *follower) OnLateUpdate(ctx *script.Context) {
	takeTurn(ctx, "follower, late")
	f.Frame = script.Edit[scene.SpriteAnimator](ctx).Time
}

func TestScriptsAndSystemsGoByOrderAndLateUpdatesFollowAnimators(t *testing.T) {
	system := func(name string, order int) func(*scene.Scene) script.System {
		return func(*scene.Scene) script.System {
			return script.System{
				Order:      order,
				Update:     func(ctx *script.Context) { takeTurn(ctx, name) },
				LateUpdate: func(ctx *script.Context) { takeTurn(ctx, name+", late") },
			}
		}
	}
	g := enginetest.New(t, engine.Options{}, func(e *engine.Engine) error {
		return errors.Join(
			engine.AddSystem(e, system("last", 5)),
			engine.Register[follower](e, "Follower"),
			engine.AddSystem(e, system("level", 0)),
			engine.Register(e, "Leader", scene.TypeOptions[leader]{Order: -1}))
	})
	log, s := engine.SetResource(g.Engine(), turns{}), g.Engine().Scene()
	e := s.Spawn(follower{}, scene.Sprite{}, scene.SpriteAnimator{Clip: render.Flipbook{Sheet: render.Sheet{Width: 1, Height: 1}, Count: 4}})
	s.Spawn(leader{})
	g.Run(1)
	assert.Equal(t, []string{
		"leader starts", "follower starts", "leader", "follower", "level", "last",
		"leader, late", "follower, late", "level, late", "last, late",
	}, log.taken)
	assert.InDelta(t, 1.0/60, enginetest.Get[follower](g, e).Frame, 1e-6)
}

func TestTheTimeScaleChangesHowOftenStepsComeAndNotTheirLength(t *testing.T) {
	var steps, stepped, passed, unscaled float32
	g := enginetest.New(t, engine.Options{}, func(e *engine.Engine) error {
		return engine.AddSystem(e, func(*scene.Scene) script.System {
			return script.System{
				FixedUpdate: func(ctx *script.Context) { steps, stepped = steps+1, stepped+ctx.Delta() },
				LateUpdate:  func(ctx *script.Context) { passed, unscaled = passed+ctx.Delta(), unscaled+ctx.RealDelta() },
			}
		})
	})
	for _, c := range [][2]float32{{0.25, 0.25}, {3, 3}, {0, 0}, {-1, 0}, {1e9, 100}, {math32.NaN(), 1}} {
		steps, stepped, passed, unscaled = 0, 0, 0, 0
		g.Engine().Scene().SetTimeScale(float64(c[0]))
		g.Run(12)
		scale := c[1]
		assert.InDeltaSlice(t, []float32{12 * scale, 0.2 * scale, 0.2 * scale, 0.2}, []float32{steps, stepped, passed, unscaled}, 1e-3, "%v", c)
	}
}
