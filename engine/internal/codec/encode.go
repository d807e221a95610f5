package codec

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ingot3d/ingot/engine/internal/jsontree"
)

var (
	null       = jsontree.Node{Kind: jsontree.Null}
	errTooDeep = fmt.Errorf("it holds itself, or is nested past the limit of %d levels", jsontree.MaxDepth)
)

// Encode returns the whole of v, which must be addressable.
func (p *Plan) Encode(v reflect.Value, refs Encoder) (jsontree.Node, error) {
	return p.encode(v, refs, 0)
}

func (p *Plan) encode(v reflect.Value, refs Encoder, depth int) (jsontree.Node, error) {
	if depth++; depth > 2*jsontree.MaxDepth { // a pointer is a level here and none in the file
		return null, errTooDeep
	}
	switch p.form {
	case reference:
		return refs.Encode(v)
	case named:
		return p.enum.encode(v.Uint()), nil
	case optional:
		if value, set := open(v); set.Bool() {
			return p.elem.whole(value, refs, depth)
		}
	case pointer:
		if !v.IsNil() {
			return p.elem.whole(v.Elem(), refs, depth)
		}
	case tuple, record:
		return p.encodeFields(v, refs, depth)
	case list:
		if v.Kind() == reflect.Array || !v.IsNil() {
			return p.encodeList(v, refs, depth)
		}
	case dictionary, pairs:
		if !v.IsNil() {
			return p.encodeMap(v, refs, depth)
		}
	case ownJSON:
		data, err := v.Addr().Interface().(json.Marshaler).MarshalJSON()
		if err != nil {
			return null, err
		}
		return jsontree.Parse(data)
	case ownText:
		text, err := v.Addr().Interface().(encoding.TextMarshaler).MarshalText()
		if err != nil {
			return null, err
		}
		return encodeString(string(text))
	case scalar:
		return encodeScalar(v)
	}
	return null, nil
}

// whole encodes a value that decoding makes afresh, so no field may be left out.
func (p *Plan) whole(v reflect.Value, refs Encoder, depth int) (jsontree.Node, error) {
	n, err := p.encode(v, refs, depth)
	n.Fields = false
	return n, err
}

func (p *Plan) encodeFields(v reflect.Value, refs Encoder, depth int) (jsontree.Node, error) {
	n := jsontree.Node{Kind: jsontree.Array, Items: make([]jsontree.Node, len(p.fields))}
	if p.form == record {
		n.Kind, n.Fields = jsontree.Object, true
	}
	for i, f := range p.fields {
		item, err := f.plan.encode(v.FieldByIndex(f.index), refs, depth)
		if err != nil {
			return null, within(f.names[0], err)
		}
		item.Key = f.names[0]
		n.Items[i] = item
	}
	return n, nil
}

func (p *Plan) encodeList(v reflect.Value, refs Encoder, depth int) (n jsontree.Node, err error) {
	n = jsontree.Node{Kind: jsontree.Array, Items: make([]jsontree.Node, v.Len())}
	for i := range n.Items {
		if n.Items[i], err = p.elem.encode(v.Index(i), refs, depth); err != nil {
			return null, within("["+strconv.Itoa(i)+"]", err)
		}
	}
	return n, nil
}

func (p *Plan) encodeMap(v reflect.Value, refs Encoder, depth int) (jsontree.Node, error) {
	n := jsontree.Node{Kind: jsontree.Object}
	key, value := reflect.New(p.key.typ).Elem(), reflect.New(p.elem.typ).Elem()
	for entry := v.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		k, err := p.key.encode(key, refs, depth)
		if err != nil {
			return null, err
		}
		item, err := p.elem.encode(value, refs, depth)
		switch {
		case err != nil:
			return null, within("["+k.Text+"]", err)
		case p.form == dictionary:
			n.Put(k.Text, item)
		case k.Kind != jsontree.Null || key.IsZero(): // an entry goes with the entity that was its key
			n.Put(string(k.JSON()), jsontree.Node{Kind: jsontree.Array, Items: []jsontree.Node{k, item}})
		}
	}
	slices.SortFunc(n.Items, func(a, b jsontree.Node) int {
		if a.Key == b.Key {
			return bytes.Compare(a.JSON(), b.JSON())
		}
		return strings.Compare(a.Key, b.Key)
	})
	if p.form == pairs {
		n.Kind = jsontree.Array
	}
	return n, nil
}

func encodeScalar(v reflect.Value) (jsontree.Node, error) {
	n := jsontree.Node{Kind: jsontree.Number}
	switch {
	case v.Kind() == reflect.String:
		return encodeString(v.String())
	case v.Kind() == reflect.Bool:
		n.Kind, n.Text = jsontree.Bool, strconv.FormatBool(v.Bool())
	case v.CanInt():
		n.Text = strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		n.Text = strconv.FormatUint(v.Uint(), 10)
	default:
		n = encodeFloat(v.Float(), v.Type().Bits())
	}
	return n, nil
}

func encodeString(text string) (jsontree.Node, error) {
	if !utf8.ValidString(text) {
		return null, errors.New("the string is not UTF-8; keep binary data in a []byte")
	}
	return jsontree.Str(text), nil
}

// encodeFloat writes the fewest digits that read back as the same bits.
func encodeFloat(x float64, bits int) jsontree.Node {
	format := byte('f')
	switch size := math.Abs(x); {
	case math.Float64bits(x) == 0:
		return jsontree.Node{Kind: jsontree.Number, Text: "0"}
	case math.IsNaN(x) || math.IsInf(x, 0):
		return jsontree.Str(strconv.FormatFloat(x, 'g', -1, bits))
	case size != 0 && size < 1e-6 || size >= 1e21:
		format = 'e'
	}
	return jsontree.Node{Kind: jsontree.Number, Text: strconv.FormatFloat(x, format, -1, bits)}
}

// pathError is a fault inside a value, at a path such as "Stops[2].Wait".
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string { return e.path + ": " + e.err.Error() }
func (e *pathError) Unwrap() error { return e.err }

func within(step string, err error) error {
	inner, ok := errors.AsType[*pathError](err)
	switch {
	case !ok:
		return &pathError{step, err}
	case errors.Is(err, errTooDeep):
		inner.path = step
	case strings.HasPrefix(inner.path, "["):
		inner.path = step + inner.path
	default:
		inner.path = step + "." + inner.path
	}
	return inner
}
