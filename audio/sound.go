package audio

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/ingot3d/ingot/audio/internal/codec"
	"github.com/ingot3d/ingot/audio/internal/feed"
)

// maxSamples bounds a sound in memory to 512 MiB.
const maxSamples = 1 << 27

// Sound is a recording in one or two channels. It never changes, needs no closing,
// and may be played by any number of voices and mixers at once.
type Sound struct {
	info     codec.Info
	channels [2][]float32
	source   *feed.Source // nil if the sound is in memory
}

// Load decodes a WAV, MP3, Ogg Vorbis or FLAC file into memory, telling which it is by its content.
// The name may use backslashes and, if only one file matches, another letter case.
// More than two channels are mixed down. A file that was cut short gives what it has.
func Load(fsys fs.FS, name string) (*Sound, error) { return open(fsys, name, decode) }

// Parse is [Load] for the bytes of a file, which it does not keep.
func Parse(data []byte) (*Sound, error) {
	s, err := decode(codec.FromBytes(data))
	if err != nil {
		return nil, fmt.Errorf("audio: %w", err)
	}
	return s, nil
}

// Stream is [Load] for long sounds: it only checks and measures the file. Each voice
// opens it again, and decodes it on a goroutine of its own, so fsys must allow that.
// A voice that cannot read the file logs a warning and ends.
func Stream(fsys fs.FS, name string) (*Sound, error) {
	return open(fsys, name, func(f *codec.File) (*Sound, error) {
		track, err := codec.Parse(f)
		if err != nil {
			return nil, err
		}
		return &Sound{info: track.Info(), source: feed.FromFile(fsys, f, track)}, nil
	})
}

func open(fsys fs.FS, name string, read func(*codec.File) (*Sound, error)) (s *Sound, err error) {
	found, err := findFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f, err := codec.Open(fsys, found)
	if err == nil {
		defer f.Close()
		s, err = read(f)
	}
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return s, err
}

func decode(f *codec.File) (*Sound, error) {
	track, err := codec.Parse(f)
	if err != nil {
		return nil, err
	}
	s, err := allocate(track.Info())
	if err != nil {
		return nil, fmt.Errorf("%w; stream it instead", err)
	}
	if err := track.Decoder(f).Decode(0, s.channels[0], s.channels[1]); err != nil {
		return nil, err
	}
	return s, nil
}

func allocate(info codec.Info) (*Sound, error) {
	if samples := info.Frames * int64(info.Channels); samples > maxSamples {
		return nil, fmt.Errorf("%d samples are more than the %d that a sound may have in memory", samples, maxSamples)
	}
	s := &Sound{info: info}
	for c := range info.Channels {
		s.channels[c] = make([]float32, info.Frames)
	}
	return s, nil
}

// SoundOptions describe raw samples.
type SoundOptions struct {
	SampleRate int // in hertz, from 1000 to 384000; 0 means 48000
	Channels   int // 1, or 2 for left and right in turn; 0 means 1
}

// NewSound copies samples, whose full scale is ±1. One that is not finite becomes silence.
func NewSound(samples []float32, o SoundOptions) (*Sound, error) {
	info, err := rawInfo(o.SampleRate, o.Channels)
	if err != nil {
		return nil, err
	}
	if len(samples)%info.Channels != 0 {
		return nil, fmt.Errorf("audio: %d samples cannot be shared by 2 channels", len(samples))
	}
	info.Frames = int64(len(samples) / info.Channels)
	s, err := allocate(info)
	if err != nil {
		return nil, fmt.Errorf("audio: %w", err)
	}
	for c, channel := range s.channels {
		for i := range channel {
			channel[i] = codec.Tame(float64(samples[i*info.Channels+c]))
		}
	}
	return s, nil
}

func rawInfo(rate, channels int) (codec.Info, error) {
	info := codec.Info{Rate: cmp.Or(rate, defaultRate), Channels: cmp.Or(channels, 1)}
	if info.Channels != 1 && info.Channels != 2 {
		return info, fmt.Errorf("audio: a sound has 1 or 2 channels, not %d", info.Channels)
	}
	if err := codec.CheckRate(info.Rate); err != nil {
		return info, fmt.Errorf("audio: %w", err)
	}
	return info, nil
}

// SampleRate is the number of frames in a second.
func (s *Sound) SampleRate() int { return s.info.Rate }

// Channels is 1 or 2.
func (s *Sound) Channels() int { return s.info.Channels }

// Frames is the number of samples in each channel, or [UnknownLength].
func (s *Sound) Frames() int64 { return s.info.Frames }

// Duration is the length of one playing at pitch 1.
func (s *Sound) Duration() time.Duration { return toDuration(s.info.Frames, s.info.Rate) }

// Truncated reports whether the file ended before it said it would, as one does that
// is still being written. It is false for MP3.
func (s *Sound) Truncated() bool { return s.info.Truncated }

// Samples returns a copy of the samples, with the channels in turn. It is nil for a streamed sound.
func (s *Sound) Samples() []float32 {
	if s.source != nil {
		return nil
	}
	samples := make([]float32, len(s.channels[0])+len(s.channels[1]))
	for c, channel := range s.channels {
		for i, v := range channel {
			samples[i*s.info.Channels+c] = v
		}
	}
	return samples
}

// Loop returns the frames that a looping voice repeats, from start to just before end.
// They are those of [Sound.WithLoop], of a WAV's "smpl" chunk, or of the comments
// LOOPSTART and LOOPLENGTH or LOOPEND in an Ogg Vorbis or FLAC file, or else all.
func (s *Sound) Loop() (start, end int64) {
	return s.info.LoopStart, cmp.Or(s.info.LoopEnd, s.info.Frames)
}

// WithLoop returns a sound that shares these samples and repeats other frames.
// What comes before start is heard once, as an introduction.
func (s *Sound) WithLoop(start, end int64) (*Sound, error) {
	if start < 0 || start >= end || end > s.info.Frames {
		return nil, fmt.Errorf("audio: a loop from frame %d to %d is empty, or outside the sound's %d frames", start, end, s.info.Frames)
	}
	looped := *s
	looped.info.LoopStart, looped.info.LoopEnd = start, end
	return &looped, nil
}

func (s *Sound) timeline(loop bool) feed.Timeline {
	l := feed.Timeline{Frames: s.info.Frames}
	if loop {
		l.LoopStart, l.LoopEnd = s.Loop()
	}
	return l
}
