package asset

// Camera looks along its node's -Z, with +Y up. The node's scale does not apply.
type Camera struct {
	Name         string
	Orthographic bool

	FovY   float32 // perspective: radians from the bottom of the view to the top
	Aspect float32 // width over height; 0 means the viewport's
	Height float32 // orthographic: metres from the bottom of the view to the top

	Near, Far float32 // metres; a Far of 0 means no limit
}
