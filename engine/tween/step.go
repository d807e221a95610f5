package tween

import "github.com/ingot3d/ingot/math32"

// Action is what a [Step] does to its entity. Files store the word.
type Action string

// The actions. Positions, axes and rotations are in the space of the entity's parent.
const (
	ActionWait    Action = ""
	ActionMoveTo  Action = "move-to"  // Vector
	ActionMoveBy  Action = "move-by"  // Vector
	ActionTurnTo  Action = "turn-to"  // Rotation, the shorter way round
	ActionTurnBy  Action = "turn-by"  // about Vector, by its length in radians, which may be many turns
	ActionScaleTo Action = "scale-to" // Vector
	ActionTintTo  Action = "tint-to"  // Color, of the entity's Model, Sprite and Text
)

// Step is one part of a [Sequence]. It starts from wherever the entity then is.
type Step struct {
	Action   Action
	Vector   math32.Vector3
	Rotation math32.Quaternion
	Color    math32.Color4

	// These are as in [Timing].
	Duration, Delay float32
	Ease            Ease
	Loops           int
	PingPong        bool

	// Together starts it with the step before, and not after it. The next waits for both.
	Together bool
}

// Wait returns a step that does nothing for that long.
func Wait(seconds float32) Step { return Step{Duration: seconds} }

// MoveTo returns a step to a position.
func MoveTo(position math32.Vector3, seconds float32, ease Ease) Step {
	return Step{Action: ActionMoveTo, Vector: position, Duration: seconds, Ease: ease}
}

// MoveBy returns a step by an offset.
func MoveBy(offset math32.Vector3, seconds float32, ease Ease) Step {
	return Step{Action: ActionMoveBy, Vector: offset, Duration: seconds, Ease: ease}
}

// TurnTo returns a step to a rotation, the shorter way round.
func TurnTo(rotation math32.Quaternion, seconds float32, ease Ease) Step {
	return Step{Action: ActionTurnTo, Rotation: rotation, Duration: seconds, Ease: ease}
}

// TurnBy returns a step about an axis of any length, by any number of radians.
func TurnBy(axis math32.Vector3, angle, seconds float32, ease Ease) Step {
	return Step{Action: ActionTurnBy, Vector: axis.Normalize().Scale(angle), Duration: seconds, Ease: ease}
}

// ScaleTo returns a step to a scale, which may be zero.
func ScaleTo(scale math32.Vector3, seconds float32, ease Ease) Step {
	return Step{Action: ActionScaleTo, Vector: scale, Duration: seconds, Ease: ease}
}

// TintTo returns a step to a Tint.
func TintTo(color math32.Color4, seconds float32, ease Ease) Step {
	return Step{Action: ActionTintTo, Color: color, Duration: seconds, Ease: ease}
}

// WithPrevious returns s with Together set.
func (s Step) WithPrevious() Step {
	s.Together = true
	return s
}

func (s *Step) timing(elapsed float64) Timing {
	return Timing{s.Duration, s.Delay, s.Ease, s.Loops, s.PingPong, elapsed}
}
