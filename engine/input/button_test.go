package input

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Games compile these numbers in, so a new button must follow MotionUp.
func TestButtonsKeepTheirNumbersAndDevices(t *testing.T) {
	assert.Equal(t, []Button{1, 6, 125, 140, 150, 157}, []Button{MouseLeft, KeyA, PadSouth, PadLeftTrigger, WheelLeft, MotionUp})
	for b := Button(1); b < buttonCount; b++ {
		switch {
		case b > MotionUp:
			assert.Regexp(t, "^(Key|Pad|Mouse)", b.String())
		case b < KeyA || b >= WheelLeft:
			assert.Equal(t, Mouse, b.Device(), b)
		case b < PadSouth:
			assert.Equal(t, Keyboard, b.Device(), b)
		default:
			assert.Equal(t, Gamepad, b.Device(), b)
		}
	}
	assert.Zero(t, Button(0).Device())
	assert.Zero(t, buttonCount.Device())
}
