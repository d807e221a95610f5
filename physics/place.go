package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// SetPose puts a body somewhere else at once, keeping its velocity, and wakes it
// and what it touched. It pushes nothing on the way; for that, see [World.MoveTo].
func (w *World) SetPose(b Body, position math32.Vector3, rotation math32.Quaternion) error {
	if err := cmp.Or(w.checkBody(b), checkPose(position, rotation)); err != nil {
		return err
	}
	i := b.index()
	w.revise(i)
	w.reporter().keepMove(i)
	if w.infos[i].drive != 0 {
		w.stopDrive(i)
		w.setVelocities(i, vec{}, vec{})
	}
	if c := w.controllers.character(&w.infos[i]); c != nil && position != w.bodies[i].Center {
		c.Uproot(w.host())
	}
	w.sleeper().wakeAround(i)
	pose := w.shapes[i].centered(position, rotation)
	w.bodies[i].Center, w.bodies[i].Rotation = pose.Position, pose.Rotation
	w.weigher().orient(i)
	w.broadPhase().replant(i)
	for id := range w.pairsOf(i) {
		// A sleeper that a static body is put into has no other cause to wake.
		if p := &w.pairs[id]; p.channels&solid != 0 && w.infos[i].motion == Static {
			w.sleeper().wakeDynamic(p.other(i))
		}
	}
	w.pairTable().refresh(i)
	return nil
}

// drive is a pose that a kinematic body must reach.
type drive struct {
	body    int32
	target  geom.Pose
	reached bool
}

// MoveTo gives a kinematic body the velocity that takes it to a pose in the next
// step, so that it pushes and carries other bodies. It stops there.
func (w *World) MoveTo(b Body, position math32.Vector3, rotation math32.Quaternion) error {
	if err := cmp.Or(w.checkBody(b), checkPose(position, rotation)); err != nil {
		return err
	}
	i, info := b.index(), &w.infos[b.index()]
	if info.motion != Kinematic || info.character != 0 {
		return invalid("MoveTo needs a kinematic body that is not a character; SetPose places any other")
	}
	if info.disabled {
		return w.SetPose(b, position, rotation)
	}
	target := w.shapes[i].centered(position, rotation)
	if info.drive == 0 {
		if target == w.pose(i) {
			w.setVelocities(i, vec{}, vec{})
			return nil
		}
		w.drives = append(w.drives, drive{})
		info.drive = int32(len(w.drives))
	}
	w.drives[info.drive-1] = drive{body: i, target: target}
	w.sleeper().stir(i)
	return nil
}

func (w *World) stopDrive(i int32) {
	if place := w.infos[i].drive; place != 0 {
		w.infos[takeOut(&w.drives, place-1).body].drive = place
		w.infos[i].drive = 0
	}
}

// startDrives runs before the solver. A body keeps the velocity of its last
// drive until then, for those who ask.
func (w *World) startDrives(dt float32) {
	for n := len(w.drives) - 1; n >= 0; n-- {
		d := w.drives[n]
		b := &w.bodies[d.body]
		if d.reached || d.target == w.pose(d.body) {
			w.stopDrive(d.body)
			w.setVelocities(d.body, vec{}, vec{})
			continue
		}
		var spin vec
		if d.target.Rotation != b.Rotation {
			axis, angle := d.target.Rotation.Mul(b.Rotation.Conjugate()).AxisAngle()
			spin = axis.Scale(angle / dt)
		}
		w.setVelocities(d.body, d.target.Position.Sub(b.Center).Scale(1/dt), spin)
	}
}

// finishDrives takes up what rounding and the speed limits left.
func (w *World) finishDrives() {
	for n := range w.drives {
		d := &w.drives[n]
		b := &w.bodies[d.body]
		missed := !within(b.Center.Sub(d.target.Position), 1e-3) || math32.Abs(b.Rotation.Dot(d.target.Rotation)) < 0.999999
		b.Center, b.Rotation, d.reached = d.target.Position, d.target.Rotation, true
		if missed {
			w.broadPhase().replant(d.body)
			w.pairTable().refresh(d.body)
		}
	}
}
