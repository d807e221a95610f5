package input

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestGamepadsAreSeenTogetherAndApart(t *testing.T) {
	var q Queue
	q.Connect(1, "One")
	q.Connect(3, "Three")
	q.SetPadButton(3, PadSouth, 1)
	q.Press(KeyA)
	s := q.BeginFrame()
	names := map[int]string{}
	for number, pad := range s.Pads() {
		names[number] = pad.Name()
	}
	assert.Equal(t, map[int]string{1: "One", 3: "Three"}, names)
	assert.True(t, s.Pressed(PadSouth))
	assert.True(t, s.Pad(3).Pressed(PadSouth))
	for _, other := range []int{-1, 0, 1, 2, MaxPads + 1} {
		assert.False(t, s.Pad(other).Held(PadSouth), other)
	}
	assert.False(t, s.Pad(3).Held(KeyA))
}

func TestTwoPlayersPressesShareAStep(t *testing.T) {
	var q Queue
	q.SetPadButton(1, PadSouth, 1)
	q.SetPadButton(2, PadSouth, 1)
	q.BeginFrame()
	s := q.BeginStep()
	assert.True(t, s.Pad(1).Pressed(PadSouth) && s.Pad(2).Pressed(PadSouth))
}

func TestUnpluggingReleasesAndCentres(t *testing.T) {
	var q Queue
	q.SetPadButton(2, PadStart, 1)
	q.SetStick(2, PadRightStick, math32.Vec2(0, -1))
	assert.Equal(t, math32.Vec2(0, -1), q.BeginFrame().Pad(2).Stick(PadRightStick))
	q.Disconnect(2)
	s := q.BeginFrame()
	assert.Equal(t, []Kind{Release, Tilt, Release, Disconnect}, kinds(s.Events()))
	assert.True(t, s.Pad(2).Released(PadStart))
	assert.False(t, s.Pad(2).Connected())
	assert.Zero(t, s.Pad(2).Stick(PadRightStick))
	assert.Empty(t, s.Pad(2).Name())
}

func TestTheDeadZoneIsRoundAndKeepsDirection(t *testing.T) {
	var q Queue
	for raw, want := range map[math32.Vector2]math32.Vector2{
		{X: 0.14, Y: -0.14}: {},
		{X: 0.6}:            {X: 0.5},
		{X: -0.36, Y: 0.48}: {X: -0.3, Y: 0.4},
		{X: 1, Y: 1}:        {X: math.Sqrt2 / 2, Y: math.Sqrt2 / 2},
		{X: 3e38, Y: 0}:     {X: 1},
	} {
		q.SetStick(1, PadLeftStick, raw)
		assert.InDelta(t, 0, q.BeginFrame().Pad(1).Stick(PadLeftStick).Sub(want).Length(), 1e-6, "%v", raw)
	}
	q.SetDeadZones(DeadZones{Stick: opt.Float(0), Trigger: opt.Float(0.5)})
	q.SetStick(1, PadLeftStick, math32.Vec2(-0.01, 0))
	q.SetPadButton(1, PadLeftTrigger, 0.75)
	s := q.BeginFrame()
	assert.InDelta(t, -0.01, s.Axis(PadLeftStickLeft, PadLeftStickRight), 1e-6)
	assert.InDelta(t, 0.5, s.Value(PadLeftTrigger), 1e-6)
}

func TestATriggerNearItsThresholdIsPressedOnce(t *testing.T) {
	var q Queue
	presses := 0
	for _, value := range []float32{0.4, 0.55, 0.49, 0.56, 0.45, 0.6, 0.1} {
		q.SetPadButton(1, PadRightTrigger, value)
		if q.BeginFrame().Pressed(PadRightTrigger) {
			presses++
		}
	}
	assert.Equal(t, 1, presses)
	assert.False(t, q.BeginFrame().Held(PadRightTrigger))
}

func TestMeaninglessGamepadInputMakesNoEvent(t *testing.T) {
	var q Queue
	nan := float32(math.NaN())
	q.Connect(0, "")
	q.Disconnect(MaxPads + 1)
	q.Disconnect(1)
	q.SetPadButton(-1, PadSouth, 1)
	q.SetPadButton(1, KeyA, 1)
	q.SetPadButton(1, PadLeftTrigger, nan)
	q.SetStick(1, PadSouth, math32.Vec2(1, 0))
	q.SetStick(1, PadLeftStick, math32.Vec2(nan, 0))
	q.Release(PadSouth)
	assert.Empty(t, q.BeginFrame().Events())
}
