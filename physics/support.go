package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
)

// Support is [World.ApplyForce] and [World.ApplyTorque] for what holds a body up in every step, such as
// a suspension or buoyancy. It lets the body fall asleep, and does nothing to one that is.
func (w *World) Support(b Body, force, torque math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("force", force, maxLoad), checkVector("torque", torque, maxLoad)); err != nil {
		return err
	}
	if body := &w.bodies[b.index()]; body.Write != 0 {
		addLoad(body, force, torque)
	}
	return nil
}

// InverseMass returns the velocity along each world axis that a body gains from a unit impulse, and the
// matrix that turns an angular impulse into spin. Both allow for its locks, and are zero unless it is dynamic.
func (w *World) InverseMass(b Body) (linear math32.Vector3, angular math32.Matrix3) {
	if !w.Alive(b) {
		return linear, angular
	}
	body := &w.bodies[b.index()]
	return body.InvMass, symmetric(body.InvInertiaDiag, body.InvInertiaOff)
}

// SurfaceAt returns the surface of the part that a query hit, or the zero value if its body is not in the world.
func (w *World) SurfaceAt(hit Hit) Surface {
	if !w.Alive(hit.Body) {
		return Surface{}
	}
	return w.surfaceOf(hit.Body.index(), int32(hit.Part)).public()
}
