package input

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func logOf(a *Actions) *strings.Builder {
	log := new(strings.Builder)
	a.logger = slog.New(slog.NewTextHandler(log, nil))
	return log
}

func TestButtonsAreBoundAsPeopleWriteThem(t *testing.T) {
	lines := map[string][]Button{
		"W": {KeyW}, "w": {KeyW}, "key_w": {KeyW}, `"W", 'e'`: {KeyW, KeyE}, "1, f1": {Key1, KeyF1}, "U P": {KeyU, KeyP}, "None": nil,
		"Left": {KeyLeft}, "left arrow, Up": {KeyLeft, KeyUp}, "Left Shift Space": {KeyLeftShift, KeySpace},
		"LCtrl,esc": {KeyLeftControl, KeyEscape}, "Shift": {KeyLeftShift, KeyRightShift}, "Space bar": {KeySpace},
		"Mouse Left": {MouseLeft}, "RMB": {MouseRight}, "pad-a, D-pad Up": {PadSouth, PadUp}, "Numpad -, -": {KeyNumpadSubtract, KeyMinus},
		"KeyLeft KeyUp PadLeft PadLeftStick": {KeyLeft, KeyUp, PadLeft, PadLeftStick},
	}
	for b := Button(1); b < buttonCount; b++ {
		lines[b.Label()] = []Button{b}
	}
	for line, want := range lines {
		a, again := withActions(t).Actions(), withActions(t).Actions()
		log := logOf(a)
		require.NoError(t, a.UnmarshalText([]byte("ingot bindings 1\njump = "+line)), line)
		assert.Equal(t, want, a.Bound("jump"), line)
		assert.Empty(t, log.String(), line)
		for _, b := range want {
			assert.Contains(t, saved(t, a), b.String(), "it is saved under the constant's name")
		}
		require.NoError(t, again.UnmarshalText([]byte(saved(t, a))))
		assert.Equal(t, want, again.Bound("jump"), line)
	}
}

func TestButtonsThatAreJoinedInAnotherWayAreRefused(t *testing.T) {
	for _, line := range []string{"W / S", "W; S", "Ctrl+W", "W | S"} {
		assert.ErrorContains(t, withActions(t).Actions().UnmarshalText([]byte("ingot bindings 1\njump = "+line)), `line 2: button "`+line)
	}
}

func TestWhatBindingsMisspellIsLoggedOnceAndKept(t *testing.T) {
	const text = "ingot bindings 1\nfire = Left Shfit\njmup = KeyW\nsomersault = KeyE\njump2 = KeyK\n"
	for _, loadFirst := range []bool{false, true} {
		q := new(Queue)
		a, log := q.Actions(), logOf(q.Actions())
		if loadFirst {
			require.NoError(t, a.UnmarshalText([]byte(text)))
			q.BeginFrame()
			assert.Empty(t, log.String(), "nothing is defined yet")
		}
		require.NoError(t, a.Define(gameActions...))
		if !loadFirst {
			require.NoError(t, a.UnmarshalText([]byte(text)))
		}
		assert.Contains(t, log.String(), `line=2 action=fire button="Left Shfit"`)
		assert.Contains(t, log.String(), "line=3 action=jmup nearest=jump")
		assert.Equal(t, gameActions[1].Buttons, a.Bound("fire"), "half of a name binds nothing")

		q.BeginFrame()
		require.NoError(t, a.Define(Action{Name: "jump2"})) // as a script does in OnStart
		for range 4 {
			q.BeginFrame()
		}
		assert.Contains(t, log.String(), "line=4 action=somersault")
		assert.Equal(t, 3, strings.Count(log.String(), "\n"), log.String())
		assert.ElementsMatch(t, strings.Split(text, "\n"), strings.Split(saved(t, a), "\n"))
	}
}

func TestWithoutAnEngineAMisspeltActionIsLoggedOnce(t *testing.T) {
	q := withActions(t)
	log := logOf(q.Actions())
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 100 {
			q.BeginFrame().Action("jmup")
		}
	}))
	assert.Equal(t, 1, strings.Count(log.String(), "\n"))
	assert.Contains(t, log.String(), `\"jmup\"; did you mean \"jump\"?`)
}
