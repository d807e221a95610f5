package engine_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// studio is a game whose sounds are constant, so that a sample is a level.
type studio struct {
	*enginetest.Game
	t    *testing.T
	e    *engine.Engine
	hum  library.Sound // a second at 0.25
	once func(*script.Context)
}

func newStudio(t *testing.T, o engine.Options) *studio {
	g := enginetest.New(t, o, nil)
	s := &studio{Game: g, t: t, e: g.Engine()}
	s.hum = s.add(slices.Repeat([]float32{0.25}, 48000))
	everyFrame(t, s.e, func(ctx *script.Context) {
		if once := s.once; once != nil {
			s.once = nil
			once(ctx)
		}
	})
	return s
}

func (s *studio) add(samples []float32) library.Sound {
	sound, err := audio.NewSound(samples, audio.SoundOptions{})
	require.NoError(s.t, err)
	h, err := s.e.Assets().AddSound(sound)
	require.NoError(s.t, err)
	return h
}

func (s *studio) levels() (left, right float32) {
	samples := s.Record(func() { s.Run(3) })
	require.Len(s.t, samples, 3*1600)
	return samples[len(samples)-2], samples[len(samples)-1]
}

func (s *studio) hears(left, right float64) {
	s.t.Helper()
	l, r := s.levels()
	assert.InDeltaSlice(s.t, []float64{left, right}, []float32{l, r}, 1e-3)
}

func (s *studio) source(e ecs.Entity) *scene.SoundSource {
	return scene.Edit[scene.SoundSource](s.e.Scene(), e)
}

func TestASourceIsHeardFromWhereItsEntityIs(t *testing.T) {
	s := newStudio(t, engine.Options{})
	world := s.e.Scene()
	camera := world.Spawn(scene.Camera{})
	cart := world.Spawn(scene.At(1, 0, 0))
	bell := world.Spawn(scene.At(1, 0, 0), scene.SoundSource{Sound: s.hum, Playing: true, Loop: true, Spatial: true})
	require.NoError(t, world.World().SetParent(bell, cart))
	s.hears(0, 0.25/2)
	scene.Edit[scene.Transform](world, cart).Position.X = -5
	s.hears(0.25/4, 0)
	*scene.Edit[scene.Transform](world, camera) = scene.Transform{}.LookAt(math32.Vec3(-1, 0, 0))
	s.hears(0.25/4/math.Sqrt2, 0.25/4/math.Sqrt2)
	ear := world.Spawn(scene.At(-12, 0, 0), scene.SoundListener{})
	s.hears(0, 0.25/8)
	s.source(bell).MaxDistance = 7
	s.hears(0, 0)
	world.Destroy(ear)
	s.source(bell).Spatial = false
	s.hears(0.25, 0.25)
	world.Destroy(cart)
	s.hears(0, 0)
	assert.Zero(t, s.e.Audio().Voices())
}

func TestInA2DSceneThePictureSetsTheDistances(t *testing.T) {
	s := newStudio(t, engine.Options{Width: 200, Height: 100})
	s.e.Scene().Spawn(scene.At(1000, 0, 50), scene.Camera2D{Zoom: 2})
	s.once = func(ctx *script.Context) { ctx.PlaySoundAt(s.hum, math32.Vec3(1100, 0, -70), audio.PlayOptions{}) }
	s.hears(0, 0.25/2) // twice as far as the edge
}

func TestASourceFollowsItsFields(t *testing.T) {
	s := newStudio(t, engine.Options{})
	e := s.e.Scene().Spawn(scene.SoundSource{Sound: s.hum, Volume: opt.Float(0), Playing: true})
	s.hears(0, 0)
	s.source(e).Volume, s.source(e).Pan = opt.Float(2), -1
	s.hears(0.5, 0)
	s.source(e).Bus = "Effects"
	s.e.Audio().SetBusVolume(s.e.Bus("effects"), 0.5)
	s.hears(0.25, 0)
	s.source(e).Pitch = 3
	assert.InDelta(t, (60-9)/3, s.RunUntil(60, func() bool { return !s.source(e).Playing }), 2)
	s.source(e).Playing, s.source(e).Loop = true, true
	s.Run(100)
	s.e.Assets().Release(s.hum)
	s.hears(0.25, 0)
	s.source(e).Sound = s.add([]float32{0.5, 0.5})
	s.hears(0.5, 0)
	s.source(e).Loop = false
	s.Run(1)
	assert.False(t, s.source(e).Playing)
	*s.source(e) = scene.SoundSource{Sound: s.add([]float32{0.1, 0.1}), Playing: true, Loop: true, Pan: -1} // just as the last has ended
	s.hears(0.1, 0)
	s.source(e).Playing = false
	s.hears(0, 0)
	s.source(e).Sound, s.source(e).Playing = s.hum, true
	s.hears(0, 0)
	assert.False(t, s.source(e).Playing, "its sound was released")
}

