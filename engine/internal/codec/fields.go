package codec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

type field struct {
	name    string   // that is written
	aliases []string // that are read too
	path    string   // as Go would select it, such as "Base.HP"; it is unique, and always read
	index   []int
	plan    *Plan

	// A hidden field is unexported, or shadowed by another. It stops neither a
	// registration nor a save: a value that no file can hold is reported and left out.
	hidden   bool
	rotation bool // a quaternion that is read as a unit one
}

// of returns the field of an addressable struct for writing, exported or not.
func (f *field) of(v reflect.Value) reflect.Value { return expose(v.FieldByIndex(f.index)) }

func expose(v reflect.Value) reflect.Value {
	if v.CanSet() {
		return v
	}
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// addFields takes the fields of an embedded struct as the outer one's own, so the
// name of a Go type reaches a file only where it tells two fields apart.
func (pl *planner) addFields(p *Plan) error {
	visible := reflect.VisibleFields(p.typ)
	pl.gather(p, p.typ, field{}, visible)
	for i := range p.fields {
		if f := &p.fields[i]; !f.hidden {
			for _, name := range append([]string{f.name}, f.aliases...) {
				if slices.ContainsFunc(p.fields[:i], func(o field) bool { return !o.hidden && o.answersTo(name, equal) }) {
					return fmt.Errorf("field %s: another field is stored as %q; rename one", f.goName(), name)
				}
			}
		}
	}
	p.qualifyHidden()
	p.bare = p.promoted != scalar && len(p.fields) == 1 && p.typ.FieldByIndex(p.fields[0].index).Anonymous
	if p.promoted == scalar {
		pl.addFormer(p, visible)
	}
	return nil
}

// gather adds the fields of t, which is p's type or the struct that outer embeds.
func (pl *planner) gather(p *Plan, t reflect.Type, outer field, visible []reflect.StructField) {
	for member := range t.Fields() {
		name, stored := storedName(member)
		f := field{name: cmp.Or(name, member.Name), path: outer.path + "." + member.Name, index: slices.Concat(outer.index, member.Index)}
		switch {
		case !stored:
		case member.Anonymous && name == "" && member.Type.Kind() == reflect.Struct && !isWhole(member.Type):
			pl.gather(p, member.Type, f, visible)
		default:
			shadowed := !slices.ContainsFunc(visible, func(v reflect.StructField) bool { return slices.Equal(v.Index, f.index) })
			f.aliases = strings.FieldsFunc(member.Tag.Get("was"), func(c rune) bool { return c == ',' || c == ' ' })
			if len(f.index) > 1 {
				f.path = f.path[1:]
			}
			if shadowed && name == "" {
				f.name = f.path
			}
			f.hidden = shadowed || !member.IsExported()
			f.rotation = member.Type == quaternionType && slices.Contains(pl.Placements, t)
			f.plan = pl.of(member.Type)
			p.fields = append(p.fields, f)
		}
	}
}

// storedName returns the name in a field's tag, if any. A lock is never stored:
// nothing would release one that came back held.
func storedName(f reflect.StructField) (name string, stored bool) {
	tag := f.Tag.Get("json")
	name, _, _ = strings.Cut(tag, ",")
	return name, tag != "-" && f.Tag.Get("ecs") == "" && f.Name != "_" && (f.Type.PkgPath() != "sync" || f.IsExported() && !f.Anonymous)
}

// qualifyHidden leaves a name, in any letter case, to the field that is not hidden.
func (p *Plan) qualifyHidden() {
	for i := range p.fields {
		f := &p.fields[i]
		taken := func(name string) bool {
			for j := range p.fields {
				if o := &p.fields[j]; j != i && (!o.hidden && o.answersTo(name, strings.EqualFold) || o.name == name) {
					return true
				}
			}
			return false
		}
		if f.hidden {
			if f.aliases = slices.DeleteFunc(f.aliases, taken); taken(f.name) {
				f.name = f.path
			}
		}
	}
}

// addFormer lists the fields that version 1 took from embedded structs which are stored whole.
func (pl *planner) addFormer(p *Plan, visible []reflect.StructField) {
	for _, f := range p.fields {
		if embedded := p.typ.FieldByIndex(f.index); !embedded.Anonymous || embedded.Type.Kind() != reflect.Struct {
			continue
		}
		for _, v := range visible {
			name, stored := storedName(v)
			if stored && v.IsExported() && len(v.Index) > len(f.index) && slices.Equal(v.Index[:len(f.index)], f.index) {
				p.former = append(p.former, field{name: cmp.Or(name, v.Name), index: v.Index, plan: pl.of(v.Type)})
			}
		}
	}
}

func (f *field) goName() string { return strings.TrimPrefix(f.path, ".") }

func equal(a, b string) bool { return a == b }

func (f *field) answersTo(key string, same func(a, b string) bool) bool {
	return same(f.name, key) || slices.ContainsFunc(f.aliases, func(alias string) bool { return same(alias, key) })
}

// find returns the index of the field with that key for a name, in any letter case, or -1.
func find(fields []field, key string) int {
	for _, same := range [...]func(a, b string) bool{equal, strings.EqualFold} {
		for i := range fields {
			if f := &fields[i]; f.answersTo(key, same) || f.path != "" && same(f.path, key) {
				return i
			}
		}
	}
	return -1
}
