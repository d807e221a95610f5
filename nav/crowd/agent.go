package crowd

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/nav"
)

// DefaultSpeed is what an [Agent]'s Speed of 0 means, in m/s.
const DefaultSpeed = 3.5

// DefaultAcceleration is what an [Agent]'s Acceleration of 0 means, in m/s².
const DefaultAcceleration = 20

// Agent is an upright cylinder that walks. It holds no pointer, so it can be copied and compared.
// Any setting, and Position, may be changed between steps.
type Agent struct {
	Position math32.Vector3            // of its feet
	Target   opt.Value[math32.Vector3] // unset, it stands, and steps aside when pressed

	Radius, Height float32 // that others keep clear of; 0 means the mesh's. Its distance from walls is always the mesh's
	Speed          float32 // 0 means DefaultSpeed
	Acceleration   float32 // 0 means DefaultAcceleration; it may exceed this to avoid a collision
	StopDistance   float32 // how far short of the target it stops, along its path
	Filter         int     // an index into the crowd's Filters, if that has any
	Control        Control
	ManualLinks    bool // at a link it waits, Crossing, for the game to move it and call FinishLink

	// Each step writes these, except that a Manual agent's Velocity is the game's to give.
	Velocity  math32.Vector3 // level, except on a link
	Status    Status
	Remaining float32 // metres of path to go, seen from above

	at       nav.Point // Position, on the mesh
	meshHash uint64    // of the mesh that at, route and walls were last checked against
	exclude  uint64    // of the filter, likewise
	route    route
	walls    walls
	patience patience
	crossing Traversal
	sight    float32 // how far away the last of a full list of neighbours was, or 0
}

// Control says who moves an [Agent].
type Control uint8

// The kinds of control.
const (
	Automatic Control = iota // the step moves it
	Steered                  // the step gives its Velocity, and the game, or its physics, writes Position; on a link the step does
	Manual                   // the game writes Position and Velocity, as for a player; others avoid it
)

// Status is what an [Agent] did in the last step.
type Status uint8

// The statuses.
const (
	Idle        Status = iota // it has no target
	Moving                    // it follows a path, or waits its turn for one
	Crossing                  // it is on a link; see [Agent.Traversal]
	Arrived                   // it stands within StopDistance of its target
	Crowded                   // it stands as near as those who got there first allow
	Unreachable               // it stands as near as the mesh allows
	OffMesh                   // there is no ground near it, or a setting is refused
)

var statusNames = [...]string{"idle", "moving", "crossing", "arrived", "crowded", "unreachable", "off mesh"}

func (s Status) String() string {
	if int(s) < len(statusNames) {
		return statusNames[s]
	}
	return fmt.Sprintf("Status(%d)", uint8(s))
}

// The largest setting and coordinate.
const (
	maxSetting    = 1e4
	maxCoordinate = 1e7
)

// Check returns what a step would refuse of the agent's own values.
func (a *Agent) Check() error {
	target, _ := a.Target.Get()
	if inRange(a.Radius) && inRange(a.Height) && inRange(a.Speed) && inRange(a.Acceleration) && inRange(a.StopDistance) &&
		inWorld(a.Position) && inWorld(target) && inWorld(a.Velocity) {
		return nil
	}
	return cmp.Or(checkSetting("Radius", a.Radius), checkSetting("Height", a.Height), checkSetting("Speed", a.Speed),
		checkSetting("Acceleration", a.Acceleration), checkSetting("StopDistance", a.StopDistance),
		checkVector("Position", a.Position), checkVector("Target", target), checkVector("Velocity", a.Velocity))
}

func inRange(v float32) bool { return v >= 0 && v <= maxSetting }

func inWorld(v math32.Vector3) bool { return v.LengthSq() <= maxCoordinate*maxCoordinate }

func checkSetting(name string, v float32) error {
	if inRange(v) {
		return nil
	}
	return fmt.Errorf("%s must be from 0 to %v", name, maxSetting)
}

func checkVector(name string, v math32.Vector3) error {
	if inWorld(v) {
		return nil
	}
	return fmt.Errorf("%s must be finite, and no longer than %v", name, maxCoordinate)
}

// Partial reports whether the agent's path ends short of its target, which it cannot reach.
func (a *Agent) Partial() bool { return a.route.partial }

// AppendPath appends the corners that the agent has yet to pass, as far as it holds them. The query must be of its crowd's mesh.
func (a *Agent) AppendPath(path []nav.Waypoint, q *nav.Query) []nav.Waypoint {
	if a.Status != Moving || len(a.route.corridor()) == 0 {
		return path
	}
	return q.Corners(path, a.route.corridor(), a.at.Position, a.route.end.Position, 0)
}

func (a *Agent) speed() float32 { return cmp.Or(a.Speed, DefaultSpeed) }

func (a *Agent) acceleration() float32 { return cmp.Or(a.Acceleration, DefaultAcceleration) }

type vec = math32.Vector2

// flat is a point or direction seen from above.
func flat(v math32.Vector3) vec { return vec{X: v.X, Y: v.Z} }

func level(v vec) math32.Vector3 { return math32.Vector3{X: v.X, Z: v.Y} }

// perpendicular is v turned a quarter, so that v.Cross of it is positive.
func perpendicular(v vec) vec { return vec{X: -v.Y, Y: v.X} }

func apart(a, b math32.Vector3) float32 { return flat(a).Distance(flat(b)) }
