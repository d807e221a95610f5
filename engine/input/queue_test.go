package input

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
)

type edges struct{ pressed, held, released bool }

func edgesOf(s *State, b Button) edges { return edges{s.Pressed(b), s.Held(b), s.Released(b)} }

func tap(q *Queue, b Button) {
	q.Press(b)
	q.Release(b)
}

func TestAHeldKeyHasOnePressAndOneRelease(t *testing.T) {
	var q Queue
	q.Press(KeyW)
	assert.Equal(t, edges{pressed: true, held: true}, edgesOf(q.BeginFrame(), KeyW))
	q.Press(KeyW)
	s := q.BeginFrame()
	assert.Equal(t, edges{held: true}, edgesOf(s, KeyW))
	assert.Equal(t, []Event{{Kind: Repeat, Button: KeyW}}, s.Events())
	q.Release(KeyW)
	assert.Equal(t, edges{held: true}, edgesOf(s, KeyW), "a State does not change within its frame")
	assert.Equal(t, edges{released: true}, edgesOf(q.BeginFrame(), KeyW))
	assert.Equal(t, edges{}, edgesOf(q.BeginFrame(), KeyW))
}

func TestATapShorterThanAFrameIsSeen(t *testing.T) {
	for b := Button(1); b < buttonCount; b++ {
		var q Queue
		tap(&q, b)
		s := q.BeginFrame()
		for other := range buttonCount + 100 {
			require.Equal(t, edges{other == b, other == b, other == b}, edgesOf(s, other), "%v after %v", other, b)
		}
		require.Equal(t, edges{}, edgesOf(q.BeginFrame(), b))
	}
}

func TestADoubleTapTakesTwoSteps(t *testing.T) {
	var q Queue
	tap(&q, KeySpace)
	tap(&q, KeySpace)
	assert.False(t, q.BeginStep().Pressed(KeySpace), "no step is ahead of its frame")
	q.BeginFrame()
	assert.True(t, q.BeginStep().Pressed(KeySpace))
	assert.True(t, q.BeginStep().Pressed(KeySpace))
	assert.False(t, q.BeginStep().Pressed(KeySpace))
}

func TestStepsSeeEverythingExactlyOnceAtAnyRate(t *testing.T) {
	buttons := []Button{KeyA, KeyNumpadEqual, MouseLeft}
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		var (
			q                 Queue
			inFrames, inSteps []Event
			motion            math32.Vector2
			cursor            math32.Vector2
		)
		down, made, seen := map[Button]bool{}, map[Button]int{}, map[Button]int{}
		step := func() int {
			s := q.BeginStep()
			inSteps = append(inSteps, s.Events()...)
			motion = motion.Add(s.Motion())
			for _, b := range buttons {
				if s.Pressed(b) {
					seen[b]++
				}
			}
			return len(s.Events())
		}
		q.MoveTo(cursor)
		for range 100 {
			for range random.IntN(10) {
				b := buttons[random.IntN(len(buttons))]
				if down[b] = !down[b]; down[b] {
					q.Press(b)
					made[b]++
				} else {
					q.Release(b)
				}
				cursor = math32.Vec2(float32(random.IntN(500)), float32(random.IntN(500)))
				q.MoveTo(cursor)
			}
			inFrames = append(inFrames, q.BeginFrame().Events()...)
			for range random.IntN(int(seed%5) + 1) {
				step()
			}
		}
		for step() > 0 {
			continue
		}
		require.Equal(t, made, seen, "seed %d", seed)
		require.Equal(t, inFrames, inSteps, "seed %d", seed)
		require.Equal(t, cursor, motion, "seed %d", seed)
		for _, b := range buttons {
			require.Equal(t, down[b], q.BeginStep().Held(b), "seed %d", seed)
		}
	}
}

func TestMotionAndWheelAreSummedOverAFrame(t *testing.T) {
	var q Queue
	q.MoveTo(math32.Vec2(100, 100))
	q.MoveTo(math32.Vec2(110, 100))
	q.MoveTo(math32.Vec2(115, 90))
	q.Scroll(math32.Vec2(0, 1))
	q.Scroll(math32.Vec2(-1, 0.5))
	s := q.BeginFrame()
	assert.Equal(t, math32.Vec2(15, -10), s.Motion(), "the first position is no jump from the corner")
	assert.Equal(t, math32.Vec2(-1, 1.5), s.Wheel())

	q.BeginFrame()
	assert.Zero(t, s.Motion())
	assert.Zero(t, s.Wheel())
	assert.Equal(t, math32.Vec2(115, 90), s.Cursor())
}

