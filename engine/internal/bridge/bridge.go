// Package bridge gives the engine a way into types of its public packages that games
// do not have. Such a type embeds a [Slot] under an unexported alias, which leaves
// no trace in its API, and only code that can import this package can call [Of].
package bridge

import "github.com/ingot3d/ingot/math32"

// Slot holds a T for the type that embeds it.
type Slot[T any] struct{ value T }

func (s *Slot[T]) slot() *T { return &s.value }

// Of returns what is in the holder's slot.
func Of[T any](holder interface{ slot() *T }) *T { return holder.slot() }

// Queue is what an input.Queue holds.
type Queue struct {
	// Origin is the corner of a picture that fills only part of its window. The cursor is
	// fed in pixels of the window, and frames, steps and Offer give it less Origin.
	Origin math32.Vector2
}

// Actions is what an input.Actions holds.
type Actions struct {
	// Fail, unless nil, is told when an action that is not defined is read.
	Fail func(error)
}

// Root is what a ui.Root holds.
type Root struct {
	// Checkpoint returns a function, to be called once, that puts back the present screens.
	Checkpoint func() (restore func())
}
