package codec

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/jsontree"
)

// Enum is an unsigned integer type whose values are stored by name. One that has
// no name is stored as its number, and a number can always be read.
type Enum struct {
	Type  reflect.Type
	Names []Name
	Flags bool // a value is a set of bits, and is stored as a list
}

// Name is the word for one value of an [Enum].
type Name struct {
	Text  string
	Value uint64
}

func (e *Enum) encode(value uint64) jsontree.Node {
	list, rest := jsontree.Node{Kind: jsontree.Array}, value
	for _, name := range e.Names {
		switch single := name.Value&(name.Value-1) == 0; {
		case name.Value == value && !e.Flags:
			return jsontree.Str(name.Text)
		case name.Value == value:
			return jsontree.Node{Kind: jsontree.Array, Items: []jsontree.Node{jsontree.Str(name.Text)}}
		case e.Flags && single && rest&name.Value != 0:
			list.Items, rest = append(list.Items, jsontree.Str(name.Text)), rest&^name.Value
		}
	}
	if e.Flags && rest == 0 {
		return list
	}
	return jsontree.Node{Kind: jsontree.Number, Text: strconv.FormatUint(value, 10)}
}

func (e *Enum) decode(n jsontree.Node, v reflect.Value) error {
	if n.Kind == jsontree.Number {
		return decodeScalar(n, v)
	}
	words := []jsontree.Node{n}
	if e.Flags && n.Kind == jsontree.Array {
		words = n.Items
	}
	var all uint64
	for _, word := range words {
		value, err := e.valueOf(word)
		if err != nil {
			return err
		}
		all |= value
	}
	v.SetUint(all)
	return nil
}

func (e *Enum) valueOf(word jsontree.Node) (uint64, error) {
	for _, name := range e.Names {
		if word.Kind == jsontree.String && strings.EqualFold(name.Text, strings.TrimSpace(word.Text)) {
			return name.Value, nil
		}
	}
	given, choices := word.Kind.String(), make([]string, len(e.Names))
	if word.Kind == jsontree.String {
		given = fmt.Sprintf("%.40q", word.Text)
	}
	for i, name := range e.Names {
		choices[i] = strconv.Quote(name.Text)
	}
	return 0, word.Errorf("want one of %s, not %s", strings.Join(choices, ", "), given)
}
