package api

import (
	"go/types"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// surface is all that a user can touch: the exported names of public packages,
// and the types that those lead to, though they be unexported or internal.
type surface struct {
	objects map[*types.Package]map[types.Object]bool
	sealing map[string]bool // the ids of the unexported methods of its interfaces
}

func surfaceOf(public []*types.Package) surface {
	s := surface{map[*types.Package]map[types.Object]bool{}, map[string]bool{}}
	for _, pkg := range public {
		s.objects[pkg] = map[types.Object]bool{}
	}
	for _, pkg := range public {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				s.add(object)
			}
		}
	}
	return s
}

func (s surface) add(object types.Object) {
	pkg := object.Pkg()
	if pkg == nil || !strings.HasPrefix(pkg.Path(), workspace.Prefix) || s.objects[pkg][object] {
		return
	}
	if s.objects[pkg] == nil {
		s.objects[pkg] = map[types.Object]bool{}
	}
	s.objects[pkg][object] = true
	if _, isType := object.(*types.TypeName); !isType {
		s.walk(object.Type())
		return
	}
	switch t := object.Type().(type) {
	case *types.Alias:
		s.walkConstraints(t.TypeParams())
		s.walk(t.Rhs())
	case *types.Named:
		s.walkConstraints(t.TypeParams())
		if fields, ok := t.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				if shows(field) {
					s.walk(field.Type())
				}
			}
		} else {
			s.walk(t.Underlying())
		}
		for method := range t.Methods() {
			if method.Exported() {
				s.walk(method.Type())
			}
		}
	}
}

func (s surface) walk(t types.Type) {
	switch t := t.(type) {
	case interface { // *types.Named and *types.Alias
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		if name := t.Obj(); name.Pkg() != nil {
			s.add(name.Pkg().Scope().Lookup(name.Name())) // an instance has an object of its own
		}
		for arg := range t.TypeArgs().Types() {
			s.walk(arg)
		}
	case *types.Map:
		s.walk(t.Key())
		s.walk(t.Elem())
	case interface{ Elem() types.Type }:
		s.walk(t.Elem())
	case *types.Signature:
		s.walkConstraints(t.TypeParams())
		s.walk(t.Params())
		s.walk(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			s.walk(v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			s.walk(field.Type())
		}
	case *types.Union:
		for term := range t.Terms() {
			s.walk(term.Type())
		}
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			s.walk(embedded)
		}
		for method := range t.ExplicitMethods() {
			if method.Exported() {
				s.walk(method.Type())
			} else {
				s.sealing[method.Id()] = true
			}
		}
	}
}

func (s surface) walkConstraints(params *types.TypeParamList) {
	for param := range params.TypeParams() {
		s.walk(param.Constraint())
	}
}

// shows reports whether a user can see a field, or what is promoted through it.
func shows(field *types.Var) bool {
	if field.Exported() || !field.Embedded() {
		return field.Exported()
	}
	t := field.Type()
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for inner := range fields.Fields() {
			if inner.Exported() || inner.Embedded() {
				return true
			}
		}
	}
	return types.NewMethodSet(t).Len() > 0 || types.NewMethodSet(types.NewPointer(t)).Len() > 0
}
