package audio_test

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
)

// perform returns what is heard as a sound starts late, loops, and seeks both ways.
func perform(t *testing.T, s *audio.Sound, pitch float32) []float32 {
	m := newMixer(t, audio.Options{})
	v := m.Play(s, audio.PlayOptions{Loop: true, Start: 600 * ms, Pitch: pitch})
	var heard []float32
	for _, to := range []time.Duration{333 * ms, 710 * ms, 0, 0} {
		left, right := render(m, 500*ms)
		heard = slices.Concat(heard, left, right)
		m.Seek(v, to)
	}
	require.Positive(t, peak(heard))
	return heard
}

func TestAStreamGivesTheSameSamplesAsMemory(t *testing.T) {
	for _, rate := range []int{48000, 44100, 384000} {
		file := floatWAV(drums(50001, 2), rate, 2)
		for _, pitch := range []float32{1, 0.3, 16} {
			same(t, perform(t, decode(t, file), pitch), perform(t, stream(t, file), pitch), 0)
		}
		var heard [2][]float32
		for i, s := range []*audio.Sound{decode(t, file), stream(t, file)} {
			m := newMixer(t, audio.Options{})
			m.Play(s, audio.PlayOptions{})
			heard[i] = renderLeft(m, 1200*ms)
			assert.Zero(t, m.Voices())
		}
		same(t, heard[0], heard[1], 0)
	}
}

// disk counts open files, and can make reading slow or fail.
type disk struct {
	fs.FS
	opened, open atomic.Int32
	delay        atomic.Int64
	broken       atomic.Bool
}

type diskFile struct {
	fs.File
	*disk
}

func (d *disk) Open(name string) (fs.File, error) {
	f, err := d.FS.Open(name)
	d.opened.Add(1)
	d.open.Add(1)
	return diskFile{f, d}, err
}

func (f diskFile) Close() error {
	f.open.Add(-1)
	return f.File.Close()
}

func (f diskFile) Read(p []byte) (int, error) {
	time.Sleep(time.Duration(f.delay.Load()))
	if f.broken.Load() {
		return 0, errors.New("the disk is gone")
	}
	return f.File.Read(p)
}

func onDisk(t *testing.T) (*disk, *audio.Sound) {
	d := &disk{FS: oneFile(floatWAV(slices.Repeat([]float32{0.5}, 10*rate), rate, 1))}
	s, err := audio.Stream(d, "sound")
	require.NoError(t, err)
	d.opened.Store(0)
	return d, s
}

// device is a speaker that the test reads.
type device struct {
	mix io.Reader
	err atomic.Pointer[error]
}

func (d *device) speaker() audio.Speaker {
	return audio.Speaker{Open: func(mix io.Reader, _ int) (audio.Output, error) {
		d.mix = mix
		return audio.Output{Err: d.Err}, nil
	}}
}

func (d *device) Err() error {
	if err := d.err.Load(); err != nil {
		return *err
	}
	return nil
}

// listen plays 10 ms.
func (d *device) listen(t *testing.T) []float32 {
	samples, began := make([]float32, 960), time.Now()
	require.NoError(t, binary.Read(d.mix, binary.LittleEndian, samples))
	require.Equal(t, began, time.Now(), "the simulated clock moves only if the mixer blocks")
	time.Sleep(10 * ms)
	return samples
}

func TestALiveMixerDoesNotWaitForASlowDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out device
		m := newMixer(t, audio.Options{Speaker: out.speaker()})
		disk, s := onDisk(t)
		listen := func(n int) (heard []float32) {
			for range n {
				heard = append(heard, out.listen(t)...)
			}
			return heard
		}
		m.Play(s, audio.PlayOptions{})
		synctest.Wait()
		same(t, slices.Repeat([]float32{0.5}, 200*960), listen(200), 0)
		disk.delay.Store(int64(2 * time.Second))
		starved := listen(150)
		assert.Zero(t, starved[len(starved)-1])
		disk.delay.Store(0)
		heard := slices.Concat(starved, listen(150))
		assert.EqualValues(t, 0.5, heard[len(heard)-1])
		assert.Less(t, largestStep(heard), float32(0.004), "it neither stops nor comes back with a click")
		_, err := m.Read(make([]byte, 8))
		assert.ErrorContains(t, err, "has a speaker")
	})
}

func TestStreamsLetGoOfTheirFiles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMixer(t, audio.Options{MaxVoices: 4})
		disk, s := onDisk(t)
		before := runtime.NumGoroutine()
		for range 1000 {
			m.Seek(m.Play(s, audio.PlayOptions{}), time.Second)
		}
		m.Advance(time.Second)
		synctest.Wait()
		assert.Zero(t, disk.opened.Load(), "a mixer that nobody hears reads nothing")
		assert.Less(t, runtime.NumGoroutine(), before+20)
		render(m, 10*ms)
		assert.EqualValues(t, 4, disk.open.Load())
		m.Play(steady(t, 0), audio.PlayOptions{})
		render(m, 20*ms)
		synctest.Wait()
		assert.EqualValues(t, 3, disk.open.Load())
		require.NoError(t, m.Close())
		assert.Zero(t, disk.open.Load())
	})
}

func TestAStreamThatBreaksEndsWithAWarning(t *testing.T) {
	log, m := captureLog(t), newMixer(t, audio.Options{})
	disk, s := onDisk(t)
	v := m.Play(s, audio.PlayOptions{Loop: true})
	render(m, 100*ms)
	disk.broken.Store(true)
	assert.Less(t, largestStep(renderLeft(m, 2*time.Second)), float32(0.004))
	assert.False(t, m.Playing(v))
	require.Len(t, log.lines(), 1)
	assert.Contains(t, log.lines()[0], "the disk is gone")
}

func TestWithoutADeviceVoicesStillEndOnTime(t *testing.T) {
	gone := errors.New("no device")
	for _, atOnce := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			log := captureLog(t)
			var out device
			speaker := out.speaker()
			if atOnce {
				speaker.Open = func(io.Reader, int) (audio.Output, error) { return audio.Output{}, gone }
			}
			m := newMixer(t, audio.Options{Speaker: speaker})
			assert.Equal(t, atOnce, m.SpeakerErr() != nil)
			v := m.Play(steady(t, 0.5), audio.PlayOptions{})
			out.err.Store(&gone)
			m.Advance(time.Hour)
			time.Sleep(985 * ms)
			assert.True(t, m.Playing(v))
			time.Sleep(20 * ms)
			assert.False(t, m.Playing(v))
			assert.ErrorIs(t, m.SpeakerErr(), gone)
			require.Len(t, log.lines(), 1)
			assert.Regexp(t, "WARN.*no device", log.lines()[0])
		})
	}
}
