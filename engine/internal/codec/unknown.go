package codec

import (
	"slices"

	"github.com/ingot3d/ingot/engine/internal/jsontree"
)

// Unknown holds the members of a stored value that its Go type has no field
// for, each at its place. Nil holds none. It never changes once decoded.
type Unknown struct {
	members []jsontree.Node
	inner   []inner
}

// step leads from a value to one inside it: by key in an object, by index in an array.
type step struct {
	key   string
	index int
	field bool // a struct in a struct, which is there even if it was left out as unchanged
}

type inner struct {
	step
	unknown *Unknown
}

func (u *Unknown) withMember(member jsontree.Node) *Unknown {
	if u == nil {
		u = new(Unknown)
	}
	u.members = append(u.members, member)
	return u
}

func (u *Unknown) withInner(s step, unknown *Unknown) *Unknown {
	if unknown == nil {
		return u
	}
	if u == nil {
		u = new(Unknown)
	}
	u.inner = append(u.inner, inner{s, unknown})
	return u
}

// Each calls f with every member, at any depth.
func (u *Unknown) Each(f func(member jsontree.Node)) {
	if u == nil {
		return
	}
	for _, member := range u.members {
		f(member)
	}
	for _, in := range u.inner {
		in.unknown.Each(f)
	}
}

// Restore puts the members back into changes, which is [jsontree.Node.Changes]
// of whole. Those of an item that is no longer there are dropped with it.
func (u *Unknown) Restore(changes, whole jsontree.Node) jsontree.Node {
	if u == nil || whole.Kind < jsontree.Array {
		return changes
	}
	if whole.Kind == jsontree.Array {
		changes.Items = slices.Clone(changes.Items)
		for _, in := range u.inner {
			if in.index < len(changes.Items) {
				changes.Items[in.index] = in.unknown.Restore(changes.Items[in.index], whole.Items[in.index])
			}
		}
		return changes
	}
	changed, inside := map[string]jsontree.Node{}, map[string]inner{}
	for _, member := range changes.Items {
		changed[member.Key] = member
	}
	for _, in := range u.inner {
		inside[in.key] = in
	}
	restored := jsontree.Node{Kind: jsontree.Object}
	for _, member := range whole.Items {
		part, in := changed[member.Key], inside[member.Key]
		if in.unknown != nil && !in.field && member.Kind >= jsontree.Array {
			part = member
		}
		restored.Put(member.Key, in.unknown.Restore(part, member))
	}
	restored.Items = append(restored.Items, u.members...)
	return restored
}
