package engine_test

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/math32"
)

// counts is what a probe has been through.
type counts struct {
	steps, frames, destroys int
	time                    float64
}

// probe counts its calls, and in each frame does as it is told.
type probe struct {
	*counts `ecs:"shared"`
	Update  func(*script.Context) `ecs:"shared"`
}

func (p *probe) OnFixedUpdate(*script.Context) { p.steps++ }
func (p *probe) OnDestroy(*script.Context)     { p.destroys++ }

func (p *probe) OnUpdate(ctx *script.Context) {
	p.frames, p.time = p.frames+1, ctx.Time()
	if p.Update != nil {
		p.Update(ctx)
	}
}

func register(e *engine.Engine) error { return engine.Register[probe](e, "probe") }

func watch(s *scene.Scene, update func(*script.Context)) *counts {
	c := new(counts)
	s.Spawn(probe{c, update})
	return c
}

func TestRunEndsWhenAScriptQuitsOrFails(t *testing.T) {
	for _, failure := range []error{nil, errors.New("out of ingots")} {
		var c *counts
		err := engine.Run(engine.Options{}, func(e *engine.Engine) error {
			c = watch(e.Scene(), func(ctx *script.Context) {
				if c.frames == 3 && failure == nil {
					ctx.Quit()
				} else if c.frames == 3 {
					ctx.Fail(failure)
					ctx.Fail(errors.New("a later failure"))
				}
			})
			return register(e)
		})
		assert.Equal(t, failure, err)
		assert.Equal(t, counts{steps: 3, frames: 3, destroys: 1, time: 3.0 / 60}, *c)
	}
}

func TestRunReturnsTheErrorOfSetup(t *testing.T) {
	failure := errors.New("no level")
	assert.Equal(t, failure, engine.Run(engine.Options{}, func(*engine.Engine) error { return failure }))
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, o := range map[string]engine.Options{
		"size -1x0": {Width: -1}, "size 0x99999": {Height: 99999}, "monitor -1": {Monitor: -1},
		"step rate -60": {StepRate: -60}, "step rate 10001": {StepRate: 10_001},
	} {
		_, err := engine.New(o)
		assert.ErrorContains(t, err, want)
	}
}

func TestStepsKeepToTheirRateAtAnyFrameRate(t *testing.T) {
	for _, stepRate := range []int{25, 60, 1000} {
		for _, frameRate := range []int{7, 60, 144} {
			e := enginetest.New(t, engine.Options{StepRate: stepRate}, register).Engine()
			c := watch(e.Scene(), nil)
			for range 10 * frameRate {
				require.NoError(t, e.Advance(1/float64(frameRate)))
			}
			assert.Equal(t, 10*stepRate, c.steps, "at %d frames a second", frameRate)
			assert.InDelta(t, 10, c.time, 1e-6)
		}
	}
}

func TestAFrameThatCannotRunIsAnError(t *testing.T) {
	e := enginetest.New(t, engine.Options{}, register).Engine()
	for _, seconds := range []float64{-1, math.NaN(), math.Inf(1)} {
		assert.ErrorContains(t, e.Advance(seconds), "a frame cannot last")
	}
	watch(e.Scene(), func(ctx *script.Context) { ctx.Fail(e.Frame()) })
	assert.ErrorContains(t, e.Frame(), "inside another")

	e.Close()
	assert.ErrorContains(t, e.Frame(), "closed")
	_, err := e.Screenshot()
	assert.ErrorContains(t, err, "closed")
}

func TestAnEngineGoesOnAfterAScriptsPanic(t *testing.T) {
	g := enginetest.New(t, engine.Options{}, register)
	s := g.Engine().Scene()
	var c *counts
	c = watch(s, func(*script.Context) {
		if c.frames == 1 {
			panic("oops")
		}
	})
	assert.PanicsWithValue(t, "oops", func() { g.Run(1) })

	e := s.Spawn()
	s.Destroy(e)
	assert.False(t, s.World().Alive(e), "the world still holds changes back")
	g.Run(1)
	g.Engine().Close()
	assert.Equal(t, []int{2, 1}, []int{c.frames, c.destroys})
}

