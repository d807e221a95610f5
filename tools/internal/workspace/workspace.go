// Package workspace reads the modules of a checkout and the imports of their
// files, without building anything.
package workspace

import (
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
)

// Prefix starts the path of every module; the rest is its folder.
const Prefix = "github.com/ingot3d/ingot/"

// Workspace is a checkout. Paths within it use slashes and are relative to Root.
type Workspace struct {
	Root    string
	Work    *modfile.WorkFile
	Modules []*Module // every one on disk, whether or not go.work lists it
}

// Module is a folder with a go.mod.
type Module struct {
	Dir   string
	Mod   *modfile.File
	Files []File // for every platform and build tag, with tests, without testdata
}

// File is one Go source file.
type File struct {
	Path    string
	Package string
	Imports []string
}

// Dir returns the folder of the file's package.
func (f File) Dir() string { return path.Dir(f.Path) }

// IsTest reports whether only go test compiles the file.
func (f File) IsTest() bool { return strings.HasSuffix(f.Path, "_test.go") }

// FindRoot returns the nearest folder, from the working directory up, that has a go.work.
func FindRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("no go.work in this folder or above it; run inside the checkout")
}

// Load reads the checkout at root.
func Load(root string) (*Workspace, error) {
	data, err := os.ReadFile(filepath.Join(root, "go.work"))
	if err != nil {
		return nil, err
	}
	w := &Workspace{Root: root}
	if w.Work, err = modfile.ParseWork("go.work", data, nil); err != nil {
		return nil, err
	}
	if err := w.readDir(os.DirFS(root), ".", nil); err != nil {
		return nil, err
	}
	return w, nil
}

// Module returns the module in the folder dir, or nil.
func (w *Workspace) Module(dir string) *Module {
	for _, m := range w.Modules {
		if m.Dir == dir {
			return m
		}
	}
	return nil
}

// readDir reads dir, which belongs to m unless it has a go.mod of its own.
func (w *Workspace) readDir(fsys fs.FS, dir string, m *Module) error {
	name := path.Join(dir, "go.mod")
	if data, err := fs.ReadFile(fsys, name); err == nil {
		m = &Module{Dir: dir}
		if m.Mod, err = modfile.Parse(name, data, nil); err != nil {
			return err
		}
		w.Modules = append(w.Modules, m)
	}
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case ignored(name):
		case entry.IsDir():
			err = w.readDir(fsys, name, m)
		case m != nil && path.Ext(name) == ".go":
			err = m.readFile(fsys, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ignored reports whether the go command skips name, or it is a build's output.
func ignored(name string) bool {
	base := path.Base(name)
	return base[0] == '.' || base[0] == '_' || base == "testdata" || name == "bin" || name == "dist"
}

func (m *Module) readFile(fsys fs.FS, name string) error {
	source, err := fs.ReadFile(fsys, name)
	if err != nil {
		return err
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return err
	}
	file := File{Path: name, Package: syntax.Name.Name}
	for _, spec := range syntax.Imports {
		imported, err := strconv.Unquote(spec.Path.Value)
		if err != nil {
			return fmt.Errorf("%s: import %s: %w", name, spec.Path.Value, err)
		}
		file.Imports = append(file.Imports, imported)
	}
	m.Files = append(m.Files, file)
	return nil
}
