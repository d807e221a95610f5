// Package typecheck reads packages from their source, for any platform. It needs
// no compiler, so ImGui or another system's standard library costs a second and not minutes.
package typecheck

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Build is a way to compile the modules: GOOS, GOARCH and CGO_ENABLED.
type Build struct{ OS, Arch, Cgo string }

func (b Build) String() string { return b.OS + "/" + b.Arch + " with CGO_ENABLED=" + b.Cgo }

// Listed is what go list says of a package.
type Listed struct {
	ImportPath, Name, Dir     string
	GoFiles, CgoFiles, SFiles []string
	Deps                      []string
	ImportMap                 map[string]string
	DepOnly                   bool
	Error                     *struct{ Err string }
}

// resolve returns the package that an import in p stands for, which may be vendored.
func (p *Listed) resolve(imported string) string { return cmp.Or(p.ImportMap[imported], imported) }

// Sources holds the packages of a workspace that have been read for one build.
type Sources struct {
	Root   string
	Build  Build
	Fset   *token.FileSet
	Listed map[string]*Listed // by import path

	checked map[string]*types.Package
}

// New reads nothing yet.
func New(root string, b Build) *Sources {
	return &Sources{root, b, token.NewFileSet(), map[string]*Listed{}, map[string]*types.Package{"unsafe": types.Unsafe}}
}

// List finds the packages that match, and what they import. It returns the former.
func (s *Sources) List(patterns ...string) ([]*Listed, error) {
	var stderr strings.Builder
	const fields = "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,SFiles,Deps,ImportMap,DepOnly,Error"
	cmd := exec.Command("go", append([]string{"list", "-e", "-deps", fields}, patterns...)...)
	cmd.Dir, cmd.Stderr = s.Root, &stderr
	cmd.Env = append(cmd.Environ(), "GOFLAGS=-mod=readonly", "GOWORK="+filepath.Join(s.Root, "go.work"),
		"GOOS="+s.Build.OS, "GOARCH="+s.Build.Arch, "CGO_ENABLED="+s.Build.Cgo)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w: %s", err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	var matched []*Listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := &Listed{}
		if err := decoder.Decode(p); err != nil {
			return nil, err
		}
		if s.Listed[p.ImportPath] = p; !p.DepOnly {
			matched = append(matched, p)
		}
	}
	return matched, nil
}

// Import reads a package's declarations. It passes over type errors, which C causes
// here. One that touches the API leaves an invalid type, which fails where it is used.
func (s *Sources) Import(path string) (*types.Package, error) {
	if pkg := s.checked[path]; pkg != nil {
		return pkg, nil
	}
	p, files, err := s.parse(path)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		s.dropImportsOfBodies(p, file)
	}
	config := s.config(p)
	config.IgnoreFuncBodies, config.FakeImportC, config.Error = true, true, func(error) {}
	s.checked[path], _ = config.Check(path, s.Fset, files, nil)
	return s.checked[path], nil
}

// Check returns the first error that the compiler would find in a package without cgo.
// A package that is checked before its importers is read only once.
func (s *Sources) Check(path string) error {
	p, files, err := s.parse(path)
	if err != nil {
		return err
	}
	pkg, err := s.config(p).Check(path, s.Fset, files, nil)
	if err == nil && s.checked[path] == nil {
		s.checked[path] = pkg
	}
	if err != nil || len(p.SFiles) > 0 {
		return err
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body == nil && !importsUnsafe(file) {
				return fmt.Errorf("%s: %s has neither a body nor assembly", s.Fset.Position(f.Pos()), f.Name)
			}
		}
	}
	return nil
}

// importsUnsafe reports whether a file may get a function's body by go:linkname.
func importsUnsafe(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return i.Path.Value == `"unsafe"` })
}

func (s *Sources) parse(path string) (*Listed, []*ast.File, error) {
	if s.Listed[path] == nil {
		if _, err := s.List(path); err != nil {
			return nil, nil, err
		}
	}
	p := s.Listed[path]
	if p == nil {
		return nil, nil, fmt.Errorf("no package %s", path)
	}
	if p.Error != nil {
		return nil, nil, fmt.Errorf("%s: %s", path, strings.Join(strings.Fields(p.Error.Err), " "))
	}
	var files []*ast.File
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		file, err := parser.ParseFile(s.Fset, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
	}
	return p, files, nil
}

func (s *Sources) config(p *Listed) *types.Config {
	return &types.Config{
		Sizes: types.SizesFor("gc", s.Build.Arch),
		Importer: ImporterFunc(func(imported string) (*types.Package, error) {
			return s.Import(p.resolve(imported))
		}),
	}
}

// ImporterFunc makes a function a [types.Importer].
type ImporterFunc func(path string) (*types.Package, error)

// Import calls f.
func (f ImporterFunc) Import(path string) (*types.Package, error) { return f(path) }
