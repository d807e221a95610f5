package scene

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/math32"
)

// kept is what a file said of an entity that this program has no place for. It
// never changes once read.
type kept struct {
	members, components, overrides, removed []jsontree.Node
	fields                                  map[*Type]*codec.Unknown
}

// writer turns some subtrees of a scene into a document.
type writer struct {
	location
	*content
	scene    *Scene
	entities []ecs.Entity // parents first
	included side.Table[ecs.Entity]
	assets   map[library.Handle]jsontree.Node
	defaults map[*Type]jsontree.Node
	paths    map[string]string
	place    Transform // scratch
}

func (s *Scene) newWriter(name string, roots []ecs.Entity) (*writer, error) {
	path, err := s.assets.Resolve(name)
	if err != nil {
		return nil, err
	}
	w, err := s.writerOf(location{name, path, s.assets}, roots)
	if err != nil {
		return nil, err
	}
	return w, w.checkNesting()
}

func (s *Scene) writerAt(at location, c *content) *writer {
	return &writer{
		location: at, content: c, scene: s,
		assets: map[library.Handle]jsontree.Node{}, defaults: map[*Type]jsontree.Node{}, paths: map[string]string{},
	}
}

func (s *Scene) writerOf(at location, roots []ecs.Entity) (w *writer, err error) {
	if s.closed {
		return nil, at.explain(errClosed)
	}
	w = s.writerAt(at, s.content)
	if w.entities, err = w.subtrees(roots); err != nil {
		return nil, at.explain(err)
	}
	if len(w.entities)+s.templated > maxEntities {
		return nil, at.explain(errTooMany)
	}
	for _, e := range w.entities {
		*w.included.At(e) = e
		s.bodies.CatchUp(e)
	}
	return w, nil
}

