// Package input gives keys, text, the mouse and gamepads to a game, both as
// state and as events in the order they happened.
//
//	var queue input.Queue
//	queue.Press(input.KeySpace) // from a window, or from a test
//	queue.Release(input.KeySpace)
//
//	frame := queue.BeginFrame()
//	if frame.Pressed(input.KeySpace) { // true, though the key is up again
//		jump()
//	}
//
// A [Queue] takes input in and a [State] gives it out. Frames and fixed steps
// run at different rates, so each has a State of its own: a press is seen by
// one frame and by one fixed step, however many or few steps a frame has.
//
// [Actions] name what the player does, so that the buttons can be rebound, and
// [Queue.Offer] lets a menu take events before the game sees them.
//
// Nothing here is safe for concurrent use, and a steady frame allocates nothing.
package input
