package tilemap

import "github.com/ingot3d/ingot/math32"

// Property is one of Tiled's custom properties, or one of LDtk's fields.
type Property struct {
	Name string
	Kind Kind

	Text   string         // of a String or an enum; a File's path from the map's folder; a Reference's [Object.ID]; a Struct's class
	Number float64        // a Bool is 0 or 1
	Color  math32.Color4  // linear
	Point  math32.Vector2 // in the map's picture
	Items  Properties     // of a List or a Struct
}

// Kind is the type of a property.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Number
	String
	Color
	Point
	File
	Reference
	List
	Struct
)

// Properties are in the file's order.
type Properties []Property

// Get returns the property of that name, or one of kind Null.
func (all Properties) Get(name string) Property {
	for _, p := range all {
		if p.Name == name {
			return p
		}
	}
	return Property{}
}
