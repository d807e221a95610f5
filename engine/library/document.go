package library

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/internal/atomicfile"
)

// Resolve returns a path in the form of [Source.Path], whether or not it exists.
func (l *Library) Resolve(path string) (string, error) {
	f, err := l.locate(path)
	return f.source.Path, err
}

// ReadFile reads a file that lies among the assets, such as a scene, unless it
// has more than limit bytes. The path may be in another letter case.
func (l *Library) ReadFile(path string, limit int64) ([]byte, error) {
	f, err := l.locate(path)
	if err != nil {
		return nil, err
	}
	data, err := f.read(limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// WriteFile replaces or creates a file, so that a crash or a full disk leaves
// the old one whole. It fails for a library with Options.Files, which it can only read.
func (l *Library) WriteFile(path string, data []byte) error {
	if l.files != nil {
		return fmt.Errorf("%s: cannot be written, since Options.Files is set and is read-only; leave that nil to save", path)
	}
	if err := atomicfile.Write(path, data); err != nil {
		return fmt.Errorf("%s: cannot be written: %w", path, err)
	}
	return nil
}

func (f file) read(limit int64) (data []byte, err error) {
	if name, err := asset.FindFile(f.fsys, f.name); err == nil {
		f.name = name
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Unwrap(err) // callers name the file
	}
	info, err := fs.Stat(f.fsys, f.name)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case info.Size() > limit:
		err = fmt.Errorf("it has %d bytes, over the limit of %d", info.Size(), limit)
	default:
		data, err = fs.ReadFile(f.fsys, f.name)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return data, err
}
