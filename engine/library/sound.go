package library

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/audio"
)

// streamPart is the [Source.Part] of a sound that is streamed.
const streamPart = "stream"

func soundKind() *Kind {
	extensions := []string{".wav", ".mp3", ".ogg", ".oga", ".flac"}
	return plainKind[Sound]("sound", KindOptions[audio.Sound]{Extensions: extensions, Placeholder: silence}, readSound)
}

// LoadSound decodes a WAV, MP3, Ogg Vorbis or FLAC file into memory.
func (l *Library) LoadSound(path string) (Sound, error) { return load[Sound](l, path, "") }

// StreamSound is [Library.LoadSound] for music and other long sounds, which are decoded as
// they play, on goroutines that read Options.Files. Its [Source] has the Part "stream".
func (l *Library) StreamSound(path string) (Sound, error) { return load[Sound](l, path, streamPart) }

func readSound(f file) (*audio.Sound, error) {
	read := audio.Load
	if part := f.source.Part; strings.EqualFold(part, streamPart) {
		read = audio.Stream
	} else if part != "" {
		return nil, fmt.Errorf("%w; give %q or none", errPart("sound", part), streamPart)
	}
	sound, err := read(f.fsys, f.name)
	if err == nil && f.hasGoodCopy && sound.Truncated() {
		return nil, errors.New("it is shorter than its header says; save it again")
	}
	return sound, err
}

// AddSound adds a sound that the program made: by audio.NewSound, audio.NewStream or Sound.WithLoop.
func (l *Library) AddSound(sound *audio.Sound) (Sound, error) {
	if sound == nil {
		return 0, errors.New("add sound: the sound is nil; make one with audio.NewSound")
	}
	return Sound(l.added(l.insert(&entry{kind: kindFor[Sound](l), value: sound}))), nil
}

// Sound returns h's recording, or nil if h is not alive. Voices that are playing it
// when h is released play on.
func (l *Library) Sound(h Sound) *audio.Sound { return valueOf[audio.Sound](l, id(h)) }

func silence() *audio.Sound {
	sound, _ := audio.NewSound(make([]float32, 4800), audio.SoundOptions{}) // the defaults are never refused
	return sound
}
