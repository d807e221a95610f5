package scene

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/math32/opt"
)

// Fields describes some of a struct's exported fields, by their names in Go. Those of an embedded struct count as its own.
type Fields map[string]Field

// Field tells an editor how to show a field. It does not restrict what code or a file puts there.
//
// On a vector, array, slice, map or optional, all but Placeholder apply to what that holds.
type Field struct {
	// Min and Max bound a number, in its own unit, unless both are 0. With both
	// finite it gets a slider; for an open end, give [math.Inf].
	Min, Max float64
	// Unit follows a number, such as "m/s". [Radians], and Radians + "/s", are shown and typed as degrees.
	Unit    string
	Tooltip string

	// Placeholder is the value that the component's code uses while the field is zero or, in an
	// [opt.Value] or a pointer, unset. It has the type of the value, or is a number that fits it.
	Placeholder any
	// ZeroLabel is shown for a 0 that stands for no one number, such as "No limit".
	ZeroLabel string

	Hidden    bool // it is still stored
	ReadOnly  bool
	Multiline bool // of a string

	Fields Fields // of a struct
}

// Radians is the [Field.Unit] of an angle.
const Radians = "rad"

// Fields returns what was registered, and what the engine knows of its own structs within the component, such as a
// physics.Surface. Each Placeholder has the exact type of its value. The result must not be changed.
func (t *Type) Fields() Fields { return t.fields }

// resolve checks fs against the struct type t, and returns a copy with the types within it described too.
// Outer has the structs around t, which may contain itself.
func (fs Fields) resolve(t reflect.Type, outer []reflect.Type) (Fields, error) {
	if len(fs) == 0 && slices.Contains(outer, t) {
		return nil, nil
	}
	resolved := Fields{}
	var names []string
	var members []reflect.StructField
	if t.Kind() == reflect.Struct {
		members = reflect.VisibleFields(t)
	}
	for _, member := range members {
		if !member.IsExported() || isFlattened(member) {
			continue
		}
		names = append(names, member.Name)
		f, given := fs[member.Name]
		if !given {
			f = sharedFields[declarer(t, member)][member.Name]
		}
		f, err := f.resolve(member.Type, append(outer, t))
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", member.Name, err)
		}
		if !f.isZero() {
			resolved[member.Name] = f
		}
	}
	for _, name := range slices.Sorted(maps.Keys(fs)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%v has no exported field %q; it has [%s]", t, name, strings.Join(names, " "))
		}
	}
	if len(resolved) == 0 {
		return nil, nil
	}
	return resolved, nil
}

// isFlattened reports whether a member is an embedded struct, whose fields stand in its place.
func isFlattened(member reflect.StructField) bool {
	t := member.Type
	return member.Anonymous && t.Kind() == reflect.Struct && !isVector(t) && withoutOptional(t) == t
}

// declarer returns t, or the embedded struct that gives it a member.
func declarer(t reflect.Type, member reflect.StructField) reflect.Type {
	if n := len(member.Index); n > 1 {
		return t.FieldByIndex(member.Index[:n-1]).Type
	}
	return t
}

func (f Field) isZero() bool { return reflect.ValueOf(f).IsZero() }

func (f Field) resolve(t reflect.Type, outer []reflect.Type) (_ Field, err error) {
	held := contentOf(t)
	if err := f.check(held); err != nil {
		return f, err
	}
	if f.Placeholder != nil {
		if f.Placeholder, err = f.placeholderFor(withoutOptional(t)); err != nil {
			return f, err
		}
	}
	if held.Kind() == reflect.Struct {
		f.Fields, err = f.Fields.resolve(held, outer)
	}
	return f, err
}

func (f Field) hasRange() bool { return f.Min != 0 || f.Max != 0 }

func (f Field) check(held reflect.Type) error {
	switch {
	case (f.hasRange() || f.Unit != "" || f.ZeroLabel != "") && !isNumber(held) && !isVector(held):
		return fmt.Errorf("a range, Unit or ZeroLabel is for numbers and vectors, not %v", held)
	case f.hasRange() && !(f.Min < f.Max):
		return fmt.Errorf("its Min of %v is not below its Max of %v; for no upper bound, give math.Inf(1)", f.Min, f.Max)
	case f.hasRange() && isNumber(held) && !reflect.Zero(held).CanFloat() && math.Ceil(f.Min) > f.Max:
		return fmt.Errorf("no whole number lies from %v to %v", f.Min, f.Max)
	case f.Placeholder != nil && f.ZeroLabel != "":
		return errors.New("it has both a Placeholder and a ZeroLabel; give one")
	case f.Multiline && held.Kind() != reflect.String:
		return fmt.Errorf("it is Multiline, which is for strings, not %v", held)
	case len(f.Fields) > 0 && held.Kind() != reflect.Struct:
		return fmt.Errorf("it has Fields, which are for structs, not %v", held)
	}
	return nil
}

func (f Field) placeholderFor(t reflect.Type) (any, error) {
	given := reflect.ValueOf(f.Placeholder)
	if !isNumber(t) || !isNumber(given.Type()) {
		if given.Kind() != t.Kind() || !given.CanConvert(t) {
			return nil, fmt.Errorf("its Placeholder is a %v, not a %v", given.Type(), t)
		}
		return given.Convert(t).Interface(), nil
	}
	value, asFloat := given.Convert(t), reflect.TypeFor[float64]()
	x, stored := given.Convert(asFloat).Float(), value.Convert(asFloat).Float()
	switch {
	case stored != x && (!value.CanFloat() || math.IsNaN(x) || math.IsInf(stored, 0)):
		return nil, fmt.Errorf("its Placeholder of %v does not fit a %v", given, t)
	case f.hasRange() && (float32(x) < float32(f.Min) || float32(x) > float32(f.Max)):
		return nil, fmt.Errorf("its Placeholder of %v is outside its range of %v to %v", given, f.Min, f.Max)
	}
	return value.Interface(), nil
}

func withoutOptional(t reflect.Type) reflect.Type {
	switch {
	case t.Kind() == reflect.Pointer:
		return t.Elem()
	case t.PkgPath() == reflect.TypeFor[opt.Value[bool]]().PkgPath():
		return t.Field(0).Type
	}
	return t
}

// contentOf returns what t holds within any optionals, arrays, slices and maps.
func contentOf(t reflect.Type) reflect.Type {
	for seen := []reflect.Type{}; !slices.Contains(seen, t); {
		seen = append(seen, t)
		if kind := t.Kind(); kind == reflect.Array || kind == reflect.Slice || kind == reflect.Map {
			t = t.Elem()
		} else {
			t = withoutOptional(t)
		}
	}
	return t
}

func isNumber(t reflect.Type) bool { return t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64 }

func isVector(t reflect.Type) bool { return slices.Contains(vectorTypes, t) }
