package simd

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"strings"
)

// Layout knows the structs that kernels work on, so that no offset is written twice.
type Layout struct {
	scope *types.Scope
	sizes types.Sizes
}

// ReadLayout type-checks the named files of dir.
func ReadLayout(dir string, names ...string) (*Layout, error) {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(fset, filepath.Join(dir, name), nil, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: importer.ForCompiler(fset, "source", nil), IgnoreFuncBodies: true}
	pkg, err := config.Check("wide", fset, files, nil)
	if err != nil {
		return nil, err
	}
	return &Layout{pkg.Scope(), types.SizesFor("gc", "amd64")}, nil
}

// Size returns the size of the named type in bytes.
func (l *Layout) Size(name string) int { return int(l.sizes.Sizeof(l.named(name))) }

// Offset returns where a path such as "Points[2].Gap" lies in the named type.
func (l *Layout) Offset(name, path string) int {
	offset, _ := l.find(l.named(name), path)
	return offset
}

func (l *Layout) named(name string) types.Type {
	object := l.scope.Lookup(name)
	if object == nil {
		panic("simd: no type " + name)
	}
	return object.Type()
}

func (l *Layout) find(t types.Type, path string) (int, types.Type) {
	offset := 0
	for step := range strings.SplitSeq(path, ".") {
		name, index, indexed := strings.Cut(strings.TrimSuffix(step, "]"), "[")
		_, route, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if route == nil {
			panic(fmt.Sprintf("simd: no field %s in %s", name, t))
		}
		for _, i := range route {
			fields := fieldsOf(t)
			offset += int(l.sizes.Offsetsof(fields)[i])
			t = fields[i].Type()
		}
		if indexed {
			array := t.Underlying().(*types.Array)
			i, err := strconv.Atoi(index)
			if err != nil || i >= int(array.Len()) {
				panic("simd: bad index in " + path)
			}
			t = array.Elem()
			offset += i * int(l.sizes.Sizeof(t))
		}
	}
	return offset, t
}

// padding reports whether the four bytes at offset in t belong to a blank field.
func (l *Layout) padding(t types.Type, offset int) bool {
	fields := fieldsOf(t)
	for i, at := range l.sizes.Offsetsof(fields) {
		if int(at) == offset {
			return fields[i].Name() == "_"
		}
	}
	return false
}

func fieldsOf(t types.Type) []*types.Var {
	var fields []*types.Var
	for field := range t.Underlying().(*types.Struct).Fields() {
		fields = append(fields, field)
	}
	return fields
}