func TestScenesSwapBetweenFramesAndKeepTheirOwnTime(t *testing.T) {
	g := enginetest.New(t, engine.Options{}, register)
	e := g.Engine()
	level := e.Scene()
	menu, err := e.NewScene(scene.Options{})
	require.NoError(t, err)
	inLevel := watch(level, func(ctx *script.Context) {
		if ctx.Input().Pressed(input.KeyEscape) {
			ctx.SetScene(menu)
			assert.Same(t, level, e.Scene())
		}
	})
	inMenu := watch(menu, func(ctx *script.Context) {
		if ctx.Input().Pressed(input.KeyEscape) {
			ctx.SetScene(level)
			ctx.Scene().Close()
		}
	})

	g.Run(5)
	g.Tap(input.KeyEscape)
	assert.Same(t, menu, e.Scene())
	g.Run(20)
	g.Tap(input.KeyEscape)
	g.Run(4)
	assert.Equal(t, counts{steps: 10, frames: 10, time: 10.0 / 60}, *inLevel)
	assert.Equal(t, counts{steps: 21, frames: 21, time: 21.0 / 60, destroys: 1}, *inMenu)
}

func TestASceneOfAnotherEngineIsAMistake(t *testing.T) {
	a, b := enginetest.New(t, engine.Options{}, nil).Engine(), enginetest.New(t, engine.Options{}, nil).Engine()
	assert.PanicsWithValue(t, "engine: SetScene needs a scene from this engine's NewScene", func() { a.SetScene(b.Scene()) })
}

func TestAPointerResourceIsAMistake(t *testing.T) {
	e := enginetest.New(t, engine.Options{}, nil).Engine()
	assert.PanicsWithValue(t, "engine: resource type *int is a pointer; pass the int itself, or a struct that holds the pointer",
		func() { engine.SetResource(e, new(1)) })
}

func TestAResourceKeepsItsAddress(t *testing.T) {
	e := enginetest.New(t, engine.Options{}, nil).Engine()
	assert.Nil(t, engine.Resource[counts](e))
	first := engine.SetResource(e, counts{steps: 1})
	assert.Same(t, first, engine.SetResource(e, counts{steps: 2}))
	assert.Equal(t, 2, engine.Resource[counts](e).steps)
}

// juggler keeps its body bouncing and changing.
type juggler struct{ Contacts int }

func (j *juggler) OnCollisionEnter(ctx *script.Context, _ script.Collision) {
	j.Contacts++
	script.Edit[scene.Body](ctx).Velocity.Y = 1
}

func (j *juggler) OnUpdate(ctx *script.Context) {
	script.Edit[scene.Model](ctx).Glow.R = float32(j.Contacts % 2)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for name, offscreen := range map[string]bool{"undrawn": false, "drawn": true} {
		t.Run(name, func(t *testing.T) {
			g := enginetest.New(t, engine.Options{Offscreen: offscreen, Width: 32, Height: 32, Samples: 1}, func(e *engine.Engine) error {
				return engine.Register[juggler](e, "juggler")
			})
			e, s := g.Engine(), g.Engine().Scene()
			s.Spawn(scene.Sun{NoShadow: true})
			s.Spawn(scene.Transform{Scale: math32.Vec3(50, 1, 50)}, scene.Collider{})
			for i := range 10 {
				s.Spawn(scene.At(float32(2*i), 1.1, 0), scene.Model{Asset: library.Box}, scene.Collider{}, scene.Body{}, juggler{})
			}
			frames := func() {
				for range 40 {
					e.Input().Press(input.KeyW)
					e.Input().Release(input.KeyW)
					if err := e.Frame(); err != nil {
						t.Fatal(err)
					}
				}
			}
			// Twice, as the runtime allocates when a long call to the driver makes it start a thread.
			if n := testing.AllocsPerRun(2, frames); !offscreen || !race.Enabled {
				assert.Zero(t, n)
			}
			assert.Equal(t, 10, s.Physics().Stats().Awake)
		})
	}
}
