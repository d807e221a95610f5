package input

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
)

var gameActions = []Action{
	{Name: "jump", Label: "Jump", Buttons: []Button{KeySpace, KeyUp, PadSouth}},
	{Name: "fire", Buttons: []Button{MouseLeft, WheelUp}},
	{Name: "dash", Buttons: []Button{KeyQ}},
	{Name: "left", Buttons: []Button{KeyA, PadLeftStickLeft, MotionLeft}},
	{Name: "right", Buttons: []Button{KeyD, PadLeftStickRight, MotionRight}},
	{Name: "down", Buttons: []Button{KeyS, PadLeftStickDown}},
	{Name: "up", Buttons: []Button{KeyW, PadLeftStickUp}},
}

func withActions(t testing.TB) *Queue {
	q := new(Queue)
	require.NoError(t, q.Actions().Define(gameActions...))
	return q
}

func TestOverlappingBindingsAreOneButton(t *testing.T) {
	q := withActions(t)
	q.Press(KeySpace)
	assert.Equal(t, ActionState{Held: true, Pressed: true, Value: 1}, q.BeginFrame().Action("jump"))
	q.Press(PadSouth)
	q.Release(KeySpace)
	assert.Equal(t, ActionState{Held: true, Value: 1}, q.BeginFrame().Action("jump"))
	q.Release(PadSouth)
	assert.Equal(t, ActionState{Released: true}, q.BeginFrame().Action("jump"))
	tap(q, KeyUp)
	assert.Equal(t, ActionState{Held: true, Pressed: true, Released: true, Value: 1}, q.BeginFrame().Action("jump"))
	q.Scroll(math32.Vec2(0, 2))
	assert.Equal(t, ActionState{Held: true, Pressed: true, Released: true, Value: 2}, q.BeginFrame().Action("fire"))
	assert.Zero(t, q.BeginFrame().Action("fire"))
	assert.Zero(t, q.BeginFrame().Action("unknown"))
	assert.Zero(t, new(State).Action("jump"))
}

func TestStepsSeeEachPressOfAnActionOnce(t *testing.T) {
	for seed := range uint64(200) {
		random, q := rand.New(rand.NewPCG(seed, 2)), withActions(t)
		down, made, seen := map[Button]bool{}, 0, 0
		step := func() int {
			s := q.BeginStep()
			if s.Action("jump").Pressed {
				seen++
			}
			return len(s.Events())
		}
		for range 60 {
			for range random.IntN(8) {
				if b := gameActions[0].Buttons[random.IntN(3)]; down[b] {
					delete(down, b)
					q.Release(b)
				} else if q.Press(b); len(down) == 0 {
					made, down[b] = made+1, true
				} else {
					down[b] = true
				}
			}
			q.BeginFrame()
			for range random.IntN(int(seed%4) + 1) {
				step()
			}
		}
		for step() > 0 {
			continue
		}
		require.Equal(t, made, seen, "seed %d", seed)
	}
}

func TestAVectorIsNoFasterOnADiagonalOrFromTwoDevices(t *testing.T) {
	q := withActions(t)
	vector := func() math32.Vector2 { return q.BeginFrame().ActionVector("left", "right", "down", "up") }
	q.SetStick(1, PadLeftStick, math32.Vec2(0.6, 0))
	assert.InDelta(t, 0.5, vector().X, 1e-6)
	q.Press(KeyD)
	assert.Equal(t, math32.Vec2(1, 0), vector())
	q.Press(KeyS)
	assert.InDelta(t, 0, vector().Sub(math32.Vec2(1, -1).Normalize()).Length(), 1e-6)
	assert.Equal(t, float32(-1), q.BeginFrame().ActionAxis("down", "up"))
	q.ReleaseAll()
	q.MoveBy(math32.Vec2(-25, 0))
	assert.Equal(t, math32.Vec2(-25, 0), vector(), "the mouse is not limited")
}

func TestRebindingReleasesAndNeverPresses(t *testing.T) {
	q := withActions(t)
	a := q.Actions()
	q.Press(KeySpace)
	q.Press(KeyJ)
	q.BeginFrame()
	require.NoError(t, a.Rebind("jump", KeyK))
	require.NoError(t, a.Rebind("dash", KeyJ))
	s := q.BeginFrame()
	assert.Equal(t, ActionState{Released: true}, s.Action("jump"))
	assert.Equal(t, ActionState{Held: true, Value: 1}, s.Action("dash"))

	require.NoError(t, a.Rebind("jump", PadEast))
	assert.Equal(t, []Button{KeyK, PadEast}, a.Bound("jump"))
	a.Reset()
	assert.Equal(t, []Button{KeySpace, KeyUp, PadSouth}, a.Bound("jump"))
}

