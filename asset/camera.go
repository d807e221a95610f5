package asset

// Camera looks along its node's -Z, with +Y up. The node's scale does not apply.
type Camera struct {
	Name string

	FieldOfView float32 // vertical, in radians; 0 for an orthographic camera
	Height      float32 // metres from the bottom of the view to its top; above 0 it makes the camera orthographic
	Aspect      float32 // width over height; 0 means the viewport's

	Near, Far float32 // metres; with perspective, Far is +Inf if there is no limit
}
