package scenefile

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// constantsOf lists the exported names of a package's const blocks that name the type.
func constantsOf(t *testing.T, path, typeName string) (names []string) {
	pkg, err := build.Import(path, ".", 0)
	require.NoError(t, err)
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for _, decl := range file.Decls {
			block, ok := decl.(*ast.GenDecl)
			if !ok || block.Tok != token.CONST {
				continue
			}
			typed := false
			for _, spec := range block.Specs {
				value := spec.(*ast.ValueSpec)
				if given, ok := value.Type.(*ast.Ident); ok {
					typed = given.Name == typeName
				}
				if typed && value.Names[0].IsExported() {
					names = append(names, value.Names[0].Name)
				}
			}
		}
	}
	return names
}

func TestEveryConstantHasAWord(t *testing.T) {
	for _, enum := range enums {
		assert.Len(t, constantsOf(t, enum.Type.PkgPath(), enum.Type.Name()), len(enum.Names), "%v: give each constant a name in scene.Enumerations", enum.Type)
	}
}
