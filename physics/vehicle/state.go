package vehicle

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// State is all that a vehicle carries from step to step. To roll back, copy it beside a snapshot of
// the world. It has a fixed size and only exported fields, so encoding/binary, gob and JSON can store it.
type State struct {
	Motion
	Wheels [MaxWheels]WheelState // in the order given to New
}

// Motion is the part of a [State] that belongs to no one wheel.
type Motion struct {
	Speed    float32 // forwards over the ground, in m/s
	Steering float32 // the steering wheel, from -1 to 1, as it follows Input.Steer
	Input    Input   // of the last step
}

// WheelState is a wheel as the last step left it.
type WheelState struct {
	Compression float32 // metres above its Position
	Steer       float32 // radians to the right
	Angle       float32 // radians that it has rolled forwards, within one turn
	Spin        float32 // radians a second, forwards

	// The rest is zero while the wheel is in the air.
	Ground        physics.Body
	Point, Normal math32.Vector3 // of the contact, in the world
	Force         math32.Vector3 // of the ground on the wheel, in newtons
	Load          float32        // the part of Force along Normal
	// Slip is the speed of the tread over the ground in m/s, to the right (X) and forwards (Y).
	// Y is positive under a locked wheel, and negative in wheelspin.
	Slip       math32.Vector2
	Sliding    bool           // the tyre is at the limit of its grip: the time for smoke and squeal
	Deflection math32.Vector2 // metres that the gripping tread has given, along the axes of Slip
	Rate       float32        // of Compression, in m/s
	Drift      float32        // what has lately added to Rate in each step but gravity and the wheels: cargo, a trailer, a lift
}

// Rotation returns how the wheel is turned in the chassis's frame. Its axle is along X.
func (w *WheelState) Rotation() math32.Quaternion {
	return math32.QuatAxisAngle(vec{Y: 1}, -w.Steer).Mul(math32.QuatAxisAngle(vec{X: 1}, -w.Angle))
}
