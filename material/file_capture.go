package material

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/ingot3d/ingot/material/internal/jsonvalue"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Capture replaces the file's state and values with all that was set in v,
// calling name for each texture. What was never set is left out, and so goes on
// following the shader's default; so are buffers. Values of the file's that do
// not fit v's shader are kept. An error changes nothing.
func (f *File) Capture(v *Values, name func(Reference) (TextureFile, error)) error {
	var values []jsonvalue.Value
	captured := map[string]bool{}
	for path := range v.layout.runtimeArrays() {
		if n := v.Length(path); n > 0 {
			values, captured[path+lengthSuffix] = append(values, jsonvalue.Value{Key: path + lengthSuffix, Token: json.Number(strconv.Itoa(n))}), true
		}
	}
	for at := range v.layout.leaves() {
		var value jsonvalue.Value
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
	trial := applier{values: v.Clone(), load: func(TextureFile) (Reference, error) { return "", nil }}
	unfit := slices.DeleteFunc(slices.Clone(f.values), func(value jsonvalue.Value) bool {
		trial.faults = nil
		trial.apply(value.Key, value)
		return trial.faults == nil || captured[value.Key]
	})
	f.state, f.values = v.state, slices.Concat(unfit, values) // first, so that any part which does fit is overruled
	return nil
}

func textureValue(texture Reference, name func(Reference) (TextureFile, error)) (jsonvalue.Value, error) {
	if name == nil {
		return jsonvalue.Value{}, errors.New("there is no function to name it")
	}
	t, err := name(texture)
	if t.Filter == "" && t.Wrap == "" {
		return jsonvalue.Value{Token: t.Path}, err
	}
	members := []jsonvalue.Value{{Key: "file", Token: t.Path}, {Key: "filter", Token: t.Filter}, {Key: "wrap", Token: t.Wrap}}
	return jsonvalue.Value{Token: jsonvalue.Object, Items: slices.DeleteFunc(members, func(m jsonvalue.Value) bool { return m.Token == "" })}, err
}

func numbersValue(p place, packed []byte) jsonvalue.Value {
	var items []jsonvalue.Value
	for scalar := range slices.Chunk(packed, p.typ.Scalar().Size) {
		var all [8]byte
		copy(all[:], scalar)
		items = append(items, jsonvalue.Value{Token: scalarToken(binary.LittleEndian.Uint64(all[:]), p.typ.Scalar(), p.hint)})
	}
	if len(items) == 1 {
		return items[0]
	}
	return jsonvalue.Value{Token: jsonvalue.Array, Items: items}
}

func scalarToken(bits uint64, t *shaderreflect.Type, h Hint) json.Token {
	switch spare := 64 - 8*t.Size; {
	case h.Bool:
		return bits != 0
	case t.Kind == shaderreflect.KindInt:
		return int64(bits<<spare) >> spare
	case t.Kind != shaderreflect.KindFloat:
		return bits
	}
	x, precision := math.Float64frombits(bits), 64
	if t.Size == 4 {
		x, precision = float64(math.Float32frombits(uint32(bits))), 32
	}
	text := strconv.FormatFloat(x, 'g', -1, precision)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return text // JSON has no number for it
	}
	return json.Number(text)
}
