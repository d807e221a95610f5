package material

import (
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Value lists the Go types of single parameters. Each goes with the GLSL type of
// the same scalars: float32 with float, Color or Vector3 with vec3, [2]int32 with
// ivec2, Matrix3 with mat3, [3]float32 with vec3 or float[3]. Matrices are given
// column by column, whatever their layout in the block.
type Value interface {
	~bool | ~int32 | ~uint32 | ~float32 | ~int64 | ~uint64 | ~float64 |
		math32.Vector2 | math32.Vector3 | math32.Vector4 | math32.Quaternion | math32.Color | math32.Color4 |
		~[2]float32 | ~[3]float32 | ~[4]float32 | ~[6]float32 | ~[8]float32 | ~[9]float32 | ~[12]float32 | ~[16]float32 |
		~[2]int32 | ~[3]int32 | ~[4]int32 | ~[2]uint32 | ~[3]uint32 | ~[4]uint32 | ~[2]bool | ~[3]bool | ~[4]bool
}

// Param is a kept handle to a parameter of one [Values]. Its path and type were
// checked when it was found, so using it cannot fail and allocates nothing. The
// zero Param, which comes with an error, ignores Set and gets zero.
//
// It outlasts [Values.SetShader], and acts as the zero Param for as long as the
// shader has no such parameter.
type Param[T any] struct {
	values *Values
	handle *handle
}

type handle struct {
	path   string
	goType reflect.Type
	route  atomic.Pointer[route] // atomic, as readers may be the first to meet a new shader
}

// route is a handle's plan for one layout.
type route struct {
	layout *setLayout
	plan   plan
}

func (h *handle) plan(v *Values) *plan {
	r := h.route.Load()
	if r.layout != v.layout {
		r = &route{layout: v.layout}
		r.plan, _ = v.planFor(h.goType, h.path) // empty if the parameter has gone
		h.route.Store(r)
	}
	return &r.plan
}

// Set writes the parameter.
func (p Param[T]) Set(x T) {
	if p.values != nil && p.handle.plan(p.values).store(p.values, bytesOf(&x)) {
		p.values.changes++
	}
}

// Get reads the parameter.
func (p Param[T]) Get() T {
	var x T
	if p.values != nil {
		p.handle.plan(p.values).load(bytesOf(&x), p.values.data)
	}
	return x
}

// bytesOf views a value as memory. A plan touches only its numbers and bools.
func bytesOf[T any](x *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(x)), unsafe.Sizeof(*x)) }

// Find returns a handle to the parameter at path, for use in every frame. T is a [Value],
// or a Go struct or array, which moves whole to and from the block, struct or array at
// path, with the padding that the shader wants. A T that does not fit is an error.
//
// Fields and members pair one to one by name, whatever the letter case or
// underscores, or by a tag such as `glsl:"tint"`. Left out are fields named _ or
// tagged `glsl:"-"`, and members that no field matches if they are runtime
// arrays or are named like "pad0" or "_unused".
func Find[T any](v *Values, path string) (Param[T], error) {
	h := &handle{path: path, goType: reflect.TypeFor[T]()}
	p, err := v.planFor(h.goType, path)
	if err != nil {
		return Param[T]{}, err
	}
	h.route.Store(&route{v.layout, p})
	return Param[T]{v, h}, nil
}

func (v *Values) planFor(g reflect.Type, path string) (plan, error) {
	p, start, err := v.findData(path)
	if err != nil {
		return nil, err
	}
	b := planner{shader: v.Shader()}
	if err := b.add(g, 0, p.typ, start, path, p.hint); err != nil {
		return nil, errorIn(v.Shader().name, "%w", err)
	}
	return b.plan, nil
}

// findData also returns where the parameter starts in v.data.
func (v *Values) findData(path string) (place, int, error) {
	l := v.layout
	p, err := l.resolve(path)
	switch {
	case err != nil:
		return p, 0, err
	case !l.bindings[p.binding].isBlock():
		return p, 0, errorIn(l.shader.name, "%q is %s; use SetTexture and Texture for it", path, p.typ)
	case !p.inBlock && p.typ.Kind != shaderreflect.KindStruct:
		return p, 0, errorIn(l.shader.name, "%q is an array of blocks; name one, such as %q", path, path+"[0]")
	}
	return p, l.start(p), nil
}

// Set writes the parameter at path. So that constants can be written plainly,
// an int or a float64 goes to any scalar that can hold it. An error changes nothing.
func Set[T Value | int](v *Values, path string, x T) error {
	switch n := any(x).(type) {
	case int:
		return v.setNumber(path, float64(n), "int")
	case float64:
		return v.setNumber(path, n, "float64")
	}
	p, err := Find[T](v, path)
	p.Set(x)
	return err
}

func (v *Values) setNumber(path string, x float64, goType string) error {
	const exact = 1 << 53 // above which a float64 skips integers
	p, start, err := v.findData(path)
	switch {
	case err != nil:
		return err
	case p.typ.Kind < shaderreflect.KindInt || p.typ.Kind > shaderreflect.KindFloat || p.hint.Bool:
		return errorIn(v.Shader().name, "%w", mismatch(path, p.typ, p.hint, goType))
	case !holds(p.typ, x) || p.typ.Kind != shaderreflect.KindFloat && (x >= exact || x <= -exact):
		return errorIn(v.Shader().name, "%q is %s, which cannot take the %s %v; use %s", path, p.typ, goType, x, goTypeFor(p.typ, p.hint))
	}
	var packed [8]byte
	putNumber(packed[:], p.typ, x)
	if (&plan{{packed: start, size: p.typ.Size}}).store(v, packed[:]) {
		v.changes++
	}
	return nil
}

// Get reads the parameter at path.
func Get[T Value](v *Values, path string) (T, error) {
	p, err := Find[T](v, path)
	return p.Get(), err
}

// CheckMirror reports whether a T has the very bytes of the block, struct or
// array element at path, so that it can be copied to the GPU as it is. The path
// may lead into any set or the push constants. If it names an array and T is not
// one, T is its element, and must be as large as the stride. Names pair as for [Find].
func CheckMirror[T any](s *Shader, path string) error {
	sc := newScope(s, s.everyBinding(), "")
	p, err := sc.resolve(path)
	if err != nil {
		return err
	}
	g, t := reflect.TypeFor[T](), p.typ
	least, most := t.Size, roundUp(t.Size)
	if t.Kind == shaderreflect.KindRuntimeArray || t.Kind == shaderreflect.KindArray && g.Kind() != reflect.Array {
		least, most = t.Elem.Size, roundUp(t.Elem.Size)
		if p.inBlock {
			least, most = t.Stride, t.Stride
		}
		t = t.Elem
	}
	b := planner{shader: s, mirror: true}
	if err := b.add(g, 0, t, 0, path, p.hint); err != nil {
		return errorIn(s.name, "%s does not mirror %s: %w", g, path, err)
	}
	if size := int(g.Size()); size < least || size > most {
		return errorIn(s.name, "%s does not mirror %s: it has %d bytes, and the shader %d; adjust its padding", g, path, size, least)
	}
	return nil
}
