package codec

import (
	"encoding/base64"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/math32"
)

// Decode writes n over v. The fields that n lacks keep their values, while a
// slice, map, pointer or optional value is replaced whole. It returns the
// members that no field takes, or nil.
func (p *Plan) Decode(n jsontree.Node, v reflect.Value, refs Decoder) (*Unknown, error) {
	if p.promoted != scalar && (refs.Version1() || !p.bare && !p.takesFieldsOf(n)) {
		if err := unmarshal(p.promoted, n, v); err == nil || !p.bare && n.Kind != jsontree.Object {
			return nil, err
		}
	}
	if n.Kind == jsontree.Null && p.nullable() {
		v.SetZero()
		return nil, nil
	}
	switch p.form {
	case reference:
		return nil, refs.Decode(n, v)
	case named:
		return nil, p.enum.decode(n, v)
	case optional:
		v.SetZero()
		value, set := open(v)
		set.SetBool(true)
		return p.elem.decodePresent(n, value, refs)
	case pointer:
		v.Set(reflect.New(p.elem.typ))
		return p.elem.decodePresent(n, v.Elem(), refs)
	case tuple:
		return nil, p.decodeTuple(n, v)
	case complexNumber:
		return nil, decodeComplex(n, v)
	case record:
		return p.decodeFields(n, v, refs)
	case list:
		return p.decodeList(n, v, refs)
	case dictionary, pairs:
		return p.decodeMap(n, v, refs)
	case ownJSON, ownText:
		return nil, unmarshal(p.form, n, v)
	case opaque:
		if n.Kind == jsontree.Object && len(n.Items) == 0 { // as version 1 wrote a struct with nothing exported
			return nil, nil
		}
		return nil, n.Errorf("%w; write null", p.errOpaque())
	}
	return nil, decodeScalar(n, v)
}

// decodePresent undoes [Plan.present].
func (p *Plan) decodePresent(n jsontree.Node, v reflect.Value, refs Decoder) (*Unknown, error) {
	if !isWrapped(n) || refs.Version1() {
		return p.Decode(n, v, refs)
	}
	inner, err := p.Decode(n.Items[0], v, refs)
	return (*Unknown)(nil).withInner(step{key: presentKey}, inner), err
}

// takesFieldsOf tells a struct's fields from what the methods that it embeds wrote.
func (p *Plan) takesFieldsOf(n jsontree.Node) bool {
	isField := func(member jsontree.Node) bool { return find(p.fields, member.Key) >= 0 }
	return n.Kind == jsontree.Object && (len(n.Items) == 0 || slices.ContainsFunc(n.Items, isField))
}

func (p *Plan) nullable() bool {
	kind := p.typ.Kind()
	return p.form == reference || p.form == optional || p.form == opaque || kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map
}

func (p *Plan) decodeTuple(n jsontree.Node, v reflect.Value) error {
	if n.Kind != jsontree.Array || len(n.Items) != len(p.fields) {
		return n.Errorf("want an array of %d numbers", len(p.fields))
	}
	for i, item := range n.Items {
		if err := decodeScalar(item, v.Field(i)); err != nil {
			return err
		}
	}
	return nil
}

func decodeComplex(n jsontree.Node, v reflect.Value) error {
	if n.Kind != jsontree.Array || len(n.Items) != 2 {
		return n.Errorf("want an array of 2 numbers")
	}
	var parts [2]float64
	for i, item := range n.Items {
		if err := decodeScalar(item, reflect.ValueOf(&parts[i]).Elem()); err != nil {
			return err
		}
	}
	v.SetComplex(complex(parts[0], parts[1]))
	return nil
}

func (p *Plan) decodeFields(n jsontree.Node, v reflect.Value, refs Decoder) (unknown *Unknown, err error) {
	if p.bare {
		return p.fields[0].plan.Decode(n, p.fields[0].of(v), refs)
	}
	if err := n.Expect(jsontree.Object); err != nil {
		return nil, err
	}
	given := make([]bool, len(p.fields))
	for _, member := range n.Items {
		var f *field
		switch i, former := find(p.fields, member.Key), find(p.former, member.Key); {
		case former >= 0 && (i < 0 || refs.Version1() && p.fields[i].plan.typ.Kind() == reflect.Struct):
			f = &p.former[former]
		case i < 0, p.fields[i].hidden && (given[i] || !p.fields[i].takes(member, refs)):
			unknown = unknown.withMember(refs.Keep(member))
			continue
		case given[i]:
			return nil, member.Errorf("field %s is given twice, the second time as %q; remove one", p.fields[i].name, member.Key)
		default:
			f, given[i] = &p.fields[i], true
		}
		inner, err := f.plan.Decode(member, f.of(v), refs)
		if err != nil {
			return nil, within(member.Key, err)
		}
		if f.rotation {
			normalize(f.of(v).Addr().Interface().(*math32.Quaternion))
		}
		unknown = unknown.withInner(step{key: f.name, field: f.plan.form == record && !f.plan.bare}, inner)
	}
	return unknown, nil
}

