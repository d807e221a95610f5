package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ingot3d/ingot/asset"
)

// file is a path as a loader needs it.
type file struct {
	fsys   fs.FS
	name   string // within fsys
	typed  string // as the caller wrote it
	source Source

	hasGoodCopy bool // it is being reloaded, so what is doubtful is better refused
}

func (l *Library) locate(typed string) (file, error) {
	if typed == "" {
		return file{}, errors.New("an asset's path is empty; name a file")
	}
	if l.files != nil {
		name := path.Clean(strings.ReplaceAll(typed, `\`, "/"))
		return file{fsys: l.files, name: name, typed: typed, source: Source{Path: name}}, nil
	}
	absolute, err := filepath.Abs(typed)
	if err != nil {
		return file{}, fmt.Errorf("%s: %w", typed, err)
	}
	// The root is the volume's, because models often keep their textures in "../textures".
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	name := path.Clean(filepath.ToSlash(strings.TrimPrefix(absolute, root)))
	return file{fsys: os.DirFS(root), name: name, typed: typed, source: Source{Path: filepath.ToSlash(absolute)}}, nil
}

// respelled returns f in the letter case of the one file that it matches, if there is one.
func (f file) respelled() file {
	if name, err := asset.FindFile(f.fsys, f.name); err == nil {
		f.source.Path, f.name = strings.TrimSuffix(f.source.Path, f.name)+name, name
	}
	return f
}

// explain makes a loader's error begin with the path that the caller knows.
func (f file) explain(err error) error {
	if strings.HasPrefix(err.Error(), f.typed+":") {
		return err
	}
	for _, name := range []string{f.name, f.source.Path} {
		if rest, ok := strings.CutPrefix(err.Error(), name); ok && name != "" {
			return renamedError{f.typed + rest, err}
		}
	}
	return fmt.Errorf("%s: %w", f.typed, err)
}

type renamedError struct {
	message string
	cause   error
}

func (e renamedError) Error() string { return e.message }
func (e renamedError) Unwrap() error { return e.cause }

// load returns the asset at a path. Part tells apart the ways in which one file can be read.
func load[H HandleType](l *Library, typed, part string) (H, error) {
	i, err := l.load(kindFor[H](l), typed, part, l.read)
	return H(i), err
}

// load calls read only if the asset is not loaded yet.
func (l *Library) load(k *Kind, typed, part string, read func(*Kind, file) watched) (id, error) {
	f, err := l.locate(typed)
	if err != nil {
		return 0, err
	}
	f.source.Part = part
	if e := l.find(l.loaded[key{k, f.source}]); e != nil {
		return e.use(), nil
	}
	found := f.respelled()
	e := l.find(l.loaded[key{k, found.source}])
	if e == nil {
		r := read(k, found)
		if r.err != nil {
			return 0, found.explain(r.err)
		}
		e = l.insert(&entry{kind: k, source: found.source})
		_ = r.install(e) // an empty entry is never refused
		l.follow(e, found, r.inputs)
	}
	if f.source != found.source {
		e.aliases, l.loaded[key{k, f.source}] = append(e.aliases, f.source), e.id
	}
	return e.use(), nil
}

// Folder returns the files beneath a path, as the library would find them.
func (h Host) Folder(path string) (fs.FS, error) {
	f, err := h.library.locate(path)
	if err != nil {
		return nil, err
	}
	return fs.Sub(f.fsys, f.name)
}
