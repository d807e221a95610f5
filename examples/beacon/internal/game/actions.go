package game

import "github.com/ingot3d/ingot/engine/input"

// Keys and sticks turn the camera at a rate, and the mouse by a distance, so each has its own actions.
const (
	walkLeft, walkRight, walkBack, walkForward = "walk_left", "walk_right", "walk_back", "walk_forward"
	turnLeft, turnRight, turnDown, turnUp      = "turn_left", "turn_right", "turn_down", "turn_up"
	lookLeft, lookRight, lookDown, lookUp      = "look_left", "look_right", "look_down", "look_up"
	jump, pause                                = "jump", "pause"
)

var actions = []input.Action{
	action(walkLeft, input.KeyA, input.PadLeftStickLeft),
	action(walkRight, input.KeyD, input.PadLeftStickRight),
	action(walkBack, input.KeyS, input.PadLeftStickDown),
	action(walkForward, input.KeyW, input.PadLeftStickUp),
	action(turnLeft, input.KeyLeft, input.PadRightStickLeft),
	action(turnRight, input.KeyRight, input.PadRightStickRight),
	action(turnDown, input.KeyDown, input.PadRightStickDown),
	action(turnUp, input.KeyUp, input.PadRightStickUp),
	action(lookLeft, input.MotionLeft),
	action(lookRight, input.MotionRight),
	action(lookDown, input.MotionDown),
	action(lookUp, input.MotionUp),
	action(jump, input.KeySpace, input.MouseLeft, input.PadSouth),
	action(pause, input.KeyEscape, input.PadStart),
}

func action(name string, buttons ...input.Button) input.Action {
	return input.Action{Name: name, Buttons: buttons}
}
