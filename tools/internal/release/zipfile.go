package release

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"

	"golang.org/x/mod/zip"

	"github.com/ingot3d/ingot/tools/internal/git"
)

// zipFile is a file in memory, as both a zip.File and its fs.FileInfo.
type zipFile struct {
	path    string
	content []byte
}

func zipFiles(files git.Tree) []zip.File {
	var list []zip.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = append(list, zipFile{name, files[name]})
	}
	return list
}

func (f zipFile) Path() string                 { return f.path }
func (f zipFile) Lstat() (fs.FileInfo, error)  { return f, nil }
func (f zipFile) Open() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f.content)), nil }
func (f zipFile) Name() string                 { return path.Base(f.path) }
func (f zipFile) Size() int64                  { return int64(len(f.content)) }
func (zipFile) Mode() fs.FileMode              { return 0o644 }
func (zipFile) ModTime() time.Time             { return time.Time{} }
func (zipFile) IsDir() bool                    { return false }
func (zipFile) Sys() any                       { return nil }
