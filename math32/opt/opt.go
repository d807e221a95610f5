// Package opt holds the one way in which every Ingot module marks an option
// whose zero is a real choice, such as no friction, no gravity or no volume.
//
//	physics.Surface{}                       // the default friction
//	physics.Surface{Friction: opt.Float(0)} // ice
//
// A [Value] holds no pointer of its own, so options and components that use it
// can be copied and compared like any other struct.
package opt

import (
	"encoding/json"
	"fmt"
)

// Value is a T that may be left unset. The zero Value is unset, and the JSON
// option omitzero leaves out just that one.
type Value[T any] struct {
	value T
	set   bool
}

// Of returns a Value set to v.
func Of[T any](v T) Value[T] { return Value[T]{v, true} }

// Float is [Of] for float32, which a constant would not be inferred as.
func Float(v float32) Value[float32] { return Of(v) }

// Get returns the value and whether it is set.
func (o Value[T]) Get() (T, bool) { return o.value, o.set }

// Or returns the value, or fallback if it is unset.
func (o Value[T]) Or(fallback T) T {
	if o.set {
		return o.value
	}
	return fallback
}

// String returns the value as %v prints it, or "unset".
func (o Value[T]) String() string {
	if !o.set {
		return "unset"
	}
	return fmt.Sprint(o.value)
}

// MarshalJSON writes the value, or null if it is unset.
func (o Value[T]) MarshalJSON() ([]byte, error) {
	if !o.set {
		return []byte("null"), nil
	}
	return json.Marshal(o.value)
}

// UnmarshalJSON reads what MarshalJSON writes. An error leaves o unchanged.
func (o *Value[T]) UnmarshalJSON(data []byte) error {
	var v *T
	if err := json.Unmarshal(data, &v); err != nil {
		return err
	}
	*o = Value[T]{}
	if v != nil {
		*o = Of(*v)
	}
	return nil
}

// GobEncode writes what MarshalJSON does, which keeps encoding/gob out of programs
// that do not use it. So, as in JSON, an infinity or a NaN is an error.
func (o Value[T]) GobEncode() ([]byte, error) { return o.MarshalJSON() }

// GobDecode reads what GobEncode writes.
func (o *Value[T]) GobDecode(data []byte) error { return o.UnmarshalJSON(data) }
