package host

import (
	"slices"
	"strings"
)

// Attribute is something of a mesh that a vertex stage can ask for by name.
type Attribute uint8

// The attributes.
const (
	Position Attribute = iota
	Normal
	Tangent
	UV
	UV2
	VertexColor

	AttributeCount
)

// AttributeSet has a bit for each attribute.
type AttributeSet uint8

// Has reports whether the set has an attribute.
func (s AttributeSet) Has(a Attribute) bool { return s>>a&1 != 0 }

var attributeNames = [AttributeCount]string{"position", "normal", "tangent", "uv", "uv2", "color"}

// Floats returns how many a vertex has of the attribute.
func (a Attribute) Floats() int { return [AttributeCount]int{3, 3, 4, 2, 2, 4}[a] }

// AttributeNamed returns the attribute for a vertex input.
func AttributeNamed(input string) (_ Attribute, found bool) {
	i := slices.IndexFunc(attributeNames[:], func(name string) bool {
		// ingot/standard_vertex.glsl has private names for them, such as ingotMeshUV2_.
		return name == input || strings.EqualFold("ingotMesh"+name+"_", input)
	})
	return Attribute(i), i >= 0
}
