package game

import (
	"slices"

	"github.com/ingot3d/ingot/engine/input"
)

const (
	actionLeft  = "left"
	actionRight = "right"
	actionJump  = "jump"
	actionPause = "pause"
)

func defineActions(actions *input.Actions, saved string) error {
	err := actions.Define(
		input.Action{Name: actionLeft, Label: "Run left", Buttons: []input.Button{input.KeyLeft, input.KeyA, input.PadLeft, input.PadLeftStickLeft}},
		input.Action{Name: actionRight, Label: "Run right", Buttons: []input.Button{input.KeyRight, input.KeyD, input.PadRight, input.PadLeftStickRight}},
		input.Action{Name: actionJump, Label: "Jump", Buttons: []input.Button{input.KeySpace, input.KeyUp, input.KeyW, input.PadSouth}},
		input.Action{Name: actionPause, Label: "Pause", Buttons: []input.Button{input.KeyEscape, input.KeyP, input.PadStart}},
	)
	if err != nil || saved == "" {
		return err
	}
	return actions.UnmarshalText([]byte(saved))
}

// rebind gives a button to one action alone. Any that had it gets a free one in exchange.
func rebind(actions *input.Actions, name string, b input.Button) error {
	old := slices.Clone(actions.Bound(name))
	if err := actions.Rebind(name, b); err != nil {
		return err
	}
	freed := slices.DeleteFunc(old, func(o input.Button) bool { return slices.Contains(actions.Bound(name), o) })
	for other := range actions.All() {
		bound := actions.Bound(other.Name)
		if i := slices.Index(bound, b); i >= 0 && other.Name != name {
			return actions.Bind(other.Name, slices.Concat(bound[:i], freed[:min(1, len(freed))], bound[i+1:])...)
		}
	}
	return nil
}

// shownButton is the one that stands for an action in the menus, or zero if it has none.
func shownButton(actions *input.Actions, name string) input.Button {
	if bound := actions.Bound(name); len(bound) > 0 {
		return bound[0]
	}
	return 0
}
