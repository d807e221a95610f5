package api

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"

	"github.com/ingot3d/ingot/tools/internal/typecheck"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Comparison is how a checkout's API differs from its record.
type Comparison struct {
	Breaking []string // a line for each change that could stop a user's program compiling
	Stale    []string // the files of the record that are out of date, for whatever cause

	root     string
	old, now record
}

// Compare reads the API of the checkout at root, and its record.
func Compare(root string) (*Comparison, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	c, s := &Comparison{root: root}, typecheck.New(root, builds[0])
	if c.old, err = readRecord(root); err != nil {
		return nil, err
	}
	if c.now, err = takeRecord(s); err != nil {
		return nil, err
	}
	for _, path := range c.old.differences(c.now) {
		c.Stale = append(c.Stale, fileOf(path))
	}
	// Both sides are read back from text, so that what the text leaves out is no difference.
	old, err := c.old.check(s)
	if err != nil {
		return nil, fmt.Errorf("%w; restore the record from git", err)
	}
	now, err := c.now.check(s)
	if err != nil {
		return nil, fmt.Errorf("the API as it would be recorded is not valid Go; see that the modules build: %w", err)
	}
	for _, path := range slices.Sorted(maps.Keys(old)) {
		for _, change := range breakingChanges(old[path], now[path]) {
			c.Breaking = append(c.Breaking, strings.TrimPrefix(path, workspace.Prefix)+": "+change)
		}
	}
	return c, nil
}

// Record writes the present API over the record, whether or not it breaks.
func (c *Comparison) Record() error { return c.now.write(c.root, c.old) }

func breakingChanges(old, now *types.Package) []string {
	if now == nil {
		return []string{"the package is removed, or no longer reached"}
	}
	var changes []string
	for _, change := range apidiff.Changes(old, now).Changes {
		if !change.Compatible {
			changes = append(changes, change.Message)
		}
	}
	return changes
}

// check type-checks a record. Packages outside Ingot come from s.
func (r record) check(s *typecheck.Sources) (map[string]*types.Package, error) {
	checked := map[string]*types.Package{}
	var load typecheck.ImporterFunc
	load = func(path string) (*types.Package, error) {
		if !strings.HasPrefix(path, workspace.Prefix) {
			return s.Import(path)
		}
		if pkg, seen := checked[path]; pkg != nil {
			return pkg, nil
		} else if seen || r[path] == nil {
			return nil, fmt.Errorf("%s is missing, or imports itself", fileOf(path))
		}
		checked[path] = nil
		file, err := parser.ParseFile(s.Fset, fileOf(path), r[path], parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				f.Body = &ast.BlockStmt{} // a generic function must have one
			}
		}
		config := types.Config{Importer: load, IgnoreFuncBodies: true, Sizes: types.SizesFor("gc", s.Build.Arch)}
		checked[path], err = config.Check(path, s.Fset, []*ast.File{file}, nil)
		return checked[path], err
	}
	for _, path := range slices.Sorted(maps.Keys(r)) {
		if _, err := load(path); err != nil {
			return nil, err
		}
	}
	return checked, nil
}
