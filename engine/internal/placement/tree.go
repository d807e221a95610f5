// Package placement follows where entities are drawn, for plugins that keep something on the GPU for each.
package placement

import (
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// Target is what a [Tree] places: a scene's models, or its sprites.
type Target interface {
	// Shows reports whether there is something to place at e itself.
	Shows(e ecs.Entity) bool
	Put(e ecs.Entity, matrix math32.Matrix4)
	// AllowDirect says that e's Transform is its place as it stands, and has no
	// other effect on the picture, until ForgetDirect.
	AllowDirect(e ecs.Entity)
	ForgetDirect(e ecs.Entity)
}

// Tree places what takes more than copying a Transform: hierarchies, and bodies
// that are between two steps.
type Tree struct {
	scene  *scene.Scene
	world  *ecs.World
	target Target

	colliders  *ecs.Store[scene.Collider]
	bodies     *ecs.Store[scene.Body]
	characters *ecs.Store[scene.Character]
	transforms *ecs.Store[scene.Transform]
	disabled   *ecs.Store[ecs.Disabled]

	// Moved has disabled entities too, as one may carry others that are not.
	Moved              *ecs.Tracker[scene.Transform]
	changedColliders   *ecs.Tracker[scene.Collider]
	changedCharacters  *ecs.Tracker[scene.Character]
	changedAttachments *ecs.Tracker[scene.Attachment]
	allBodies          *ecs.Query1[scene.Body]
	allCharacters      *ecs.Query1[scene.Character]
	restored           bool // since the last update

	// nested says that something shown has had a parent. Until then, an entity
	// that shows nothing cannot matter.
	nested bool

	pass    uint32             // counts calls of PlacePending
	queued  side.Table[uint32] // the pass in which an entity was last to be placed
	pending []ecs.Entity
	moving  []ecs.Entity // drawn between two steps in the last pass

	ancestors side.Memo[Drawn] // since the last call of Begin
	covered   side.Memo[bool]  // in this pass, whether an ancestor is queued or beneath one that is
}

// Drawn is where an entity is drawn, and whether a body that is between two steps is or carries it.
type Drawn struct {
	Matrix math32.Matrix4
	moving bool
}

// Begin starts an update, during which no component changes.
func (t *Tree) Begin() {
	t.ancestors.Reset()
	for e := range t.Moved.Removed() {
		t.Invalidate(e)
	}
	followSolids(t, t.changedColliders)
	followSolids(t, t.changedCharacters)
	for e := range t.changedAttachments.Removed() {
		t.Invalidate(e)
	}
	for e := range t.changedAttachments.All() {
		t.Invalidate(e)
	}
	if t.restored {
		t.restored = false
		queueMoving(t, t.allBodies)
		queueMoving(t, t.allCharacters)
	}
}

// followSolids takes entities that may have become bodies off the direct path, and places those that have stopped being.
func followSolids[T any](t *Tree, changed *ecs.Tracker[T]) {
	for e := range changed.Removed() {
		t.Invalidate(e)
	}
	for e := range changed.All() {
		t.target.ForgetDirect(e)
	}
}

// queueMoving finds the bodies that a restore has put between two steps, perhaps with no change to their Transforms.
func queueMoving[T any](t *Tree, all *ecs.Query1[T]) {
	bodies := scene.Service[scene.Bodies](t.scene)
	for e := range all.All() {
		if _, moving := bodies.Between(e, 1); moving {
			t.Invalidate(e)
		}
	}
}

// Enabled reports whether queries see e, if it is alive.
func (t *Tree) Enabled(e ecs.Entity) bool { return !t.disabled.Has(e) }

// Drawn works out each ancestor's place once in an update.
func (t *Tree) Drawn(e ecs.Entity) (d Drawn) {
	parent := t.world.Parent(e)
	if parent == ecs.None {
		d.Matrix, d.moving = t.scene.Tools().Drawn(e)
		return d
	}
	above := t.ancestors.Get(parent)
	if above == nil {
		above = t.ancestors.Put(parent, t.Drawn(parent))
	}
	d.Matrix, d.moving = t.scene.Tools().DrawnUnder(above.Matrix, e)
	d.moving = d.moving || above.moving
	return d
}

// Forward returns the direction of -Z, of any length but zero, for e drawn at m.
func (t *Tree) Forward(e ecs.Entity, m math32.Matrix4) math32.Vector3 {
	if back := m.Column(2).XYZ(); back != (math32.Vector3{}) {
		return back.Neg()
	}
	return t.scene.Tools().DrawnRotation(e, m).Rotate(math32.Vec3(0, 0, -1))
}

// Watch starts following a scene, which may already hold entities.
func (t *Tree) Watch(s *scene.Scene, target Target) {
	w := s.World()
	*t = Tree{
		scene: s, world: w, target: target,
		colliders:  ecs.StoreOf[scene.Collider](w),
		bodies:     ecs.StoreOf[scene.Body](w),
		characters: ecs.StoreOf[scene.Character](w),
		transforms: ecs.StoreOf[scene.Transform](w),
		disabled:   ecs.StoreOf[ecs.Disabled](w),

		Moved:              ecs.NewTracker[scene.Transform](w, ecs.IncludeDisabled()),
		changedColliders:   ecs.NewTracker[scene.Collider](w),
		changedCharacters:  ecs.NewTracker[scene.Character](w),
		changedAttachments: ecs.NewTracker[scene.Attachment](w),
		allBodies:          ecs.NewQuery1(w, ecs.Read[scene.Body]()),
		allCharacters:      ecs.NewQuery1(w, ecs.Read[scene.Character]()),
	}
	reparented := func(child, _, parent ecs.Entity) {
		target.ForgetDirect(child)
		target.ForgetDirect(parent)
		t.Invalidate(child)
	}
	w.OnReparent(reparented)
	w.OnRestoreParent(reparented)
	w.AfterRestore(func() { t.restored = true })
}

// Invalidate has e's subtree placed in the next pass, if there is anything to draw in it.
func (t *Tree) Invalidate(e ecs.Entity) {
	if t.target.Shows(e) || t.world.FirstChild(e) != ecs.None {
		t.pending = append(t.pending, e)
	}
}

// InvalidateEmpty is Invalidate for a run of entities that show nothing themselves.
func (t *Tree) InvalidateEmpty(entities []ecs.Entity) {
	if !t.nested {
		return
	}
	for _, e := range entities {
		if t.world.FirstChild(e) != ecs.None {
			t.pending = append(t.pending, e)
		}
	}
}

// Queue has e and its subtree placed in the next pass.
func (t *Tree) Queue(e ecs.Entity) { t.pending = append(t.pending, e) }

// PlacePending is that pass. It also places the bodies that are between two steps.
func (t *Tree) PlacePending() {
	t.pending = append(t.pending, t.moving...)
	t.moving = t.moving[:0]

	t.scene.Tools().HoldPoses(true)
	defer t.scene.Tools().HoldPoses(false)
	t.pass++
	t.covered.Reset()
	t.pending = slices.DeleteFunc(t.pending, t.queuedBefore)
	for _, e := range t.pending {
		if !t.beneathQueued(e) {
			t.placeTree(e)
		}
	}
	t.pending = t.pending[:0]
}

// queuedBefore marks e for this pass, and reports whether it can be dropped from the queue.
func (t *Tree) queuedBefore(e ecs.Entity) bool {
	if !t.world.Alive(e) {
		return true
	}
	queued := t.queued.At(e)
	before := *queued == t.pass
	*queued = t.pass
	return before
}

func (t *Tree) beneathQueued(e ecs.Entity) bool {
	parent := t.world.Parent(e)
	if parent == ecs.None || t.queued.Get(parent) == t.pass {
		return parent != ecs.None
	}
	if known := t.covered.Get(parent); known != nil {
		return *known
	}
	return *t.covered.Put(parent, t.beneathQueued(parent))
}

func (t *Tree) placeTree(e ecs.Entity) {
	d := t.Drawn(e)
	if d.moving {
		t.moving = append(t.moving, e)
	}
	t.placeUnder(e, d.Matrix)
	if t.world.Parent(e) == ecs.None && t.world.FirstChild(e) == ecs.None && !t.simulated(e) {
		t.target.AllowDirect(e)
	}
}

// placeUnder places e at matrix, and its descendants from there. A body may be
// between steps, and so is asked for its own place.
func (t *Tree) placeUnder(e ecs.Entity, matrix math32.Matrix4) {
	t.target.Put(e, matrix)
	t.nested = t.nested || t.world.Parent(e) != ecs.None && t.target.Shows(e)
	for child := t.world.FirstChild(e); child != ecs.None; child = t.world.NextSibling(child) {
		below := matrix
		if t.simulated(child) {
			var moving bool
			if below, moving = t.scene.Tools().DrawnUnder(matrix, child); moving {
				t.moving = append(t.moving, child)
			}
		} else if local := t.transforms.Read(child); local != nil {
			below = matrix.Mul(local.Matrix())
		}
		t.placeUnder(child, below)
	}
}

func (t *Tree) simulated(e ecs.Entity) bool {
	return t.colliders.Has(e) || t.bodies.Has(e) || t.characters.Has(e) || t.scene.Tools().Attached(e)
}
