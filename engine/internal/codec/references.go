package codec

import (
	"reflect"

	"github.com/ingot3d/ingot/internal/jsontree"
)

// References calls visit with each reference in n, a stored value, and its Go type. It passes over
// what does not fit the plan. Unlike Decode it runs none of the type's methods, so any goroutine may call it.
func (p *Plan) References(n jsontree.Node, visit func(reflect.Type, jsontree.Node)) {
	switch {
	case n.Kind <= jsontree.Null:
	case p.form == reference:
		visit(p.typ, n)
	case p.form == optional || p.form == pointer:
		p.elem.References(n, visit)
	case p.bare:
		p.fields[0].plan.References(n, visit)
	default:
		for _, item := range n.Items {
			p.referencesIn(item, n.Kind, visit)
		}
	}
}

func (p *Plan) referencesIn(item jsontree.Node, within jsontree.Kind, visit func(reflect.Type, jsontree.Node)) {
	switch {
	case p.form == record:
		if i := find(p.fields, item.Key); i >= 0 {
			p.fields[i].plan.References(item, visit)
		}
	case p.form == list, p.form == dictionary && within == jsontree.Object:
		p.elem.References(item, visit)
	case p.key != nil && len(item.Items) == 2:
		p.key.References(item.Items[0], visit)
		p.elem.References(item.Items[1], visit)
	}
}
