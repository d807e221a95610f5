package rigid

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// Bodies keeps one physics body for each Character, each Body or Attachment with colliders,
// and each Collider that is no part of one. This file takes components to
// physics, and step.go brings the results back.
type Bodies struct {
	scene      *scene.Scene
	world      *ecs.World
	physics    *physics.World
	scratch    *physics.World // see scratchWorld
	shapes     shapeCache
	joints     *joints
	spriteFits *spriteFits

	transforms   *ecs.Store[scene.Transform]
	sprites      *ecs.Store[scene.Sprite]
	colliders    enabled[scene.Collider]
	motions      enabled[scene.Body]
	characters   enabled[scene.Character]
	attachments  enabled[scene.Attachment]
	models       *ecs.Store[scene.Model]
	fields       *ecs.Store[scene.HeightField]
	meshSurfaces *ecs.Store[scene.MeshSurfaces]
	outlines     *ecs.Store[scene.Outline]

	changedColliders   *ecs.Tracker[scene.Collider]
	changedMotions     *ecs.Tracker[scene.Body]
	changedCharacters  *ecs.Tracker[scene.Character]
	changedAttachments *ecs.Tracker[scene.Attachment]
	changedModels      *ecs.Tracker[scene.Model]
	changedFields      *ecs.Tracker[scene.HeightField]
	changedSurfaces    *ecs.Tracker[scene.MeshSurfaces]
	changedOutlines    *ecs.Tracker[scene.Outline]
	changedPoses       [4]*ecs.Tracker[scene.Transform] // between them, of every solid entity
	changedGroups      *ecs.Tracker[scene.Transform]    // of entities that can matter only as ancestors
	dirty              []ecs.Entity                     // subtrees that changed in a way that no tracker reports
	reshaped           []ecs.Entity                     // bodies whose parts may have changed
	relistened         []ecs.Entity                     // bodies of which a listenRequest has changed

	directAccess
	following
	looks           looks
	partCache       partCache
	reviewer        reviewer
	withoutCollider []ecs.Entity // bodies that were built with no parts since the last review
	withoutBody     []ecs.Entity // likewise, listeners that had no body

	spaces  side.Memo[space]      // of ancestors, in this walk
	carried side.Memo[bool]       // whose descendants this walk has dealt with, or will
	movers  side.Memo[ecs.Entity] // see moverAbove
	visits  uint64                // to entities, by all walks

	records  side.Table[*record]
	all      []*record
	requests []listenRequest // by entity's index
	spare    []*record
	nested   int // records whose entity has a parent

	steps    uint64       // counted from 1, so that 0 in a record means never
	reloaded uint64       // the library's count, as of which the bodies' shapes are current
	syncs    uint64       // likewise
	relative []ecs.Entity // scratch: moved bodies that have a parent or children
	jumpers  []ecs.Entity // characters that asked since the last step
	resized  []ecs.Entity // characters that have yet to take their size
	gathered []part       // scratch
	stepping bool         // so a caller is a hook, for which nothing is brought up to date
	refused  error        // the first since the last sync
}

