package crowd

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
)

const (
	cornerSteps   = 10   // for which a corner is trusted, within one polygon
	shortCutSteps = 30   // between looks for a short cut
	tolerance     = 0.01 // metres within which it is at a point
)

// intend decides the agent's status and the velocity that it would like, and shows its body to the others.
func (c *Crowd) intend(a *Agent, b *body) {
	if b.role == resting {
		c.useFilter(a)
		c.follow(a, b)
		a.patience.claim.update(a, b, c.dt)
		b.meek = a.patience.claim.setbacks == maxSetbacks
	}
	b.position, b.feet, b.velocity = flat(a.Position), a.Position.Y, flat(a.Velocity)
	b.reach = float32(2*b.radius) + float32(a.speed()*horizon)
	b.goal, b.hasGoal, b.remaining = flat(a.route.end.Position), a.route.active, a.Remaining
	b.rank, b.urge = a.patience.standing(b)
}

func (c *Crowd) follow(a *Agent, b *body) {
	r := &a.route
	if !r.active {
		a.Status, a.Remaining, a.patience.own = Idle, 0, impatience{}
		return
	}
	if r.count > 0 {
		c.updateCorner(a)
	}
	toCorner := flat(r.corner.Position).Sub(flat(a.at.Position))
	distance := toCorner.Length()
	a.Remaining = distance + r.beyond
	if r.count > 0 && c.rests(a, b) {
		return
	}
	if r.count > 0 && r.corner.Link != 0 && distance <= b.radius && c.startCrossing(a) {
		b.role = fixed
		return
	}
	a.Status, b.role = Moving, moving
	toGo := a.Remaining - a.StopDistance
	if r.count == 0 || r.last {
		toGo = min(toGo, distance)
	}
	if toGo > 0 && distance > 0 {
		// It brakes at half its acceleration, and passes a corner a little wide.
		speed := min(a.speed(), math32.Sqrt(a.acceleration()*toGo), toGo/c.dt)
		aim := toCorner.AddScaled(perpendicular(toCorner), -r.side*c.size.Radius/(2*distance))
		b.wish = aim.Scale(speed / aim.Length())
	}
	if a.patience.update(a, b, c.dt) {
		r.askForSearch()
	}
}

// rests reports whether the agent has gone as far as it will, and gives it the status that says why.
func (c *Crowd) rests(a *Agent, b *body) bool {
	r := &a.route
	slack := float32(tolerance)
	if a.Status == Arrived || a.Status == Unreachable || a.patience.own.stalled >= settleTime {
		slack = b.radius / 3
	}
	switch {
	case r.cut || a.Remaining > a.StopDistance+slack || r.corner.Link != 0:
		return a.Status == Crowded && a.patience.content(a, b)
	case r.partial:
		a.Status = Unreachable
	case r.waited > 0 && r.end.Position.Distance(r.target) > a.StopDistance+c.size.Height:
		return false // the target has gone where the corridor could not follow
	default:
		a.Status = Arrived
	}
	a.patience.own = impatience{}
	return true
}

// updateCorner finds the next corner, unless the one that the agent has will do.
func (c *Crowd) updateCorner(a *Agent) {
	r := &a.route
	if r.fresh > 0 && a.Status != Moving && a.Velocity == (math32.Vector3{}) {
		return
	}
	r.age = min(r.age, shortCutSteps) + 1
	toCorner := flat(r.corner.Position).Sub(flat(a.at.Position))
	if passed := r.side != 0 && toCorner.Cross(r.onward)*r.side <= 0; r.fresh > 1 && !passed {
		r.fresh--
		return
	}
	ahead := c.cornersAhead(a)
	if r.age >= shortCutSteps && len(ahead) > 1 && ahead[0].Link == 0 {
		if c.shortCut(a, ahead[1].Position); r.fresh == 0 {
			ahead = c.cornersAhead(a)
		}
		r.age = 0
	}
	same := !r.last && r.corner == ahead[0] && r.target == r.planned
	r.corner, r.last, r.side, r.fresh = ahead[0], len(ahead) == 1, 0, cornerSteps
	toCorner = flat(r.corner.Position).Sub(flat(a.at.Position))
	if r.last {
		r.beyond = r.tail
		return
	}
	if r.corner.Link == 0 {
		r.onward = flat(ahead[1].Position).Sub(flat(r.corner.Position))
		r.side = math32.Copysign(1, toCorner.Cross(r.onward))
	}
	if !same {
		r.beyond = max(c.length(a, r.corridor())+r.tail-toCorner.Length(), 0)
	}
}

// cornersAhead returns at least one corner, and leaves out one that the agent is at.
func (c *Crowd) cornersAhead(a *Agent) []nav.Waypoint {
	r := &a.route
	for limit := 2; ; limit++ {
		c.corners = c.query.Corners(c.corners[:0], r.corridor(), a.at.Position, r.end.Position, limit)
		if len(c.corners) == 0 {
			c.corners = append(c.corners, nav.Waypoint{Position: a.at.Position})
		}
		ahead := c.corners
		for len(ahead) > 1 && ahead[0].Link == 0 && apart(ahead[0].Position, a.at.Position) < tolerance {
			ahead = ahead[1:]
		}
		if len(ahead) > 1 || len(c.corners) < limit {
			return ahead
		}
	}
}
