package scene

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// bodies keeps one physics body for each Character, each Body with colliders,
// and each Collider that is no part of one. This file takes components to
// physics, and step.go brings the results back.
type bodies struct {
	scene    *Scene
	world    *ecs.World
	physics  *physics.World
	trial    *physics.World // see bench
	shapes   shapeCache
	joints   *joints
	outlines *outlines

	colliders  *ecs.Store[Collider]
	motions    *ecs.Store[Body]
	characters *ecs.Store[Character]
	models     *ecs.Store[Model]
	fields     *ecs.Store[HeightField]

	changedColliders  *ecs.Tracker[Collider]
	changedMotions    *ecs.Tracker[Body]
	changedCharacters *ecs.Tracker[Character]
	changedModels     *ecs.Tracker[Model]
	changedFields     *ecs.Tracker[HeightField]
	changedPoses      [3]*ecs.Tracker[Transform] // between them, of every solid entity
	changedGroups     *ecs.Tracker[Transform]    // of entities that can matter only as ancestors
	disturbed         []ecs.Entity               // subtrees that changed in a way that no tracker reports
	reshaped          []ecs.Entity               // bodies whose parts may have changed

	loan
	hollow []ecs.Entity // bodies that were built with no parts since the last review

	records side.Table[*record]
	wishes  side.Table[wish]
	spare   []*record
	nested  int // records whose entity has a parent

	steps    uint64       // counted from 1, so that 0 in a record means never
	syncs    uint64       // likewise
	relative []ecs.Entity // scratch: moved bodies that have a parent or children
	jumpers  []ecs.Entity // characters that asked since the last step
	resized  []ecs.Entity // characters that have yet to take their size
	gathered []part       // scratch
	refused  error        // the first since the last sync
}

// wish is what listen was told, which outlasts the entity's bodies.
type wish struct {
	entity ecs.Entity
	listen physics.Listen
}

// record is what physics was last told about an entity, and what it answered.
type record struct {
	entity   ecs.Entity
	handle   physics.Body // zero for a part, or if the components were refused
	owner    ecs.Entity   // for a part, the entity of its body
	listen   physics.Listen
	built    bool // recipe and local have been filled in
	outdated bool // in a way that recipe and parts do not show
	reshaped bool // it is in the list of that name
	nested   bool
	driven   bool // a kinematic body that is on its way to pose
	jumping  bool // it is among the jumpers
	resizing bool // it is among the resized
	walked   bool // a character that has been through a step

	parts          []part
	recipe         recipe
	local          Transform // the component
	pose           Transform // what the component means in the world
	velocity, spin math32.Vector3
	walk           math32.Vector3
	seen           motion // what physics had when the scene last looked; see loan
	earlyAt        uint64 // the sync ahead of which it was built

	from, to pose // the simulated pose before and after step movedAt
	movedAt  uint64
}

type pose struct {
	position math32.Vector3
	rotation math32.Quaternion
}

// recipe is the settings of a body or a character, without its state.
type recipe struct {
	body      Body // without Velocity and Spin
	character physics.CharacterOptions
	walks     bool
}

func newBodies(s *Scene, simulation *physics.World) *bodies {
	w, solid := s.world, ecs.With[Collider]()
	hollow, still := ecs.Without[Collider](), ecs.Without[Body]()
	b := &bodies{
		scene: s, world: w, physics: simulation, steps: 1, syncs: 1,
		colliders:         ecs.StoreOf[Collider](w),
		motions:           ecs.StoreOf[Body](w),
		characters:        ecs.StoreOf[Character](w),
		models:            ecs.StoreOf[Model](w),
		fields:            ecs.StoreOf[HeightField](w),
		changedColliders:  ecs.NewTracker[Collider](w),
		changedMotions:    ecs.NewTracker[Body](w),
		changedCharacters: ecs.NewTracker[Character](w),
		changedModels:     ecs.NewTracker[Model](w, solid),
		changedFields:     ecs.NewTracker[HeightField](w, solid),
		changedPoses: [...]*ecs.Tracker[Transform]{
			ecs.NewTracker[Transform](w, solid),
			ecs.NewTracker[Transform](w, hollow, ecs.With[Body]()),
			ecs.NewTracker[Transform](w, hollow, still, ecs.With[Character]()),
		},
		changedGroups: ecs.NewTracker[Transform](w, hollow, still, ecs.Without[Character]()),
	}
	b.joints, b.outlines = newJoints(b), newOutlines(b)
	b.watchRemovals()
	b.motions.OnAdd(func(e ecs.Entity, _ *Body) { b.disturb(e) })
	b.characters.OnAdd(func(e ecs.Entity, _ *Character) {
		b.disturb(e)
		b.fresh.add(e)
	})
	b.colliders.OnAdd(func(e ecs.Entity, _ *Collider) { b.fresh.add(e) })
	w.OnReparent(func(child, _, _ ecs.Entity) { b.disturb(child) })
	return b
}

