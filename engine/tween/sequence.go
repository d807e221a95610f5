package tween

import (
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// Sequence is a component that takes its entity through steps, at the start of each fixed step. When the last has
// ended it is removed, and the entity's scripts get [Finished]. Remove it to stop where it is, or add another in its place.
type Sequence struct {
	Steps []Step // only read, so entities may share them
	Loops int    // how many times they are gone through; 0 means 1, and below that, [Forever]
	Name  string // for Finished

	at cursor
}

// Finished is the event of a [Sequence] that has reached its end, which a script handles in OnFinished.
type Finished struct{ Name string }

// Play gives e a [Sequence] of these steps, in place of any that it has.
func Play(s *scene.Scene, e ecs.Entity, steps ...Step) {
	ecs.StoreOf[Sequence](s.World()).Add(e, Sequence{Steps: slices.Clone(steps)})
}

// cursor is how far a sequence has got. A group is a step and those that are Together with it.
type cursor struct {
	Loop, Step int // the first of the group
	Elapsed    float64
	Begun      bool
	From       look // as the group found the entity
}

// look is all that steps change.
type look struct {
	Position math32.Vector3
	Rotation math32.Quaternion
	Scale    math32.Vector3
	Tint     math32.Color4
}

// maxLoops bounds the work of one fixed step, for a sequence that takes no time and never ends.
const maxLoops = 64

// advance takes now on by some seconds, and reports whether the sequence has ended. Time that is left
// over from one group goes to the next, so a loop does not drift.
func (s *Sequence) advance(now *look, seconds float64) (ended bool) {
	at := &s.at
	at.Elapsed += seconds
	for loops := 0; at.Step >= 0 && at.Step < len(s.Steps); {
		if !at.Begun {
			at.Begun, at.From = true, *now
		}
		group := s.group()
		length := play(group, at.Elapsed, &at.From, now)
		if !reached(at.Elapsed, length) {
			return false
		}
		at.Step, at.Begun = at.Step+len(group), false
		if at.Elapsed -= length; at.Elapsed < float64(length*rounding) {
			at.Elapsed = 0
		}
		if at.Step == len(s.Steps) && (s.Loops < 0 || at.Loop+1 < s.Loops) {
			at.Step, at.Loop, loops = 0, at.Loop+1, loops+1
			if loops == maxLoops {
				at.Elapsed = 0
				return false
			}
		}
	}
	return true
}

func (s *Sequence) group() []Step {
	end := s.at.Step + 1
	for end < len(s.Steps) && s.Steps[end].Together {
		end++
	}
	return s.Steps[s.at.Step:end]
}

// play writes only what the group's steps change, and returns the length of the longest. Each of them
// goes on from the result of the one before, so that two moves add up.
func play(group []Step, elapsed float64, from, now *look) (length float64) {
	result := *from
	for i := range group {
		step := &group[i]
		timing := step.timing(max(elapsed, math.SmallestNonzeroFloat64))
		length = max(length, timing.length())
		switch t := timing.Progress(); step.Action {
		case ActionMoveTo:
			result.Position = mix(result.Position, step.Vector, t, math32.Vector3.Lerp)
			now.Position = result.Position
		case ActionMoveBy:
			result.Position = result.Position.AddScaled(step.Vector, t)
			now.Position = result.Position
		case ActionTurnTo:
			result.Rotation = turn(result.Rotation, step.Rotation, t)
			now.Rotation = result.Rotation
		case ActionTurnBy:
			result.Rotation = math32.QuatAxisAngle(step.Vector, step.Vector.Length()*t).Mul(result.Rotation).Normalize()
			now.Rotation = result.Rotation
		case ActionScaleTo:
			result.Scale = mix(result.Scale, step.Vector, t, math32.Vector3.Lerp)
			now.Scale = result.Scale
		case ActionTintTo:
			result.Tint = tint(result.Tint, step.Color, t)
			now.Tint = result.Tint
		}
	}
	return length
}

// mistake returns what is wrong with a step, or "".
func (s *Step) mistake(tintable bool) string {
	switch s.Action {
	case ActionWait, ActionMoveTo, ActionMoveBy, ActionTurnTo, ActionTurnBy, ActionScaleTo:
	case ActionTintTo:
		if !tintable {
			return "its Sequence tints it, but it has no Model, Sprite or Text; put the Sequence on the entity that has"
		}
	default:
		return fmt.Sprintf("its Sequence has the unknown action %.40q, which only waits; "+
			"use move-to, move-by, turn-to, turn-by, scale-to or tint-to", s.Action)
	}
	if !s.Ease.Valid() {
		return fmt.Sprintf(`its Sequence has the unknown easing %.40q, which is taken as linear; use one such as "in-out-quad"`, s.Ease)
	}
	return ""
}
