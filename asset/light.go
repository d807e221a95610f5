package asset

import "github.com/ingot3d/ingot/math32"

// LightKind is the shape of a light.
type LightKind uint8

// The kinds of light.
const (
	LightPoint LightKind = iota
	LightSpot
	LightDirectional
)

// Light shines from its node, along -Z if it has a direction. The node's scale
// does not apply.
type Light struct {
	Name      string
	Kind      LightKind
	Color     math32.Color
	Intensity float32 // candela, or lux for a directional light
	Range     float32 // metres at which it has faded to nothing; +Inf if there is no limit

	// A spot light fades between these angles, in radians from its axis.
	InnerAngle, OuterAngle float32
}