func TestAnActionCanBelongToOneGamepad(t *testing.T) {
	q := withActions(t)
	require.NoError(t, q.Actions().AssignPad("jump", 2))
	q.SetPadButton(1, PadSouth, 1)
	assert.Zero(t, q.BeginFrame().Action("jump"))
	q.SetPadButton(2, PadSouth, 1)
	assert.True(t, q.BeginFrame().Action("jump").Pressed)
}

func TestBadActionsAreRefusedWhole(t *testing.T) {
	a := withActions(t).Actions()
	for want, bad := range map[string]Action{
		"1 to 128 bytes": {}, "only letters": {Name: "a=b"}, "defined twice": {Name: "JUMP"}, `"good" is defined twice`: {Name: "good"},
		"Button(999) is no button": {Name: "x", Buttons: []Button{999}}, "gamepad 17": {Name: "x", Pad: 17},
	} {
		assert.ErrorContains(t, a.Define(Action{Name: "good", Buttons: []Button{KeyG}}, bad), want)
		assert.Nil(t, a.Bound("good"))
	}
	assert.ErrorContains(t, a.Bind("Jump", KeyA), `did you mean "jump"?`)
	assert.ErrorContains(t, a.Rebind("jump", 0), "no button")

	require.NoError(t, a.Bind("jump", KeyJ))
	require.NoError(t, a.Define(gameActions...), "the same again")
	assert.Equal(t, []Button{KeyJ}, a.Bound("jump"))
}

func saved(t *testing.T, a *Actions) string {
	text, err := a.MarshalText()
	require.NoError(t, err)
	return string(text)
}

func TestTheVersion1FixtureLoadsHoweverItWasSaved(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.bindings")
	require.NoError(t, err)
	clean, wide := string(data), []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"clean": clean, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": string(wide),
		"by hand": "# mine\n\n" + strings.NewReplacer("ingot ", "Ingot\t ", "jump = KeyW, ", " JUMP=keyw ", "KeyG", "KEYG, # hello").Replace(clean),
	} {
		a := withActions(t).Actions()
		require.NoError(t, a.Bind("left", KeyH))
		require.NoError(t, a.UnmarshalText([]byte(text)), name)
		assert.Equal(t, []Button{KeyW, PadNorth}, a.Bound("jump"), name)
		assert.Empty(t, a.Bound("fire"), name)
		assert.Equal(t, []Button{KeyLeftShift}, a.Bound("dash"), name)
		assert.Equal(t, gameActions[3].Buttons, a.Bound("left"), name)
		assert.Equal(t, clean, saved(t, a), "%s: the unknown action and button are kept", name)

		require.NoError(t, a.Define(Action{Name: "wave", Buttons: []Button{KeyV}}))
		assert.Equal(t, []Button{KeyG}, a.Bound("wave"), name)
		require.NoError(t, a.Bind("dash", KeyX))
		assert.Contains(t, saved(t, a), "\ndash = KeyX\n")
	}
}

func TestBrokenBindingsChangeNothing(t *testing.T) {
	const head = "ingot bindings 1\nleft = KeyX\n"
	a := withActions(t).Actions()
	require.NoError(t, a.Bind("jump", KeyJ))
	for text, want := range map[string]string{
		"": "must begin with", "jump = KeyA": "line 1: the text must begin", "ingot bindings 2": "version 2 is newer",
		head + "jump": `line 3: "jump" has no "="`, head + "LEFT = KeyY": "is on line 2 too", head + "a b = KeyY": "only letters",
		head + "jump = Key\x00": "only letters", head + strings.Repeat(" ", maxBindingsSize): "past the limit",
	} {
		assert.ErrorContains(t, a.UnmarshalText([]byte(text)), want)
		assert.Equal(t, "ingot bindings 1\njump = KeyJ\n", saved(t, a))
	}
}

func FuzzBindings(f *testing.F) {
	f.Add([]byte("ingot bindings 1\njump = KeyW, Pad9\nx=\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		a, b := withActions(t).Actions(), withActions(t).Actions()
		if err := a.UnmarshalText(text); err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		require.NoError(t, b.UnmarshalText([]byte(saved(t, a))))
		require.Equal(t, saved(t, a), saved(t, b))
		require.Equal(t, a.all, b.all)
	})
}

func TestGamepadsActionsAndOffersAllocateNothing(t *testing.T) {
	q, pads := withActions(t), 0
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for i := range 1000 {
			q.SetStick(2, PadLeftStick, math32.Vec2(1, 0).Rotate(float32(i)))
			q.Type("é")
			q.Offer(func(e Event) bool { return e.Kind == Press && i%2 == 0 })
			busyFrame(q)
			s := q.BeginFrame()
			s.ActionVector("left", "right", "down", "up")
			for range s.Pads() {
				pads++
			}
		}
	}))
	assert.Equal(t, 3000, pads)
}
