package api

import (
	"bytes"
	"cmp"
	"fmt"
	"go/constant"
	"go/format"
	"go/types"
	"maps"
	"math/big"
	"path"
	"slices"
	"strconv"
	"strings"
)

// printer writes one package's part of a surface as Go declarations, in the order of their names.
type printer struct {
	surface
	pkg     *types.Package
	imports map[string]string // paths, by the name that each has here
	body    bytes.Buffer
}

func (s surface) print(pkg *types.Package) ([]byte, error) {
	p := &printer{surface: s, pkg: pkg, imports: map[string]string{}}
	kind := ""
	for _, object := range slices.SortedFunc(maps.Keys(s.objects[pkg]), byName) {
		// Constants and variables run on; everything else stands apart.
		if now := fmt.Sprintf("%T", object); now != kind || now == "*types.TypeName" {
			kind = now
			p.line()
		}
		p.declare(object)
	}
	text := fmt.Appendf(nil, "// Written by make api. DO NOT EDIT.\n\npackage %s\n\n", pkg.Name())
	for _, name := range slices.Sorted(maps.Keys(p.imports)) {
		if imported := p.imports[name]; name == path.Base(imported) {
			text = fmt.Appendf(text, "import %q\n", imported)
		} else {
			text = fmt.Appendf(text, "import %s %q\n", name, imported)
		}
	}
	text, err := format.Source(append(text, p.body.Bytes()...))
	if err != nil {
		return nil, fmt.Errorf("%s: its API has a type that is not known; see that it builds, and exposes no C type: %w", pkg.Path(), err)
	}
	return text, nil
}

func byName[T types.Object](a, b T) int { return cmp.Compare(a.Name(), b.Name()) }

func (p *printer) line(parts ...string) { p.body.WriteString(strings.Join(parts, "") + "\n") }

func (p *printer) qualify(pkg *types.Package) string {
	if pkg == p.pkg {
		return ""
	}
	name := pkg.Name()
	for p.imports[name] != "" && p.imports[name] != pkg.Path() || p.pkg.Scope().Lookup(name) != nil {
		name += "_"
	}
	p.imports[name] = pkg.Path()
	return name
}

func (p *printer) spell(t types.Type) string { return types.TypeString(t, p.qualify) }

func (p *printer) signature(f *types.Func) string {
	if !f.Exported() {
		return f.Name() + "()" // it only seals an interface, so the rest is free to change
	}
	return f.Name() + strings.TrimPrefix(p.spell(f.Type()), "func")
}

func (p *printer) declare(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		if basic, ok := object.Type().(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
			p.line("const ", object.Name(), " = ", literal(object.Val(), basic.Kind()))
		} else {
			kind := object.Type().Underlying().(*types.Basic).Kind()
			p.line("const ", object.Name(), " ", p.spell(object.Type()), " = ", literal(object.Val(), kind))
		}
	case *types.Var:
		p.line("var ", object.Name(), " ", p.spell(object.Type()))
	case *types.Func:
		p.line("func ", p.signature(object))
	case *types.TypeName:
		switch t := object.Type().(type) {
		case *types.Alias:
			p.line("type ", object.Name(), p.parameters(t.TypeParams()), " = ", p.spell(t.Rhs()))
		case *types.Named:
			p.declareNamed(t)
		}
	}
}

func (p *printer) parameters(params *types.TypeParamList) string {
	if params.Len() == 0 {
		return ""
	}
	text := "["
	for param := range params.TypeParams() {
		text += param.Obj().Name() + " " + p.spell(param.Constraint()) + ","
	}
	return text + "]"
}

func (p *printer) declareNamed(t *types.Named) {
	head := "type " + t.Obj().Name() + p.parameters(t.TypeParams()) + " "
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		p.line(head, "struct {")
		p.fields(underlying)
		p.line("}")
	case *types.Interface:
		p.line(head, "interface {")
		for embedded := range underlying.EmbeddedTypes() {
			p.line(p.spell(embedded))
		}
		for _, method := range slices.SortedFunc(underlying.ExplicitMethods(), byName) {
			p.line(p.signature(method))
		}
		p.line("}")
	default:
		p.line(head, p.spell(underlying))
	}
	for _, method := range slices.SortedFunc(t.Methods(), byName) {
		if method.Exported() || p.sealing[method.Id()] {
			p.line("func (", p.spell(method.Signature().Recv().Type()), ") ", p.signature(method))
		}
	}
}

// fields writes the fields that show. Blank ones stand for the rest, and keep
// only their effect on whether the struct is comparable.
func (p *printer) fields(s *types.Struct) {
	hidden := map[string]bool{}
	for i := range s.NumFields() {
		field, name, tag := s.Field(i), "", s.Tag(i)
		if !shows(field) {
			hidden["struct{}"] = true
			standIns(field.Type(), hidden)
			continue
		}
		if !field.Embedded() {
			name = field.Name() + " "
		}
		if strings.ContainsAny(tag, "`\n") {
			tag = " " + strconv.Quote(tag)
		} else if tag != "" {
			tag = " `" + tag + "`"
		}
		p.line(name, p.spell(field.Type()), tag)
	}
	if hidden[incomparable] {
		hidden = map[string]bool{incomparable: true}
	}
	for _, t := range slices.Sorted(maps.Keys(hidden)) {
		p.line("_ ", t)
	}
}

const incomparable = "[0]func()"

// standIns adds types that are comparable just when t is.
func standIns(t types.Type, to map[string]bool) {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		to[param.Obj().Name()] = true
		return
	}
	switch t := t.Underlying().(type) {
	case *types.Array:
		standIns(t.Elem(), to)
	case *types.Struct:
		for field := range t.Fields() {
			standIns(field.Type(), to)
		}
	case *types.Slice, *types.Map, *types.Signature:
		to[incomparable] = true
	}
}

// literal writes a constant exactly, and so that an untyped one keeps its kind.
func literal(value constant.Value, kind types.BasicKind) string {
	switch kind {
	case types.Float32:
		f, _ := constant.Float32Val(value)
		return strconv.FormatFloat(float64(f), 'g', -1, 32)
	case types.Float64:
		f, _ := constant.Float64Val(value)
		return strconv.FormatFloat(f, 'g', -1, 64)
	case types.UntypedRune:
		return "'\\x00' + " + value.ExactString()
	case types.UntypedFloat:
		if ratio, ok := new(big.Rat).SetString(value.ExactString()); ok {
			if digits, exact := ratio.FloatPrec(); exact {
				return ratio.FloatString(max(digits, 1))
			}
			return ratio.Num().String() + ".0 / " + ratio.Denom().String()
		}
	}
	return value.ExactString()
}
