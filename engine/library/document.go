package library

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/atomicfile"
	"github.com/ingot3d/ingot/internal/symlink"
)

// Resolve returns a path in the form of [Source.Path], whether or not it exists.
func (l *Library) Resolve(path string) (string, error) {
	f, err := l.locate(path)
	return f.source.Path, err
}

// RealPath is like [Library.Resolve], and gives the same for every way to one file,
// through symbolic links or in another letter case.
func (l *Library) RealPath(path string) (string, error) {
	f, err := l.locate(path)
	if err != nil {
		return "", err
	}
	return l.tree().Real(f.respelled().source.Path), nil
}

// Beside returns the path that stored stands for in a file, such as a scene's path to a model.
// It counts from the file itself, not from a symbolic link to it. File is as [Library.Resolve] gives it.
func (l *Library) Beside(file, stored string) string {
	stored = strings.ReplaceAll(stored, `\`, "/")
	real, typed := l.tree().Beside(file, stored), path.Join(path.Dir(file), stored)
	if real != typed && !symlink.IsAbs(stored) && !l.Exists(real) && l.Exists(typed) {
		return typed // as files of version 1 that were saved through a link have it
	}
	return real
}

// Relative undoes [Library.Beside], for two paths as [Library.Resolve] gives them.
func (l *Library) Relative(file, target string) string { return l.tree().Relative(file, target) }

func (l *Library) tree() symlink.Tree { return symlink.Tree{FS: l.files} }

// Exists reports whether a path leads to a file that [Library.ReadFile] could read.
func (l *Library) Exists(path string) bool {
	f, err := l.locate(path)
	if err != nil {
		return false
	}
	info, err := fs.Stat(f.fsys, f.respelled().name)
	return err == nil && info.Mode().IsRegular()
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
