package typecheck

import (
	"go/ast"
	"slices"
	"strings"
)

// dropImportsOfBodies removes the imports that no declaration of a file in p names.
// Most of the standard library is then never read.
func (s *Sources) dropImportsOfBodies(p *Listed, file *ast.File) {
	named := map[string]bool{".": true}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				named[name.Name] = true
			}
		}
		_, isBody := node.(*ast.BlockStmt)
		return !isBody
	})
	unused := func(spec ast.Spec) bool {
		i, ok := spec.(*ast.ImportSpec)
		if !ok {
			return false
		}
		if i.Name != nil {
			return !named[i.Name.Name]
		}
		imported := s.Listed[p.resolve(strings.Trim(i.Path.Value, `"`))]
		return imported != nil && imported.Name != "" && !named[imported.Name]
	}
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		if ok {
			group.Specs = slices.DeleteFunc(group.Specs, unused)
		}
		return ok && len(group.Specs) == 0
	})
}
