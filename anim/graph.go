package anim

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// The limits of a [Graph].
const (
	MaxParameters  = 1024
	MaxSpaces      = 1024
	MaxPoints      = 64 // in a blend space
	MaxLayers      = 64
	MaxStates      = 2048  // in all layers
	MaxTransitions = 16384 // likewise
	MaxEvents      = 16384
)

// Graph says how clips are chosen and mixed. It names clips and bones, so it suits any model that has them.
// Build one in Go, or read it with [ParseGraph]; [NewPlayer] joins it to a skeleton.
type Graph struct {
	Parameters []Parameter
	Spaces     []BlendSpace
	Layers     []Layer // each goes over those before it
	Events     []Event
	Root       RootMotion
}

// Parameter is a number that the game sets, to steer the graph. A condition takes 0 for false.
type Parameter struct {
	Name    string
	Default float32
	Trigger bool // it goes back to 0 after each step
	// Smooth is the time in seconds in which blends, speeds and weights go 63% of the way to a new
	// value. Conditions see it at once.
	Smooth float32
}

// BlendSpace mixes clips by one or two parameters. They all keep one phase, so a walk and a run put the same foot down
// together, and a cycle lasts the weighted mean of their durations.
type BlendSpace struct {
	Name   string
	X, Y   string // parameters; Y is empty for one dimension
	Points []Point
}

// Point is where something plays alone in a [BlendSpace].
type Point struct {
	Play string // another blend space or, if there is none of that name, a clip
	At   math32.Vector2
}

// Layer is a state machine, and the way that its pose is laid over the layers before it.
type Layer struct {
	Name        string
	States      []State // it starts in the first
	Transitions []Transition

	Mask     map[string]float32 // as in [Skeleton.NewMask]; empty means every bone
	Weight   opt.Value[float32] // from 0 to 1; unset means 1
	WeightBy string             // a parameter that multiplies it

	// Additive adds the change from a reference pose, instead of overriding. That is the
	// first frame of the clip that Reference names, or else of each clip.
	Additive  bool
	Reference string
}

// State is something that a layer plays.
type State struct {
	Name string // empty means Play
	Play string // a blend space or clip; empty lets the layers before show through
	Once bool   // stop at the end, instead of looping

	Speed   opt.Value[float32] // unset means 1; below 0 plays backwards
	SpeedBy string             // a parameter that multiplies it
}

// Transition leads from one state to another. In each step a layer takes the first that is open, even in the middle of
// a fade: the new one starts from the pose that is shown.
type Transition struct {
	From string // empty means any state but To
	To   string
	// When has conditions that must all hold, such as "attack", "!grounded" or "speed > 0.1".
	// The comparisons are <, <=, >, >=, == and !=.
	When  []string
	After float32 // cycles of From that must have played: 1 is its end
	Fade  float32 // seconds
	Match bool    // To starts at the phase that From has
}

// Event is a moment in a clip that [Player.Advance] reports.
type Event struct {
	Clip, Name string
	Time       float32 // seconds into the clip
}

// RootMotion takes a bone's travel over the ground out of the pose, for [Player.Advance] to report.
type RootMotion struct {
	Bone string // empty means none
	Rise bool   // its travel along Y too
	Turn bool   // its turning about Y too
}