// watchRemovals takes a body away at once. The next sync makes what is left into another.
func (b *bodies) watchRemovals() {
	b.colliders.OnRemove(func(e ecs.Entity, _ *Collider) { b.forget(e) })
	b.characters.OnRemove(func(e ecs.Entity, _ *Character) { b.forget(e) })
	b.motions.OnRemove(func(e ecs.Entity, _ *Body) {
		if b.colliders.Has(e) || b.characters.Has(e) {
			b.disturb(e)
		} else {
			b.forget(e)
		}
	})
	b.fields.OnRemove(func(e ecs.Entity, _ *HeightField) {
		b.outdateField(e)
		b.disturb(e)
	})
	b.models.OnRemove(func(e ecs.Entity, _ *Model) { b.disturb(e) })
	b.scene.transforms.OnRemove(func(e ecs.Entity, _ *Transform) { b.disturb(e) })
}

func (b *bodies) solid(e ecs.Entity) bool { return b.colliders.Has(e) || b.moves(e) }
func (b *bodies) moves(e ecs.Entity) bool { return b.motions.Has(e) || b.characters.Has(e) }

func (b *bodies) outdateField(e ecs.Entity) {
	if r, c := b.records.Get(e), b.colliders.Read(e); r != nil && c != nil && c.Shape == ShapeHeightField {
		r.outdated = true
	}
}

func (b *bodies) disturb(e ecs.Entity) {
	if b.records.Get(e) != nil || b.world.FirstChild(e) != ecs.None {
		b.disturbed = append(b.disturbed, e)
	}
}

