package property

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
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
// names, so a game's type must have a String method: it is asked for those of -8
// to 255, or of each bit if it spells 3 as 1 and 2, or has no name for it.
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

func listed(kind Kind, names ...string) choices {
	c := choices{kind: kind}
	for i, name := range names {
		value := int64(i)
		if kind == Bits {
			value = 1 << i
		}
		c.list = append(c.list, Choice{name, value})
	}
	return c
}

func layers() choices {
	names := make([]string, 64)
	for i := range names {
		names[i] = "Layer " + strconv.Itoa(i+1)
	}
	return listed(Bits, names...)
}

var builtInChoices = map[reflect.Type]choices{
	reflect.TypeFor[physics.Motion]():    listed(Enum, "Dynamic", "Kinematic", "Static"),
	reflect.TypeFor[physics.JointKind](): listed(Enum, "Fixed", "Ball", "Hinge", "Slider", "Distance"),
	reflect.TypeFor[physics.Locks]():     listed(Bits, "X", "Y", "Z", "Spin X", "Spin Y", "Spin Z"),
	reflect.TypeFor[physics.Layers]():    layers(),
	reflect.TypeFor[scene.Shape]():       listed(Enum, "Fit", "Box", "Sphere", "Capsule", "Cylinder", "Mesh", "Height field"),
	reflect.TypeFor[render.ToneMap]():    listed(Enum, "Neutral", "None", "ACES"),
	reflect.TypeFor[asset.Filter]():      listed(Enum, "Linear", "Nearest"),
	reflect.TypeFor[asset.Wrap]():        listed(Enum, "Repeat", "Clamp", "Mirror"),
	reflect.TypeFor[text.Align]():        listed(Enum, "Start", "End", "Left", "Centre", "Right"),
	reflect.TypeFor[text.Direction]():    listed(Enum, "Automatic", "Left to right", "Right to left"),
}

var probed sync.Map // of choices, by type

func choicesOf(t reflect.Type) choices {
	if c, ok := builtInChoices[t]; ok {
		return c
	}
	c, ok := probed.Load(t)
	if !ok {
		c = probe(t)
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
