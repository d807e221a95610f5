package scenefile

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/engine/internal/identity"
	"github.com/ingot3d/ingot/internal/jsontree"
)

// resources returns a scene's or an engine's, which are stored as an entity's components are.
func (w *writer) resources(values iter.Seq2[reflect.Type, any], k *identity.Kept) (all jsontree.Node, err error) {
	for typ, value := range values {
		t := w.files.types.Of(typ)
		if t == nil {
			return all, fmt.Errorf("resource %v is not registered, so it would be lost; register it, as Unsaved if it should be", typ)
		}
		if !t.Saved() {
			continue
		}
		changes, _, err := w.component(t, value, origin{}, k)
		if err != nil {
			return all, fmt.Errorf("resource %s: %w", t.Name(), err)
		}
		all.Put(t.Name(), changes)
	}
	return w.withKept(all, k.Components), nil
}

func (r *reader) readSceneResources() (err error) {
	if !r.whole && len(r.resources.Items) > 0 {
		r.files.warn("resources "+r.path, r.explain(r.resources.Errorf("its resources are not set, as it is read as a prefab")))
	}
	if r.whole {
		r.files.keptResources, err = r.readResources(r.resources, r.World.SetResource)
	}
	return err
}

// readResources gives set a pointer to each, and returns what is to be kept.
func (r *reader) readResources(all jsontree.Node, set func(value any)) (identity.Kept, error) {
	k := identity.Kept{Fields: map[reflect.Type]*codec.Unknown{}}
	for _, n := range all.Items {
		t := r.typeOf(n)
		if t == nil {
			k.Components = append(k.Components, r.anchor(n))
			r.warnOfUnknown("resources", "type", n)
			continue
		}
		if _, twice := k.Fields[t.GoType()]; twice {
			return k, n.Errorf("resource %s is given twice; remove one", t.Name())
		}
		value := t.New()
		unknown, err := r.files.factory.plan(t).Decode(n, reflect.ValueOf(value).Elem(), r)
		if err != nil {
			return k, fmt.Errorf("resource %s: %w", t.Name(), err)
		}
		set(value)
		k.Fields[t.GoType()] = unknown
		unknown.Each(func(member jsontree.Node) { r.warnOfUnknown("resources", t.Name()+" field", member) })
	}
	return k, nil
}
