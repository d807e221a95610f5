package input

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxName is the longest name of an action, in bytes.
const maxName = 128

// Action is something that a player does, such as "jump", apart from the buttons
// that do it. An axis is two actions and a vector four, so each way is rebound alone.
type Action struct {
	// Name is what the game asks for, and what a file of bindings holds. It has
	// letters, digits, "_", "-" and ".", and differs from others by more than case.
	Name    string
	Label   string   // for people; "" means Name
	Buttons []Button // bound to it until the player chooses others
	Pad     int      // the one gamepad that it listens to, until AssignPad; 0 means all
}

type action struct {
	Action
	bound []Button
	pad   int
}

func (a *action) down(held *deviceSets) bool {
	for _, b := range a.bound {
		if held.has(a.pad, b) {
			return true
		}
	}
	return false
}

// Actions are a game's actions with their bindings. A change shows from the next
// frame or fixed step. The zero value has none.
type Actions struct {
	all   []action
	index map[string]int
	kept  []savedAction // loaded, for actions that are not defined

	graceFrames int             // until a loaded line that names no action is logged
	fail        func(error)     // unless nil, is told when an action that is not defined is read
	missed      map[string]bool // without fail, the names that have been logged for that
	logger      *slog.Logger    // nil means the default one
}

// Define adds actions, or fails and adds none. Bindings that were loaded for them
// earlier take effect. Defining an action again in the same way changes nothing, so
// a script may do it in OnStart.
func (a *Actions) Define(actions ...Action) error {
	actions = slices.DeleteFunc(slices.Clone(actions), a.has)
	for i, def := range actions {
		if err := def.check(); err != nil {
			return fmt.Errorf("input: action %.40q: %w", def.Name, err)
		}
		if a.find(def.Name) != nil || slices.ContainsFunc(actions[:i], func(o Action) bool { return strings.EqualFold(o.Name, def.Name) }) {
			return fmt.Errorf("input: action %q is defined twice, letter case aside; give one another name", def.Name)
		}
	}
	if a.index == nil {
		a.index = map[string]int{}
	}
	for _, def := range actions {
		def.Label, def.Buttons = cmp.Or(def.Label, def.Name), distinct(def.Buttons)
		a.index[def.Name] = len(a.all)
		a.all = append(a.all, action{def, def.Buttons, def.Pad})
	}
	a.applyKept()
	return nil
}

// All yields the actions as they were defined, in that order. Do not change their Buttons.
func (a *Actions) All() iter.Seq[Action] {
	return func(yield func(Action) bool) {
		for i := range a.all {
			if !yield(a.all[i].Action) {
				return
			}
		}
	}
}

// Bound returns the buttons now bound to an action. Do not change the slice.
// A name that is not defined has none, and in an engine fails the frame.
func (a *Actions) Bound(name string) []Button {
	if i, ok := a.index[name]; ok {
		return a.all[i].bound
	}
	a.miss(name)
	return nil
}

// Bind replaces all the buttons of an action. A button may serve several actions.
func (a *Actions) Bind(name string, buttons ...Button) error {
	found, err := a.named(name)
	if err != nil {
		return err
	}
	if err := checkButtons(buttons); err != nil {
		return fmt.Errorf("input: action %q: %w", name, err)
	}
	found.bound = distinct(buttons)
	a.forget(name)
	return nil
}

// Rebind is what a menu of controls does when the player presses b for an action:
// b replaces the action's gamepad buttons if it is one, and else its others.
func (a *Actions) Rebind(name string, b Button) error {
	found, err := a.named(name)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(slices.Clone(found.bound), func(old Button) bool {
		return (old.Device() == Gamepad) == (b.Device() == Gamepad)
	})
	if b.Device() == Gamepad {
		return a.Bind(name, append(others, b)...)
	}
	return a.Bind(name, slices.Insert(others, 0, b)...)
}

// AssignedPad returns the one gamepad that an action now listens to, or 0 for all.
// In an engine, a name that is not defined fails the frame.
func (a *Actions) AssignedPad(name string) int {
	if i, ok := a.index[name]; ok {
		return a.all[i].pad
	}
	a.miss(name)
	return anyPad
}

// AssignPad gives an action to one gamepad, as when a player joins, or with 0 to all.
func (a *Actions) AssignPad(name string, pad int) error {
	found, err := a.named(name)
	if err != nil {
		return err
	}
	if err := checkPad(pad); err != nil {
		return fmt.Errorf("input: action %q: %w", name, err)
	}
	found.pad = pad
	return nil
}

// Reset binds every action to the buttons that it was defined with.
func (a *Actions) Reset() {
	for i := range a.all {
		a.all[i].bound = a.all[i].Buttons
		a.forget(a.all[i].Name)
	}
}

func (a *Actions) has(def Action) bool {
	i, ok := a.index[def.Name]
	return ok && a.all[i].Pad == def.Pad && a.all[i].Label == cmp.Or(def.Label, def.Name) && slices.Equal(a.all[i].Buttons, distinct(def.Buttons))
}

func (a *Actions) named(name string) (*action, error) {
	if i, ok := a.index[name]; ok {
		return &a.all[i], nil
	}
	if near := cmp.Or(a.find(name), a.nearest(name)); near != nil {
		return nil, fmt.Errorf("input: no action %q; did you mean %q?", name, near.Name)
	}
	return nil, fmt.Errorf("input: no action %.40q; define it first", name)
}

// find ignores letter case.
func (a *Actions) find(name string) *action {
	for i := range a.all {
		if strings.EqualFold(a.all[i].Name, name) {
			return &a.all[i]
		}
	}
	return nil
}

func (a Action) check() error {
	return cmp.Or(checkName(a.Name), checkPad(a.Pad), checkButtons(a.Buttons))
}

func checkName(name string) error {
	if name == "" || len(name) > maxName {
		return fmt.Errorf("a name needs 1 to %d bytes", maxName)
	}
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("_-.", r)
	}) {
		return errors.New(`a name has only letters, digits, "_", "-" and "."`)
	}
	return nil
}

func checkPad(pad int) error {
	if pad != anyPad && !validPad(pad) {
		return fmt.Errorf("gamepad %d is out of range; give 1 to %d, or 0 for all", pad, MaxPads)
	}
	return nil
}

func checkButtons(buttons []Button) error {
	for _, b := range buttons {
		if !b.valid() {
			return fmt.Errorf("%v is no button; use one of the constants", b)
		}
	}
	return nil
}

// distinct returns a copy without repeats.
func distinct(buttons []Button) []Button {
	var seen buttonSet
	var out []Button
	for _, b := range buttons {
		if !seen.has(b) {
			seen.add(b)
			out = append(out, b)
		}
	}
	return slices.Clip(out)
}
