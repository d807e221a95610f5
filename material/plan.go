package material

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/shaderreflect"
)

// plan lists the copies between a Go value and a set's packed bytes.
type plan []run

type run struct {
	native, packed, size int
	boolean              bool // one byte in Go and four in the block
}

// store reports whether it changed anything.
func (p *plan) store(v *Values, native []byte) (changed bool) {
	for _, r := range *p {
		words := v.written[r.packed/4 : (r.packed+r.size+3)/4]
		for i := range words {
			words[i] = true
		}
		dst, src := v.data[r.packed:r.packed+r.size], native[r.native:]
		if r.boolean {
			src = []byte{src[0], 0, 0, 0}
		}
		if !bytes.Equal(dst, src[:r.size]) {
			copy(dst, src)
			changed = true
		}
	}
	return changed
}

func (p *plan) load(native, packed []byte) {
	for _, r := range *p {
		src := packed[r.packed : r.packed+r.size]
		if r.boolean {
			native[r.native] = min(src[0]|src[1]|src[2]|src[3], 1)
		} else {
			copy(native[r.native:], src)
		}
	}
}

// planner pairs a Go type with a shader's.
type planner struct {
	shader *Shader
	mirror bool // the two layouts have to be the same
	plan   plan
}

func (b *planner) add(g reflect.Type, native int, t *shaderreflect.Type, packed int, path string, h Hint) error {
	switch {
	case t.Kind == shaderreflect.KindStruct && g.Kind() == reflect.Struct:
		return b.addStruct(g, native, t, packed, path)
	case t.Kind == shaderreflect.KindArray && g.Kind() == reflect.Array && g.Len() == t.Len:
		for i := range t.Len {
			at := fmt.Sprintf("%s[%d]", path, i)
			if err := b.add(g.Elem(), native+i*int(g.Elem().Size()), t.Elem, packed+i*t.Stride, at, h); err != nil {
				return err
			}
		}
		return nil
	}
	return b.addNumbers(g, native, t, packed, path, h)
}

// addNumbers pairs a scalar, vector, matrix or flattened array, scalar by scalar.
func (b *planner) addNumbers(g reflect.Type, native int, t *shaderreflect.Type, packed int, path string, h Hint) error {
	kind, count := uniformScalars(g)
	scalar := t.Base().Scalar()
	mayBeBool := h.Bool || b.shader.digest == "" // without the source, a bool looks like any uint
	boolean := kind == reflect.Bool && mayBeBool && scalar.Kind == shaderreflect.KindUint && scalar.Size == 4
	fits := count > 0 && count == components(t) && (boolean || kind.String() == goScalarFor(scalar) && (!h.Bool || b.mirror))
	switch t.Kind {
	case shaderreflect.KindMatrix:
		fits = fits && (g.Kind() != reflect.Struct || count > 4) // a Vector4 is no mat2
	case shaderreflect.KindArray:
		fits = fits && g.Kind() == reflect.Array && g.Elem().Kind() == kind
	}
	switch {
	case boolean && b.mirror:
		return fmt.Errorf("%q takes four bytes, and a Go bool one; use uint32", path)
	case !fits:
		return mismatch(path, t, h, g.String())
	}
	for i := range count {
		r := run{native + i*int(g.Size())/count, packed + componentOffset(t, i), scalar.Size, boolean}
		if b.mirror && r.native != r.packed {
			if i > 0 {
				path = fmt.Sprintf("component %d of %s", i, path)
			}
			return fmt.Errorf("%s is at offset %d in the shader and %d in Go; reorder or pad with _ fields", path, r.packed, r.native)
		}
		b.append(r)
	}
	return nil
}

// append joins a run to the one before it where it can.
func (b *planner) append(r run) {
	if n := len(b.plan); n > 0 {
		last := &b.plan[n-1]
		if !r.boolean && !last.boolean && last.native+last.size == r.native && last.packed+last.size == r.packed {
			last.size += r.size
			return
		}
	}
	b.plan = append(b.plan, r)
}