func newBodies(s *scene.Scene, simulation *physics.World, hulls *hulls) *Bodies {
	w, solid := s.World(), ecs.With[scene.Collider]()
	hollow, still := ecs.Without[scene.Collider](), ecs.Without[scene.Body]()
	noCharacter := ecs.Without[scene.Character]()
	b := &Bodies{
		scene: s, world: w, physics: simulation, steps: 1, syncs: 1, reloaded: s.Assets().Reloaded(), shapes: newShapeCache(s.Assets(), hulls),
		transforms:         ecs.StoreOf[scene.Transform](w),
		sprites:            ecs.StoreOf[scene.Sprite](w),
		reviewer:           reviewer{ecs.NewTracker[scene.Collider](w), ecs.NewTracker[scene.HeightField](w), ecs.NewTracker[scene.MeshSurfaces](w), ecs.NewTracker[scene.Outline](w)},
		colliders:          enabledOf[scene.Collider](w),
		motions:            enabledOf[scene.Body](w),
		characters:         enabledOf[scene.Character](w),
		attachments:        enabledOf[scene.Attachment](w),
		changedAttachments: ecs.NewTracker[scene.Attachment](w),
		following:          following{attached: ecs.NewQuery1(w, ecs.Read[scene.Attachment]())},
		models:             ecs.StoreOf[scene.Model](w),
		fields:             ecs.StoreOf[scene.HeightField](w),
		meshSurfaces:       ecs.StoreOf[scene.MeshSurfaces](w),
		outlines:           ecs.StoreOf[scene.Outline](w),
		changedOutlines:    ecs.NewTracker[scene.Outline](w, solid),
		changedColliders:   ecs.NewTracker[scene.Collider](w),
		changedMotions:     ecs.NewTracker[scene.Body](w),
		changedCharacters:  ecs.NewTracker[scene.Character](w),
		changedModels:      ecs.NewTracker[scene.Model](w, solid),
		changedFields:      ecs.NewTracker[scene.HeightField](w, solid),
		changedSurfaces:    ecs.NewTracker[scene.MeshSurfaces](w, solid),
		changedPoses: [...]*ecs.Tracker[scene.Transform]{
			ecs.NewTracker[scene.Transform](w, solid),
			ecs.NewTracker[scene.Transform](w, hollow, ecs.With[scene.Body]()),
			ecs.NewTracker[scene.Transform](w, hollow, still, ecs.With[scene.Character]()),
			ecs.NewTracker[scene.Transform](w, hollow, still, noCharacter, ecs.With[scene.Attachment]()),
		},
		changedGroups: ecs.NewTracker[scene.Transform](w, hollow, still, noCharacter, ecs.Without[scene.Attachment]()),
	}
	b.watchDisabled()
	b.joints, b.spriteFits = newJoints(b), newSpriteFits(b)
	b.watchRemovals()
	b.watchLooks()
	b.motions.OnAdd(func(e ecs.Entity, _ *scene.Body) { b.markDirty(e) })
	b.attachments.OnAdd(func(e ecs.Entity, _ *scene.Attachment) { b.markDirty(e) })
	b.characters.OnAdd(func(e ecs.Entity, _ *scene.Character) {
		b.markDirty(e)
		b.fresh.add(e)
	})
	b.colliders.OnAdd(func(e ecs.Entity, _ *scene.Collider) { b.fresh.add(e) })
	w.OnReparent(func(child, _, _ ecs.Entity) { b.markDirty(child) })
	simulation.AddHook(physics.Hook{Filter: b.mayMeet})
	return b
}

// watchRemovals takes a body away at once. The next sync makes what is left into another.
func (b *Bodies) watchRemovals() {
	b.colliders.OnRemove(func(e ecs.Entity, _ *scene.Collider) { b.forget(e) })
	b.characters.OnRemove(func(e ecs.Entity, _ *scene.Character) { b.forget(e) })
	b.motions.OnRemove(func(e ecs.Entity, _ *scene.Body) {
		if b.colliders.Has(e) || b.characters.Has(e) || b.attachments.Has(e) {
			b.markDirty(e)
		} else {
			b.forget(e)
		}
	})
	b.attachments.OnRemove(func(e ecs.Entity, _ *scene.Attachment) {
		if b.colliders.Has(e) || b.characters.Has(e) || b.motions.Has(e) {
			b.markDirty(e)
		} else {
			b.forget(e)
		}
	})
	b.fields.OnRemove(func(e ecs.Entity, _ *scene.HeightField) {
		b.outdate(e, scene.ShapeHeightField)
		b.markDirty(e)
	})
	b.meshSurfaces.OnRemove(func(e ecs.Entity, _ *scene.MeshSurfaces) {
		b.outdate(e, scene.ShapeMesh)
		b.markDirty(e)
	})
	b.outlines.OnRemove(func(e ecs.Entity, _ *scene.Outline) {
		b.outdateOutline(e)
		b.markDirty(e)
	})
	b.models.OnRemove(func(e ecs.Entity, _ *scene.Model) { b.markDirty(e) })
	b.transforms.OnRemove(func(e ecs.Entity, _ *scene.Transform) { b.markDirty(e) })
}

func (b *Bodies) solid(e ecs.Entity) bool { return b.colliders.Has(e) || b.moves(e) }
func (b *Bodies) moves(e ecs.Entity) bool {
	return b.motions.Has(e) || b.characters.Has(e) || b.attachments.Has(e)
}

// outdate has the shape of e's collider made again, if it is of that kind.
func (b *Bodies) outdate(e ecs.Entity, shape scene.Shape) {
	if r, c := b.records.Get(e), b.colliders.Read(e); r != nil && c != nil && c.Shape == shape {
		r.outdated = true
	}
}

func (b *Bodies) markDirty(e ecs.Entity) {
	b.doubtMember(e)
	if b.movers.Get(e) != nil {
		b.movers.Reset()
	}
	if b.records.Get(e) != nil || b.world.FirstChild(e) != ecs.None {
		b.dirty = append(b.dirty, e)
	}
}

