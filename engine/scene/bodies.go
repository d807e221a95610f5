package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// bodies keeps one physics body for each entity with a Collider. This file
// takes components to physics, and step.go brings the results back.
type bodies struct {
	scene   *Scene
	world   *ecs.World
	physics *physics.World
	shapes  shapeCache

	colliders *ecs.Store[Collider]
	motions   *ecs.Store[Body]
	models    *ecs.Store[Model]

	changedColliders *ecs.Tracker[Collider]
	changedMotions   *ecs.Tracker[Body]
	changedModels    *ecs.Tracker[Model]
	changedPoses     *ecs.Tracker[Transform]
	changedGroups    *ecs.Tracker[Transform] // of entities that can matter only as ancestors
	disturbed        []ecs.Entity            // subtrees that changed in a way that no tracker reports

	records side.Table[*record]
	spare   []*record
	nested  int // records whose entity has a parent

	steps    uint64       // counted from 1, so that 0 in a record means never
	relative []ecs.Entity // scratch: moved bodies that have a parent or children
	refused  error        // the first since the last sync
}

// record is what physics was last told about an entity, and what it answered.
type record struct {
	handle physics.Body // zero if the components were refused
	listen physics.Listen
	built  bool // recipe and local have been filled in
	nested bool
	driven bool // a kinematic body that is on its way to pose

	recipe         recipe
	local          Transform // the component
	pose           Transform // what the component means in the world
	velocity, spin math32.Vector3

	from, to pose // the simulated pose before and after step movedAt
	movedAt  uint64
}

type pose struct {
	position math32.Vector3
	rotation math32.Quaternion
}

// recipe is everything, but for scale, that cannot be changed on a living body.
type recipe struct {
	collider Collider
	body     Body // without Velocity and Spin
	orphan   bool // it has no Body, though an ancestor has
}

var errOrphan = errors.New("it has a Collider beneath an entity with a Body; give it a Body too, a kinematic one to follow its parent")

func newBodies(s *Scene, simulation *physics.World) *bodies {
	w, solid := s.world, ecs.With[Collider]()
	b := &bodies{
		scene: s, world: w, physics: simulation, steps: 1,
		colliders:        ecs.StoreOf[Collider](w),
		motions:          ecs.StoreOf[Body](w),
		models:           ecs.StoreOf[Model](w),
		changedColliders: ecs.NewTracker[Collider](w),
		changedMotions:   ecs.NewTracker[Body](w, solid),
		changedModels:    ecs.NewTracker[Model](w, solid),
		changedPoses:     ecs.NewTracker[Transform](w, solid),
		changedGroups:    ecs.NewTracker[Transform](w, ecs.Without[Collider]()),
	}
	b.colliders.OnRemove(func(e ecs.Entity, _ *Collider) { b.forget(e) })
	b.motions.OnAdd(func(e ecs.Entity, _ *Body) { b.disturb(e) })
	b.motions.OnRemove(func(e ecs.Entity, _ *Body) { b.disturb(e) })
	b.models.OnRemove(func(e ecs.Entity, _ *Model) { b.disturb(e) })
	s.transforms.OnRemove(func(e ecs.Entity, _ *Transform) { b.disturb(e) })
	w.OnReparent(func(child, _, _ ecs.Entity) { b.disturb(child) })
	return b
}

func (b *bodies) disturb(e ecs.Entity) {
	if b.records.Get(e) != nil || b.world.FirstChild(e) != ecs.None {
		b.disturbed = append(b.disturbed, e)
	}
}

func (b *bodies) sync() error {
	for e := range b.changedColliders.All() {
		b.refresh(e, false)
	}
	for e := range b.changedMotions.All() {
		b.refresh(e, false)
	}
	for e := range b.changedModels.All() {
		b.refresh(e, false)
	}
	for e := range b.changedPoses.All() {
		b.refresh(e, false)
	}
	for _, e := range b.disturbed {
		b.carry(e)
	}
	b.disturbed = b.disturbed[:0]
	for run := range b.changedGroups.Chunks() {
		if b.nested > 0 {
			for _, e := range run.Entities() {
				b.carryChildren(e)
			}
		}
	}
	err := b.refused
	b.refused = nil
	return err
}

// carry updates every body in a subtree whose surroundings have changed.
func (b *bodies) carry(e ecs.Entity) {
	if b.colliders.Has(e) {
		b.refresh(e, true)
	} else {
		b.carryChildren(e)
	}
}

func (b *bodies) carryChildren(e ecs.Entity) {
	for child := b.world.FirstChild(e); child != ecs.None; child = b.world.NextSibling(child) {
		b.carry(child)
	}
}

// refresh makes e's body agree with its components. It acts on differences, so
// a write that changed nothing wakes nothing. Carried says that an ancestor changed.
func (b *bodies) refresh(e ecs.Entity, carried bool) {
	r := b.record(e)
	recipe, velocity, spin := b.recipeOf(e)
	local := b.scene.local(e)
	written := r.built && local != r.local
	mended := r.handle == (physics.Body{}) && (velocity != r.velocity || spin != r.spin)

	if written || carried || mended || !r.built || recipe != r.recipe {
		target := b.scene.placement(e)
		b.setNested(r, b.world.Parent(e) != ecs.None)
		if r.handle == (physics.Body{}) || recipe != r.recipe || !sameScale(target.Scale, r.pose.Scale) {
			r.recipe, r.pose, r.velocity, r.spin = recipe, target, velocity, spin
			b.report(e, b.build(e, r))
		} else if written || !samePlace(target, r.pose) {
			b.report(e, b.place(r, target))
		}
		r.local, r.built = local, true
	}
	if r.handle != (physics.Body{}) {
		b.report(e, b.setMotion(r, velocity, spin))
	}
	if written || carried {
		b.carryChildren(e)
	}
}

