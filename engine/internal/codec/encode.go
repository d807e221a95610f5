package codec

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ingot3d/ingot/internal/jsontree"
)

const (
	// maxHiddenDepth leaves room for the levels of the document round a value.
	maxHiddenDepth = jsontree.MaxDepth - 10
	// maxPointers bounds what one hidden pointer leads to, as what is shared is written each time.
	maxPointers = 1 << 18

	binaryKey  = "base64" // of a string that is not UTF-8
	presentKey = "$set"   // of an optional value that is set to what is written as null
)

var (
	null       = jsontree.Node{Kind: jsontree.Null}
	errTooDeep = fmt.Errorf("it holds itself, or is nested past the limit of %d levels", jsontree.MaxDepth)
	errTooWide = fmt.Errorf("it leads to over %d pointers", maxPointers)
)

// Encode returns the whole of v, which must be addressable.
func (p *Plan) Encode(v reflect.Value, refs Encoder) (jsontree.Node, error) {
	return p.encode(v, cursor{refs: refs})
}

// cursor is where in a value the encoder is.
type cursor struct {
	refs         Encoder
	depth, steps int  // the levels in the file, and in Go
	hidden       bool // within a hidden field
	// Behind a pointer in one, all is stored or nothing. That is where other
	// packages keep their objects, and part of one is worse than none.
	followed *int // counts the pointers there
}

// enter fails for a value that cannot be stored from here.
func (at *cursor) enter(p *Plan, v reflect.Value) error {
	switch at.steps++; p.form {
	case tuple, complexNumber, record, list:
		at.depth++
	case dictionary, pairs:
		at.depth += 2
	case pointer:
		if at.hidden && at.followed == nil {
			at.followed = new(int)
		}
		if at.hidden {
			*at.followed++
		}
	}
	switch {
	case at.steps > 3*jsontree.MaxDepth || at.hidden && at.depth > maxHiddenDepth:
		return errTooDeep
	case at.followed != nil && *at.followed > maxPointers:
		return errTooWide
	case (p.form == opaque || p.volatile && at.hidden) && !v.IsZero():
		return p.errOpaque()
	}
	return nil
}

// omits reports whether a field that has failed is left out, and the rest stored.
func (at *cursor) omits(f *field, err error) bool {
	switch {
	case at.followed != nil, at.hidden && errors.Is(err, errTooDeep):
		return false
	case at.hidden:
		return f.hidden || f.plan.form == opaque || f.plan.volatile
	}
	return f.hidden || f.plan.form == opaque
}

func (p *Plan) encode(v reflect.Value, at cursor) (jsontree.Node, error) {
	if err := at.enter(p, v); err != nil {
		return null, err
	}
	switch p.form {
	case reference:
		return at.refs.Encode(v)
	case named:
		return p.enum.encode(v.Uint()), nil
	case optional:
		if value, set := open(v); set.Bool() {
			return p.elem.present(value, at)
		}
	case pointer:
		if !v.IsNil() {
			return p.elem.present(v.Elem(), at)
		}
	case tuple, record:
		return p.encodeFields(v, at)
	case complexNumber:
		z, bits := v.Complex(), p.typ.Bits()/2
		return jsontree.Node{Kind: jsontree.Array, Items: []jsontree.Node{encodeFloat(real(z), bits), encodeFloat(imag(z), bits)}}, nil
	case list:
		if v.Kind() == reflect.Array || !v.IsNil() {
			return p.encodeList(v, at)
		}
	case dictionary, pairs:
		if !v.IsNil() {
			return p.encodeMap(v, at)
		}
	case ownJSON, ownText:
		return marshal(p.form, v)
	case scalar:
		return encodeScalar(v), nil
	}
	return null, nil
}

// present encodes what an optional value or a pointer holds, so that it is not taken for their null.
func (p *Plan) present(v reflect.Value, at cursor) (wrapped jsontree.Node, err error) {
	n, err := p.whole(v, at)
	if n.Kind != jsontree.Null && !isWrapped(n) {
		return n, err
	}
	wrapped.Put(presentKey, n)
	return wrapped, err
}

func isWrapped(n jsontree.Node) bool {
	return n.Kind == jsontree.Object && len(n.Items) == 1 && n.Items[0].Key == presentKey
}

// whole encodes a value that decoding makes afresh, so no field may be left out.
func (p *Plan) whole(v reflect.Value, at cursor) (jsontree.Node, error) {
	n, err := p.encode(v, at)
	n.Fields = false
	return n, err
}

func (p *Plan) encodeFields(v reflect.Value, at cursor) (jsontree.Node, error) {
	if p.bare {
		return p.fields[0].plan.whole(p.fields[0].of(v), at)
	}
	n := jsontree.Node{Kind: jsontree.Array, Items: make([]jsontree.Node, len(p.fields))}
	if p.form == record {
		n.Kind, n.Fields = jsontree.Object, true
	}
	for i := range p.fields {
		f, inside := &p.fields[i], at
		inside.hidden = at.hidden || f.hidden
		item, err := f.plan.encode(f.of(v), inside)
		switch {
		case err == nil:
		case at.omits(f, err):
			at.refs.Omit(p.typ.String()+"."+f.goName(), err)
			item = jsontree.Node{}
		default:
			return null, within(f.name, err)
		}
		item.Key = f.name
		n.Items[i] = item
	}
	return n, nil
}

func (p *Plan) encodeList(v reflect.Value, at cursor) (n jsontree.Node, err error) {
	n = jsontree.Node{Kind: jsontree.Array, Items: make([]jsontree.Node, v.Len())}
	for i := range n.Items {
		if n.Items[i], err = p.elem.encode(v.Index(i), at); err != nil {
			return null, within("["+strconv.Itoa(i)+"]", err)
		}
	}
	return n, nil
}

func (p *Plan) encodeMap(v reflect.Value, at cursor) (jsontree.Node, error) {
	n, form := jsontree.Node{Kind: jsontree.Object}, p.form
	if form == dictionary && slices.ContainsFunc(v.MapKeys(), func(k reflect.Value) bool { return !utf8.ValidString(k.String()) }) {
		form = pairs
	}
	key, value := reflect.New(p.key.typ).Elem(), reflect.New(p.elem.typ).Elem()
	for entry := v.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		k, err := p.key.encode(key, at)
		if err != nil {
			return null, err
		}
		item, err := p.elem.encode(value, at)
		switch {
		case err != nil:
			return null, within("["+k.Text+"]", err)
		case form == dictionary:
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
	if form == pairs {
		n.Kind = jsontree.Array
	}
	return n, nil
}

func encodeScalar(v reflect.Value) jsontree.Node {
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
	return n
}

func encodeString(text string) (n jsontree.Node) {
	if utf8.ValidString(text) {
		return jsontree.Str(text)
	}
	n.Put(binaryKey, jsontree.Str(base64.StdEncoding.EncodeToString([]byte(text))))
	return n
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
