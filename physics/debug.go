package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// LineFunc receives the lines of a debug drawing, in the world's space.
type LineFunc func(from, to math32.Vector3, color math32.Color)

// DrawOptions says what [World.Draw] shows beside the outlines of shapes and the joints.
type DrawOptions struct {
	Contacts bool                   // each point, with its normal
	Bounds   bool                   // each body's box in the broad phase
	Within   opt.Value[math32.Box3] // leaves out the bodies and triangles that are not in it
}

// Draw outlines the world: static bodies in grey, kinematic ones in blue, dynamic
// ones in orange or, asleep, brown, sensors in green, joints in violet and contacts in red.
func (w *World) Draw(line LineFunc, options DrawOptions) {
	reach := math32.Vec3(1e18, 1e18, 1e18)
	region := options.Within.Or(math32.Box3{Min: reach.Neg(), Max: reach})
	k := w.searches.borrow()
	defer w.searches.giveBack(k)
	for _, body := range w.finder().gather(k, region) {
		shape, pose := &w.shapes[body].geom, w.pose(body)
		back := pose.Relative(geom.Pose{Rotation: math32.QuatIdentity()}).Frame()
		for _, part := range shape.AppendParts(nil, &k.walk, back.Bound(region.Center(), region.Size().Scale(0.5))) {
			color := w.colorOf(body, part)
			shape.Outline(part, pose, func(from, to vec) { line(from, to, color) })
		}
		if options.Bounds {
			box := w.treeBox(body)
			outline := geom.NewBox(box.Size().Scale(0.5))
			outline.Outline(0, geom.Pose{Position: box.Center(), Rotation: math32.QuatIdentity()},
				func(from, to vec) { line(from, to, math32.Color{R: 0.2, G: 0.2, B: 0.05}) })
		}
		w.drawJoints(line, body)
		if options.Contacts {
			w.drawContacts(line, body)
		}
	}
}

// Draw outlines the shape, as it would be on a body at the given pose.
func (s *Shape) Draw(line LineFunc, position math32.Vector3, rotation math32.Quaternion, color math32.Color) {
	count := s.geom.PartCount()
	if s.geom.Kind == geom.Mesh {
		count = s.geom.Triangles.Count()
	}
	for part := range count {
		s.geom.Outline(part, s.centered(position, rotation), func(from, to vec) { line(from, to, color) })
	}
}

func (w *World) colorOf(body, part int32) math32.Color {
	_, sensor := w.partOf(body, part)
	switch motion := w.infos[body].motion; {
	case sensor:
		return math32.Color{R: 0.1, G: 0.9, B: 0.2}
	case motion == Static:
		return math32.Color{R: 0.4, G: 0.4, B: 0.4}
	case motion == Kinematic:
		return math32.Color{R: 0.1, G: 0.4, B: 1}
	case w.bodies[body].Read == 0:
		return math32.Color{R: 0.25, G: 0.12, B: 0.04}
	}
	return math32.Color{R: 1, G: 0.5, B: 0.05}
}

// drawJoints draws a body's half of each of its joints: the arm, the axes, the way to the other anchor, and where a target would have B's axis.
func (w *World) drawJoints(line LineFunc, body int32) {
	color := math32.Color{R: 0.7, G: 0.2, B: 1}
	for id := range w.jointsOf(body) {
		j, pose := &w.joints[id], w.pose(body)
		own, other, frame := pose.Apply(j.ArmA), w.pose(j.BodyB).Apply(j.ArmB), j.Frames[0]
		if j.BodyB == body {
			own, other, frame = pose.Apply(j.ArmB), w.pose(j.BodyA).Apply(j.ArmA), j.Frames[1]
		}
		line(pose.Position, own, color)
		line(own, other, color)
		frame = pose.Rotation.Mul(frame)
		line(own, own.Add(frame.Rotate(vec{X: 0.2})), color)
		if l := &w.links[id]; l.kind == JointSixAxis {
			line(own, own.Add(frame.Rotate(vec{Y: 0.2})), color)
			line(own, own.Add(frame.Rotate(vec{Z: 0.2})), color)
		} else if l.targeted && j.BodyB == body {
			aim := w.pose(j.BodyA).Rotation.Mul(j.Frames[0]).Mul(w.jointExtras[id].Target)
			line(own, own.Add(aim.Rotate(vec{X: 0.3})), math32.Color{R: 1, G: 0.7, B: 1})
		}
	}
}

func (w *World) drawContacts(line LineFunc, body int32) {
	var points [wide.MaxPoints]vec
	for id := range w.pairsOf(body) {
		for m := w.pairs[id].manifold; m != 0 && w.manifolds[m].BodyB == body; m = w.manifolds[m].Next {
			manifold := &w.manifolds[m]
			w.watcher().placePoints(&points, manifold)
			for _, p := range points[:manifold.Count] {
				line(p, p.AddScaled(manifold.Normal, 0.15), math32.Color{R: 1})
			}
		}
	}
}