// subtrees lists the roots and their descendants once each, parents first.
func (c *content) subtrees(roots []ecs.Entity) (all []ecs.Entity, err error) {
	var listed, done side.Table[bool]
	for _, root := range roots {
		if !c.world.Alive(root) {
			return nil, fmt.Errorf("entity %v %w", root, ecs.ErrNotAlive)
		}
		*listed.At(root) = true
	}
	for _, root := range roots {
		above := c.world.Parent(root)
		for above != ecs.None && !listed.Get(above) {
			above = c.world.Parent(above)
		}
		if above == ecs.None && !done.Get(root) {
			*done.At(root) = true
			if all, err = c.appendSubtree(all, root, 1); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

func (c *content) appendSubtree(all []ecs.Entity, e ecs.Entity, depth int) (_ []ecs.Entity, err error) {
	if depth > maxTreeDepth {
		return nil, inEntity(c.identity(e).id, errTooDeep)
	}
	all = append(all, e)
	for child := range c.world.Preview().Children(e) {
		if all, err = c.appendSubtree(all, child, depth+1); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (w *writer) includes(e ecs.Entity) bool { return e != ecs.None && w.included.Get(e) == e }

// write returns the document, with head between its version and its entities.
func (w *writer) write(head []jsontree.Node) ([]byte, error) {
	entities := jsontree.Node{Kind: jsontree.Array, Items: make([]jsontree.Node, 0, len(w.entities))}
	for _, e := range w.entities {
		record, err := w.record(e)
		if err != nil {
			return nil, w.explain(inEntity(w.identity(e).id, err))
		}
		if record.Row = w.identity(e).row; record.Kind != jsontree.Absent {
			entities.Items = append(entities.Items, record)
		}
	}
	var root jsontree.Node
	root.Put("format", jsontree.Str(formatName))
	root.Put("version", jsontree.Node{Kind: jsontree.Number, Text: strconv.Itoa(formatVersion)})
	root.Items = append(root.Items, head...)
	root.Put("entities", entities)
	root.Put("raised", w.raised())
	data, err := jsontree.Format(root)
	if err != nil {
		return nil, w.explain(err)
	}
	return data, nil
}

// origin is what a load makes of an entity before it reads the entity's record.
type origin struct {
	instance *identity  // that it belongs to, or nil
	original ecs.Entity // in that instance's prefab, or none
	parent   ecs.Entity
}

func (w *writer) originOf(e ecs.Entity) (o origin) {
	i := w.identity(e)
	if i.prefab != nil {
		return origin{instance: i, original: i.prefab.root}
	}
	head, rest, inner := i.id.split()
	if !inner {
		return o
	}
	owner := w.find(head)
	if !w.includes(owner) || w.identity(owner).prefab == nil {
		return o
	}
	t := w.identity(owner).prefab
	o = origin{w.identity(owner), t.member(rest), owner}
	if o.original != ecs.None {
		o.parent = w.find(t.idIn(head, t.world.Parent(o.original)))
	}
	return o
}

// record returns nothing for a part of an instance that is as its prefab has it.
func (w *writer) record(e ecs.Entity) (record jsontree.Node, err error) {
	i, o := w.identity(e), w.originOf(e)
	k := i.kept
	if k == nil {
		k = new(kept)
	}
	record.Put("id", jsontree.Str(string(i.id)))
	isMember := o.original != ecs.None && i.prefab == nil
	switch parent := w.world.Parent(e); {
	case w.includes(parent) && parent != o.parent:
		record.Put("parent", jsontree.Str(string(w.identity(parent).id)))
	case !w.includes(parent) && (isMember || o.parent != ecs.None):
		record.Put("parent", null)
	}
	if i.prefab != nil {
		record.Put("prefab", w.pathTo(i.prefab.path))
		record.Put("removed", w.removed(i, k))
	}
	if o.original != ecs.None && o.instance.prefab.missing == nil {
		record.Put("order", w.order(e, o))
	}
	components, overrides, err := w.components(e, o, k)
	if err != nil {
		return record, err
	}
	record.Put("overrides", w.withKept(overrides, k.overrides))
	record.Put("components", w.withKept(components, k.components))
	for _, member := range k.members {
		record.Put(member.Key, w.placed(member))
	}
	if isMember && len(record.Items) == 1 {
		return jsontree.Node{}, nil
	}
	return record, nil
}

func (w *writer) withKept(object jsontree.Node, kept []jsontree.Node) jsontree.Node {
	known := object
	for _, member := range kept {
		if known.Get(member.Key).Kind == jsontree.Absent {
			object.Put(member.Key, w.placed(member))
		}
	}
	slices.SortFunc(object.Items, func(a, b jsontree.Node) int { return strings.Compare(a.Key, b.Key) })
	return object
}

func arrayOf(items []jsontree.Node) (array jsontree.Node) {
	if len(items) > 0 {
		array = jsontree.Node{Kind: jsontree.Array, Items: items}
	}
	return array
}

func (w *writer) removed(instance *identity, k *kept) jsontree.Node {
	var ids []jsontree.Node
	for _, e := range instance.prefab.members {
		if !w.includes(w.find(instance.prefab.idIn(instance.id, e))) {
			ids = append(ids, jsontree.Str(string(instance.prefab.identities.Get(e).id)))
		}
	}
	return arrayOf(append(ids, k.removed...))
}

// order lists e's children, unless a load would put them in order by itself:
// those that the prefab has there, in its order, and then the others.
func (w *writer) order(e ecs.Entity, o origin) jsontree.Node {
	t, children := o.instance.prefab, slices.Collect(w.world.Preview().Children(e))
	rest, inOrder := children, true
	for original := t.world.FirstChild(o.original); original != ecs.None && inOrder; original = t.world.NextSibling(original) {
		if child := w.find(t.idIn(o.instance.id, original)); w.includes(child) && w.world.Parent(child) == e {
			inOrder, rest = child == rest[0], rest[1:]
		}
	}
	var ids []jsontree.Node
	for i := 0; i < len(children) && !inOrder; i++ {
		ids = append(ids, jsontree.Str(string(w.identity(children[i]).id)))
	}
	return arrayOf(ids)
}

// components returns the components that are e's own, as changes to their
// defaults, and the changes to those that its prefab gives it.
func (w *writer) components(e ecs.Entity, o origin, k *kept) (own, overrides jsontree.Node, err error) {
	for typ, value := range w.stored(e) {
		t := w.scene.types.byType[typ]
		if t == nil {
			return own, overrides, fmt.Errorf("component %v is not registered, so it would be lost; register it, as Unsaved if it should be", typ)
		}
		if t.plan == nil {
			continue
		}
		changes, inherited, err := w.component(t, value, o, k)
		switch {
		case err != nil:
			return own, overrides, fmt.Errorf("%s: %w", t.name, err)
		case inherited && changes.Kind != jsontree.Null: // which as an override would remove it
			overrides.Put(t.name, changes)
		default:
			own.Put(t.name, changes)
		}
	}
	if o.original != ecs.None {
		for typ := range o.instance.prefab.world.Components(o.original) {
			if typ != transformType && w.world.Preview().Read(e, typ) == nil {
				overrides.Put(w.scene.types.byType[typ].name, null)
			}
		}
	}
	return own, overrides, nil
}

var disabledType = reflect.TypeFor[ecs.Disabled]() // it is derived, so it is not stored

// stored yields e's components as a load would have them: with a Transform, filled in.
func (w *writer) stored(e ecs.Entity) iter.Seq2[reflect.Type, any] {
	return func(yield func(reflect.Type, any) bool) {
		for typ, value := range w.world.Preview().Components(e) {
			if typ != transformType && typ != disabledType && !yield(typ, value) {
				return
			}
		}
		w.place = At(0, 0, 0)
		if at, ok := w.world.Preview().Read(e, transformType).(*Transform); ok {
			w.place = at.filled()
		}
		yield(transformType, &w.place)
	}
}

func (w *writer) component(t *Type, value any, o origin, k *kept) (changes jsontree.Node, inherited bool, err error) {
	whole, err := t.encode(value, references{writer: w})
	if err != nil {
		return changes, false, err
	}
	var original any
	if o.original != ecs.None {
		original = o.instance.prefab.world.Read(o.original, t.typ)
	}
	base, known := w.defaults[t]
	switch inherited = original != nil; {
	case inherited:
		base, err = t.encode(original, references{w, o.instance})
		if at, ok := value.(*Transform); ok && o.original == o.instance.prefab.root {
			ownPlace(base, at, k)
		}
	case !known:
		base, err = t.encode(t.New(), references{writer: w})
		w.defaults[t] = base
	}
	if err != nil {
		return changes, false, err
	}
	changes = k.fields[t].Restore(whole.Changes(base), whole, w.placed)
	if changes.Kind == jsontree.Absent && !inherited && t.typ != transformType {
		if changes = whole; whole.Fields {
			changes.Items = nil
		}
	}
	return changes, inherited, nil
}

// ownPlace blanks the fields of a prefab's root Transform that an instance must
// store even if they are alike: its position, any turn, and those that its file
// gave while the prefab is missing, and so may differ.
func ownPlace(base jsontree.Node, at *Transform, k *kept) {
	given := jsontree.Node{Kind: jsontree.Object, Items: k.overrides}.Get(reserved + "Transform")
	for i, field := range base.Items {
		wasGiven := slices.ContainsFunc(given.Items, func(n jsontree.Node) bool { return strings.EqualFold(n.Key, field.Key) })
		if wasGiven || field.Key == "Position" || field.Key == "Rotation" && at.Rotation != math32.QuatIdentity() {
			base.Items[i] = null
		}
	}
}

func (t *Type) encode(value any, refs references) (jsontree.Node, error) {
	return t.plan.Encode(reflect.ValueOf(value).Elem(), refs)
}
