package material

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Capture replaces the file's state and values with all that was set in v,
// calling name for each texture. What was never set is left out, and so goes on
// following the shader's default; so are buffers. Values of the file's that do
// not fit v's shader are kept. An error changes nothing.
func (f *File) Capture(v *Values, name func(Reference) (TextureFile, error)) error {
	var values []jsontree.Node
	captured := map[string]bool{}
	for path := range v.layout.runtimeArrays() {
		if n := v.Length(path); v.hasLength(path) {
			values, captured[path+lengthSuffix] = append(values, jsontree.Node{Key: path + lengthSuffix, Kind: jsontree.Number, Text: strconv.Itoa(n)}), true
		}
	}
	for at := range v.layout.leaves() {
		var value jsontree.Node
		switch {
		case at.inBlock:
			packed, written := v.numbers(at.place)
			if !written {
				continue
			}
			value = numbersValue(at.place, packed)
		case at.typ.Kind == shaderreflect.KindStruct || *v.referenceAt(at.place) == nil:
			continue
		default:
			var err error
			if value, err = textureValue(*v.referenceAt(at.place), name); err != nil {
				return errorIn(v.Shader().name, "the texture %q cannot be saved: %w", at.path, err)
			}
		}
		value.Key, captured[at.path] = at.path, true
		values = append(values, value)
	}
	trial := applier{file: f, values: v.Clone(), load: func(TextureFile) (Reference, error) { return "", nil }}
	unfit := slices.DeleteFunc(slices.Clone(f.values), func(value jsontree.Node) bool {
		trial.faults = nil
		trial.apply(value.Key, value)
		return trial.faults == nil || captured[value.Key]
	})
	f.state, f.values = v.state, slices.Concat(unfit, values) // first, so that any part which does fit is overruled
	return nil
}

func textureValue(texture Reference, name func(Reference) (TextureFile, error)) (jsontree.Node, error) {
	if name == nil {
		return jsontree.Node{}, errors.New("there is no function to name it")
	}
	t, err := name(texture)
	file := stringValue(t.Path)
	if paths := t.Paths(); len(paths) > 1 {
		file = jsontree.Node{Kind: jsontree.Array}
		for _, path := range paths {
			file.Items = append(file.Items, stringValue(path))
		}
	}
	if t.Filter == "" && t.Wrap == "" {
		return file, err
	}
	var object jsontree.Node
	object.Put("file", file)
	for _, member := range [][2]string{{"filter", t.Filter}, {"wrap", t.Wrap}} {
		if member[1] != "" {
			putString(&object, member[0], member[1])
		}
	}
	return object, err
}

func numbersValue(p place, packed []byte) jsontree.Node {
	var items []jsontree.Node
	for scalar := range slices.Chunk(packed, p.typ.Scalar().Size) {
		var all [8]byte
		copy(all[:], scalar)
		items = append(items, scalarValue(binary.LittleEndian.Uint64(all[:]), p.typ.Scalar(), p.hint))
	}
	if len(items) == 1 {
		return items[0]
	}
	return jsontree.Node{Kind: jsontree.Array, Items: items}
}

func scalarValue(bits uint64, t *shaderreflect.Type, h Hint) jsontree.Node {
	switch spare := 64 - 8*t.Size; {
	case h.Bool:
		return jsontree.Node{Kind: jsontree.Bool, Text: strconv.FormatBool(bits != 0)}
	case t.Kind == shaderreflect.KindInt:
		return numberValue(strconv.FormatInt(int64(bits<<spare)>>spare, 10))
	case t.Kind != shaderreflect.KindFloat:
		return numberValue(strconv.FormatUint(bits, 10))
	}
	x, precision := math.Float64frombits(bits), 64
	if t.Size == 4 {
		x, precision = float64(math.Float32frombits(uint32(bits))), 32
	}
	text := strconv.FormatFloat(x, 'g', -1, precision)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return jsontree.Str(text) // JSON has no number for it
	}
	return numberValue(text)
}
