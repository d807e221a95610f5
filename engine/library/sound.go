package library

import (
	"errors"
	"io/fs"

	"github.com/ingot3d/ingot/audio"
)

// streamPart is the [Source.Part] of a sound that is streamed.
const streamPart = "stream"

// LoadSound decodes a WAV or MP3 file into memory.
func (l *Library) LoadSound(path string) (Sound, error) { return l.loadSound(path, "", audio.Load) }

// StreamSound is [Library.LoadSound] for music and other long sounds, which are decoded as
// they play, on goroutines that read Options.Files. Its [Source] has the Part "stream".
func (l *Library) StreamSound(path string) (Sound, error) {
	return l.loadSound(path, streamPart, audio.Stream)
}

func (l *Library) loadSound(path, part string, read func(fs.FS, string) (*audio.Sound, error)) (Sound, error) {
	i, err := l.loadAs(path, part, func(e *entry) bool { return e.sound != nil }, func(f file) (*entry, error) {
		sound, err := read(f.fsys, f.name)
		if err != nil {
			return nil, err
		}
		return l.insert(&entry{source: f.source, sound: sound}), nil
	})
	return Sound(i), err
}

// AddSound adds a sound that the program made.
func (l *Library) AddSound(sound *audio.Sound) (Sound, error) {
	if sound == nil {
		return 0, errors.New("add sound: the sound is nil; make one with audio.NewSound")
	}
	return Sound(l.insert(&entry{sound: sound}).use()), nil
}

// Sound returns h's recording, or nil if h is not alive. Voices that are playing it
// when h is released play on.
func (l *Library) Sound(h Sound) *audio.Sound {
	if e := l.find(id(h)); e != nil {
		return e.sound
	}
	return nil
}

func silence() *audio.Sound {
	sound, _ := audio.NewSound(make([]float32, 4800), audio.SoundOptions{}) // the defaults are never refused
	return sound
}
