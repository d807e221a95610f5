package scene

import (
	"math"
	"reflect"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

var vectorTypes = []reflect.Type{reflect.TypeFor[math32.Vector2](), reflect.TypeFor[math32.Vector3](), reflect.TypeFor[math32.Vector4]()}

// sharedFields describes the engine's structs that go inside components, a game's included.
var sharedFields = map[reflect.Type]Fields{
	transformType:               {"Scale": {Placeholder: math32.Vec3(1, 1, 1)}},
	reflect.TypeFor[Playback](): {"Time": {Unit: "s"}, "Speed": {Placeholder: 1}},
	reflect.TypeFor[physics.Surface](): {
		"Friction":          {Max: math.Inf(1), Placeholder: physics.DefaultFriction},
		"Restitution":       {Max: 1, Tooltip: "The share of its speed that a bounce keeps"},
		"RollingResistance": {Max: math.Inf(1), Tooltip: "About 0.01 for a tyre on a road, and 0.2 for a ball on sand"},
		"Velocity":          {Unit: "m/s", Tooltip: "How the surface runs while its body stays put, as a conveyor belt's does"},
	},
	reflect.TypeFor[physics.Filter](): {
		"Layers": {Placeholder: 1, Tooltip: "The layers that it is in"},
		"Mask":   {Placeholder: physics.AllLayers, Tooltip: "The layers that it collides with"},
	},
	reflect.TypeFor[physics.Motor](): {
		"Speed":    {Tooltip: "In m/s, or in radians a second"},
		"MaxForce": {Max: math.Inf(1), Tooltip: "In N, or in N·m. A speed needs it"},
	},
	reflect.TypeFor[physics.Spring](): {
		"Hertz":   {Max: math.Inf(1), Unit: "Hz", Tooltip: "The other settings need it"},
		"Damping": {Max: math.Inf(1), Tooltip: "1 just stops it swinging"},
		"Mass":    {Max: math.Inf(1), ZeroLabel: "Automatic", Tooltip: "The load that it is tuned for"},
	},
	reflect.TypeFor[physics.Target](): {
		"Rotation":  {Tooltip: "How far B is to be turned from its rest, about its own axes"},
		"Hertz":     {Max: math.Inf(1), Unit: "Hz", Tooltip: "The other settings need it"},
		"Damping":   {Max: math.Inf(1), Tooltip: "1 just stops it swinging"},
		"Inertia":   {Max: math.Inf(1), Unit: "kg·m²", ZeroLabel: "Automatic", Tooltip: "The load that it is tuned for"},
		"MaxTorque": {Max: math.Inf(1), Unit: "N·m"},
	},
	reflect.TypeFor[physics.Axes](): {
		"X": axisField("m"), "Y": axisField("m"), "Z": axisField("m"),
		"AboutX": axisField(Radians), "AboutY": axisField(Radians), "AboutZ": axisField(Radians),
	},
	reflect.TypeFor[render.Flipbook](): {"Holds": {Tooltip: "How many times as long each cell lasts; 0 means 1"}, "Count": {Max: math.Inf(1), Placeholder: 1}, "Rate": {Unit: "fps", Placeholder: render.DefaultFlipbookRate}},
}

// axisField describes a physics.Axis whose position has the given unit.
func axisField(unit string) Field {
	return Field{Fields: Fields{
		"Limit":  {Tooltip: "For the mode Limited", Fields: Fields{"Min": {Unit: unit}, "Max": {Unit: unit}}},
		"Motor":  {Fields: Fields{"Speed": {Unit: unit + "/s"}}},
		"Spring": {Fields: Fields{"Target": {Unit: unit}}},
	}}
}
