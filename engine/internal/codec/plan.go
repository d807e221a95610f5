// Package codec turns Go values into JSON trees and back, by a plan made once
// for each type. It leaves references to its caller, and hands back the members
// that a type does not know, so that they can be written again.
package codec

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/engine/internal/jsontree"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Encoder stores references: the values that mean nothing outside a running
// program, such as entities and handles.
type Encoder interface {
	Encode(v reflect.Value) (jsontree.Node, error)
}

// Decoder reads what an [Encoder] wrote, unless that is null.
type Decoder interface {
	Decode(n jsontree.Node, into reflect.Value) error
}

type form uint8

const (
	scalar form = iota
	reference
	named
	optional
	pointer
	tuple // a struct of numbers, written as an array
	record
	list
	dictionary // a map with string keys
	pairs      // any other map
	ownJSON
	ownText
)

// Plan is how one type is stored.
type Plan struct {
	typ       reflect.Type
	form      form
	key, elem *Plan
	fields    []field
	enum      *Enum
}

type field struct {
	names []string // the first is written
	index []int
	plan  *Plan
}

var tuples = []reflect.Type{
	reflect.TypeFor[math32.Vector2](), reflect.TypeFor[math32.Vector3](), reflect.TypeFor[math32.Vector4](),
	reflect.TypeFor[math32.Quaternion](), reflect.TypeFor[math32.Color](), reflect.TypeFor[math32.Color4](),
}

// NewPlan returns the plan of t, in which values of the given types are
// references, and those of the enums have names. The error names a field that cannot be stored.
func NewPlan(t reflect.Type, references []reflect.Type, enums []Enum) (*Plan, error) {
	plans := planner{}
	for i, e := range enums {
		plans[e.Type] = &Plan{typ: e.Type, form: named, enum: &enums[i]}
	}
	for _, r := range references {
		plans[r] = &Plan{typ: r, form: reference}
	}
	return plans.of(t)
}

type planner map[reflect.Type]*Plan

func (plans planner) of(t reflect.Type) (p *Plan, err error) {
	if p = plans[t]; p != nil {
		return p, nil
	}
	p = &Plan{typ: t}
	plans[t] = p
	switch kind := t.Kind(); {
	case t.PkgPath() == reflect.TypeFor[opt.Value[bool]]().PkgPath():
		p.form = optional
		p.elem, err = plans.of(t.Field(0).Type)
	case implements[json.Marshaler](t) && implements[json.Unmarshaler](t):
		p.form = ownJSON
	case implements[encoding.TextMarshaler](t) && implements[encoding.TextUnmarshaler](t):
		p.form = ownText
	case kind == reflect.Struct:
		p.form = record
		if slices.Contains(tuples, t) {
			p.form = tuple
		}
		err = plans.addFields(p)
	case kind == reflect.Pointer:
		p.form = pointer
		p.elem, err = plans.of(t.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		p.form = list
		p.elem, err = plans.of(t.Elem())
	case kind == reflect.Map:
		err = plans.addEntries(p)
	case kind != reflect.String && (kind > reflect.Float64 || kind == reflect.Uintptr):
		err = fmt.Errorf("a %v cannot be stored; tag the field `json:\"-\"` to leave it out", t)
	}
	return p, err
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func (plans planner) addEntries(p *Plan) (err error) {
	if p.key, err = plans.of(p.typ.Key()); err != nil {
		return err
	}
	p.form = pairs
	if p.key.form == scalar && p.key.typ.Kind() == reflect.String {
		p.form = dictionary
	}
	p.elem, err = plans.of(p.typ.Elem())
	return err
}

// addFields takes the fields of an embedded struct as the outer one's own, so
// that the name of a Go type never reaches a file.
func (plans planner) addFields(p *Plan) error {
	var closed []int // the last field whose own fields are not to be taken
	for _, f := range reflect.VisibleFields(p.typ) {
		if closed != nil && len(f.Index) > len(closed) && slices.Equal(f.Index[:len(closed)], closed) {
			continue
		}
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		stored := name != "-" && f.Tag.Get("ecs") == ""
		if stored && f.Anonymous && name == "" && f.Type.Kind() == reflect.Struct {
			continue
		}
		closed = f.Index
		if !stored || !f.IsExported() {
			continue
		}
		plan, err := plans.of(f.Type)
		if err != nil {
			return fmt.Errorf("field %s: %w", f.Name, err)
		}
		names := append([]string{cmp.Or(name, f.Name)}, strings.FieldsFunc(f.Tag.Get("was"), func(c rune) bool { return c == ',' || c == ' ' })...)
		for _, name := range names {
			if p.exactField(name) >= 0 {
				return fmt.Errorf("field %s: another field is stored as %q; rename one", f.Name, name)
			}
		}
		p.fields = append(p.fields, field{names, f.Index, plan})
	}
	return nil
}

func (p *Plan) exactField(key string) int {
	return slices.IndexFunc(p.fields, func(f field) bool { return slices.Contains(f.names, key) })
}

// field finds a field by any of its names, in any letter case, or returns -1.
func (p *Plan) field(key string) int {
	if i := p.exactField(key); i >= 0 {
		return i
	}
	return slices.IndexFunc(p.fields, func(f field) bool {
		return slices.ContainsFunc(f.names, func(name string) bool { return strings.EqualFold(name, key) })
	})
}

// open returns the value and the flag of an opt.Value, which has no setter that
// reflection could call. Its own JSON methods would not reach references.
func open(v reflect.Value) (value, set reflect.Value) {
	expose := func(f reflect.Value) reflect.Value { return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem() }
	return expose(v.Field(0)), expose(v.Field(1))
}
