package particles_test

import (
	"go/build"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/internal/vktest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/math32/opt"
)

func assertNoAllocation(t *testing.T, f func(), about ...any) {
	t.Helper()
	if !race.Enabled { // twice, as the runtime allocates when a long call to the driver makes it start a thread
		assert.Zero(t, min(testing.AllocsPerRun(2, f), testing.AllocsPerRun(2, f)), about...)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	st := newStage(t, engine.Options{Offscreen: true})
	brief := particles.Exactly(0.05)
	moving := st.spawn(scene.At(0, 0, 0), particles.Emitter{Rate: opt.Float(300), Lifetime: brief, Turbulence: 1, SizeOverLife: []particles.Key{{At: 1}, {Value: 1}}})
	st.spawn(particles.Emitter{Rate: opt.Float(0), Lifetime: brief, Duration: 0.1, Bursts: []particles.Burst{{Count: 50}}, Texture: st.solid})
	st.spawn(particles.Emitter{Rate: opt.Float(100), Lifetime: brief, Model: library.Box})
	st.spawn(particles.Emitter{Rate: opt.Float(100), Lifetime: brief, Layer: opt.Of(2)})
	st.onStep = func(ctx *script.Context) {
		st.move(moving, float32(ctx.Scene().Steps()%3), 0)
		st.edit(moving).Drag = float32(ctx.Scene().Steps() % 2)
		particles.Emit(ctx, moving, 3)
	}
	st.Run(20)
	assertNoAllocation(t, func() { st.Run(6) })
}

func TestUploadsDoNotFollowTheNumberOfParticles(t *testing.T) {
	st := newStage(t, engine.Options{Offscreen: true, Validate: true})
	var uploaded []int
	for _, count := range []float32{1000, 100_000} {
		id := st.spawn(scene.At(100, 0, 0), particles.Emitter{Rate: opt.Float(count), Lifetime: particles.Exactly(1), Prewarm: true, Shading: particles.Additive})
		st.Run(3)
		assert.InDelta(t, count, st.draws[0].Vertices/6, 1)
		uploaded = append(uploaded, st.Engine().Stats().UploadedBytes)
		st.scene().Destroy(id)
	}
	assert.Equal(t, uploaded[0], uploaded[1])
}

func TestHundredsOfEmittersShareAMaterialAndIdleOnesCostNothing(t *testing.T) {
	st := newStage(t, engine.Options{})
	st.look()
	st.look()
	bare := st.Engine().Stats()
	for i := range 256 {
		e := st.counter()
		e.Size, e.Bursts, e.Once = particles.Exactly(0.4), []particles.Burst{{Count: 1 + i%7}}, true
		st.spawn(scene.At(float32(i%16)/2-3.75, float32(i/16)/2-3.75, 0), e)
	}
	st.advance(1)
	picture := st.look()
	for i := range 256 {
		require.Equal(t, 1+i%7, picture.count(float64(i%16)/2-3.75, float64(i/16)/2-3.75), i)
		require.Same(t, st.draws[0].Material, st.draws[i].Material)
	}
	st.advance(10)
	st.advance(10)
	st.look()
	st.look()
	assert.Empty(t, st.draws)
	assert.Equal(t, bare.DrawCalls, st.Engine().Stats().DrawCalls)
	assert.Equal(t, bare.UploadedBytes, st.Engine().Stats().UploadedBytes)
}

func TestMemoryIsGivenBack(t *testing.T) {
	const count = 50_000
	st := newStage(t, engine.Options{})
	used := func() int {
		for range 4 { // what is closed outlasts the frames in flight
			st.look()
		}
		return st.renderer.Census().UsedBytes
	}
	st.spawn(particles.Emitter{Prewarm: true})
	before := used()
	large := particles.Emitter{Rate: opt.Float(count), Lifetime: particles.Exactly(1), Prewarm: true}
	for name, end := range map[string]func(ecs.Entity){
		"disabled":  func(e ecs.Entity) { st.scene().SetEnabled(e, false) },
		"removed":   func(e ecs.Entity) { ecs.StoreOf[particles.Emitter](st.scene().World()).Remove(e) },
		"destroyed": func(e ecs.Entity) { st.scene().Destroy(e) },
		"stopped":   func(e ecs.Entity) { st.edit(e).Stopped = true; st.advance(2); st.advance(6) },
	} {
		id := st.spawn(scene.At(100, 0, 0), large)
		st.look()
		assert.Greater(t, st.renderer.Census().UsedBytes, before+48*count, name)
		end(id)
		assert.InDelta(t, before, used(), 48*count/10, name)
	}

	next, err := st.Engine().NewScene(scene.Options{})
	require.NoError(t, err)
	next.Spawn(scene.Sun{NoShadow: true})
	st.spawn(scene.At(100, 0, 0), large)
	st.look()
	st.Engine().ReplaceScene(next)
	st.Run(1)
	assert.Less(t, used(), before, "closed")
}

func TestTheLivingOutlastALostDevice(t *testing.T) {
	st := newStage(t, engine.Options{Offscreen: true, Validate: true})
	e := st.square()
	e.Speed = opt.Of(particles.Exactly(1))
	st.spawn(scene.At(-2, 0, 0), e)
	e.Texture, e.Model = 0, library.Box
	st.spawn(scene.At(2, 0, 0), e)
	st.advance(1)
	lost := st.renderer
	vktest.LoseDevice(lost)
	st.advance(0.5)
	st.advance(0.5)
	assert.NotSame(t, lost, st.renderer)
	st.shows(0, 2, 5, 1)
}

func TestAWarmedEmitterBuildsNoPipeline(t *testing.T) {
	st := newStage(t, engine.Options{Offscreen: true, Validate: true})
	st.spawn(scene.Model{Asset: library.Box})
	all := []particles.Emitter{{Texture: st.solid}, {Model: library.Sphere}}
	st.Run(1)
	for _, e := range all {
		st.Engine().Warm(e)
	}
	for st.Engine().Warming() {
		st.Run(1)
	}
	built := vktest.CountPipelines(st.renderer)
	for _, e := range all {
		st.spawn(e)
	}
	st.advance(0.5)
	assert.Len(t, st.draws, 2)
	assert.Zero(t, built.Load())
}

func TestOnlyPublicPackagesAreImported(t *testing.T) {
	folders, err := filepath.Glob("internal/*")
	require.NoError(t, err)
	for _, folder := range append(folders, ".") {
		p, err := build.ImportDir(folder, 0)
		require.NoError(t, err)
		for _, imported := range p.Imports {
			assert.NotContains(t, strings.Replace(imported, "/particles/internal/", "/", 1), "/internal", folder)
		}
	}
}
