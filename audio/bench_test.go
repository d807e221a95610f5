package audio_test

import (
	"io/fs"
	"testing"
	"time"

	"github.com/ingot3d/ingot/audio"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// BenchmarkMix mixes a sixtieth of a second of 256 voices, and reports how many one core keeps up with.
func BenchmarkMix(b *testing.B) {
	const voices = 256
	for _, c := range []struct {
		name           string
		rate, channels int
		pitch          float32
		moving         bool
	}{
		{"mono", 48000, 1, 1, false},
		{"stereo", 48000, 2, 1, false},
		{"mono-resampled", 44100, 1, 1, false},
		{"stereo-resampled", 44100, 2, 1, false},
		{"mono-octave-up", 48000, 1, 2, false},
		{"moving-in-3D", 44100, 1, 1, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			m, s := newMixer(b, audio.Options{}), sound(b, drums(c.rate, c.channels), c.rate, c.channels)
			var playing [voices]audio.Voice
			for i := range playing {
				o := audio.PlayOptions{Loop: true, Volume: opt.Float(1.0 / voices), Pitch: c.pitch, Start: time.Duration(i) * 3 * ms}
				if c.moving {
					o.Source = opt.Of(audio.Source{})
				}
				playing[i] = m.Play(s, o)
			}
			buffer := make([]byte, 8*rate/60)
			for frame := 0; b.Loop(); frame++ {
				for i := 0; c.moving && i < voices; i++ {
					m.SetSource(playing[i], audio.Source{Position: math32.Vec3(float32(frame%100-50), float32(i), 1), Velocity: math32.Vec3(10, 0, 0)})
				}
				_, _ = m.Read(buffer)
			}
			b.ReportMetric(voices*float64(b.N)/60/b.Elapsed().Seconds(), "voices/core")
		})
	}
}

func BenchmarkAdvance256Voices(b *testing.B) {
	m, s := newMixer(b, audio.Options{}), tone(b, 440, 44100)
	for range 256 {
		m.Play(s, audio.PlayOptions{Loop: true})
	}
	for b.Loop() {
		m.Advance(time.Second / 60)
	}
}

func BenchmarkPlayAndStop(b *testing.B) {
	m, s := newMixer(b, audio.Options{}), tone(b, 440, rate)
	for b.Loop() {
		m.Stop(m.Play(s, audio.PlayOptions{}), 0)
	}
}

func BenchmarkSetVolume(b *testing.B) {
	m := newMixer(b, audio.Options{})
	v := m.Play(tone(b, 440, rate), audio.PlayOptions{})
	for i := 0; b.Loop(); i++ {
		m.SetVolume(v, float32(i&1))
	}
}

// BenchmarkDecode reports the seconds of sound that a second of CPU time gives, for the same stereo music in each format.
func BenchmarkDecode(b *testing.B) {
	mp3 := ts.Corpus(b, "country_excerpt.mp3")
	s := decode(b, mp3)
	samples := s.Samples()
	for i, v := range samples {
		samples[i] = min(max(v, -1), 32767.0/32768)
	}
	wav := pcmWAV(samples, s.SampleRate(), s.Channels(), 16)
	b.Logf("%v, %d Hz, %d channels", s.Duration(), s.SampleRate(), s.Channels())
	for name, file := range map[string][]byte{"WAV": wav, "MP3": mp3, "Vorbis": oggenc(b, wav, "-q 5"), "FLAC": flac(b, wav, "-5")} {
		for how, open := range map[string]func(fs.FS, string) (*audio.Sound, error){"Load": audio.Load, "Stream": audio.Stream} {
			b.Run(name+"/"+how, func(b *testing.B) {
				start := cpuTime(b)
				for b.Loop() {
					_, _ = open(oneFile(file), "sound")
				}
				b.ReportMetric(s.Duration().Seconds()*float64(b.N)/(cpuTime(b)-start).Seconds(), "x-real-time")
			})
		}
	}
}