func TestAxis(t *testing.T) {
	var q Queue
	q.Press(KeyA)
	assert.Equal(t, float32(-1), q.BeginFrame().Axis(KeyA, KeyD))
	q.Press(KeyD)
	assert.Zero(t, q.BeginFrame().Axis(KeyA, KeyD))
	q.Release(KeyA)
	assert.Equal(t, float32(1), q.BeginFrame().Axis(KeyA, KeyD))
}

func TestSkippedStepsKeepWhatIsHeldAndForgetPresses(t *testing.T) {
	var q Queue
	q.Press(KeyA)
	q.BeginFrame()
	q.BeginStep()

	q.Release(KeyA)
	q.Press(KeyD)
	q.MoveTo(math32.Vec2(3, 4))
	tap(&q, MouseLeft)
	q.BeginFrame()
	q.SkipSteps()

	s := q.BeginStep()
	assert.Equal(t, edges{}, edgesOf(s, KeyA))
	assert.Equal(t, edges{held: true}, edgesOf(s, KeyD))
	assert.Equal(t, edges{}, edgesOf(s, MouseLeft))
	assert.Equal(t, math32.Vec2(3, 4), s.Cursor())
}

func TestAQueueThatNeverStepsStaysBounded(t *testing.T) {
	var q Queue
	q.Press(KeyW)
	for i := range 5 * maxBacklog {
		q.MoveTo(math32.Vec2(float32(i), 0))
		q.BeginFrame()
	}
	assert.Less(t, cap(q.backlog), 2*maxBacklog)
	assert.True(t, q.BeginStep().Held(KeyW))
}

func TestMeaninglessInputMakesNoEvent(t *testing.T) {
	var q Queue
	q.Press(0)
	q.Press(math.MaxUint16)
	q.Release(math.MaxUint16)
	q.Release(KeyA)
	q.MoveTo(math32.Vec2(float32(math.NaN()), 0))
	q.Scroll(math32.Vec2(0, float32(math.Inf(-1))))
	q.Scroll(math32.Vector2{})
	assert.Empty(t, q.BeginFrame().Events())
}

func TestNames(t *testing.T) {
	names := map[string]bool{"": true}
	for b := Button(1); b < buttonCount; b++ {
		require.NotContains(t, names, b.String(), "button %d", uint16(b))
		names[b.String()] = true
	}
	assert.Equal(t, "KeySpace", KeySpace.String())
	assert.Equal(t, "Button(999)", Button(999).String())
	assert.Equal(t, "Scroll", Scroll.String())
	assert.Equal(t, "Kind(0)", Kind(0).String())
}

func busyFrame(q *Queue) {
	tap(q, KeySpace)
	q.MoveTo(math32.Vec2(1, 2))
	q.MoveTo(math32.Vec2(3, 4))
	q.Scroll(math32.Vec2(0, 1))
	q.BeginFrame()
	q.BeginStep()
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	var q Queue
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 1000 {
			busyFrame(&q)
		}
	}))
}

func BenchmarkFrame(b *testing.B) {
	var q Queue
	for b.Loop() {
		busyFrame(&q)
	}
}

func TestTextAndModifiersKeepTheirOrder(t *testing.T) {
	var q Queue
	q.Press(KeyRightShift)
	q.Type("É\n\xff狐")
	q.Press(KeyLeftControl)
	q.Release(KeyRightShift)
	q.Press(KeyLeftAlt)
	q.Press(KeyRightSuper)
	s := q.BeginFrame()
	var held []Modifiers
	for _, e := range s.Events() {
		held = append(held, e.Modifiers)
	}
	assert.Equal(t, []Modifiers{Shift, Shift, Shift, Shift | Control, Control, Control | Alt, Control | Alt | Super}, held)
	assert.Equal(t, "É狐", string(s.Text()))
	assert.Empty(t, q.BeginFrame().Text())
}

func TestEveryButtonHasALabelAndSurvivesAsText(t *testing.T) {
	labels := map[string]bool{"": true}
	for b := Button(1); b < buttonCount; b++ {
		require.NotContains(t, labels, b.Label(), "%v", b)
		labels[b.Label()] = true
		text, err := b.MarshalText()
		require.NoError(t, err)
		var back Button
		require.NoError(t, back.UnmarshalText(bytes.ToUpper(text)))
		require.Equal(t, b, back)
	}
	for b, want := range map[Button]string{
		KeyW: "W", KeyF11: "F11", KeyLeftShift: "Left Shift", KeyNumpad7: "Numpad 7", PadRightTrigger: "Right Trigger", WheelUp: "Wheel Up",
	} {
		assert.Equal(t, want, b.Label())
	}
	assert.ErrorContains(t, new(Button).UnmarshalText([]byte("Spacebar")), `no button is named "Spacebar"`)
}