// takes reports whether a member is for a hidden field. Under any name but the field's
// own, or from a version that stored no such field, it may be what is left of another.
func (f *field) takes(member jsontree.Node, refs Decoder) bool {
	if member.Key == f.name && !refs.Version1() {
		return true
	}
	_, err := f.plan.Decode(member, reflect.New(f.plan.typ).Elem(), refs)
	return err == nil
}

// normalize leaves the bits of a rotation that is a unit one but for rounding, and of zero.
func normalize(q *math32.Quaternion) {
	const tolerance = 1e-4
	if *q != (math32.Quaternion{}) && q.IsFinite() && math32.Abs(q.Dot(*q)-1) > tolerance {
		*q = q.Normalize()
	}
}

func (p *Plan) decodeList(n jsontree.Node, v reflect.Value, refs Decoder) (unknown *Unknown, err error) {
	if err := n.Expect(jsontree.Array); err != nil {
		return nil, err
	}
	switch {
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(p.typ, len(n.Items), len(n.Items)))
	case len(n.Items) > v.Len():
		return nil, n.Errorf("want at most %d items, not %d", v.Len(), len(n.Items))
	default:
		v.SetZero()
	}
	for i, item := range n.Items {
		inner, err := p.elem.Decode(item, v.Index(i), refs)
		if err != nil {
			return nil, within("["+strconv.Itoa(i)+"]", err)
		}
		unknown = unknown.withInner(step{index: i}, inner)
	}
	if unknown != nil {
		before, _ := p.Encode(v, refs.Encoder()) // with none, items are known by index
		unknown.before = before.Items
	}
	return unknown, nil
}

func (p *Plan) decodeMap(n jsontree.Node, v reflect.Value, refs Decoder) (unknown *Unknown, err error) {
	kind := jsontree.Object
	if p.form == pairs || n.Kind == jsontree.Array && len(n.Items) > 0 {
		kind = jsontree.Array
	}
	if err := n.Expect(kind); err != nil {
		return nil, err
	}
	v.Set(reflect.MakeMapWithSize(p.typ, len(n.Items)))
	var keys []jsontree.Node // of the pairs that have unknown members
	for _, item := range n.Items {
		k := jsontree.Str(item.Key)
		if kind == jsontree.Array {
			if item.Kind != jsontree.Array || len(item.Items) != 2 {
				return nil, item.Errorf("want an array of a key and a value")
			}
			k, item = item.Items[0], item.Items[1]
		}
		key, value := reflect.New(p.key.typ).Elem(), reflect.New(p.elem.typ).Elem()
		var inKey, inner *Unknown
		if inKey, err = p.key.Decode(k, key, refs); err == nil {
			inner, err = p.elem.Decode(item, value, refs)
		}
		if err != nil {
			return nil, within("["+k.Text+"]", err)
		}
		v.SetMapIndex(key, value)
		if kind == jsontree.Object {
			unknown = unknown.withInner(step{key: k.Text}, inner)
		} else if inPair := (*Unknown)(nil).withInner(step{index: 0}, inKey).withInner(step{index: 1}, inner); inPair != nil {
			unknown = unknown.withInner(step{index: len(keys)}, inPair)
			k, _ = p.key.Encode(key, refs.Encoder()) // it has just been read
			keys = append(keys, k)
			unknown.before, unknown.keyed = keys, true
		}
	}
	return unknown, nil
}

func decodeScalar(n jsontree.Node, v reflect.Value) error {
	switch {
	case v.Kind() == reflect.String && len(n.Items) == 1 && n.Items[0].Key == binaryKey:
		data, err := base64.StdEncoding.DecodeString(n.Items[0].Text)
		if v.SetString(string(data)); err != nil {
			return n.Errorf("%w", err)
		}
		return nil
	case v.Kind() == reflect.String:
		v.SetString(strings.Clone(n.Text)) // or it would keep the whole file in memory
		return n.Expect(jsontree.String)
	case v.Kind() == reflect.Bool:
		v.SetBool(n.Text == "true")
		return n.Expect(jsontree.Bool)
	case v.CanFloat() && n.Kind == jsontree.String && (n.Text == "NaN" || n.Text == "+Inf" || n.Text == "-Inf"):
	case n.Kind != jsontree.Number:
		return n.Expect(jsontree.Number)
	}
	if setNumber(v, n.Text) != nil {
		return n.Errorf("%.40s does not fit in the field's %v", n.Text, v.Kind())
	}
	return nil
}

func setNumber(v reflect.Value, text string) error {
	if v.CanFloat() {
		x, err := strconv.ParseFloat(text, v.Type().Bits())
		v.SetFloat(x)
		return err
	}
	if strings.ContainsAny(text, ".eE") { // other tools write whole numbers as 3.0
		if x, err := strconv.ParseFloat(text, 64); err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
			text = strconv.FormatInt(int64(x), 10)
		}
	}
	if v.CanInt() {
		x, err := strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(x)
		return err
	}
	x, err := strconv.ParseUint(text, 10, v.Type().Bits())
	v.SetUint(x)
	return err
}
