package scene

import (
	"fmt"
	"reflect"

	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/internal/jsontree"
)

// resources returns the scene's resources, which are stored as an entity's components are.
func (w *writer) resources() (all jsontree.Node, err error) {
	k := &w.scene.keptResources
	for typ, value := range w.world.Resources() {
		t := w.scene.types.byType[typ]
		if t == nil {
			return all, fmt.Errorf("resource %v is not registered, so it would be lost; register it, as Unsaved if it should be", typ)
		}
		if t.plan == nil {
			continue
		}
		changes, _, err := w.component(t, value, origin{}, k)
		if err != nil {
			return all, fmt.Errorf("resource %s: %w", t.name, err)
		}
		all.Put(t.name, changes)
	}
	return w.withKept(all, k.components), nil
}

func (r *reader) readResources() error {
	if !r.whole && len(r.resources.Items) > 0 {
		r.scene.warn("resources "+r.path, r.explain(r.resources.Errorf("its resources are not set, as it is read as a prefab")))
	}
	if !r.whole {
		return nil
	}
	k := kept{fields: map[*Type]*codec.Unknown{}}
	for _, n := range r.resources.Items {
		t := r.typeOf(n)
		if t == nil {
			k.components = append(k.components, r.anchor(n))
			r.warnOfUnknown("resources", "type", n)
			continue
		}
		if _, twice := k.fields[t]; twice {
			return n.Errorf("resource %s is given twice; remove one", t.name)
		}
		value := t.New()
		unknown, err := t.plan.Decode(n, reflect.ValueOf(value).Elem(), r)
		if err != nil {
			return fmt.Errorf("resource %s: %w", t.name, err)
		}
		r.world.SetResource(value)
		k.fields[t] = unknown
		unknown.Each(func(member jsontree.Node) { r.warnOfUnknown("resources", t.name+" field", member) })
	}
	r.scene.keptResources = k
	return nil
}