func (b *Bodies) sync() error {
	b.beginSync()
	b.beginWalk()
	b.movers.Reset()
	for e := range b.changedFields.All() {
		b.outdate(e, scene.ShapeHeightField)
		b.refresh(e, false)
	}
	for e := range b.changedSurfaces.All() {
		b.outdate(e, scene.ShapeMesh)
		b.refresh(e, false)
	}
	for e := range b.changedOutlines.All() {
		b.outdateOutline(e)
		b.refresh(e, false)
	}
	refreshChanged(b, b.changedColliders)
	refreshChanged(b, b.changedMotions)
	refreshChanged(b, b.changedCharacters)
	refreshChanged(b, b.changedAttachments)
	refreshChanged(b, b.changedModels)
	b.spriteFits.sync(b)
	b.syncLooks()
	for _, changed := range b.changedPoses {
		for run := range changed.Chunks() {
			b.scene.Tools().Inspect(run)
			for _, e := range run.Entities() {
				b.refreshOnce(e)
			}
		}
	}
	for _, e := range b.dirty {
		// A later remove hook that asked for e's body has brought it back.
		if r := b.records.Get(e); r != nil && r.entity == e && !b.solid(e) {
			b.drop(r)
		}
		b.carry(e)
	}
	b.dirty = b.dirty[:0]
	for run := range b.changedGroups.Chunks() {
		b.scene.Tools().Inspect(run)
		if b.nested > 0 {
			for _, e := range run.Entities() {
				b.carryChildren(e)
			}
		}
	}
	b.refreshReshaped()
	b.joints.sync()
	b.syncListeners()
	b.syncs++
	err := b.refused
	b.refused = nil
	return err
}

func refreshChanged[T any](b *Bodies, changed *ecs.Tracker[T]) {
	for e := range changed.All() {
		b.refreshOnce(e)
	}
}

// refreshOnce serves the trackers of a sync, several of which report a new entity.
func (b *Bodies) refreshOnce(e ecs.Entity) {
	if r := b.record(e); r.syncedAt != b.syncs {
		b.refresh(e, false)
		r.syncedAt = b.syncs
	}
}

// of returns the body that e has or is a part of, brought up to date.
func (b *Bodies) of(e ecs.Entity) physics.Body {
	owner := b.ownerOf(e)
	if owner == ecs.None {
		return 0
	}
	if b.stepping {
		if r := b.living(owner); r != nil {
			return r.handle
		}
		return 0
	}
	b.beginWalk()
	b.refreshAsked(owner)
	b.touched.add(owner)
	return b.records.Get(owner).handle
}

// carry updates every body in a subtree whose surroundings have changed.
func (b *Bodies) carry(e ecs.Entity) {
	if b.solid(e) {
		b.refresh(e, true)
	} else {
		b.carryChildren(e)
	}
}

// carryChildren does its work once in a walk, since no component changes during one.
func (b *Bodies) carryChildren(e ecs.Entity) {
	first := b.world.FirstChild(e)
	if first == ecs.None || b.carried.Get(e) != nil {
		return
	}
	b.carried.Put(e, true)
	for child := first; child != ecs.None; child = b.world.NextSibling(child) {
		b.visits++
		b.carry(child)
	}
}

// refresh makes e's body agree with its components. It acts on differences, so
// a write that changed nothing wakes nothing. Carried says that an ancestor changed.
func (b *Bodies) refresh(e ecs.Entity, carried bool) {
	r := b.record(e)
	if b.adopt(e, r) {
		b.carryChildren(e)
		return
	}
	b.CatchUp(e)
	recipe, velocity, spin := b.recipeOf(e)
	local := b.scene.Local(e)
	written := r.built && local != r.local
	mended := r.handle == 0 && (velocity != r.velocity || spin != r.spin)
	wasFlat := r.flat
	change := b.revise(e, r, &recipe)

	if written || carried || mended || change != unchanged {
		target := b.placement(r)
		b.setNested(r, b.world.Parent(e) != ecs.None)
		if recipe.walks {
			r.pose.Scale = target.Scale
		} else if !sameScale(target.Scale, r.pose.Scale) {
			change, r.pose.Scale = max(change, rescaled), target.Scale
		}
		if r.handle == 0 || !b.alter(e, r, change) {
			r.pose, r.velocity, r.spin = target, velocity, spin
			b.report(e, b.build(e, r))
			change = replaced
		} else if written && (change == unchanged || recipe.walks) || !samePlace(target, r.pose) {
			b.report(e, b.place(r, target))
		}
		if r.local, r.built = local, true; change != unchanged {
			b.rehook(r)
		}
	}
	if r.handle != 0 {
		b.report(e, b.setMotion(r, velocity, spin))
		if recipe.walks {
			b.report(e, b.steer(e, r))
		}
		b.see(r)
		b.enlist(r)
	}
	if written || carried || r.flat != wasFlat {
		b.carryChildren(e)
	}
}

