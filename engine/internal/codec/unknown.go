package codec

import (
	"slices"

	"github.com/ingot3d/ingot/internal/jsontree"
)

// Unknown holds the members of a stored value that its Go type has no field
// for, each at its place. Nil holds none. It never changes once decoded.
type Unknown struct {
	members []jsontree.Node
	inner   []inner

	// The items of a list as they were read, or the keys of a map of pairs, by which
	// each is known again. Without them an item is known by its index.
	before []jsontree.Node
	keyed  bool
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
// of whole. Those of an item follow it, and are dropped with it. Place turns a member,
// or what came from [Decoder.Encoder], into what this file would have.
func (u *Unknown) Restore(changes, whole jsontree.Node, place func(jsontree.Node) jsontree.Node) jsontree.Node {
	if u == nil || whole.Kind < jsontree.Array {
		return changes
	}
	if whole.Kind == jsontree.Array {
		now := u.positions(whole.Items, place)
		changes.Items = slices.Clone(changes.Items)
		for _, in := range u.inner {
			if i := now(in.index); i >= 0 && i < len(changes.Items) {
				changes.Items[i] = in.unknown.Restore(changes.Items[i], whole.Items[i], place)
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
		restored.Put(member.Key, in.unknown.Restore(part, member, place))
	}
	for _, member := range u.members {
		restored.Items = append(restored.Items, place(member))
	}
	return restored
}

// positions returns the way from an item's index when it was read to its index in items, or -1.
func (u *Unknown) positions(items []jsontree.Node, place func(jsontree.Node) jsontree.Node) func(int) int {
	if u.before == nil {
		return func(i int) int { return i }
	}
	before := make([]jsontree.Node, len(u.before))
	for i, item := range u.before {
		before[i] = place(item)
	}
	if u.keyed {
		keys := make([]jsontree.Node, len(items))
		for i, pair := range items {
			keys[i] = pair.Items[0]
		}
		items = keys
	}
	a := newAlignment(before, items)
	if a.matchEqual(); !u.keyed {
		a.matchSimilar()
		a.matchInPlace()
	}
	return func(i int) int { return a.forward[i] }
}
