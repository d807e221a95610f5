package vehicles

import (
	"math"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/vehicle"
)

// Vehicle makes a car of its entity's dynamic Body, which faces -Z. Its wheels are the children that
// have a [Wheel]. Any field can be changed at any time. A value that is refused fails the frame.
type Vehicle struct {
	Input   vehicle.Input // it holds until it is changed
	Options vehicle.Options
	State   vehicle.Motion // written by each step
}

// Wheel is a wheel of its parent's [Vehicle], centred on its entity. Each step moves and turns the
// entity's Transform. It needs no Collider. The settings are those of [vehicle.Wheel].
type Wheel struct {
	Radius                      float32 // in metres, whatever the scale; 0 means 0.35
	Steered, Driven, HandBraked opt.Value[bool]

	// Rest is the entity's Transform when the vehicle stands still, steered straight. The first
	// step stores it. To move a wheel after that, write this.
	Rest  opt.Value[scene.Transform]
	State vehicle.WheelState // written by each step
}

// RequiredPlugin makes it a [plugin.Dependent].
func (Vehicle) RequiredPlugin() string { return Name }

// RequiredPlugin makes it a [plugin.Dependent].
func (Wheel) RequiredPlugin() string { return Name }

func components() []plugin.Component {
	const automatic = "Automatic"
	inf := math.Inf(1)
	torque := scene.Field{Max: inf, Unit: "N·m", Tooltip: "Summed over the wheels; unless set, it suits the mass"}
	return []plugin.Component{
		plugin.ComponentOf("ingot.Vehicle", scene.TypeOptions[Vehicle]{Icon: scene.IconBody, Fields: scene.Fields{
			"Input": {Fields: scene.Fields{"Throttle": {Min: -1, Max: 1}, "Steer": {Min: -1, Max: 1}, "Brake": {Max: 1}, "HandBrake": {Max: 1}}},
			"State": {ReadOnly: true},
			"Options": {Fields: scene.Fields{
				"Travel":            {Max: inf, Unit: "m", ZeroLabel: automatic, Tooltip: "How far a wheel can drop, or rise to a hard stop"},
				"Hertz":             {Max: 10, Unit: "Hz", ZeroLabel: automatic, Tooltip: "At which the chassis bounces"},
				"Damping":           {Max: 2, Placeholder: vehicle.DefaultDamping},
				"AntiRoll":          {Max: 5, Placeholder: vehicle.DefaultAntiRoll, Tooltip: "Added stiffness in roll, as a multiple of the springs'"},
				"RollCenter":        {Max: 1, Placeholder: vehicle.DefaultRollCenter, Tooltip: "Where cornering forces act, from the ground to the centre of mass"},
				"Friction":          {Max: 5, Placeholder: vehicle.DefaultFriction},
				"RollingResistance": {Max: 1, Placeholder: vehicle.DefaultRollingResistance},
				"WheelInertia":      {Max: inf, Unit: "kg·m²", ZeroLabel: automatic},
				"DriveTorque":       torque,
				"BrakeTorque":       torque,
				"HandBrakeTorque":   torque,
				"TopSpeed":          {Max: inf, Unit: "m/s", Placeholder: vehicle.DefaultTopSpeed},
				"MaxSteer":          {Max: 1.5, Unit: scene.Radians, Placeholder: vehicle.DefaultMaxSteer},
				"SteerTime":         {Max: 2, Unit: "s", Placeholder: vehicle.DefaultSteerTime, Tooltip: "From straight ahead to full lock"},
			}},
		}}),
		plugin.ComponentOf("ingot.Wheel", scene.TypeOptions[Wheel]{Icon: scene.IconJoint, Fields: scene.Fields{
			"Radius":     {Max: inf, Unit: "m", Placeholder: vehicle.DefaultRadius},
			"Steered":    {Tooltip: "Unless set, whether it is in the front third of the wheelbase"},
			"Driven":     {Placeholder: true},
			"HandBraked": {Tooltip: "Unless set, whether it is not steered"},
			"Rest":       {Hidden: true},
			"State":      {ReadOnly: true},
		}}),
	}
}
