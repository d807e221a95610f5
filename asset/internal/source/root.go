// Package source finds and reads the files of one load, forgiving the ways in
// which paths get written and never leaving the root that it was given.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"strings"
)

// Root reads from a file system. It is for one goroutine.
type Root struct {
	Budget Budget

	fsys     fs.FS
	files    map[string][]byte
	listings map[string]map[string][]string // by folder, then by lower-case name
}

// NewRoot returns a Root that allows one load maxBytes of memory, or for 0 the defaults.
func NewRoot(fsys fs.FS, maxBytes int64) *Root {
	return &Root{
		Budget:   Budget{Max: min(cmp.Or(maxBytes, defaultMax), math.MaxInt), limitsImages: maxBytes == 0},
		fsys:     fsys,
		files:    map[string][]byte{},
		listings: map[string]map[string][]string{},
	}
}

// File is the contents of a file, which are shared and must not be changed.
type File struct {
	Path string // as the file system spells it; empty for embedded data
	Data []byte
}

// Find returns the path of name, which is relative to the folder dir. The name
// may use backslashes and, if only one file matches, any letter case.
func (r *Root) Find(dir, name string) (string, fs.FileInfo, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(name, "/") || hasDrive(name) {
		return "", nil, errAbsolute
	}
	name = path.Join(dir, name)
	if name == ".." || strings.HasPrefix(name, "../") {
		return "", nil, errOutside
	}
	info, err := fs.Stat(r.fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		if name, err = r.matchCase(name); err == nil {
			info, err = fs.Stat(r.fsys, name)
		}
	}
	return name, info, withoutPath(err)
}

// Read returns the file that Find finds.
func (r *Root) Read(dir, name string) (File, error) {
	name, info, err := r.Find(dir, name)
	if err != nil {
		return File{}, err
	}
	if data, ok := r.files[name]; ok {
		return File{name, data}, nil
	}
	data, err := r.readAll(name, info)
	if err != nil {
		return File{}, withoutPath(err)
	}
	r.files[name] = data
	return File{name, data}, nil
}

// ReadNear is Read for formats whose paths are often those of the author's own
// disk. If name leads nowhere, it looks in dir for a file of the same base name.
func (r *Root) ReadNear(dir, name string) (File, error) {
	file, err := r.Read(dir, name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errAbsolute) || errors.Is(err, errOutside) {
		if near, errNear := r.Read(dir, name[strings.LastIndexAny(name, `/\`)+1:]); errNear == nil {
			return near, nil
		}
	}
	return file, err
}

var (
	errAbsolute = errors.New("the path is absolute; use a relative one")
	errOutside  = errors.New("the path leads outside the root; load from a folder that holds both the model and its files")
)

func hasDrive(name string) bool { return len(name) > 2 && name[1:3] == ":/" }

// withoutPath drops the path from an error, since callers name it themselves.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (r *Root) readAll(name string, info fs.FileInfo) ([]byte, error) {
	switch {
	case info.IsDir():
		return nil, errors.New("it is a folder; name a file in it")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	size := max(info.Size(), 0)
	if err := r.Budget.Spend(size); err != nil {
		return nil, err
	}
	f, err := r.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()

	data := make([]byte, size)
	n, err := io.ReadFull(f, data)
	if err != nil {
		return nil, fmt.Errorf("read %d of %d bytes: %w", n, size, withoutPath(err))
	}
	// Some file systems, such as those over a network, understate the size.
	rest, err := io.ReadAll(io.LimitReader(f, min(r.Budget.Max-r.Budget.spent, math.MaxInt64-1)+1))
	if err != nil {
		return nil, err
	}
	if err := r.Budget.Spend(int64(len(rest))); err != nil {
		return nil, err
	}
	data = append(data, rest...)
	r.Budget.read += int64(len(data))
	return data, nil
}

// matchCase finds the one path that differs from name in letter case alone.
func (r *Root) matchCase(name string) (string, error) {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		matches := r.listing(found)[strings.ToLower(part)]
		for _, match := range matches {
			if match == part {
				matches = []string{part}
				break
			}
		}
		switch len(matches) {
		case 0: // a folder that cannot be listed may still be passed through
			found = path.Join(found, part)
			if _, err := fs.Stat(r.fsys, found); err != nil {
				return "", fs.ErrNotExist
			}
		case 1:
			found = path.Join(found, matches[0])
		default:
			return "", fmt.Errorf("%q could be %q or %q; match the letter case of one", part, matches[0], matches[1])
		}
	}
	return found, nil
}

func (r *Root) listing(dir string) map[string][]string {
	names, ok := r.listings[dir]
	if !ok {
		names = map[string][]string{}
		entries, _ := fs.ReadDir(r.fsys, dir) // what cannot be listed holds no match
		for _, entry := range entries {
			lower := strings.ToLower(entry.Name())
			names[lower] = append(names[lower], entry.Name())
		}
		r.listings[dir] = names
	}
	return names
}
