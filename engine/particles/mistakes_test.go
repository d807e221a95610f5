package particles_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func (st *stage) lastWarning() string {
	st.t.Helper()
	all := st.scene().Warnings()
	require.NotEmpty(st.t, all)
	return all[len(all)-1].Error()
}

func TestABadValueIsNamedAndCanBeMended(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	st := newStage(t, engine.Options{})
	for field, e := range map[string]particles.Emitter{
		"Rate":            {Rate: opt.Float(nan)},
		"Rate, Bursts":    {Rate: opt.Float(1e8)},
		"Bursts":          {Bursts: []particles.Burst{{Time: 1, Count: 1}}},
		"Count in Bursts": {Bursts: []particles.Burst{{Count: -1}}},
		"Duration":        {Duration: 1e-20, Bursts: []particles.Burst{{Count: 1}}},
		"Shape":           {Shape: 77},
		"Radius":          {Radius: -1},
		"Box":             {Box: math32.Vec3(1, nan, 1)},
		"Spread":          {Spread: opt.Float(45)},
		"Lifetime":        {Lifetime: particles.Between(1, inf)},
		"Speed":           {Speed: opt.Of(particles.Between(nan, 1))},
		"Size":            {Size: particles.Exactly(-1)},
		"Angle":           {Angle: particles.Exactly(inf)},
		"Spin":            {Spin: particles.Exactly(nan)},
		"Color":           {Color: opt.Of(math32.RGBA(1, 1, 1, -1))},
		"Brightness":      {Brightness: inf},

		"At in ColorOverLife":            {ColorOverLife: []particles.ColorKey{{At: 2}}},
		"SizeOverLife":                   {SizeOverLife: []particles.Key{{Value: nan}}},
		"SpeedOverLife":                  {SpeedOverLife: []particles.Key{{At: -1}}},
		"number of keys in SizeOverLife": {SizeOverLife: make([]particles.Key, 65)},

		"Gravity":        {Gravity: math32.Vec3(0, -inf, 0)},
		"Drag":           {Drag: -1},
		"Turbulence":     {Turbulence: nan},
		"TurbulenceSize": {TurbulenceSize: -1},
		"Shading":        {Shading: 9},
		"Sheet.Columns":  {Sheet: particles.Sheet{Columns: math.MaxInt}},
		"Sheet.Count":    {Sheet: particles.Sheet{Columns: 2, Count: 3}},
		"Sheet.Rate":     {Sheet: particles.Sheet{Rate: -1}},
		"Noise":          {Noise: 2},
		"Softness":       {Softness: -1},
		"Stretch":        {Stretch: nan},
		"SortOffset":     {SortOffset: nan},
		"Model":          {Model: library.Box, Layer: opt.Of(0)},
	} {
		id := st.spawn(particles.Emitter{Prewarm: true})
		st.Run(1)
		*st.edit(id) = e
		st.do(func(ctx *script.Context) { particles.Emit(ctx, id, 1) })
		st.look()
		assert.Contains(t, st.lastWarning(), "its Emitter's "+field+" ")
		assert.Empty(t, st.draws, field)

		*st.edit(id) = particles.Emitter{}
		st.advance(0.1)
		st.look()
		assert.Len(t, st.draws, 1, field)
		st.scene().Destroy(id)
	}
}

func TestExtremesThatAreAllowedAreDrawn(t *testing.T) {
	st := newStage(t, engine.Options{})
	st.spawn(particles.Emitter{Rate: opt.Float(1e-40), Lifetime: particles.Exactly(3600), Speed: opt.Of(particles.Exactly(1e9)), Stretch: 1e9, Turbulence: 1e9, TurbulenceSize: 1e-40})
	st.spawn(particles.Emitter{Rate: opt.Float(1e9), Lifetime: particles.Between(0, 1e-5), Drag: 1e9})
	st.spawn(scene.At(0, 0, 0).WithScale(math32.Vector3{}), particles.Emitter{Local: true, Gravity: math32.Vec3(0, 1, 0)})
	st.spawn(particles.Emitter{Duration: 0.01, Bursts: []particles.Burst{{Count: 1}}})
	st.advance(0.1)
	st.look()
	st.advance(600)
	st.look()
	assert.Len(t, st.draws, 4)
	assert.Empty(t, st.scene().Warnings())
}

func TestOtherMistakesAreNamed(t *testing.T) {
	st := newStage(t, engine.Options{})
	id, nan := st.spawn(scene.At(0, 0, 0), particles.Emitter{}), float32(math.NaN())
	for want, mistake := range map[string]func(*script.Context){
		"count given to":        func(ctx *script.Context) { particles.Emit(ctx, id, -1) },
		"position given to":     func(ctx *script.Context) { particles.EmitAt(ctx, id, 1, math32.Vec3(nan, 0, 0)) },
		"has no Emitter":        func(ctx *script.Context) { particles.Emit(ctx, st.camera, 1) },
		"Radius does nothing":   func(*script.Context) { st.spawn(particles.Emitter{Radius: 1}) },
		"Softness does nothing": func(*script.Context) { st.spawn(particles.Emitter{Softness: 1, Layer: opt.Of(0)}) },
		"NaN or an infinity":    func(*script.Context) { st.spawn(scene.At(nan, 0, 0), particles.Emitter{}) },
	} {
		st.do(mistake)
		assert.Contains(t, st.lastWarning(), want)
	}

	st.do(func(ctx *script.Context) { particles.Emit(ctx, id, 8_000_000) })
	st.look()
	assert.Contains(t, st.lastWarning(), "more room than the GPU has")
	assert.Len(t, st.draws, 2, "the others go on")
}

func TestEmitNeedsThePlugin(t *testing.T) {
	e, err := engine.New(engine.Options{})
	require.NoError(t, err)
	defer e.Close()
	require.NoError(t, engine.AddSystem(e, func(*scene.Scene) script.System {
		return script.System{Update: func(ctx *script.Context) { particles.Emit(ctx, ecs.None, 1) }}
	}))
	assert.ErrorContains(t, e.Frame(), "Use(particles.Plugin())")
}

func TestAnEmitterIsStoredByNames(t *testing.T) {
	st := newStage(t, engine.Options{})
	want := fire()
	want.Model, want.Layer, want.Bursts, want.Mask = library.Box, opt.Of(0), []particles.Burst{{Time: 0.5, Count: 3}}, 5
	for _, shape := range []particles.Shape{particles.Ring, 200} {
		want.Shape = shape
		id := st.spawn(want)
		file, err := st.scene().Marshal("a.scene")
		require.NoError(t, err)
		assert.Contains(t, string(file), `"Shading": "additive"`)
		loaded, err := st.Engine().ParseScene("a.scene", file)
		require.NoError(t, err)
		_, got, _ := ecs.NewQuery1(loaded.World(), ecs.Read[particles.Emitter]()).Single()
		assert.Equal(t, &want, got)

		_, err = st.Engine().ParseScene("a.scene", []byte(strings.Replace(string(file), `"additive"`, `"shiny"`, 1)))
		assert.ErrorContains(t, err, "choose from unlit, lit, additive")
		st.scene().Destroy(id)
	}
	assert.Equal(t, scene.IconParticles, st.Engine().Types().Of(reflect.TypeOf(want)).Icon())
}
