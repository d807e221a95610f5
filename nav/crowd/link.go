package crowd

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
)

// Traversal is an agent's passage over a link.
type Traversal struct {
	From, To math32.Vector3 // where the agent left the ground, and where it will land
	Kind     nav.LinkKind
	ID       uint64  // the link's
	Progress float32 // from 0 to 1, at the agent's speed in a straight line; with ManualLinks it then stays at 1
}

// Traversal returns the link that the agent is on, while it is [Crossing].
func (a *Agent) Traversal() (Traversal, bool) { return a.crossing, a.Status == Crossing }

// FinishLink ends a crossing. The agent goes on from its Position, so put it at the far end first, or wherever it fell.
func (a *Agent) FinishLink() {
	if a.Status == Crossing {
		a.Status, a.Velocity, a.crossing, a.patience = Moving, level(flat(a.Velocity)), Traversal{}, patience{}
	}
}

// startCrossing moves the agent's place on the mesh and its corridor to the far end at once. Only Position takes time.
func (c *Crowd) startCrossing(a *Agent) bool {
	r := &a.route
	link, ok := c.Mesh.Crossing(r.corner.Link)
	i := slices.Index(r.corridor(), r.corner.Link)
	if !ok || i < 0 {
		r.drop()
		return false
	}
	a.Status, a.at, a.walls = Crossing, link.To, walls{}
	a.crossing = Traversal{From: a.Position, To: link.To.Position, Kind: link.Link.Kind, ID: link.Link.ID}
	a.Velocity, r.corner, r.last = math32.Vector3{}, nav.Waypoint{Position: link.To.Position}, true
	if r.set(r.corridor()[i+1:]); r.cut && r.count < minCorridor {
		r.askForSearch()
	}
	return true
}

func (c *Crowd) cross(a *Agent) {
	t := &a.crossing
	way := t.To.Sub(t.From)
	length := max(way.Length(), tolerance)
	if t.Progress = min(t.Progress+a.speed()*c.dt/length, 1); a.ManualLinks {
		return
	}
	a.Position, a.Velocity = t.From.AddScaled(way, t.Progress), way.Scale(a.speed()/length)
	if t.Progress == 1 {
		a.Position = t.To
		a.FinishLink()
	}
}