func (b *Bodies) recipeOf(e ecs.Entity) (r recipe, velocity, spin math32.Vector3) {
	if c := b.characters.Read(e); c != nil {
		return characterRecipe(c), c.Velocity, spin
	}
	if body := b.motions.Read(e); body != nil {
		r.body = *body
		r.body.Velocity, r.body.Spin = math32.Vector3{}, math32.Vector3{}
		return r, body.Velocity, body.Spin
	}
	if r.body.Motion = physics.Static; b.attachments.Has(e) {
		r.body.Motion = physics.Kinematic
	}
	return r, velocity, spin
}

// build replaces the record's body with one made from the rest of the record.
func (b *Bodies) build(e ecs.Entity, r *record) error {
	b.removeBody(e, r)
	r.to, r.listen, r.walked = pose{r.pose.Position, r.pose.Rotation}, b.wanted(e, r), false
	if r.recipe.walks {
		return b.buildCharacter(e, r, r.recipe.character)
	}
	if len(r.parts) == 0 {
		if b.motions.Has(e) {
			b.withoutCollider = append(b.withoutCollider, e)
		}
		return nil
	}
	options, err := b.optionsOf(e, r)
	if err == nil {
		if r.handle, err = b.physics.AddBody(options); err != nil && b.tooLight(r, options) {
			err = errVanished
		}
	}
	if errors.Is(err, errVanished) {
		return nil
	}
	r.hadVolume = r.hadVolume || err == nil
	if err == nil && r.listen == 0 { // or a sensor would listen of its own accord
		err = b.physics.SetListen(r.handle, 0)
	}
	return err
}

func (b *Bodies) optionsOf(e ecs.Entity, r *record) (physics.BodyOptions, error) {
	body := &r.recipe.body
	options := physics.BodyOptions{
		Motion: body.Motion, Position: r.inPlane(r.pose.Position), Rotation: r.pose.Rotation,
		Density: body.Density, Mass: body.Mass, Locks: body.Locks, Fast: body.Fast,
		LinearDamping: body.LinearDamping, AngularDamping: body.AngularDamping, GravityScale: body.GravityScale,
		Listen: r.listen, User: uint64(e),
	}
	if body.Motion != physics.Static {
		options.Velocity, options.Spin = r.inPlane(r.velocity), r.aboutZ(r.spin)
	}
	for i := range r.parts {
		if p := &r.parts[i]; !p.collider.Offset.IsFinite() {
			return options, fmt.Errorf("%w: the Offset of the Collider on %s is not finite", physics.ErrInvalid, b.scene.Describe(p.entity))
		}
	}
	flatMass, center := b.flatMass(r)
	options.Mass = cmp.Or(options.Mass, max(flatMass, 0))
	var err error
	r.numbered = r.numbered[:0]
	if r.simple(e) {
		c := &r.parts[0].collider
		if c.Shape == scene.ShapeMesh && body.Motion == physics.Dynamic {
			return options, errDynamicMesh
		}
		if c.Shape == scene.ShapeChain && body.Motion == physics.Dynamic {
			return options, errDynamicChain
		}
		options.Surface, options.Filter, options.Sensor = c.Surface, c.Filter, c.Sensor
		options.OneWay = oneWay(c, r.pose.Scale)
		options.Shape, err = b.shape(r, &r.parts[0], r.pose.Scale)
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
func (b *Bodies) place(r *record, target scene.Transform) error {
	if r.recipe.walks {
		return b.placeCharacter(r, target)
	}
	if r.recipe.body.Motion == physics.Kinematic && r.earlyAt != b.syncs {
		if err := b.physics.MoveTo(r.handle, r.inPlane(target.Position), target.Rotation); err != nil {
			return err
		}
		r.driven = true
	} else {
		if err := b.physics.SetPose(r.handle, r.inPlane(target.Position), target.Rotation); err != nil {
			return err
		}
		r.to, r.teleportedAt = pose{target.Position, target.Rotation}, b.steps
	}
	r.pose.Position, r.pose.Rotation, r.movedAt = target.Position, target.Rotation, 0
	return nil
}

func (b *Bodies) setMotion(r *record, velocity, spin math32.Vector3) (err error) {
	if r.recipe.body.Motion == physics.Static {
		return nil
	}
	if velocity != r.velocity {
		err = b.physics.SetVelocity(r.handle, r.inPlane(velocity))
	}
	if spin != r.spin {
		err = cmp.Or(err, b.physics.SetSpin(r.handle, r.aboutZ(spin)))
	}
	r.velocity, r.spin = velocity, spin
	return err
}

func (b *Bodies) report(e ecs.Entity, err error) {
	if err != nil && b.refused == nil {
		b.refused = fmt.Errorf("entity %s: %w", b.scene.Describe(e), err)
	}
}
