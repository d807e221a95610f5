package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
)

// request is an agent's place in the queue for searches.
type request struct{ urgency, agent int32 }

func (c *Crowd) request(a *Agent, index int) {
	const headStart = 120 // steps, for an agent with no path
	r := &a.route
	urgency := int32(r.waited)
	if r.count == 0 {
		urgency += headStart
	}
	r.waited = min(r.waited, math.MaxUint16-1) + 1
	c.waiting = append(c.waiting, request{urgency, int32(index)})
}

func (c *Crowd) search(agents []Agent) {
	if budget := cmp.Or(max(c.Searches, 0), DefaultSearches); len(c.waiting) > budget {
		slices.SortFunc(c.waiting, func(a, b request) int { return int(cmp.Or(b.urgency-a.urgency, a.agent-b.agent)) })
		c.waiting = c.waiting[:budget]
	}
	for _, w := range c.waiting {
		c.plan(&agents[w.agent])
	}
}

func (c *Crowd) plan(a *Agent) {
	c.useFilter(a)
	r := &a.route
	goal, exact := c.goal(a)
	var status nav.Status
	if c.merged, r.end, status = c.query.Corridor(c.merged[:0], a.at, goal); status == nav.NoPath {
		c.merged, r.end = append(c.merged[:0], a.at.Polygon), a.at
	}
	r.partial, r.planned, r.waited, r.cut, r.tail = status != nav.Complete || !exact, r.target, 0, false, 0
	if r.set(c.merged); r.cut {
		r.tail = c.length(a, c.merged) - c.length(a, r.corridor())
	}
	r.last = true // so that the length is taken afresh
}

// goal returns the ground at the target, or failing that some near it, or the agent's own.
func (c *Crowd) goal(a *Agent) (_ nav.Point, exact bool) {
	if p, ok := c.query.Nearest(a.route.target); ok {
		return p, true
	}
	const far = 16
	c.query.Reach = math32.Vec3(far, far, far)
	p, ok := c.query.Nearest(a.route.target)
	if c.query.Reach = (math32.Vector3{}); !ok {
		p = a.at
	}
	return p, false
}

// length is that of the way along a corridor, seen from above.
func (c *Crowd) length(a *Agent, corridor []nav.Ref) (length float32) {
	from := a.at.Position
	c.corners = c.query.Corners(c.corners[:0], corridor, from, a.route.end.Position, 0)
	for _, corner := range c.corners {
		length, from = length+apart(from, corner.Position), corner.Position
	}
	return length
}
