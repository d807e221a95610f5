package vehicle

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// MaxWheels is the most that a vehicle can have.
const MaxWheels = 8

// The defaults that do not follow from the chassis or the wheels.
const (
	DefaultRadius            = 0.35
	DefaultDamping           = 0.5
	DefaultAntiRoll          = 1
	DefaultRollCenter        = 0.5
	DefaultFriction          = 1.5
	DefaultTopSpeed          = 50
	DefaultRollingResistance = 0.015
	DefaultMaxSteer          = 0.6
	DefaultSteerTime         = 0.25
)

// Wheel describes one wheel. Only Position is needed.
type Wheel struct {
	// Position is that of its centre in the chassis's frame, when the vehicle stands on level ground.
	// The springs are preloaded to hold it there.
	Position math32.Vector3
	Radius   float32 // in metres; 0 means 0.35

	Steered    opt.Value[bool] // unless set, whether it is in the front third of the wheelbase
	Driven     opt.Value[bool] // true unless set
	HandBraked opt.Value[bool] // unless set, whether it is not steered
}

// Options tunes a vehicle. The zero value is a road car, whatever the mass of the chassis.
type Options struct {
	Travel  float32            // metres that a wheel can drop, or rise to a hard stop; 0 means 0.6 of the wheels' mean radius
	Hertz   float32            // at which the chassis bounces; 0 means that its weight is worth 0.55 of Travel: 1.5 Hz for a car
	Damping opt.Value[float32] // the damping ratio of that bounce; 0.5 unless set
	// AntiRoll is the stiffness in roll that a bar between opposite wheels adds, as a multiple of their springs'. It is 1 unless set.
	AntiRoll opt.Value[float32]
	// RollCenter is the height at which cornering forces act, from 0 at the ground to 1 at the centre
	// of mass, where they cannot lean or overturn the chassis. It is 0.5 unless set.
	RollCenter opt.Value[float32]

	// Friction is the tyres', 1.5 unless set. As between bodies, they grip by the geometric mean
	// of this and the ground's: 0.95 on a default surface.
	Friction          opt.Value[float32]
	RollingResistance opt.Value[float32] // the share of its load that holds a wheel back, or the ground's if more; 0.015 unless set
	WheelInertia      float32            // of each wheel, in kg·m²; 0 means that together they add 4% to the mass to be accelerated

	// The torques are in N·m, summed over the wheels.
	DriveTorque     opt.Value[float32] // from rest, falling in a line to none at TopSpeed; unless set, enough for 6 m/s²
	BrakeTorque     opt.Value[float32] // unless set, enough for 12 m/s²
	HandBrakeTorque opt.Value[float32] // unless set, enough for 12 m/s²
	TopSpeed        float32            // in m/s; 0 means 50

	MaxSteer  opt.Value[float32] // radians at full lock, of a wheel on the centre line; 0.6 unless set
	SteerTime opt.Value[float32] // seconds from straight ahead to full lock; 0.25 unless set

	NoABS             bool // the brakes may lock the wheels, as the hand brake always may
	NoTractionControl bool // the drive may spin the wheels
	NoSteeringAssist  bool // full lock is MaxSteer at any speed, not what the tyres can hold, and nothing steers into a skid
}

// Input is what the driver does. A value beyond its range counts as the end of that.
type Input struct {
	Throttle  float32 // from -1, in reverse, to 1
	Steer     float32 // from -1, to the left, to 1
	Brake     float32 // from 0 to 1
	HandBrake float32 // from 0 to 1
}

const (
	maxLength = 1e3
	maxTorque = 1e15
)

func checkRange(name string, v, low, high float32) error {
	if v >= low && v <= high {
		return nil
	}
	return fmt.Errorf("%w: %s is %v, and must be from %v to %v", physics.ErrInvalid, name, v, low, high)
}

// checkOptional also accepts zero, which stands for a default.
func checkOptional(name string, v, low, high float32) error {
	return checkRange(name, cmp.Or(v, low), low, high)
}

func (w *Wheel) check() error {
	return cmp.Or(
		checkRange("Position.X", w.Position.X, -maxLength, maxLength),
		checkRange("Position.Y", w.Position.Y, -maxLength, maxLength),
		checkRange("Position.Z", w.Position.Z, -maxLength, maxLength),
		checkOptional("Radius", w.Radius, 1e-3, maxLength),
	)
}

func (o *Options) check() error {
	return cmp.Or(
		checkOptional("Travel", o.Travel, 1e-4, maxLength),
		checkOptional("Hertz", o.Hertz, 0.01, 100),
		checkRange("Damping", o.Damping.Or(0), 0, 100),
		checkRange("AntiRoll", o.AntiRoll.Or(0), 0, 100),
		checkRange("RollCenter", o.RollCenter.Or(0), 0, 1),
		checkRange("Friction", o.Friction.Or(0), 0, 100),
		checkRange("RollingResistance", o.RollingResistance.Or(0), 0, 100),
		checkOptional("WheelInertia", o.WheelInertia, 1e-9, maxTorque),
		checkRange("DriveTorque", o.DriveTorque.Or(0), 0, maxTorque),
		checkRange("BrakeTorque", o.BrakeTorque.Or(0), 0, maxTorque),
		checkRange("HandBrakeTorque", o.HandBrakeTorque.Or(0), 0, maxTorque),
		checkOptional("TopSpeed", o.TopSpeed, 0.01, 1e4),
		checkRange("MaxSteer", o.MaxSteer.Or(0), 0, 1.5),
		checkRange("SteerTime", o.SteerTime.Or(0), 0, 100),
	)
}

func (in Input) clamped() (Input, error) {
	for i, v := range [...]float32{in.Throttle, in.Steer, in.Brake, in.HandBrake} {
		if math32.IsNaN(v) {
			return in, fmt.Errorf("%w: Input.%s is NaN", physics.ErrInvalid, [...]string{"Throttle", "Steer", "Brake", "HandBrake"}[i])
		}
	}
	return Input{within(in.Throttle, 1), within(in.Steer, 1), math32.Clamp(in.Brake, 0, 1), math32.Clamp(in.HandBrake, 0, 1)}, nil
}

func within(v, limit float32) float32 { return math32.Clamp(v, -limit, limit) }