func TestAScenesSoundsFollowItAndMusicGoesOn(t *testing.T) {
	s := newStudio(t, engine.Options{})
	first := s.e.Scene()
	s.e.PlaySound(s.hum, audio.PlayOptions{Loop: true, Pan: 1})
	first.Spawn(scene.SoundSource{Sound: s.hum, Playing: true, Pan: -1})
	var shot audio.Voice
	s.once = func(ctx *script.Context) {
		shot = ctx.PlaySound(s.hum, audio.PlayOptions{Pan: -1})
		ctx.PlaySound(s.hum, audio.PlayOptions{Paused: true})
	}
	s.hears(0.5, 0.25)
	first.SetPaused(true)
	s.Run(120)
	s.hears(0, 0.25)
	s.once = func(ctx *script.Context) { ctx.PlaySound(s.hum, audio.PlayOptions{Pan: -1, Volume: opt.Float(0.4)}) }
	s.hears(0.1, 0.25)
	first.SetPaused(false)
	s.hears(0.6, 0.25)

	second, err := s.e.NewScene(scene.Options{})
	require.NoError(t, err)
	s.e.SetScene(second)
	s.Run(120)
	s.hears(0, 0.25)
	s.e.SetScene(first)
	s.hears(0.6, 0.25)
	s.e.SetScene(second)
	first.Close()
	s.hears(0, 0.25)
	assert.False(t, s.e.Audio().Playing(shot))
	assert.Equal(t, 1, s.e.Audio().Voices())
}

func TestOnlyPlayIsHeardAndItSoundsTheSameTwice(t *testing.T) {
	s := newStudio(t, engine.Options{Editing: true})
	ramp := make([]float32, 48000)
	for i := range ramp {
		ramp[i] = float32(i) / 200000
	}
	mixer, bus := s.e.Audio(), s.e.Bus("music")
	mixer.SetBusVolume(bus, 0.5)
	music := s.e.PlaySound(s.add(ramp), audio.PlayOptions{Bus: bus, Pan: 1})
	s.e.Scene().Spawn(scene.SoundSource{Sound: s.hum, Playing: true, Pan: -1, Bus: "effects"})
	silent := func() {
		t.Helper()
		assert.Zero(t, slices.Max(s.Record(func() { s.Run(70) })))
	}
	silent()
	require.NoError(t, s.e.Host().Simulate())
	silent()
	s.e.Host().Stop()

	var stale audio.Voice
	for range 2 {
		require.NoError(t, s.e.Host().Play())
		s.hears(0.25, 0.5*2400/200000)
		s.e.Host().SetFrozen(true)
		s.hears(0, 0)
		s.e.Host().SetFrozen(false)
		mixer.Stop(music, 0)
		mixer.SetBusVolume(bus, 0.1)
		mixer.SetBusVolume(s.e.Bus("effects"), 0.1)
		later := s.e.PlaySound(s.hum, audio.PlayOptions{Loop: true})
		assert.False(t, mixer.Playing(stale))
		stale = later
		s.hears(0.275, 0.25)
		s.e.Host().Stop()
		s.Run(1)
		silent()
		assert.True(t, mixer.Playing(music))
		assert.Equal(t, 1, mixer.Voices())
	}
}

func TestWithNoAudioDeviceThereIsOneWarningAndTheGameRunsOn(t *testing.T) {
	var log bytes.Buffer
	opened := 0
	e, err := engine.New(engine.Options{
		Logger: slog.New(slog.NewTextHandler(&log, nil)),
		Speaker: audio.Speaker{Open: func(io.Reader, int) (audio.Output, error) {
			opened++
			return audio.Output{}, errors.New("no sound card")
		}},
	})
	require.NoError(t, err)
	defer e.Close()
	s := studio{t: t, e: e}
	beep := s.add(make([]float32, 480))
	require.NoError(t, e.Frame())
	assert.Zero(t, opened, "before anything sounds")
	for range 3 {
		source := e.Scene().Spawn(scene.SoundSource{Sound: beep, Playing: true})
		for deadline := time.Now().Add(30 * time.Second); s.source(source).Playing; time.Sleep(time.Millisecond) {
			require.NoError(t, e.Frame())
			require.True(t, time.Now().Before(deadline), "the sound never ended")
		}
	}
	assert.Equal(t, 1, opened)
	assert.Equal(t, 1, strings.Count(log.String(), "\n"))
	assert.Contains(t, log.String(), "no sound card")
}

