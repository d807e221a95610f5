package scenefile

import (
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/identity"
	"github.com/ingot3d/ingot/internal/jsontree"
)

// markRemoved notes the parts that an instance does without. They are destroyed
// last, when those that were moved out from under them have gone.
func (r *reader) markRemoved(e *entry) error {
	for _, n := range itemsOf(e.removed) {
		id, err := idOf(n)
		if err != nil {
			return fmt.Errorf("removed: %w", err)
		}
		switch i := r.Of(e.entity); {
		case i.Prefab == nil:
			return n.Errorf(`it has "removed" but no "prefab"`)
		case r.lines[e.id+"/"+id] != 0:
			return n.Errorf("%q is removed, yet has an entry at line %d; delete one", id, r.lines[e.id+"/"+id])
		case i.Prefab.Member(id) == ecs.None:
			e.kept.Removed = append(e.kept.Removed, n)
		default:
			r.removed[r.Find(i.ID+"/"+id)] = true
		}
	}
	return nil
}

// destroyRemoved spares a part beneath which its prefab has since put something
// that the document has an entry for.
func (r *reader) destroyRemoved() {
	if len(r.removed) == 0 {
		return
	}
	needed := map[ecs.Entity]bool{}
	for _, e := range r.made {
		for ; e != ecs.None && !needed[e]; e = r.World.Parent(e) {
			needed[e] = true
		}
	}
	for _, e := range r.entries {
		for _, n := range itemsOf(e.removed) {
			id := r.Of(e.entity).ID + "/" + identity.ID(n.Text)
			if part := r.Find(id); r.removed[part] && needed[part] {
				r.files.warn(string(id), r.explain(n.Errorf("entity %q is not removed, since its prefab now has a changed entity beneath it", id)))
			} else if r.removed[part] {
				r.World.Destroy(part)
			}
		}
	}
}

// detach comes before any attach, or swapping a prefab's parent and child would
// pass through a cycle.
func (r *reader) detach(e *entry) error {
	if e.existing && e.parent != nil {
		return r.World.SetParent(e.entity, ecs.None)
	}
	return nil
}

func (r *reader) attach(e *entry) (err error) {
	parent, at := ecs.None, jsontree.Node{Line: e.line}
	switch {
	case e.parent == nil && e.existing:
		return nil
	case e.parent == nil:
		parent = r.instance(e.id)
	case e.parent.Kind != jsontree.Null:
		if at = *e.parent; r.path == "" && r.lines[identity.ID(at.Text)] == 0 && r.instance(identity.ID(at.Text)) == ecs.None {
			break // pasted text has no say in the scene's own entities
		}
		if parent, err = r.entity(at); err != nil {
			return fmt.Errorf("parent: %w", err)
		}
	}
	if parent == ecs.None {
		r.RankLast(e.entity)
		r.roots, parent = append(r.roots, e.entity), r.top
	}
	depth := 1
	for above := parent; above != ecs.None; above = r.World.Parent(above) {
		if depth++; above == e.entity {
			return at.Errorf("parent: there is a cycle, %s; give one of them another parent", r.cycle(e.entity, parent))
		} else if depth > maxTreeDepth {
			return at.Errorf("parent: %w", errTooDeep)
		}
	}
	return r.World.SetParent(e.entity, parent)
}

func (r *reader) cycle(child, parent ecs.Entity) string {
	const shown = 8
	ids := []string{string(r.Of(child).ID)}
	for ; parent != child; parent = r.World.Parent(parent) {
		ids = append(ids, string(r.Of(parent).ID))
	}
	if len(ids) > shown {
		ids = append(ids[:shown], "...")
	}
	return strings.Join(append(ids, ids[0]), " under ")
}

// arrange puts the listed children last, in order.
func (r *reader) arrange(e *entry) error {
	if e.order == nil {
		return nil
	}
	if t := r.Of(e.entity).Prefab; t == nil && !e.existing || t != nil && t.Missing != nil {
		e.kept.Members = append(e.kept.Members, *e.order) // for when the prefab is back
		return nil
	}
	next := ecs.None
	for i := len(e.order.Items) - 1; i >= 0; i-- {
		id, err := idOf(e.order.Items[i])
		if err != nil {
			return fmt.Errorf("order: %w", err)
		}
		if child := r.Find(r.current(id)); r.World.Parent(child) == e.entity && child != next {
			if err := r.moveChild(child, e.entity, next); err != nil {
				return err
			}
			next = child
		}
	}
	return nil
}

// moveChild puts child before its sibling next, or last if that is none.
func (r *reader) moveChild(child, parent, next ecs.Entity) error {
	if next != ecs.None {
		return r.World.MoveBefore(child, next)
	}
	if err := r.World.SetParent(child, ecs.None); err != nil {
		return err
	}
	return r.World.SetParent(child, parent)
}
