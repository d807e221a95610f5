package asset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"strconv"
	"strings"
	"unicode"

	"github.com/ingot3d/ingot/asset/internal/source"
)

// Options adjusts a load. The zero value suits most uses.
type Options struct {
	// MaxBytes limits the size of the files read plus that of the data decoded
	// from them. Decoders briefly need more for each image in progress. Lower it
	// for files from strangers.
	//
	// 0 means 8 GiB, and limits images further: each to the pixels of 16384 x 16384,
	// and all, with their decoders' memory, to 1.5 GiB plus 32 times the bytes read.
	MaxBytes int64

	// Workers is the most images decoded, or meshes simplified, at once; 0 means
	// GOMAXPROCS. The file system is only ever used by one goroutine.
	Workers int

	// Images is shared with other loads, so that models which have the same
	// texture hold one copy of it. With nil, a load's images are its own.
	Images *ImageCache

	// GenerateLODs gives a model levels of detail, as [Model.GenerateLODs] does with no options.
	GenerateLODs bool

	// KeepLODNodes leaves glTF nodes that are named X_LOD1, X_LOD2 and so on in the scenes,
	// for a program that chooses among them itself. Otherwise they become the LODs of X_LOD0's meshes.
	KeepLODNodes bool
}

// Load reads a model with its buffers, materials and textures: Wavefront OBJ if
// name ends in .obj, and otherwise glTF 2.0, as JSON or GLB.
//
// Paths, both name and those in the file, may use backslashes and another letter
// case. They cannot leave fsys, though they follow whatever symbolic links fsys
// does: use [os.Root.FS] to confine those too.
//
// An error is one line that begins with name. It wraps [fs.ErrNotExist] if the
// model or a file it needs is missing.
func Load(fsys fs.FS, name string, opts Options) (*Model, error) {
	return load(&progress{ctx: context.Background()}, fsys, name, opts, decodeModel)
}

// LoadImage reads an image of up to 32768 pixels a side, whatever its name ends
// in: PNG, JPEG or WebP as [RGBA8], or Radiance HDR as [RGBA32F]. It is turned upright
// as its EXIF orientation says. The numbers are those stored, with no colour profile
// or HDR EXPOSURE applied. Paths and errors are as for [Load].
func LoadImage(fsys fs.FS, name string, opts Options) (*Image, error) {
	return load(&progress{ctx: context.Background()}, fsys, name, opts, decodeImage)
}

// FindFile returns the spelling in fsys of a name that may use backslashes and
// another letter case, as [Load] finds its files. The error wraps [fs.ErrNotExist] if
// there is none, and names two files if either could be meant.
func FindFile(fsys fs.FS, name string) (string, error) {
	found, _, err := source.NewRoot(fsys, 0).Find(".", name)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return found, nil
}

// loading is the state of one load.
type loading struct {
	root     *source.Root
	progress *progress
	workers  int
	cache    *ImageCache // nil for none

	generateLODs, keepLODNodes bool
}

type decoder[T any] func(loading, source.File) (*T, error)

func decodeModel(l loading, file source.File) (*Model, error) {
	read := loadGLTF
	if strings.EqualFold(path.Ext(file.Path), ".obj") {
		read = loadOBJ
	}
	if !l.generateLODs {
		return read(l, file)
	}
	l.progress.reserved = 0.7
	model, err := read(l, file)
	if err != nil {
		return nil, err
	}
	jobs := model.lodJobs()
	if err := jobs.admit(&l.root.Budget); err != nil {
		return nil, fmt.Errorf("levels of detail: %w", err)
	}
	return model, jobs.run(l.progress, LODOptions{}, l.workers)
}

func decodeImage(l loading, file source.File) (_ *Image, err error) {
	var job imageJob
	if isHDR(file.Data) {
		job, err = l.admitHDR(file.Path, file.Data)
	} else {
		job, err = l.admitImage(file.Path, file.Data, true)
	}
	if err != nil {
		return nil, err
	}
	l.progress.begin(1, len(file.Data))
	return job.image, job.run(l.progress)
}

// load reads the named file, hands it to decode, and puts the name on any error.
func load[T any](p *progress, fsys fs.FS, name string, opts Options, decode decoder[T]) (*T, error) {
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
	case p.ctx.Err() != nil:
		return fail(p.ctx.Err())
	}
	p.begin(0.05, 1)
	root := source.NewRoot(fsys, opts.MaxBytes)
	file, err := root.Read(".", name)
	if err != nil {
		return fail(err)
	}
	if err := p.advance(1); err != nil {
		return fail(err)
	}
	result, err := decode(loading{root, p, cmp.Or(opts.Workers, runtime.GOMAXPROCS(0)), opts.Images, opts.GenerateLODs, opts.KeepLODNodes}, file)
	if err != nil {
		return fail(err)
	}
	return result, nil
}
