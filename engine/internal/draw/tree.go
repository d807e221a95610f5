package draw

import (
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/backstage"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// placeable is what a tree places: a scene's models, or its sprites.
type placeable interface {
	// shows reports whether there is something to place at e itself.
	shows(e ecs.Entity) bool
	put(e ecs.Entity, matrix math32.Matrix4)
	// allowDirect says that e's Transform is its place as it stands, and has no
	// other effect on the picture, until forgetDirect.
	allowDirect(e ecs.Entity)
	forgetDirect(e ecs.Entity)
}

// tree places what takes more than copying a Transform: hierarchies, and bodies
// that are between two steps.
type tree struct {
	scene  *scene.Scene
	world  *ecs.World
	target placeable

	colliders  *ecs.Store[scene.Collider]
	bodies     *ecs.Store[scene.Body]
	characters *ecs.Store[scene.Character]
	transforms *ecs.Store[scene.Transform]
	moved      *ecs.Tracker[scene.Transform]

	// nested says that something shown has had a parent. Until then, an entity
	// that shows nothing cannot matter.
	nested bool

	pass    uint32             // counts calls of placePending
	queued  side.Table[uint32] // the pass in which an entity was last to be placed
	pending []ecs.Entity
	moving  []ecs.Entity // drawn between two steps in the last pass

	ancestors side.Memo[drawn] // since the last call of begin
	covered   side.Memo[bool]  // in this pass, whether an ancestor is queued or beneath one that is
	visits    uint64           // to entities, by all walks
}

// drawn is where an entity is drawn, and whether a body that is between two steps is or carries it.
type drawn struct {
	matrix math32.Matrix4
	moving bool
}

// begin starts an update, during which no component changes.
func (t *tree) begin() { t.ancestors.Reset() }

// drawn works out each ancestor's place once in an update.
func (t *tree) drawn(e ecs.Entity) (d drawn) {
	t.visits++
	parent := t.world.Parent(e)
	if parent == ecs.None {
		d.matrix, d.moving = backstage.Drawn(t.scene, e)
		return d
	}
	above := t.ancestors.Get(parent)
	if above == nil {
		above = t.ancestors.Put(parent, t.drawn(parent))
	}
	d.matrix, d.moving = backstage.DrawnUnder(t.scene, above.matrix, e)
	d.moving = d.moving || above.moving
	return d
}

// forward returns the direction of -Z, of any length but zero, for e drawn at m.
func (t *tree) forward(e ecs.Entity, m math32.Matrix4) math32.Vector3 {
	if back := m.Column(2).XYZ(); back != (math32.Vector3{}) {
		return back.Neg()
	}
	return backstage.DrawnRotation(t.scene, e, m).Rotate(math32.Vec3(0, 0, -1))
}

func (t *tree) watch(s *scene.Scene, target placeable) {
	w := s.World()
	*t = tree{
		scene: s, world: w, target: target,
		colliders:  ecs.StoreOf[scene.Collider](w),
		bodies:     ecs.StoreOf[scene.Body](w),
		characters: ecs.StoreOf[scene.Character](w),
		transforms: ecs.StoreOf[scene.Transform](w),
		moved:      ecs.NewTracker[scene.Transform](w),
	}
	t.colliders.OnAdd(func(e ecs.Entity, _ *scene.Collider) { target.forgetDirect(e) })
	t.characters.OnAdd(func(e ecs.Entity, _ *scene.Character) { target.forgetDirect(e) })
	t.transforms.OnRemove(func(e ecs.Entity, _ *scene.Transform) { t.disturb(e) })
	w.OnReparent(func(child, _, parent ecs.Entity) {
		target.forgetDirect(child)
		target.forgetDirect(parent)
		t.disturb(child)
	})
}

// disturb has e's subtree placed in the next pass, if there is anything to draw in it.
func (t *tree) disturb(e ecs.Entity) {
	if t.target.shows(e) || t.world.FirstChild(e) != ecs.None {
		t.pending = append(t.pending, e)
	}
}

// disturbBare is disturb for a run of entities that show nothing themselves.
func (t *tree) disturbBare(entities []ecs.Entity) {
	if !t.nested {
		return
	}
	for _, e := range entities {
		if t.world.FirstChild(e) != ecs.None {
			t.pending = append(t.pending, e)
		}
	}
}

func (t *tree) placePending() {
	t.pending = append(t.pending, t.moving...)
	t.moving = t.moving[:0]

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
func (t *tree) queuedBefore(e ecs.Entity) bool {
	if !t.world.Alive(e) {
		return true
	}
	queued := t.queued.At(e)
	before := *queued == t.pass
	*queued = t.pass
	return before
}

func (t *tree) beneathQueued(e ecs.Entity) bool {
	t.visits++
	parent := t.world.Parent(e)
	if parent == ecs.None || t.queued.Get(parent) == t.pass {
		return parent != ecs.None
	}
	if known := t.covered.Get(parent); known != nil {
		return *known
	}
	return *t.covered.Put(parent, t.beneathQueued(parent))
}

func (t *tree) placeTree(e ecs.Entity) {
	d := t.drawn(e)
	if d.moving {
		t.moving = append(t.moving, e)
	}
	t.placeUnder(e, d.matrix)
	if t.world.Parent(e) == ecs.None && t.world.FirstChild(e) == ecs.None && !t.simulated(e) {
		t.target.allowDirect(e)
	}
}

// placeUnder places e at matrix, and its descendants from there. A body may be
// between steps, and so is asked for its own place.
func (t *tree) placeUnder(e ecs.Entity, matrix math32.Matrix4) {
	t.target.put(e, matrix)
	t.nested = t.nested || t.world.Parent(e) != ecs.None && t.target.shows(e)
	for child := t.world.FirstChild(e); child != ecs.None; child = t.world.NextSibling(child) {
		t.visits++
		below := matrix
		if t.simulated(child) {
			var moving bool
			if below, moving = backstage.DrawnUnder(t.scene, matrix, child); moving {
				t.moving = append(t.moving, child)
			}
		} else if local := t.transforms.Read(child); local != nil {
			below = matrix.Mul(local.Matrix())
		}
		t.placeUnder(child, below)
	}
}

func (t *tree) simulated(e ecs.Entity) bool {
	return t.colliders.Has(e) || t.bodies.Has(e) || t.characters.Has(e)
}
