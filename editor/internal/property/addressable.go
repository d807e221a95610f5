package property

import "reflect"

// addressable returns a shallow copy of v that can be written to. The document
// makes a deep one of the whole component, before an edit and after it.
func addressable(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// structField returns a field of an addressable struct for writing, exported or not.
func structField(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	if f.CanSet() {
		return f
	}
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}