// uniformScalars counts the scalars of a type made of one kind alone, which therefore has no padding.
func uniformScalars(g reflect.Type) (kind reflect.Kind, count int) {
	switch g.Kind() {
	case reflect.Array:
		kind, count = uniformScalars(g.Elem())
		return kind, count * g.Len()
	case reflect.Struct:
		for i := range g.NumField() {
			k, n := uniformScalars(g.Field(i).Type)
			if n == 0 || i > 0 && k != kind {
				return reflect.Invalid, 0
			}
			kind, count = k, count+n
		}
		return kind, count
	}
	return g.Kind(), 1
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (b *planner) addStruct(g reflect.Type, native int, t *shaderreflect.Type, packed int, path string) error {
	names, byName := make([]string, len(t.Members)), map[string]int{}
	for i := range names {
		names[i] = memberName(t, i)
		byName[fold(names[i])] = i
	}
	for i, name := range names {
		byName[name] = i
	}
	paired := make([]bool, len(names))
	for f := range g.Fields() {
		name := f.Tag.Get("glsl")
		if f.Name == "_" || name == "-" {
			continue
		}
		if name == "" {
			name = f.Name
		}
		i, found := byName[name]
		if !found {
			i, found = byName[fold(name)]
		}
		switch {
		case !found:
			return fmt.Errorf("%s has no member for the field %s of %s; %s", path, f.Name, g, suggest.Advice(name, names))
		case paired[i]:
			return fmt.Errorf("two fields of %s go with %s.%s; tag one `glsl:\"-\"`", g, path, names[i])
		}
		paired[i] = true
		m := t.Members[i]
		if err := b.add(f.Type, native+int(f.Offset), m.Type, packed+m.Offset, path+"."+names[i], b.shader.hints[hintKey(t.Name, m.Name)]); err != nil {
			return err
		}
	}
	for i, m := range t.Members {
		if !paired[i] && m.Type.Kind != shaderreflect.KindRuntimeArray && !isPadding(m.Name) {
			return fmt.Errorf("%s has no field for %s.%s, which is %s; add one", g, path, names[i], m.Type)
		}
	}
	return nil
}

func isPadding(name string) bool {
	stem := strings.TrimRight(fold(name), "0123456789")
	return strings.HasPrefix(name, "_") || stem == "pad" || stem == "padding"
}

func mismatch(path string, t *shaderreflect.Type, h Hint, goType string) error {
	name := t.String()
	if h.Bool {
		name = strings.NewReplacer("uint", "bool", "uvec", "bvec").Replace(name)
	}
	return fmt.Errorf("%q is %s, which a Go %s does not fit; use %s", path, name, goType, goTypeFor(t, h))
}

func goScalarFor(scalar *shaderreflect.Type) string {
	switch scalar.Kind {
	case shaderreflect.KindFloat:
		return fmt.Sprint("float", 8*scalar.Size)
	case shaderreflect.KindInt:
		return fmt.Sprint("int", 8*scalar.Size)
	}
	return fmt.Sprint("uint", 8*scalar.Size)
}

// goTypeFor advises what to use for t.
func goTypeFor(t *shaderreflect.Type, h Hint) string {
	known := map[string]string{
		"vec2": "math32.Vector2", "vec3": "math32.Vector3 or math32.Color", "vec4": "math32.Vector4 or math32.Color4",
		"mat3": "math32.Matrix3", "mat4": "math32.Matrix4",
	}
	scalar := goScalarFor(t.Scalar())
	if h.Bool {
		scalar = "bool"
	}
	switch {
	case known[t.String()] != "":
		return known[t.String()]
	case t.Kind == shaderreflect.KindStruct:
		return "a path to one member, or Find with a struct"
	case t.Kind == shaderreflect.KindArray:
		return fmt.Sprintf("a path to one element, or Find with an array of %d", t.Len)
	case components(t) == 0 || scalar == "float16":
		return "SetBuffer for its block"
	case components(t) == 1:
		return scalar
	}
	return fmt.Sprintf("[%d]%s", components(t), scalar)
}
