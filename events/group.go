package events

import "slices"

// A Group closes many subscriptions together, from any topics and dispatchers.
// Its members last until they or the group are closed, even if the group is
// dropped. The zero value is an empty group.
type Group struct {
	members []*Subscription
}

// Add puts subscriptions in the group and calls [Subscription.Keep] on each.
func (g *Group) Add(subs ...*Subscription) {
	for _, s := range subs {
		if len(g.members) == cap(g.members) {
			g.prune()
		}
		g.members = append(g.members, s.Keep())
	}
}

// prune forgets members that ended by themselves. It leaves as much room as it
// kept, so that its cost is spread over that many additions.
func (g *Group) prune() {
	g.members = slices.DeleteFunc(g.members, func(s *Subscription) bool { return !s.Active() })
	g.members = slices.Grow(g.members, len(g.members))
}

// Close closes every member and empties the group, which can be used again.
func (g *Group) Close() {
	for _, s := range g.members {
		s.Close()
	}
	g.members = nil
}
