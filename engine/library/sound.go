package library

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/audio"
)

// streamPart is the [Source.Part] of a sound that is streamed.
const streamPart = "stream"

func soundKind() *Kind {
	return plainKind[Sound]("sound", KindOptions[audio.Sound]{Extensions: []string{".wav", ".mp3"}, Placeholder: silence}, readSound)
}

// LoadSound decodes a WAV or MP3 file into memory.
func (l *Library) LoadSound(path string) (Sound, error) { return load[Sound](l, path, "") }

// StreamSound is [Library.LoadSound] for music and other long sounds, which are decoded as
// they play, on goroutines that read Options.Files. Its [Source] has the Part "stream".
func (l *Library) StreamSound(path string) (Sound, error) { return load[Sound](l, path, streamPart) }

func readSound(f file) (*audio.Sound, error) {
	switch part := f.source.Part; {
	case f.hasGoodCopy && isUnfinishedWAV(f):
		return nil, errors.New("it is shorter than its header says; save it again")
	case part == "":
		return audio.Load(f.fsys, f.name)
	case strings.EqualFold(part, streamPart):
		return audio.Stream(f.fsys, f.name)
	default:
		return nil, fmt.Errorf("%w; give %q or none", errPart("sound", part), streamPart)
	}
}

// isUnfinishedWAV is needed because the decoder gives whatever a file has.
func isUnfinishedWAV(f file) bool {
	opened, err := f.fsys.Open(f.name)
	if err != nil {
		return false
	}
	defer func() { _ = opened.Close() }()
	var header struct {
		Magic [4]byte
		Size  uint32
	}
	info, err := opened.Stat()
	if err != nil || binary.Read(opened, binary.LittleEndian, &header) != nil || string(header.Magic[:]) != "RIFF" {
		return false
	}
	// Programs that write to a pipe give a huge size, and some count the 8 bytes of this header, or a byte of padding.
	const unknown = 0x7fff_0000
	return header.Size < unknown && int64(header.Size) > info.Size()+1
}

// AddSound adds a sound that the program made.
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
