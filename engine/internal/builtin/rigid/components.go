package rigid

import (
	"math"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func components() []plugin.Component {
	inf := math.Inf(1)
	return []plugin.Component{
		plugin.ComponentOf("ingot.Body", scene.TypeOptions[scene.Body]{Icon: scene.IconBody, Fields: scene.Fields{
			"Velocity":       {Unit: "m/s"},
			"Spin":           {Unit: scene.Radians + "/s"},
			"Density":        {Max: inf, Unit: "kg/m³", Placeholder: physics.DefaultDensity, Tooltip: "With it, mass grows with scale"},
			"Mass":           {Max: inf, Unit: "kg", ZeroLabel: "Automatic", Tooltip: "Whatever the scale. At 0 it follows from the density"},
			"LinearDamping":  {Max: inf},
			"AngularDamping": {Max: inf},
			"GravityScale":   {Placeholder: 1},
			"Fast":           {Tooltip: "Continuous collision detection against moving bodies too"},
		}}),
		plugin.ComponentOf("ingot.Character", scene.TypeOptions[scene.Character]{Icon: scene.IconBody, Fields: scene.Fields{
			"Radius":       {Max: inf, Unit: "m", Placeholder: physics.DefaultCharacterRadius},
			"Height":       {Max: inf, Unit: "m", Placeholder: physics.DefaultCharacterHeight, Tooltip: "At least twice the radius"},
			"MaxSlope":     {Max: 1.5, Unit: scene.Radians, Placeholder: physics.DefaultMaxSlope, Tooltip: "The steepest ground that it can stand on"},
			"StepHeight":   {Max: inf, Unit: "m", Placeholder: physics.DefaultStepHeight},
			"Mass":         {Max: inf, Unit: "kg", Placeholder: physics.DefaultCharacterMass},
			"Strength":     {Max: inf, Unit: "N", Placeholder: physics.DefaultCharacterStrength, Tooltip: "The most force with which it pushes bodies"},
			"Yields":       {Tooltip: "Dynamic bodies push it. Otherwise it stops them"},
			"AtFeet":       {Tooltip: "The entity's position is at its feet, and not its middle"},
			"Offset":       {Unit: "m", Tooltip: "Of the capsule, along the world's axes"},
			"GravityScale": {Placeholder: 1},
			"Hooked":       {Tooltip: "The game's contact hooks are asked about it"},
			"Walk":         {Unit: "m/s", Tooltip: "The velocity that it tries for"},
			"Jump":         {Unit: "m/s"},
			"Velocity":     {Unit: "m/s"},
			"Grounded":     {ReadOnly: true},
			"Ground":       {ReadOnly: true},
			"GroundNormal": {ReadOnly: true},
			"Cramped":      {ReadOnly: true, Tooltip: "It has no room for its radius and height"},
			"Stepped":      {Hidden: true},
			"Thrown":       {Hidden: true},
			"Pushed":       {Hidden: true},
			"Carried":      {Hidden: true},
			"Size":         {Hidden: true},
		}}),
		plugin.ComponentOf("ingot.Collider", scene.TypeOptions[scene.Collider]{Icon: scene.IconZone, Fields: scene.Fields{
			"Model":  {Tooltip: "For the shapes Fit, Mesh and Decomposed, in place of the entity's own model"},
			"Size":   {Max: inf, Unit: "m", Placeholder: math32.Vec3(1, 1, 1), Tooltip: "Of a box"},
			"Radius": {Max: inf, Unit: "m", Placeholder: scene.DefaultColliderRadius, Tooltip: "Of a sphere, capsule or cylinder"},
			"Height": {Max: inf, Unit: "m", ZeroLabel: "Automatic", Tooltip: "Of a capsule or cylinder, from end to end"},
			"Offset": {Unit: "m", Tooltip: "Of the shape, in the entity's space"},
			"OneWay": {Tooltip: "It is solid only from this direction, such as (0, 1, 0). At zero it is solid from all"},
			"Hooked": {Tooltip: "The game's contact hooks are asked about it"},
			"Sensor": {Tooltip: "A trigger: it reports what overlaps it, and stops nothing"},
		}}),
		plugin.ComponentOf[scene.HeightField]("ingot.HeightField"),
		plugin.ComponentOf("ingot.Joint", scene.TypeOptions[scene.Joint]{Icon: scene.IconJoint, Fields: scene.Fields{
			"A":           {Tooltip: "None means the world"},
			"B":           {Tooltip: "None means the joint's own entity"},
			"Anchor":      {Tooltip: "In B's space"},
			"Axis":        {Placeholder: math32.Vec3(1, 0, 0), Tooltip: "In B's space"},
			"AxisY":       {Tooltip: "The Y of a six-axis joint, whose X is Axis"},
			"Target":      {Tooltip: "Pulls a ball joint to a rotation"},
			"Axes":        {Tooltip: "What a six-axis joint allows"},
			"Length":      {Max: inf, Unit: "m"},
			"Cone":        {Max: math.Pi, Unit: scene.Radians},
			"BreakForce":  {Max: inf, Unit: "N", ZeroLabel: "No limit"},
			"BreakTorque": {Max: inf, Unit: "N·m", ZeroLabel: "No limit"},
		}}),
		plugin.ComponentOf("ingot.Outline", scene.TypeOptions[scene.Outline]{Fields: scene.Fields{
			"Paths": {Tooltip: "For a collider of the shape Polygon or Chain. They run anticlockwise round what is solid"},
		}}),
		plugin.ComponentOf("ingot.MeshSurfaces", scene.TypeOptions[scene.MeshSurfaces]{Fields: scene.Fields{
			"Materials": {Tooltip: "By the names of the model's materials, for a collider of the shape Mesh"},
		}}),
	}
}
