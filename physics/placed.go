package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// Placed is any shape at a pose, for queries that need no world: against where a player
// stood some steps ago, say. They find every part, whatever its filter, and their hits have no Body.
type Placed struct {
	Shape    *Shape
	Position math32.Vector3
	Rotation math32.Quaternion
}

// worldless lends working memory to the queries of a [Placed].
var worldless searches

func everyPart(_, _ int32) bool { return true }

func (p *Placed) check() error {
	return cmp.Or(checkShape(p.Shape), checkPose(p.Position, p.Rotation))
}

func (p *Placed) target() target {
	return target{&p.Shape.geom, p.Shape.centered(p.Position, p.Rotation)}
}

// CastRay is [World.CastRay] for this shape alone. The ray passes out of what it starts in; [Placed.Closest] finds that.
func (p Placed) CastRay(ray math32.Ray, distance float32) (Hit, bool, error) {
	if err := p.check(); err != nil {
		return Hit{}, false, err
	}
	direction, distance, ok := aim(ray.Origin, ray.Direction, distance)
	if !ok {
		return Hit{}, false, nil
	}
	t := p.target()
	impact, ok := t.ray(ray.Origin, direction, distance, false, everyPart)
	return t.hitIf(ok, &impact), ok, nil
}

// CastShape is [World.CastShape] for this shape alone.
func (p Placed) CastShape(probe Probe, direction math32.Vector3, distance float32) (Hit, bool, error) {
	direction, distance, err := aimProbe(&probe, direction, distance)
	if err = cmp.Or(p.check(), err); err != nil {
		return Hit{}, false, err
	}
	k, t, c := worldless.borrow(), p.target(), probeCast{&probe.Shape.geom, probe.pose(), direction}
	defer worldless.giveBack(k)
	k.rests = k.rests[:0]
	impact, ok := c.start(k, t, everyPart)
	if !ok {
		impact, ok = c.meet(k, t, distance, everyPart)
	}
	return t.hitIf(ok, &impact), ok, nil
}

// Closest is [World.Closest] for this shape alone, at any distance.
func (p Placed) Closest(probe Probe) (Hit, error) {
	if err := cmp.Or(p.check(), probe.check()); err != nil {
		return Hit{}, err
	}
	t := p.target()
	impact, ok := collide.Closest(t.shape, &probe.Shape.geom, t.pose.Relative(probe.pose()), math32.MaxFloat32, everyPart)
	return t.hitIf(ok, &impact), nil
}

// target is what a query is made against. Its pose is that of its centre of mass.
type target struct {
	shape *geom.Shape
	pose  geom.Pose
}

func (t target) ray(from, direction vec, limit float32, inside bool, accept collide.Accept) (collide.Impact, bool) {
	if t.beside(from, direction, 0) {
		return collide.Impact{}, false
	}
	return collide.Ray(t.shape, t.pose.Unturn(from.Sub(t.pose.Position)), t.pose.Unturn(direction), limit, inside, accept)
}

// beside reports whether a ball on a line with a unit direction passes by the ball around t.
func (t target) beside(from, direction vec, radius float32) bool {
	between := t.pose.Position.Sub(from)
	reach := t.shape.Reach + t.shape.Radius + radius
	return between.Cross(direction).LengthSq() > float32(1.01*reach*reach)+float32(1e-10*between.LengthSq())
}

func (t target) hitIf(found bool, impact *collide.Impact) Hit {
	if !found {
		return Hit{}
	}
	return Hit{Part: int(impact.Part), Distance: impact.Fraction, Point: t.pose.Apply(impact.Point), Normal: t.pose.Rotation.Rotate(impact.Normal)}
}
