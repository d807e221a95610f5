package scene_test

import (
	"fmt"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func TestABodyIsAsItWasAfterItsParentIsStretchedAndBack(t *testing.T) {
	r := newRig(t)
	r.floor()
	parent, turned := r.Spawn(), scene.At(0, 0.5, 0)
	turned.Rotation = math32.QuatAxisAngle(vec(0, 1, 0), math32.Pi/4)
	e := r.under(parent, turned, scene.Collider{}, scene.Body{})
	mass := func() float32 {
		state, _ := r.Physics().BodyState(r.BodyOf(e))
		return state.Mass
	}
	r.steps(10)
	before := mass()
	for range 4 {
		r.transform(parent).Scale = vec(2, 1, 1)
		r.steps(10)
		assert.InEpsilon(t, 2*before, mass(), 1e-3)
		r.transform(parent).Scale = vec(1, 1, 1)
		r.steps(10)
	}
	assert.Equal(t, vec(1, 1, 1), r.transform(e).Scale)
	assert.InEpsilon(t, before, mass(), 1e-4)
	near(t, turned.Forward(), r.transform(e).Forward(), 0.01)
	near(t, turned.Position, r.at(e), 0.02)
}

func TestWhatShrinksToNothingIsGoneUntilItGrows(t *testing.T) {
	p := newProject(t)
	r := rig{p.empty(), t}
	parent := r.Spawn(scene.Transform{Position: vec(0, 0, -5)})
	e := r.under(parent, scene.Model{Asset: library.Box}, scene.Collider{}, weightless)
	ray := math32.Ray{Direction: vec(0, 0, -1)}
	there := func(s *scene.Scene) []bool {
		require.NoError(t, s.Step(1.0/60))
		_, picked := s.Pick(ray)
		return []bool{picked, s.Physics().Stats().Bodies == 1}
	}
	for scale := float32(1); scale > 1e-8; scale /= 10 {
		r.transform(parent).Scale = vec(scale, scale, scale)
		r.steps(1)
	}
	r.transform(parent).Scale = math32.Vector3{}
	for _, s := range []*scene.Scene{r.Scene, p.reload(r.Scene), p.keep(r.Clone())} {
		assert.Equal(t, []bool{false, false}, there(s))
		assert.Empty(t, s.Warnings())
	}
	*r.transform(parent) = scene.Transform{Position: vec(0, 0, -5)}
	assert.Equal(t, []bool{true, true}, there(r.Scene))
	near(t, vec(1, 0, 0), r.WorldMatrix(e).Column(0).XYZ(), 1e-6)
}

func TestMistakesThatNothingRefusesAreWarnedOfByName(t *testing.T) {
	nowhere := scene.At(math32.NaN(), 0, 0)
	for want, components := range map[string][][]any{
		"NaN":          {{nowhere, scene.Model{Asset: library.Box}}, {nowhere, scene.Sprite{}}, {nowhere, scene.PointLight{}}},
		"does not use": {{scene.Collider{Shape: scene.ShapeSphere, Size: vec(2, 2, 2)}}},
		"another Sun":  {{scene.Sun{}}},
		"no Model":     {{scene.Animator{}}},
		"no Sprite":    {{scene.SpriteAnimator{}}},
	} {
		for _, c := range components {
			g := enginetest.New(t, engine.Options{Logger: slog.New(slog.DiscardHandler)}, nil)
			s := g.Engine().Scene()
			s.Spawn(scene.Sun{}, scene.Name{})
			s.Spawn(append(c, scene.Name{Text: "Odd"})...)
			g.Run(3)
			require.Len(t, s.Warnings(), 1, want)
			assert.Regexp(t, `"Odd".*`+want, s.Warnings()[0].Error())
		}
	}
}

func TestWorkOnAHierarchyIsInProportionToIt(t *testing.T) {
	parts := func(r rig, n int) (all []ecs.Entity) {
		body := r.Spawn(weightless)
		for i := range n {
			all = append(all, r.under(body, scene.At(float32(i), 0, 0), scene.Collider{}))
		}
		return all
	}
	for name, prepare := range map[string]func(r rig, n int) (work func()){
		"a chain of falling bodies": func(r rig, n int) func() {
			for last := ecs.None; n > 0; n-- {
				last = r.under(last, scene.At(2, 0, 0), scene.Collider{}, scene.Body{})
			}
			return func() {}
		},
		"each part asks for its body": func(r rig, n int) func() {
			all := parts(r, n)
			return func() {
				for _, e := range all {
					assert.NotZero(t, r.BodyOf(e))
				}
			}
		},
		"each part begins to listen": func(r rig, n int) func() {
			all := parts(r, n)
			return func() {
				for _, e := range all {
					scenetest.Bodies(r.Scene).Listen(e, physics.ListenTouch)
				}
			}
		},
		"each group above a body is written": func(r rig, n int) func() {
			groups := []ecs.Entity{r.Spawn()}
			for i := range n {
				groups = append(groups, r.under(groups[i]))
			}
			r.under(groups[n], scene.Collider{}, weightless)
			return func() {
				for _, e := range groups {
					r.transform(e).Position.X += 0.01
				}
			}
		},
	} {
		for _, n := range []int{100, 900} {
			r := newRig(t)
			work := prepare(r, n)
			r.steps(2)
			before := r.Visits()
			work()
			r.steps(1)
			assert.Less(t, r.Visits()-before, uint64(12*n), fmt.Sprint(name, n))
		}
	}
}