func (b *bodies) sync() error {
	b.recall()
	for e := range b.changedFields.All() {
		b.outdateField(e)
		b.refresh(e, false)
	}
	refreshChanged(b, b.changedColliders)
	refreshChanged(b, b.changedMotions)
	refreshChanged(b, b.changedCharacters)
	refreshChanged(b, b.changedModels)
	b.outlines.sync(b)
	for _, changed := range b.changedPoses {
		refreshChanged(b, changed)
	}
	for _, e := range b.disturbed {
		// A later remove hook that asked for e's body has brought it back.
		if r := b.records.Get(e); r != nil && r.entity == e && !b.solid(e) {
			b.drop(r)
		}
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
	b.refreshReshaped()
	b.joints.sync()
	b.syncs++
	err := b.refused
	b.refused = nil
	return err
}

func refreshChanged[T any](b *bodies, changed *ecs.Tracker[T]) {
	for e := range changed.All() {
		b.refresh(e, false)
	}
}

// of returns the body that e has or is a part of, brought up to date.
func (b *bodies) of(e ecs.Entity) physics.Body {
	owner := b.ownerOf(e)
	if owner == ecs.None {
		return 0
	}
	b.refresh(owner, false)
	b.touched.add(owner)
	return b.records.Get(owner).handle
}

// carry updates every body in a subtree whose surroundings have changed.
func (b *bodies) carry(e ecs.Entity) {
	if b.solid(e) {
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
	if b.adopt(e, r) {
		b.carryChildren(e)
		return
	}
	if b.lent {
		b.catchUp(e)
	}
	recipe, velocity, spin := b.recipeOf(e)
	local := b.scene.local(e)
	written := r.built && local != r.local
	mended := r.handle == 0 && (velocity != r.velocity || spin != r.spin)
	change := b.revise(e, r, &recipe)

	if written || carried || mended || change != unchanged {
		target := b.scene.placement(e)
		b.setNested(r, b.world.Parent(e) != ecs.None)
		if !recipe.walks && !sameScale(target.Scale, r.pose.Scale) {
			change, r.pose.Scale = max(change, rescaled), target.Scale
		}
		if r.handle == 0 || !b.alter(e, r, change) {
			r.pose, r.velocity, r.spin = target, velocity, spin
			b.report(e, b.build(e, r))
		} else if written && (change == unchanged || recipe.walks) || !samePlace(target, r.pose) {
			b.report(e, b.place(r, target))
		}
		r.local, r.built = local, true
	}
	if r.handle != 0 {
		b.report(e, b.setMotion(r, velocity, spin))
		if recipe.walks {
			b.report(e, b.steer(e, r))
		}
		if b.lent {
			b.see(r)
		}
	}
	if written || carried {
		b.carryChildren(e)
	}
}

func (b *bodies) recipeOf(e ecs.Entity) (r recipe, velocity, spin math32.Vector3) {
	if c := b.characters.Read(e); c != nil {
		return c.recipe(), c.Velocity, spin
	}
	if body := b.motions.Read(e); body != nil {
		r.body = *body
		r.body.Velocity, r.body.Spin = math32.Vector3{}, math32.Vector3{}
		return r, body.Velocity, body.Spin
	}
	r.body.Motion = physics.Static
	return r, velocity, spin
}

// build replaces the record's body with one made from the rest of the record.
func (b *bodies) build(e ecs.Entity, r *record) error {
	b.removeBody(e, r)
	r.to, r.listen, r.walked = pose{r.pose.Position, r.pose.Rotation}, b.wanted(e, r), false
	if r.recipe.walks {
		return b.buildCharacter(e, r, r.recipe.character)
	}
	if len(r.parts) == 0 {
		b.hollow = append(b.hollow, e)
		return nil
	}
	options, err := b.optionsOf(e, r)
	if err == nil {
		r.handle, err = b.physics.AddBody(options)
	}
	if err == nil && r.listen == 0 { // or a sensor would listen of its own accord
		err = b.physics.SetListen(r.handle, 0)
	}
	return err
}

func (b *bodies) optionsOf(e ecs.Entity, r *record) (physics.BodyOptions, error) {
	body := &r.recipe.body
	options := physics.BodyOptions{
		Motion: body.Motion, Position: r.pose.Position, Rotation: r.pose.Rotation,
		Density: body.Density, Mass: body.Mass, Locks: body.Locks, Fast: body.Fast,
		LinearDamping: body.LinearDamping, AngularDamping: body.AngularDamping, GravityScale: body.GravityScale,
		Listen: r.listen, User: uint64(e),
	}
	if body.Motion != physics.Static {
		options.Velocity, options.Spin = r.velocity, r.spin
	}
	flatMass, center := r.flatMass()
	options.Mass = cmp.Or(options.Mass, max(flatMass, 0))
	var err error
	if r.simple(e) {
		c := &r.parts[0].collider
		options.Surface, options.Filter, options.Sensor = c.Surface, c.Filter, c.Sensor
		options.Shape, err = b.shape(&r.parts[0], r.pose.Scale)
	} else {
		var o physics.CompoundOptions
		if flatMass > 0 {
			o.CenterOfMass = opt.Of(center)
		}
		options.Shape, err = b.compound(r, o)
	}
	return options, err
}

// place teleports or drives a body to target. Either way it is drawn there from now on.
func (b *bodies) place(r *record, target Transform) error {
	if r.recipe.walks {
		return b.placeCharacter(r, target)
	}
	if r.recipe.body.Motion == physics.Kinematic && r.earlyAt != b.syncs {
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
	if !b.world.Alive(e) {
		return
	}
	*b.wishes.At(e) = wish{e, listen}
	owner := b.ownerOf(e)
	r := b.records.Get(owner)
	if r == nil || r.handle == 0 {
		return
	}
	if wanted := b.wanted(owner, r); wanted != r.listen {
		r.listen = wanted
		b.report(owner, b.physics.SetListen(r.handle, wanted))
	}
}

// wanted returns the contacts that a body's entity and its parts listen to between them.
func (b *bodies) wanted(e ecs.Entity, r *record) physics.Listen {
	listen := b.wished(e)
	for i := range r.parts {
		listen |= b.wished(r.parts[i].entity)
	}
	return listen
}

func (b *bodies) wished(e ecs.Entity) physics.Listen {
	if w := b.wishes.Get(e); w.entity == e {
		return w.listen
	}
	return 0
}

func (b *bodies) report(e ecs.Entity, err error) {
	if err != nil && b.refused == nil {
		b.refused = fmt.Errorf("entity %s: %w", b.scene.describe(e), err)
	}
}

func (b *bodies) record(e ecs.Entity) *record {
	r := b.records.At(e)
	if *r != nil && (*r).entity != e {
		b.drop(*r)
	}
	if *r == nil {
		if last := len(b.spare) - 1; last >= 0 {
			*r, b.spare = b.spare[last], b.spare[:last]
		} else {
			*r = new(record)
		}
		(*r).entity = e
	}
	return *r
}

func (b *bodies) forget(e ecs.Entity) {
	b.disturb(e)
	if r := b.records.Get(e); r != nil {
		b.drop(r)
	}
}

func (b *bodies) drop(r *record) {
	e := r.entity
	b.reshape(r.owner)
	b.removeBody(e, r)
	b.setNested(r, false)
	*r, *b.records.At(e) = record{parts: r.parts[:0]}, nil
	b.spare = append(b.spare, r)
}

func (b *bodies) removeBody(e ecs.Entity, r *record) {
	if r.handle != 0 && !b.scene.closed {
		_ = b.physics.RemoveBody(r.handle) // fails only if the game removed it already
	}
	r.handle, r.driven, r.movedAt = 0, false, 0
	b.joints.touch(e)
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
	if a.Z == 0 && b.Z == 0 { // as a sprite's may be
		a.Z, b.Z = 1, 1
	}
	return a.Div(b).Sub(math32.Vec3(1, 1, 1)).LengthSq() < 1e-8
}

// samePlace does likewise, so that an ancestor's idle write lets a body sleep on.
func samePlace(a, b Transform) bool {
	turn := a.Rotation.Mul(b.Rotation.Conjugate())
	return a.Position.Sub(b.Position).LengthSq() <= 1e-12*(1+a.Position.LengthSq()) &&
		math32.Vec3(turn.X, turn.Y, turn.Z).LengthSq() <= 1e-12
}
