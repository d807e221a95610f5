// Package codec turns Go values into JSON trees and back, by a plan made once
// for each type. It leaves references to its caller, and hands back the members
// that a type does not know, so that they can be written again.
package codec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Encoder stores references: the values that mean nothing outside a running
// program, such as entities and handles.
type Encoder interface {
	Encode(v reflect.Value) (jsontree.Node, error)
	// Omit is told of an unexported field that is left out, since no file can hold its value.
	Omit(field string, cause error)
}

// Decoder reads what an [Encoder] wrote, unless that is null.
type Decoder interface {
	Decode(n jsontree.Node, into reflect.Value) error
	// Version1 reports whether a struct that embeds JSON or text methods was written by them.
	Version1() bool
	// Encoder returns one that gives the same for a reference wherever it is saved.
	Encoder() Encoder
	// Keep returns what is to be kept of a member that no field takes.
	Keep(member jsontree.Node) jsontree.Node
}

// Rules name the types that are stored in a way of their own.
type Rules struct {
	References []reflect.Type
	IsHandle   func(reflect.Type) bool // names further references; may be nil
	Enums      []Enum
	Placements []reflect.Type // structs whose quaternions are read as unit ones
	Volatile   []reflect.Type // handles that a load would not give out again, and that hidden fields do not store
}

type form uint8

const (
	scalar form = iota
	reference
	named
	optional
	pointer
	tuple // a struct of numbers, written as an array
	complexNumber
	record
	list
	dictionary // a map with string keys
	pairs      // any other map
	ownJSON
	ownText
	opaque // no file can hold it
)

// Plan is how one type is stored.
type Plan struct {
	typ       reflect.Type
	form      form
	key, elem *Plan
	enum      *Enum
	fault     error // in the names of its fields
	volatile  bool

	fields   []field
	promoted form    // that the methods of an embedded type would give it, or scalar
	bare     bool    // it holds only that type, and is stored as that is
	former   []field // that only version 1 wrote
}

var (
	quaternionType = reflect.TypeFor[math32.Quaternion]()

	tuples = []reflect.Type{
		reflect.TypeFor[math32.Vector2](), reflect.TypeFor[math32.Vector3](), reflect.TypeFor[math32.Vector4](),
		quaternionType, reflect.TypeFor[math32.Color](), reflect.TypeFor[math32.Color4](),
	}
)

// NewPlan returns the plan of t. The error names an exported field that cannot be stored.
func NewPlan(t reflect.Type, rules Rules) (*Plan, error) {
	pl := &planner{rules, map[reflect.Type]*Plan{}}
	for i, e := range rules.Enums {
		pl.plans[e.Type] = &Plan{typ: e.Type, form: named, enum: &rules.Enums[i]}
	}
	for _, r := range rules.References {
		pl.plans[r] = &Plan{typ: r, form: reference}
	}
	p := pl.of(t)
	return p, p.check(map[*Plan]bool{})
}

type planner struct {
	Rules
	plans map[reflect.Type]*Plan
}

func (pl *planner) of(t reflect.Type) *Plan {
	if p := pl.plans[t]; p != nil {
		return p
	}
	p := &Plan{typ: t, volatile: slices.Contains(pl.Volatile, t)}
	pl.plans[t] = p
	if pl.IsHandle != nil && pl.IsHandle(t) {
		p.form = reference
		return p
	}
	if isOptional(t) {
		p.form, p.elem = optional, pl.of(t.Field(0).Type)
		return p
	}
	if p.form, p.promoted = methodsOf(t); p.promoted != scalar && embedsPointer(t) {
		p.promoted = scalar
	}
	switch kind := t.Kind(); {
	case p.form != scalar:
	case t.PkgPath() == "unique": // a copy of a handle would equal no other
		p.form = opaque
	case slices.Contains(tuples, t):
		p.form, p.fault = tuple, pl.addFields(p)
	case t.PkgPath() == "sync" && kind == reflect.Struct:
		p.form = record
	case kind == reflect.Struct:
		p.form = record
		p.fault = pl.addFields(p)
	case kind == reflect.Pointer:
		p.form, p.elem = pointer, pl.of(t.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		p.form, p.elem = list, pl.of(t.Elem())
	case kind == reflect.Map:
		pl.addEntries(p)
	case kind == reflect.Complex64 || kind == reflect.Complex128:
		p.form = complexNumber
	case kind != reflect.String && (kind > reflect.Float64 || kind == reflect.Uintptr):
		p.form = opaque
	}
	return p
}

func isOptional(t reflect.Type) bool {
	return t.PkgPath() == reflect.TypeFor[opt.Value[bool]]().PkgPath()
}

// isWhole reports whether a struct is stored as one value even where it is embedded.
func isWhole(t reflect.Type) bool {
	own, _ := methodsOf(t)
	return own != scalar || isOptional(t) || t.PkgPath() == "unique"
}

func (pl *planner) addEntries(p *Plan) {
	p.form, p.key = pairs, pl.of(p.typ.Key())
	if p.key.form == scalar && p.key.typ.Kind() == reflect.String {
		p.form = dictionary
	}
	p.elem = pl.of(p.typ.Elem())
}

// check looks for what cannot be stored, as far as the hidden fields.
func (p *Plan) check(seen map[*Plan]bool) error {
	switch {
	case p == nil || seen[p]:
		return nil
	case p.form == opaque && p.typ.Kind() != reflect.Struct:
		return fmt.Errorf("%w; tag the field `json:\"-\"` to leave it out", p.errOpaque())
	case p.fault != nil:
		return p.fault
	}
	seen[p] = true
	for _, f := range p.fields {
		if f.hidden {
			continue
		}
		if err := f.plan.check(seen); err != nil {
			return fmt.Errorf("field %s: %w", f.goName(), err)
		}
	}
	if err := p.key.check(seen); err != nil {
		return err
	}
	return p.elem.check(seen)
}

func (p *Plan) errOpaque() error { return fmt.Errorf("a value of type %v cannot be stored", p.typ) }

// open returns the value and the flag of an opt.Value, which has no setter that
// reflection could call. Its own JSON methods would not reach references.
func open(v reflect.Value) (value, set reflect.Value) { return expose(v.Field(0)), expose(v.Field(1)) }
