package property

import (
	"reflect"
	"slices"
)

// An Optional is an opt.Value, whose fields are the value and a flag, or a pointer.

func isSet(v reflect.Value) bool {
	if v.Kind() == reflect.Pointer {
		return !v.IsNil()
	}
	return v.Field(1).Bool()
}

// open sets an optional, to its default if it was unset, and returns the value in it.
func (h Hint) open(v reflect.Value) (inner reflect.Value) {
	was := isSet(v)
	if v.Kind() != reflect.Pointer {
		structField(v, 1).SetBool(true)
		inner = structField(v, 0)
	} else {
		if !was {
			v.Set(reflect.New(v.Type().Elem()))
		}
		inner = v.Elem()
	}
	if !was && h.Placeholder != nil {
		inner.Set(h.placeholder())
	}
	return inner
}

// IsSet reports whether an Optional is set, and whether the values disagree about that.
func (f Field) IsSet() (set, mixed bool) {
	set = isSet(f.values[0])
	return set, slices.ContainsFunc(f.values, func(v reflect.Value) bool { return isSet(v) != set })
}

// SetPresent sets an Optional to its default, or unsets it.
func (f Field) SetPresent(set bool) Change {
	return f.change(func(v reflect.Value) {
		if set {
			f.Hint.open(v)
		} else {
			v.SetZero()
		}
	})
}

// Inner returns the value in an Optional, or its default; changing that sets it.
// It reports false if it is unset and the default is not known.
func (f Field) Inner() (inner Field, known bool) {
	inner = Field{Label: f.Label, Hint: f.Hint.inherited()}
	for _, v := range f.values {
		spare := reflect.New(v.Type()).Elem()
		spare.Set(v)
		inner.values = append(inner.values, f.Hint.open(spare))
	}
	inner.edit = func(edit func(reflect.Value)) error {
		return f.edit(func(v reflect.Value) { edit(f.Hint.open(v)) })
	}
	return inner, isSet(f.values[0]) || f.Hint.Placeholder != nil
}
