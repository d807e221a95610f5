package material

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/shaderreflect"
)

// maxFaults bounds the errors of one Apply.
const maxFaults = 16

// lengthSuffix follows a runtime array's path in the key for its length.
const lengthSuffix = ".length"

// TextureFile is how a [File] names a texture: as a path, or as an object such
// as {"file": "tiles.png", "filter": "nearest", "wrap": "clamp"}. An array of paths can take the
// place of the one, for the faces of a cube or the layers of an array.
type TextureFile struct {
	Path   string // has a line for each, if there are several
	Filter string // "linear" or "nearest"; "" means linear
	Wrap   string // "repeat", "clamp" or "mirror"; "" means repeat
	// Shape is what the parameter needs. [File.Apply] fills it in, and it is not stored.
	Shape TextureShape
}

// Paths returns the one path, or those of the array in order.
func (t TextureFile) Paths() []string { return strings.Split(t.Path, "\n") }

// pathsOf returns "" unless v is a path, or an array of them.
func pathsOf(v jsontree.Node) string {
	if v.Kind != jsontree.Array {
		return stringOf(v)
	}
	paths := make([]string, len(v.Items))
	for i, item := range v.Items {
		if paths[i] = stringOf(item); paths[i] == "" {
			return ""
		}
	}
	return strings.Join(paths, "\n")
}

// Apply gives v the file's state and values, calling load for each texture.
//
// A value that does not fit v's shader is passed over and the rest are still set,
// since shaders change after their files are saved. The error then joins an
// [*Error] for each, up to 16.
func (f *File) Apply(v *Values, load func(TextureFile) (Reference, error)) error {
	a := applier{file: f, values: v, load: load}
	v.SetStateOverride(f.state)
	for _, value := range f.values {
		a.apply(value.Key, value)
	}
	return errors.Join(a.faults...)
}

type applier struct {
	file   *File
	values *Values
	load   func(TextureFile) (Reference, error)
	faults []error
}

func (a *applier) apply(path string, value jsontree.Node) {
	err := a.place(path, value)
	if fault, ok := errors.AsType[*Error](err); ok {
		err = fault.Err
	} else if err != nil {
		err = fmt.Errorf("%q: %w", path, err)
	}
	if err != nil && len(a.faults) < maxFaults {
		a.faults = append(a.faults, a.file.errorAt(value, "%w", err))
	}
}

// place sets a value, after any length that it gives to a runtime array.
func (a *applier) place(path string, value jsontree.Node) error {
	array, isLength := strings.CutSuffix(path, lengthSuffix)
	if _, ok := a.values.layout.runtimeArray(array); ok && isLength {
		text, _ := scalarText(value)
		n, err := strconv.Atoi(text)
		if err != nil {
			return errors.New("it takes a whole number")
		}
		return a.values.SetLength(array, n)
	} else if ok && value.Kind == jsontree.Array {
		if err := a.values.SetLength(path, len(value.Items)); err != nil || len(value.Items) == 0 {
			return err
		}
	}
	p, err := a.values.layout.resolve(path)
	if err != nil {
		return err
	}
	return a.set(path, p, value)
}

func (a *applier) set(path string, p place, value jsontree.Node) error {
	switch kind := p.typ.Kind; {
	case value.Kind == jsontree.Null:
	case kind == shaderreflect.KindStruct && value.Kind == jsontree.Object:
		for _, member := range value.Items {
			a.apply(path+"."+member.Key, member)
		}
	case kind == shaderreflect.KindArray && value.Kind == jsontree.Array:
		for i, element := range value.Items[:min(len(value.Items), p.typ.Len+1)] {
			a.apply(fmt.Sprintf("%s[%d]", path, i), element)
		}
	case kind == shaderreflect.KindStruct:
		return errors.New("it is a struct or block; give an object")
	case kind == shaderreflect.KindArray:
		return fmt.Errorf("it is %s; give an array", p.typ)
	case !p.inBlock:
		return a.setTexture(path, p.typ, value)
	case components(p.typ) == 0:
		return fmt.Errorf("it is %s, which a file cannot fill", p.typ)
	default:
		return a.setNumbers(p, flatten(nil, value))
	}
	return nil
}

