package codec

import (
	"errors"
	"io"
	"io/fs"
)

const (
	maxPeek    = 32 << 10
	keptBehind = 16 << 10 // so that a parser's small steps back need no seek
	bufferSize = 64 << 10
)

// ErrChanged is the failure to decode a file that is not as it was parsed.
var ErrChanged = errors.New("the file has changed since it was opened as a sound")

// File gives buffered access to any part of a file. One that cannot seek, as in
// a zip archive, is opened again to go back.
type File struct {
	fsys   fs.FS
	name   string
	file   fs.File // nil if buffer is the whole content
	size   int64
	buffer []byte
	start  int64 // of buffer; file is at its end
	err    error // the first failure to read
}

// Open opens a file, which the caller must close.
func Open(fsys fs.FS, name string) (*File, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		err = errors.New("it is a folder, not a sound file")
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return &File{fsys: fsys, name: name, file: file, size: info.Size(), buffer: make([]byte, 0, bufferSize)}, nil
}

// FromBytes makes a File of data, without a copy.
func FromBytes(data []byte) *File { return &File{buffer: data, size: int64(len(data))} }

// Name is the one that it was opened by.
func (f *File) Name() string { return f.name }

// Size is in bytes.
func (f *File) Size() int64 { return f.size }

// Close releases the file.
func (f *File) Close() {
	if f.file != nil {
		f.file.Close()
	}
}

// peek returns n bytes, at most maxPeek, which last until the next call.
// It returns fewer at the end of the file, and none after a failure.
func (f *File) peek(at int64, n int) []byte {
	if at >= f.size || f.err != nil {
		return nil
	}
	end := min(at+int64(n), f.size)
	if at < f.start || end > f.end() {
		if f.err = f.fill(at); f.err != nil {
			return nil
		}
	}
	return f.buffer[at-f.start : end-f.start]
}

// exactly is peek for bytes that the file is known to have had.
func (f *File) exactly(at int64, n int) ([]byte, error) {
	b := f.peek(at, n)
	if len(b) < n && f.err == nil {
		f.err = io.ErrUnexpectedEOF
	}
	return b, f.err
}

func (f *File) end() int64 { return f.start + int64(len(f.buffer)) }

func (f *File) fill(at int64) error {
	from := max(at-keptBehind, 0)
	kept := 0
	if from >= f.start && from <= f.end() {
		kept = copy(f.buffer, f.buffer[from-f.start:])
	} else if err := f.seek(from); err != nil {
		return err
	}
	f.start, f.buffer = from, f.buffer[:min(bufferSize, f.size-from)]
	_, err := io.ReadFull(f.file, f.buffer[kept:])
	return err
}

func (f *File) seek(to int64) error {
	if seeker, ok := f.file.(io.Seeker); ok {
		if _, err := seeker.Seek(to, io.SeekStart); err == nil {
			return nil
		}
	}
	at := f.end()
	if to < at {
		again, err := f.fsys.Open(f.name)
		if err != nil {
			return err
		}
		f.file.Close()
		f.file, at = again, 0
	}
	_, err := io.CopyN(io.Discard, f.file, to-at)
	return err
}
