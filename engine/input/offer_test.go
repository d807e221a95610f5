package input

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
)

func takeAll(Event) bool { return true }

func kinds(events []Event) (all []Kind) {
	for _, e := range events {
		all = append(all, e.Kind)
	}
	return all
}

func TestWhatIsTakenReachesNoFrameStepOrAction(t *testing.T) {
	var q Queue
	require.NoError(t, q.Actions().Define(Action{Name: "fire", Buttons: []Button{MouseLeft, WheelUp, PadRightTrigger, MotionRight}}))
	q.MoveTo(math32.Vec2(1, 1))
	q.MoveTo(math32.Vec2(40, 30))
	q.Press(MouseLeft)
	q.Scroll(math32.Vec2(0, 1))
	q.Type("a")
	q.Press(PadRightTrigger)
	q.Offer(takeAll)
	for _, s := range []*State{q.BeginFrame(), q.BeginStep()} {
		assert.Equal(t, []Kind{Connect}, kinds(s.Events()))
		assert.Zero(t, edgesOf(s, MouseLeft))
		assert.Zero(t, s.Wheel())
		assert.Zero(t, s.Motion())
		assert.Empty(t, s.Text())
		assert.Zero(t, s.Value(PadRightTrigger))
		assert.Zero(t, s.Action("fire"))
		assert.Equal(t, math32.Vec2(40, 30), s.Cursor())
	}
}

func TestATakenPressHidesItsRepeatsTiltsAndRelease(t *testing.T) {
	var q Queue
	q.SetPadButton(1, PadLeftTrigger, 0.3)
	require.Positive(t, q.BeginFrame().Value(PadLeftTrigger))
	q.Press(KeyA)
	q.SetPadButton(1, PadLeftTrigger, 0.8)
	q.Offer(func(e Event) bool { return e.Kind == Press })
	assert.Zero(t, q.BeginFrame().Value(PadLeftTrigger), "the game's trigger does not stick")

	q.Press(KeyA)
	q.SetPadButton(1, PadLeftTrigger, 1)
	q.ReleaseAll()
	var offered []Event
	q.Offer(func(e Event) bool {
		offered = append(offered, e)
		return false
	})
	assert.Equal(t, []Kind{Repeat, Tilt, Release, Tilt, Release}, kinds(offered))
	assert.Empty(t, q.BeginFrame().Events())

	q.Press(KeyA)
	assert.True(t, q.BeginFrame().Pressed(KeyA))
}

func TestAButtonHeldFromBeforeIsStillReleased(t *testing.T) {
	var q Queue
	q.Press(KeyW)
	q.BeginFrame()
	q.BeginStep()
	q.Press(KeyW)
	q.Release(KeyW)
	q.Offer(takeAll)
	assert.Equal(t, edges{released: true}, edgesOf(q.BeginFrame(), KeyW))
	assert.Equal(t, []Kind{Release}, kinds(q.BeginStep().Events()))
}

func TestASecondOfferIsShownWhatTheFirstLeft(t *testing.T) {
	var q Queue
	q.Type("ab")
	q.Offer(func(e Event) bool { return e.Rune == 'a' })
	var shown []rune
	q.Offer(func(e Event) bool {
		shown = append(shown, e.Rune)
		return false
	})
	assert.Equal(t, "b", string(shown))
	assert.Equal(t, "b", string(q.BeginFrame().Text()))
}

func TestNothingSticksWhateverIsTaken(t *testing.T) {
	buttons := []Button{KeyA, MouseLeft, PadSouth, PadLeftTrigger, PadLeftStickUp}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		var q Queue
		down := map[Button]bool{}
		frame := func() {
			q.Offer(func(Event) bool { return random.IntN(3) == 0 })
			for _, e := range q.BeginFrame().Events() {
				if e.Kind == Press || e.Kind == Release || e.Kind == Repeat {
					require.Equal(t, e.Kind != Press, down[e.Button], "seed %d: %v", seed, e)
					down[e.Button] = e.Kind != Release
				}
			}
		}
		for range 50 {
			for range random.IntN(6) {
				switch b := buttons[random.IntN(len(buttons))]; random.IntN(3) {
				case 0:
					q.Press(b)
				case 1:
					q.Release(b)
				default:
					q.SetPadButton(1, b, random.Float32())
				}
			}
			frame()
		}
		q.ReleaseAll()
		frame()
		q.SkipSteps()
		for _, b := range buttons {
			require.Zero(t, q.BeginFrame().Value(b)+q.BeginStep().Value(b), "seed %d: %v", seed, b)
		}
	}
}