func flatten(into []jsontree.Node, value jsontree.Node) []jsontree.Node {
	if value.Kind != jsontree.Array {
		return append(into, value)
	}
	for _, item := range value.Items {
		into = flatten(into, item)
	}
	return into
}

func (a *applier) setNumbers(p place, scalars []jsontree.Node) error {
	if want := components(p.typ); len(scalars) != want {
		return fmt.Errorf("it is %s, which takes %d numbers, not %d", p.typ, want, len(scalars))
	}
	var packed []byte
	for _, value := range scalars {
		text, _ := scalarText(value)
		isBool := value.Kind == jsontree.Bool
		bits, ok := parseScalar(text, p.typ.Scalar())
		switch {
		case p.hint.Bool && (!ok || bits > 1):
			return errors.New("it takes true or false")
		case isBool && p.typ.Scalar().Kind != shaderreflect.KindUint:
			return fmt.Errorf("it is %s, which takes numbers, not true or false", p.typ)
		case !ok:
			return fmt.Errorf("it is %s, which cannot hold %.40q", p.typ, text)
		}
		packed = append(packed, binary.LittleEndian.AppendUint64(nil, bits)[:p.typ.Scalar().Size]...)
	}
	a.values.setNumbers(p, packed)
	return nil
}

// parseScalar reads integers apart from floats, so that 64-bit ones keep every digit.
func parseScalar(text string, t *shaderreflect.Type) (bits uint64, ok bool) {
	if n, err := strconv.ParseInt(text, 10, 8*t.Size); err == nil && t.Kind == shaderreflect.KindInt {
		return uint64(n), true
	}
	if n, err := strconv.ParseUint(text, 10, 8*t.Size); err == nil && t.Kind != shaderreflect.KindInt && t.Kind != shaderreflect.KindFloat {
		return n, true
	}
	precision := 64
	if t.Kind == shaderreflect.KindFloat {
		precision = 8 * t.Size
	}
	x, err := strconv.ParseFloat(text, precision)
	if err != nil || !holds(t, x) {
		return 0, false
	}
	var packed [8]byte
	putNumber(packed[:], t, x)
	return binary.LittleEndian.Uint64(packed[:]), true
}

func (a *applier) setTexture(path string, declared *shaderreflect.Type, value jsontree.Node) error {
	t := TextureFile{Path: pathsOf(value), Shape: textureShapeOf(declared)}
	if value.Kind == jsontree.Array {
		value.Items = nil
	}
	for _, m := range value.Items {
		text := stringOf(m)
		switch key, word := strings.ToLower(m.Key), strings.ToLower(text); {
		case key == "file":
			t.Path = pathsOf(m)
		case key == "filter" && (word == "linear" || word == "nearest"):
			t.Filter = word
		case key == "wrap" && (word == "repeat" || word == "clamp" || word == "mirror"):
			t.Wrap = word
		default:
			return errors.New(`a texture is a path, or an object with "file", "filter" (linear or nearest) and "wrap" (repeat, clamp or mirror)`)
		}
	}
	switch n := len(t.Paths()); {
	case t.Path == "":
		return errors.New("it is a texture; give the path of an image, or an array of them")
	case n > 1 && t.Shape == TexturePlain:
		return errorIn("", "%q has %d images; a %s takes one, and a list is for an array, a volume or a cube", path, n, declared)
	case n > 1 && t.Shape == TextureCube && n != CubeFaces:
		return errorIn("", "%q has %d images; a cube needs %d", path, n, CubeFaces)
	case a.load == nil:
		return errors.New("it is a texture, and Apply has no function to load it")
	}
	texture, err := a.load(t)
	if err != nil {
		return err
	}
	return a.values.SetTexture(path, texture)
}
