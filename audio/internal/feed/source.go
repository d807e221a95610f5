package feed

import (
	"errors"
	"io"
	"io/fs"

	"github.com/ingot3d/ingot/audio/internal/codec"
)

// Source is a sound that any number of feeds can read at once.
type Source struct {
	Name string // for a warning
	Lead int64  // frames to decode beyond those that the mixer needs; 0 means as many as fit
	Open func() (Reader, error)
}

func (s *Source) lead() int64 {
	if s.Lead == 0 {
		return ringSize
	}
	return min(s.Lead, ringSize)
}

// Reader is one feed's hold on a source.
type Reader interface {
	// Read fills left, and right if there are two channels, from frame at on.
	// It returns fewer frames only with an error, which is io.EOF if there are no more.
	Read(at int64, left, right []float32) (int, error)
	Close()
}

// FromFile makes a source of a file that has been parsed. It does not keep f.
func FromFile(fsys fs.FS, f *codec.File, track codec.Track) *Source {
	name, size := f.Name(), f.Size()
	return &Source{Name: name, Open: func() (Reader, error) {
		file, err := codec.Open(fsys, name)
		if err != nil {
			return nil, err
		}
		if file.Size() != size {
			file.Close()
			return nil, codec.ErrChanged
		}
		return fileReader{file, track.Decoder(file)}, nil
	}}
}

type fileReader struct {
	*codec.File
	decoder codec.Decoder
}

func (r fileReader) Read(at int64, left, right []float32) (int, error) {
	err := r.decoder.Decode(at, left, right)
	if errors.Is(err, io.EOF) { // its length is known, so this is no end
		err = codec.ErrChanged
	}
	return len(left), err
}
