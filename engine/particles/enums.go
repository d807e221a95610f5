package particles

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Shape is where an [Emitter]'s particles are born, and which way they go. In a 2D layer each lies in the layer, and
// +Y stands for up the picture.
type Shape uint8

// The shapes.
const (
	Cone   Shape = iota // at the entity, within the Spread of +Y
	Point               // at the entity, in every direction
	Sphere              // within the Radius, outwards
	Box                 // within the Box, along +Y
	Disc                // within the Radius in the XZ plane, along +Y
	Ring                // at the Radius in the XZ plane, outwards
)

// Shading is how an [Emitter]'s particles take light, and join what is behind them.
type Shading uint8

// The shadings.
const (
	Unlit    Shading = iota // their own colour, blended by its alpha
	Lit                     // the same under the sun, shadows, sky and lights
	Additive                // their colour times its alpha is added, as a flame's is
)

var (
	shapeNames   = names{"Shape", []string{"Cone", "Point", "Sphere", "Box", "Disc", "Ring"}}
	shadingNames = names{"Shading", []string{"Unlit", "Lit", "Additive"}}
)

func (s Shape) String() string { return shapeNames.name(uint8(s)) }

// MarshalText gives the name in lower case, which scene files have.
func (s Shape) MarshalText() ([]byte, error) { return shapeNames.text(uint8(s)), nil }

// UnmarshalText takes a name in any letter case.
func (s *Shape) UnmarshalText(text []byte) error { return shapeNames.parse(text, (*uint8)(s)) }

func (s Shading) String() string { return shadingNames.name(uint8(s)) }

// MarshalText gives the name in lower case, which scene files have.
func (s Shading) MarshalText() ([]byte, error) { return shadingNames.text(uint8(s)), nil }

// UnmarshalText takes a name in any letter case.
func (s *Shading) UnmarshalText(text []byte) error { return shadingNames.parse(text, (*uint8)(s)) }

// names are those of a type's constants, by value.
type names struct {
	kind string
	all  []string
}

func (n names) name(value uint8) string {
	if int(value) < len(n.all) {
		return n.all[value]
	}
	return fmt.Sprintf("%s(%d)", n.kind, value)
}

// text has the number of a value with no name, so that a mistake cannot keep a scene from being saved.
func (n names) text(value uint8) []byte {
	if int(value) < len(n.all) {
		return []byte(strings.ToLower(n.all[value]))
	}
	return strconv.AppendUint(nil, uint64(value), 10)
}

func (n names) parse(text []byte, into *uint8) error {
	if i := slices.IndexFunc(n.all, func(name string) bool { return strings.EqualFold(name, string(text)) }); i >= 0 {
		*into = uint8(i)
	} else if number, err := strconv.ParseUint(string(text), 10, 8); err == nil {
		*into = uint8(number)
	} else {
		return fmt.Errorf("there is no %s %q; choose from %s", strings.ToLower(n.kind), text, strings.ToLower(strings.Join(n.all, ", ")))
	}
	return nil
}
