package codec

import (
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/engine/internal/jsontree"
)

// Decode writes n over v. The fields that n lacks keep their values, while a
// slice, map, pointer or optional value is replaced whole. It returns the
// members that no field takes, or nil.
func (p *Plan) Decode(n jsontree.Node, v reflect.Value, refs Decoder) (*Unknown, error) {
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
		return p.elem.Decode(n, value, refs)
	case pointer:
		v.Set(reflect.New(p.elem.typ))
		return p.elem.Decode(n, v.Elem(), refs)
	case tuple:
		return nil, p.decodeTuple(n, v)
	case record:
		return p.decodeFields(n, v, refs)
	case list:
		return p.decodeList(n, v, refs)
	case dictionary, pairs:
		return p.decodeMap(n, v, refs)
	case ownJSON:
		v.SetZero()
		return nil, at(n, v.Addr().Interface().(json.Unmarshaler).UnmarshalJSON(n.JSON()))
	case ownText:
		if err := n.Expect(jsontree.String); err != nil {
			return nil, err
		}
		v.SetZero()
		return nil, at(n, v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(n.Text)))
	}
	return nil, decodeScalar(n, v)
}

func (p *Plan) nullable() bool {
	kind := p.typ.Kind()
	return p.form == reference || p.form == optional || kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map
}

func at(n jsontree.Node, err error) error {
	if err != nil {
		return n.Errorf("%w", err)
	}
	return nil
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

func (p *Plan) decodeFields(n jsontree.Node, v reflect.Value, refs Decoder) (unknown *Unknown, err error) {
	if err := n.Expect(jsontree.Object); err != nil {
		return nil, err
	}
	given := make([]bool, len(p.fields))
	for _, member := range n.Items {
		i := p.field(member.Key)
		if i < 0 {
			unknown = unknown.withMember(member)
			continue
		}
		f := &p.fields[i]
		if given[i] {
			return nil, member.Errorf("field %s is given twice, the second time as %q; remove one", f.names[0], member.Key)
		}
		given[i] = true
		inner, err := f.plan.Decode(member, v.FieldByIndex(f.index), refs)
		if err != nil {
			return nil, within(member.Key, err)
		}
		unknown = unknown.withInner(step{key: f.names[0], field: f.plan.form == record}, inner)
	}
	return unknown, nil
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
	return unknown, nil
}

func (p *Plan) decodeMap(n jsontree.Node, v reflect.Value, refs Decoder) (unknown *Unknown, err error) {
	kind := jsontree.Object
	if p.form == pairs {
		kind = jsontree.Array
	}
	if err := n.Expect(kind); err != nil {
		return nil, err
	}
	v.Set(reflect.MakeMapWithSize(p.typ, len(n.Items)))
	for i, item := range n.Items {
		k := jsontree.Str(item.Key)
		if p.form == pairs {
			if item.Kind != jsontree.Array || len(item.Items) != 2 {
				return nil, item.Errorf("want an array of a key and a value")
			}
			k, item = item.Items[0], item.Items[1]
		}
		key, value := reflect.New(p.key.typ).Elem(), reflect.New(p.elem.typ).Elem()
		var inner *Unknown
		if _, err = p.key.Decode(k, key, refs); err == nil {
			inner, err = p.elem.Decode(item, value, refs)
		}
		if err != nil {
			return nil, within("["+k.Text+"]", err)
		}
		v.SetMapIndex(key, value)
		if p.form == pairs {
			unknown = unknown.withInner(step{index: i}, (*Unknown)(nil).withInner(step{index: 1}, inner))
		} else {
			unknown = unknown.withInner(step{key: k.Text}, inner)
		}
	}
	return unknown, nil
}

func decodeScalar(n jsontree.Node, v reflect.Value) error {
	switch {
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