// wav returns a tenth of a second at a quarter of full scale.
func wav() []byte {
	var b bytes.Buffer
	b.WriteString("RIFF\xa4\x25\x00\x00WAVEfmt ")
	_ = binary.Write(&b, binary.LittleEndian, []uint32{16, 1<<16 | 1, 48000, 96000, 16<<16 | 2})
	b.WriteString("data\x80\x25\x00\x00" + strings.Repeat("\x00\x20", 4800))
	return b.Bytes()
}

func TestASourceStreamsAGeneratorThroughABusWithEffects(t *testing.T) {
	s := newStudio(t, engine.Options{})
	// Half a second of a constant, with a tone at the highest frequency on it.
	sound, err := audio.NewStream(func(frame int64) (audio.SampleReader, error) {
		return audio.SampleReaderFunc(func(samples []float32) (int, error) {
			for i := range samples {
				if frame++; frame > 24000 {
					return i, io.EOF
				}
				samples[i] = float32(1-frame%2) / 2
			}
			return len(samples), nil
		}), nil
	}, audio.StreamOptions{})
	require.NoError(t, err)
	h, err := s.e.Assets().AddSound(sound)
	require.NoError(t, err)
	e := s.e.Scene().Spawn(scene.SoundSource{Sound: h, Playing: true, Bus: "effects"})
	s.hears(0.5, 0.5)
	s.e.Audio().SetBusLowPass(s.e.Bus("effects"), 500, 0)
	s.hears(0.25, 0.25)
	assert.True(t, s.source(e).Playing)
	s.Record(func() { s.Run(30) })
	assert.False(t, s.source(e).Playing)
	s.hears(0, 0)
}

func TestSoundsAreStoredInSceneFiles(t *testing.T) {
	dir := t.TempDir()
	sound, level := filepath.Join(dir, "hum.wav"), filepath.Join(dir, "level.scene")
	require.NoError(t, os.WriteFile(sound, wav(), 0o666))
	s := newStudio(t, engine.Options{})
	loaded, err := s.e.Assets().LoadSound(sound)
	require.NoError(t, err)
	streamed, err := s.e.Assets().StreamSound(sound)
	require.NoError(t, err)
	assert.Nil(t, s.e.Assets().Sound(streamed).Samples())
	_, err = s.e.Assets().LoadFont(sound)
	assert.ErrorContains(t, err, sound+":")
	s.e.Scene().Spawn(scene.SoundSource{Sound: loaded, Playing: true, Loop: true, Pan: -1, Bus: "effects"})
	s.e.Scene().Spawn(scene.SoundSource{Sound: streamed, Playing: true, Loop: true, Pan: 1, Volume: opt.Float(2)})
	require.NoError(t, s.e.Scene().Save(level))
	saved, err := os.ReadFile(level)
	require.NoError(t, err)
	assert.Contains(t, string(saved), `"stream"`)

	for _, left := range []float64{0.25, 0} {
		s = newStudio(t, engine.Options{Logger: slog.New(slog.DiscardHandler)})
		world, err := s.e.LoadScene(level)
		require.NoError(t, err)
		s.e.SetScene(world)
		s.Run(20)
		s.hears(left, 2*left)
		require.NoError(t, world.Save(level))
		again, err := os.ReadFile(level)
		require.NoError(t, err)
		assert.Equal(t, string(saved), string(again))
		s.e.Close()
		require.NoError(t, os.RemoveAll(sound)) // so that placeholders stand in
	}
}

func TestSoundTextAndMenusAllocateNothingInASteadyFrame(t *testing.T) {
	s := newStudio(t, engine.Options{})
	click := s.add(make([]float32, 1000))
	bell := s.e.Scene().Spawn(scene.SoundSource{Sound: s.hum, Playing: true, Loop: true, Spatial: true, Bus: "Effects"}, scene.Text{Text: "Bell"})
	s.e.PickSprite(math32.Vector2{}, scene.SpritePickOptions{}) // so that layers are kept up to date
	menu(s.e, "Play", nil)
	everyFrame(t, s.e, func(ctx *script.Context) {
		scene.Edit[scene.Transform](ctx.Scene(), bell).Position.X++
		s.source(bell).Pitch += 0.001
		ctx.PlaySoundAt(click, math32.Vec3(1, 2, 3), audio.PlayOptions{Bus: ctx.Bus("Effects")})
	})
	s.Run(20)
	assert.Zero(t, testing.AllocsPerRun(2, func() { s.Run(50) }))
}
