package property

import (
	"encoding"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

// Choice is a constant of an Enum, or one bit of a Bits field.
type Choice struct {
	Name  string
	Value int64
}

type choices struct {
	kind Kind // Integer, Enum or Bits
	list []Choice
}

// Choices returns the constants of an Enum or Bits field. Go does not keep their
// names, so a game's type must have a String or MarshalText method: it is asked for those
// of -8 to 255, or of each bit if it spells 3 as 1 and 2, or has no name for it.
func (f Field) Choices() []Choice { return choicesOf(f.values[0].Type()).list }

// Chosen returns the names of an Enum or Bits field's value.
func (f Field) Chosen() string {
	x, _ := f.Int()
	all := choicesOf(f.values[0].Type())
	var names []string
	for _, c := range all.list {
		if c.Value == x || all.kind == Bits && x&c.Value != 0 {
			names = append(names, c.Name)
		}
	}
	switch {
	case all.kind == Bits && x == 0:
		return "None"
	case all.kind == Bits && len(names) == len(all.list):
		return "All"
	case len(names) == 0:
		return strconv.FormatInt(x, 10)
	}
	return strings.Join(names, ", ")
}

func numberedBits(word string, count int) choices {
	c := choices{kind: Bits}
	for bit := range count {
		c.list = append(c.list, Choice{word + " " + strconv.Itoa(bit+1), 1 << bit})
	}
	return c
}

// declared returns the constants of one of the engine's types. Of a set of bits it lists only the single ones.
func declared(e scene.Enumeration) choices {
	c := choices{kind: Enum}
	if e.Flags {
		c.kind = Bits
	}
	for _, constant := range e.Constants {
		if !e.Flags || bits.OnesCount64(constant.Value) == 1 {
			c.list = append(c.list, Choice{constant.Name, int64(constant.Value)})
		}
	}
	return c
}

var probed sync.Map // of choices, by type

func choicesOf(t reflect.Type) choices {
	c, ok := probed.Load(t)
	if !ok {
		known := scene.Enumerations()
		if i := slices.IndexFunc(known, func(e scene.Enumeration) bool { return e.Type == t }); i >= 0 {
			c = declared(known[i])
		} else if t == reflect.TypeFor[physics.Layers]() {
			c = numberedBits("Layer", 64)
		} else if t == reflect.TypeFor[render.Mask]() {
			c = numberedBits("Group", 32)
		} else {
			c = probe(t)
		}
		probed.Store(t, c)
	}
	return c.(choices)
}

func probe(t reflect.Type) choices {
	const stray = 119 // fits any integer, and is unlikely to have a name
	pattern := spell(t, stray)
	name := func(x int64) string {
		s := spell(t, x)
		if s == strings.NewReplacer("119", strconv.FormatInt(x, 10), "77", strconv.FormatInt(x, 16)).Replace(pattern) {
			return ""
		}
		return s
	}
	c := choices{kind: Enum}
	one, two, three := name(1), name(2), spell(t, 3)
	if one != "" && two != "" && (name(3) == "" && name(4) != "" || strings.Contains(three, one) && strings.Contains(three, two)) {
		c.kind = Bits
	}
	seen := map[string]bool{"": true, spell(t, 0): c.kind == Bits}
	add := func(x int64) {
		if s := name(x); s != "" && !seen[s] {
			c.list, seen[s] = append(c.list, Choice{s, x}), true
		}
	}
	if c.kind == Bits {
		for bit := range t.Bits() {
			add(1 << bit)
		}
	} else {
		for i := range int64(256 + 8) {
			add((i+8)%(256+8) - 8) // those below zero last
		}
	}
	if len(c.list) < 2 || len(c.list) > stray {
		return choices{kind: Integer}
	}
	return c
}

// spell returns "" for a number that t cannot hold, or for which String panics, as a table's does past its end.
func spell(t reflect.Type, x int64) (name string) {
	defer func() { _ = recover() }()
	v := reflect.New(t)
	v.Elem().Set(reflect.ValueOf(x).Convert(t))
	if held, signed := intOf(v.Elem()); held == x && (signed || x >= 0) {
		if s, ok := v.Interface().(fmt.Stringer); ok {
			return s.String()
		}
		if m, ok := v.Interface().(encoding.TextMarshaler); ok {
			if text, err := m.MarshalText(); err == nil {
				return string(text)
			}
		}
	}
	return ""
}

// Words turns an identifier into a label: "MaxHP" into "Max HP", and "base_colorMap" into "Base color map".
func Words(identifier string) string {
	runes := []rune(identifier)
	var label []rune
	for i, c := range runes {
		lowerNext := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		switch {
		case i == 0:
			c = unicode.ToUpper(c)
		case c == '_':
			c = ' '
		case unicode.IsLower(runes[i-1]) && unicode.IsDigit(c),
			unicode.IsUpper(c) && (unicode.IsLower(runes[i-1]) || unicode.IsUpper(runes[i-1]) && lowerNext):
			if label = append(label, ' '); lowerNext {
				c = unicode.ToLower(c)
			}
		}
		label = append(label, c)
	}
	return string(label)
}