func (b *bodies) recipeOf(e ecs.Entity) (r recipe, velocity, spin math32.Vector3) {
	r.collider = *b.colliders.Read(e)
	if r.collider.Shape == ShapeFit && r.collider.Model == 0 {
		r.collider.Model = library.Box
		if m := b.models.Read(e); m != nil {
			r.collider.Model = cmp.Or(m.Asset, library.Box)
		}
	}
	if body := b.motions.Read(e); body != nil {
		r.body = *body
		r.body.Velocity, r.body.Spin = math32.Vector3{}, math32.Vector3{}
		return r, body.Velocity, body.Spin
	}
	r.body.Motion = physics.Static
	for p := b.world.Parent(e); p != ecs.None && !r.orphan; p = b.world.Parent(p) {
		r.orphan = b.motions.Has(p)
	}
	return r, velocity, spin
}

// build replaces the record's body with one made from the rest of the record.
func (b *bodies) build(e ecs.Entity, r *record) error {
	b.removeBody(r)
	if r.recipe.orphan {
		return errOrphan
	}
	collider, body := &r.recipe.collider, &r.recipe.body
	shape, err := b.shapes.get(b.scene.assets, collider, r.pose.Scale)
	if err != nil {
		return err
	}
	r.to = pose{r.pose.Position, r.pose.Rotation}
	options := physics.BodyOptions{
		Shape: shape, Surface: collider.Surface, Filter: collider.Filter, Sensor: collider.Sensor,
		Motion: body.Motion, Position: r.pose.Position, Rotation: r.pose.Rotation,
		Density: body.Density, Mass: body.Mass, Locks: body.Locks, Fast: body.Fast,
		LinearDamping: body.LinearDamping, AngularDamping: body.AngularDamping, GravityScale: body.GravityScale,
		Listen: r.listen, User: uint64(e),
	}
	if body.Motion != physics.Static {
		options.Velocity, options.Spin = r.velocity, r.spin
	}
	r.handle, err = b.physics.AddBody(options)
	return err
}

// place teleports or drives a body to target. Either way it is drawn there from now on.
func (b *bodies) place(r *record, target Transform) error {
	if r.recipe.body.Motion == physics.Kinematic {
		if err := b.physics.MoveTo(r.handle, target.Position, target.Rotation); err != nil {
			return err
		}
		r.driven = true
	} else {
		if err := b.physics.SetPose(r.handle, target.Position, target.Rotation); err != nil {
			return err
		}
		r.to = pose{target.Position, target.Rotation}
	}
	r.pose.Position, r.pose.Rotation, r.movedAt = target.Position, target.Rotation, 0
	return nil
}

func (b *bodies) setMotion(r *record, velocity, spin math32.Vector3) (err error) {
	if r.recipe.body.Motion == physics.Static {
		return nil
	}
	if velocity != r.velocity {
		err = b.physics.SetVelocity(r.handle, velocity)
	}
	if spin != r.spin {
		err = cmp.Or(err, b.physics.SetSpin(r.handle, spin))
	}
	r.velocity, r.spin = velocity, spin
	return err
}

func (b *bodies) listen(e ecs.Entity, listen physics.Listen) {
	if !b.colliders.Has(e) {
		return
	}
	r := b.record(e)
	if r.listen != listen && r.handle != (physics.Body{}) {
		b.report(e, b.physics.SetListen(r.handle, listen))
	}
	r.listen = listen
}

func (b *bodies) report(e ecs.Entity, err error) {
	if err != nil && b.refused == nil {
		b.refused = fmt.Errorf("entity %v: %w", e, err)
	}
}

func (b *bodies) record(e ecs.Entity) *record {
	r := b.records.At(e)
	if *r == nil {
		if last := len(b.spare) - 1; last >= 0 {
			*r, b.spare = b.spare[last], b.spare[:last]
		} else {
			*r = new(record)
		}
	}
	return *r
}

func (b *bodies) forget(e ecs.Entity) {
	r := b.records.Get(e)
	if r == nil {
		return
	}
	b.removeBody(r)
	b.setNested(r, false)
	*r, *b.records.At(e) = record{}, nil
	b.spare = append(b.spare, r)
}

func (b *bodies) removeBody(r *record) {
	if r.handle != (physics.Body{}) && !b.scene.closed {
		_ = b.physics.RemoveBody(r.handle) // fails only if the game removed it already
	}
	r.handle, r.driven, r.movedAt = physics.Body{}, false, 0
}

func (b *bodies) setNested(r *record, nested bool) {
	if nested && !r.nested {
		b.nested++
	} else if r.nested && !nested {
		b.nested--
	}
	r.nested = nested
}

// sameScale ignores the rounding that comes of multiplying and decomposing matrices.
func sameScale(a, b math32.Vector3) bool {
	return a.Div(b).Sub(math32.Vec3(1, 1, 1)).LengthSq() < 1e-8
}

// samePlace does likewise, so that an ancestor's idle write lets a body sleep on.
func samePlace(a, b Transform) bool {
	turn := a.Rotation.Mul(b.Rotation.Conjugate())
	return a.Position.Sub(b.Position).LengthSq() <= 1e-12*(1+a.Position.LengthSq()) &&
		math32.Vec3(turn.X, turn.Y, turn.Z).LengthSq() <= 1e-12
}
