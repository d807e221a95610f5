package asset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strconv"
	"strings"
	"unicode"

	"github.com/ingot3d/ingot/asset/internal/source"
)

// Options adjusts a load. The zero value suits most uses.
type Options struct {
	// MaxBytes limits the size of the files read plus that of the data decoded
	// from them; 0 means 8 GiB. Decoders briefly need up to twice as much again
	// for each image in progress. Lower it for files from strangers.
	MaxBytes int64

	// Workers is the most images decoded at once; 0 means GOMAXPROCS. The file
	// system is only ever used by the caller's goroutine.
	Workers int
}

// Load reads a glTF 2.0 model, as JSON or GLB, with its buffers and textures.
// Skins, morph targets and animations are ignored, which leaves the model in its
// rest pose.
//
// Paths, both name and those in the file, may use backslashes and another letter
// case. They cannot leave fsys, though they follow whatever symbolic links fsys
// does: use [os.Root.FS] to confine those too.
//
// An error is one line that begins with name. It wraps [fs.ErrNotExist] if the
// model or a file it needs is missing.
func Load(fsys fs.FS, name string, opts Options) (*Model, error) {
	return load(fsys, name, opts, func(root *source.Root, file source.File) (*Model, error) {
		return loadGLTF(root, file, cmp.Or(opts.Workers, runtime.GOMAXPROCS(0)))
	})
}

// LoadImage reads a PNG or JPEG image of up to 32768 pixels a side, whatever its
// name ends in. Colour profiles and orientation tags are ignored. Paths and
// errors are as for [Load].
func LoadImage(fsys fs.FS, name string, opts Options) (*Image, error) {
	return load(fsys, name, opts, func(root *source.Root, file source.File) (*Image, error) {
		if err := admitImage(file.Data, &root.Budget); err != nil {
			return nil, err
		}
		img := &Image{Name: file.Path}
		return img, img.decode(file.Data)
	})
}

// load reads the named file, hands it to decode, and puts the name on any error.
func load[T any](fsys fs.FS, name string, opts Options, decode func(*source.Root, source.File) (*T, error)) (*T, error) {
	fail := func(err error) (*T, error) {
		if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
			name = strconv.Quote(name)
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	switch {
	case fsys == nil:
		return fail(errors.New("the file system is nil; pass one such as os.DirFS(\".\")"))
	case opts.MaxBytes < 0 || opts.Workers < 0:
		return fail(errors.New("an option is negative; use 0 for its default"))
	}
	root := source.NewRoot(fsys, cmp.Or(opts.MaxBytes, 8<<30))
	file, err := root.Read(".", name)
	if err != nil {
		return fail(err)
	}
	result, err := decode(root, file)
	if err != nil {
		return fail(err)
	}
	return result, nil
}
