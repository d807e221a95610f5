package particles_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestFlightFollowsGravityAndDragInFramesOfAnyLength(t *testing.T) {
	const speed, gravity, wind, seconds = 12.0, 9.8, 4.0, 1.0
	st := newStage(t, engine.Options{})
	for _, drag := range []float64{0, 0.1, 1.5} {
		height, across := speed*seconds-gravity*seconds*seconds/2, wind*seconds*seconds/2
		if drag > 0 {
			coasted := (1 - math.Exp(-drag*seconds)) / drag
			height, across = (speed+gravity/drag)*coasted-gravity/drag*seconds, wind/drag*(seconds-coasted)
		}
		for _, frames := range []int{1, 20} {
			e := st.square()
			e.Speed, e.Gravity, e.Drag = opt.Of(particles.Exactly(speed)), math32.Vec3(wind, -gravity, 0), float32(drag)
			id := st.spawn(scene.At(-1, -4, 0), e)
			for range frames {
				st.advance(seconds / float64(frames))
				st.look()
			}
			st.shows(across-1, height-4, 1, 1, "a drag of %v in %d frames", drag, frames)
			st.scene().Destroy(id)
		}
	}
}

func TestTheCurveOfSpeedScalesTheWayGone(t *testing.T) {
	st := newStage(t, engine.Options{})
	e := st.square()
	e.Speed, e.Lifetime, e.SpeedOverLife = opt.Of(particles.Exactly(3)), particles.Exactly(2), []particles.Key{{At: 1, Value: 0}, {At: 0, Value: 1}}
	st.spawn(e)
	st.advance(1.5)
	st.shows(0, 3*(1.5-1.5*1.5/4), 1, 1, "the integral of 3 (1 - t/2)")
}

func TestTheEntityTurnsAndScalesAnEffectButNotGravity(t *testing.T) {
	st := newStage(t, engine.Options{})
	for _, local := range []bool{false, true} {
		e := st.square()
		e.Speed, e.Gravity, e.Local = opt.Of(particles.Exactly(1)), math32.Vec3(0, -2, 0), local
		turned := scene.Transform{Rotation: math32.QuatAxisAngle(math32.Vec3(0, 0, 1), math.Pi/2), Scale: math32.Vec3(2, 2, 2)}
		id := st.spawn(turned, e)
		st.advance(1)
		st.shows(-2, -1, 2, 2, "local: %v", local)

		st.move(id, 3, 2)
		if st.advance(0); local {
			st.shows(1, 1, 2, 2, "it is carried along")
		} else {
			st.shows(-2, -1, 2, 2, "it is left behind")
		}
		st.scene().Destroy(id)
	}
}

func TestAFastEmitterLeavesAnEvenTrailInOneLongFrame(t *testing.T) {
	st := newStage(t, engine.Options{})
	e := st.counter()
	e.Rate, e.Size, e.Speed = opt.Float(6), particles.Exactly(0.5), opt.Of(particles.Exactly(3))
	id := st.spawn(scene.At(-3, 0, 0), e)
	st.advance(0)
	st.move(id, 3, 0)
	st.advance(1)
	picture := st.look()
	for n := range 6 {
		born := float64(n) / 6
		assert.Equal(t, 1, picture.count(-3+6*born, 3*(1-born)), "particle %d", n)
	}
}

func TestBoundsHoldAllThatIsDrawnAndFollowTheEmitter(t *testing.T) {
	st := newStage(t, engine.Options{})
	for _, local := range []bool{false, true} {
		id := st.spawn(scene.At(-2, 1, 0), particles.Emitter{
			Rate: opt.Float(500), Lifetime: particles.Exactly(0.5), Shape: particles.Sphere, Radius: 0.3, Speed: opt.Of(particles.Between(-3, 1)),
			Gravity: math32.Vec3(0, -12, 0), Drag: 1, Turbulence: 0.2, Stretch: 0.05, Local: local, Texture: st.solid,
		})
		for frame := range 30 {
			st.move(id, min(-2+float32(frame)/2, 2), 1)
			st.advance(0.1)
			seen := st.look().covered()
			bounds, ok := st.draws[0].Bounds.Get()
			require.True(t, ok)
			bounds = bounds.Expand(1.0 / pixelsPerMetre)
			require.True(t, bounds.Contains(math32.Vec3(seen.Min.X, seen.Min.Y, 0)) && bounds.Contains(math32.Vec3(seen.Max.X, seen.Max.Y, 0)), "%v in %v", seen, bounds)
		}
		bounds, _ := st.draws[0].Bounds.Get()
		assert.Greater(t, bounds.Min.X, float32(-1), "it has left where it began")

		drawn := st.Engine().Stats().DrawCalls
		st.move(st.camera, 50, 0)
		st.look()
		assert.Equal(t, drawn-1, st.Engine().Stats().DrawCalls, "out of view")
		scene.Edit[scene.Transform](st.scene(), st.camera).Position = math32.Vec3(0, 0, 10)
		st.scene().Destroy(id)
	}
}

func TestEmitAtPlacesEachBurst(t *testing.T) {
	st := newStage(t, engine.Options{})
	for _, local := range []bool{false, true} {
		e := st.counter()
		e.Local = local
		id := st.spawn(scene.Transform{Position: math32.Vec3(0, -2, 0), Scale: math32.Vec3(0.5, 0.5, 0.5)}, e)
		st.do(func(ctx *script.Context) {
			particles.EmitAt(ctx, id, 3, math32.Vec3(-2, 1, 0))
			particles.EmitAt(ctx, id, 5, math32.Vec3(2, 3, 0))
			particles.Emit(ctx, id, 7)
		})
		picture := st.look()
		assert.Equal(t, []int{3, 5, 7}, []int{picture.count(-2, 1), picture.count(2, 3), picture.count(0, -2)})
		st.scene().Destroy(id)
	}
}
