package api

import (
	"bytes"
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

// build is a way to compile the modules.
type build struct{ os, arch, cgo string }

func (b build) String() string { return b.os + "/" + b.arch + " with CGO_ENABLED=" + b.cgo }

// listed is what go list says of a package.
type listed struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	Deps                  []string
	ImportMap             map[string]string
	DepOnly               bool
	Error                 *struct{ Err string }
}

// sources type-checks packages from their source, without function bodies.
// Unlike export data that needs no compiler, so ImGui costs a second and not minutes.
type sources struct {
	root    string
	build   build
	fset    *token.FileSet
	listed  map[string]*listed
	checked map[string]*types.Package
}

func newSources(root string, b build) *sources {
	return &sources{root, b, token.NewFileSet(), map[string]*listed{}, map[string]*types.Package{"unsafe": types.Unsafe}}
}

// list finds the packages that match, and what they import. It returns the former.
func (s *sources) list(patterns ...string) ([]*listed, error) {
	var stderr strings.Builder
	cmd := exec.Command("go", append([]string{"list", "-e", "-deps", "-json=ImportPath,Name,Dir,GoFiles,CgoFiles,Deps,ImportMap,DepOnly,Error"}, patterns...)...)
	cmd.Dir, cmd.Stderr = s.root, &stderr
	cmd.Env = append(cmd.Environ(), "GOFLAGS=-mod=readonly", "GOWORK="+filepath.Join(s.root, "go.work"),
		"GOOS="+s.build.os, "GOARCH="+s.build.arch, "CGO_ENABLED="+s.build.cgo)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w: %s", err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	var matched []*listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := &listed{}
		if err := decoder.Decode(p); err != nil {
			return nil, err
		}
		if s.listed[p.ImportPath] = p; !p.DepOnly {
			matched = append(matched, p)
		}
	}
	return matched, nil
}

// Import passes over type errors, which are the compiler's to report, and which
// C causes here. One that touches the API leaves an invalid type, which fails later.
func (s *sources) Import(path string) (*types.Package, error) {
	if pkg := s.checked[path]; pkg != nil {
		return pkg, nil
	}
	if s.listed[path] == nil {
		if _, err := s.list(path); err != nil {
			return nil, err
		}
	}
	p := s.listed[path]
	if p == nil {
		return nil, fmt.Errorf("no package %s", path)
	}
	if p.Error != nil {
		return nil, fmt.Errorf("%s: %s", path, strings.Join(strings.Fields(p.Error.Err), " "))
	}
	var files []*ast.File
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		file, err := parser.ParseFile(s.fset, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{
		IgnoreFuncBodies: true, FakeImportC: true, Sizes: types.SizesFor("gc", s.build.arch), Error: func(error) {},
		Importer: importerFunc(func(imported string) (*types.Package, error) {
			if vendored, ok := p.ImportMap[imported]; ok {
				imported = vendored
			}
			return s.Import(imported)
		}),
	}
	s.checked[path], _ = config.Check(path, s.fset, files, nil)
	return s.checked[path], nil
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }
