package crowd

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
)

// DefaultSearches is what a [Crowd]'s Searches of 0 means.
const DefaultSearches = 16

// Crowd steps agents. It has settings, which may change between steps, and scratch memory, and remembers nothing.
type Crowd struct {
	Mesh    *nav.Mesh
	Filters []nav.Filter // with none, every area is open at a cost of 1
	// Searches is the most path searches in a step; 0 means DefaultSearches. Agents with no path go
	// first, and then those that have waited longest.
	Searches int

	query   nav.Query
	size    nav.Agent // the mesh's
	dt      float32
	bodies  []body // by agent
	grid    grid
	waiting []request

	visited, merged []nav.Ref
	corners         []nav.Waypoint
	walls           []nav.Wall
}

// Step advances the agents by dt seconds, which is at most 1. Once warm it allocates nothing.
// An error about an agent names the first that was refused. Those are left [OffMesh], and the others go on.
func (c *Crowd) Step(agents []Agent, dt float32) (refused error) {
	switch {
	case c.Mesh == nil:
		return errors.New("crowd: it has no Mesh")
	case !(dt > 0 && dt <= 1):
		return fmt.Errorf("crowd: the time step is %v; it must be above 0 and at most 1 s", dt)
	}
	c.query.Mesh, c.size, c.dt = c.Mesh, c.Mesh.Agent(), dt
	c.bodies, c.waiting = c.bodies[:0], c.waiting[:0]
	for i := range agents {
		if err := c.prepare(&agents[i], i); err != nil && refused == nil {
			refused = fmt.Errorf("crowd: agent %d: %w", i, err)
		}
	}
	c.search(agents)
	for i := range agents {
		c.intend(&agents[i], &c.bodies[i])
	}
	c.grid.fill(c.bodies)
	for i := range agents {
		if a := &agents[i]; c.bodies[i].role >= resting {
			c.avoid(a, int32(i))
			c.advance(a)
		}
	}
	return refused
}

// prepare gives the agent a body, and brings its place and its route up to date.
func (c *Crowd) prepare(a *Agent, index int) error {
	c.bodies = append(c.bodies, body{})
	b := &c.bodies[index]
	err := a.Check()
	if err == nil && (a.Filter < 0 || a.Filter >= max(len(c.Filters), 1)) {
		err = fmt.Errorf("its Filter is %d, but the crowd has %d", a.Filter, len(c.Filters))
	}
	if err != nil {
		a.leaveMesh()
		return err
	}
	b.role, b.radius, b.height = fixed, cmp.Or(a.Radius, c.size.Radius), cmp.Or(a.Height, c.size.Height)
	c.useFilter(a)
	switch {
	case a.Control == Manual:
		a.Status, a.Remaining, a.route = Idle, 0, route{}
	case a.Status == Crossing:
		c.cross(a)
	case !c.locate(a):
		a.leaveMesh()
	default:
		b.role = resting
		if c.retarget(a); a.route.waited > 0 {
			c.request(a, index)
		}
	}
	return nil
}

func (a *Agent) leaveMesh() {
	a.Status, a.Velocity, a.Remaining = OffMesh, math32.Vector3{}, 0
	a.at, a.route, a.patience = nav.Point{}, route{}, patience{}
}

func (c *Crowd) useFilter(a *Agent) {
	if c.query.Filter = nil; len(c.Filters) > 0 {
		c.query.Filter = &c.Filters[a.Filter]
	}
}

// locate follows a change to the mesh, the filter or the agent's position, and reports whether it has ground.
func (c *Crowd) locate(a *Agent) bool {
	var exclude uint64
	if c.query.Filter != nil {
		exclude = c.query.Filter.Exclude
	}
	if hash := c.Mesh.Hash(); hash != a.meshHash || exclude != a.exclude {
		a.meshHash, a.exclude, a.walls = hash, exclude, walls{}
		c.revalidate(a)
	}
	if a.at.Polygon != 0 && a.Position == a.at.Position {
		return true
	}
	if a.at.Polygon == 0 || !c.slideAfter(a) {
		at, ok := c.query.Nearest(a.Position)
		if !ok {
			return false
		}
		if at.Polygon != a.at.Polygon {
			a.walls = walls{}
			a.route.restartAt(at.Polygon)
		}
		a.at = at
	}
	if a.Control == Automatic {
		a.Position = a.at.Position
	}
	return true
}

// slideAfter follows a short move of the game's, and reports whether that ends near the agent.
func (c *Crowd) slideAfter(a *Agent) bool {
	const longest = 2
	if apart(a.Position, a.at.Position) > longest {
		return false
	}
	c.slide(a, a.Position)
	return apart(a.Position, a.at.Position) <= 1.5*c.size.Radius && math32.Abs(a.Position.Y-a.at.Position.Y) <= c.size.Height/2
}

// slide moves the agent's place on the mesh, and the start of its corridor with it.
func (c *Crowd) slide(a *Agent, to math32.Vector3) {
	before := a.at.Polygon
	if a.at, c.visited = c.query.Move(c.visited[:0], a.at, to); a.at.Polygon != before && a.route.count > 0 {
		c.moveStart(&a.route)
	}
}

func (c *Crowd) advance(a *Agent) {
	if a.Control == Automatic && a.Velocity != (math32.Vector3{}) {
		to := a.Position.AddScaled(a.Velocity, c.dt)
		if c.slide(a, to); flat(to).Sub(flat(a.at.Position)).LengthSq() > 1e-6 { // others must not count on a move that a wall stopped
			a.Velocity = level(flat(a.at.Position.Sub(a.Position))).Scale(1 / c.dt)
		}
		a.Position = a.at.Position
	}
}
