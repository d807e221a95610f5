package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
)

// uses holds the Go spellings of what a program takes from the binding.
type uses struct {
	names    map[string]bool // vk.Name
	commands map[string]bool // x.VK.Name
}

func scanUses(root string) (uses, error) {
	u := uses{map[string]bool{}, map[string]bool{}}
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(file, u.visit)
		return nil
	})
	return u, err
}

func (u uses) visit(n ast.Node) bool {
	sel, ok := n.(*ast.SelectorExpr)
	if !ok {
		return true
	}
	switch x := sel.X.(type) {
	case *ast.Ident:
		if x.Name == "vk" {
			u.names[sel.Sel.Name] = true
		}
	case *ast.SelectorExpr:
		if x.Sel.Name == "VK" {
			u.commands[sel.Sel.Name] = true
		}
	}
	return true
}
