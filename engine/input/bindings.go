package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/textfile"
)

const (
	bindingsHeader  = "ingot bindings"
	bindingsVersion = 1
	maxBindingsSize = 1 << 20
)

// savedAction is a line of a file of bindings. Its buttons stay text, so that
// those of a later version survive a save.
type savedAction struct {
	name    string
	buttons []string
	line    int
	checked bool // what is wrong with it, if anything, has been logged
}

// MarshalText returns the bindings that the player has changed, as text that
// people can edit. What was loaded and not understood is written back.
//
//	ingot bindings 1
//	jump = KeyW, PadNorth
func (a *Actions) MarshalText() ([]byte, error) {
	out := fmt.Appendf(nil, "%s %d\n", bindingsHeader, bindingsVersion)
	line := func(name string, buttons []string) {
		out = append(out, strings.TrimSpace(name+" = "+strings.Join(buttons, ", "))+"\n"...)
	}
	for _, action := range a.all {
		if i := a.keptIndex(action.Name); i >= 0 {
			line(action.Name, a.kept[i].buttons)
		} else if !slices.Equal(action.bound, action.Buttons) {
			names := make([]string, len(action.bound))
			for i, b := range action.bound {
				names[i] = b.String()
			}
			line(action.Name, names)
		}
	}
	for _, saved := range a.kept {
		if a.find(saved.name) == nil {
			line(saved.name, saved.buttons)
		}
	}
	return out, nil
}

// UnmarshalText binds the actions as text from MarshalText says, and the rest as
// they were defined; or it fails and changes nothing. It takes up to 1 MiB, with
// any letter case, spacing, line ends or byte-order mark, and comments after "#".
//
// A button may be written as people call it, such as "W", "Left Shift" or "Esc". An
// action or a button that is not known is logged as a warning, and kept for MarshalText.
func (a *Actions) UnmarshalText(text []byte) error {
	saved, err := parseBindings(text)
	if err != nil {
		return fmt.Errorf("input: bindings: %w", err)
	}
	a.Reset()
	a.kept, a.graceFrames = saved, graceFrames
	a.applyKept()
	return nil
}

// applyKept binds what the loaded lines name. An action with a button that is not
// known keeps those that are, or if there is none, its defaults.
func (a *Actions) applyKept() {
	for _, saved := range a.kept {
		found := a.find(saved.name)
		if found == nil {
			continue
		}
		var buttons []Button
		for _, name := range saved.buttons {
			if b := buttonNamed(name); b != 0 {
				buttons = append(buttons, b)
			}
		}
		if len(buttons) > 0 || len(saved.buttons) == 0 {
			found.bound = distinct(buttons)
		}
	}
	a.checkKept()
}

func (a *Actions) keptIndex(name string) int {
	return slices.IndexFunc(a.kept, func(s savedAction) bool { return strings.EqualFold(s.name, name) })
}

// forget drops the loaded line of an action that has been bound anew.
func (a *Actions) forget(name string) {
	a.kept = slices.DeleteFunc(a.kept, func(s savedAction) bool { return strings.EqualFold(s.name, name) })
}

func parseBindings(text []byte) ([]savedAction, error) {
	if len(text) > maxBindingsSize {
		return nil, fmt.Errorf("the text is past the limit of %d bytes", maxBindingsSize)
	}
	var saved []savedAction
	lineOf, started := map[string]int{}, false
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(textfile.Decode(text))), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if !started {
			if err := checkHeader(line); err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
			started = true
			continue
		}
		action, err := parseAction(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		key := strings.ToLower(action.name)
		if first := lineOf[key]; first != 0 {
			return nil, fmt.Errorf("line %d: action %q is on line %d too; keep one", i+1, action.name, first)
		}
		action.line = i + 1
		lineOf[key], saved = action.line, append(saved, action)
	}
	if !started {
		return nil, checkHeader("")
	}
	return saved, nil
}

func checkHeader(line string) error {
	number, ok := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(line), " ")), bindingsHeader+" ")
	version, err := strconv.Atoi(number)
	switch {
	case !ok || err != nil || version < 1:
		return fmt.Errorf(`the text must begin with "%s %d"`, bindingsHeader, bindingsVersion)
	case version > bindingsVersion:
		return fmt.Errorf("version %d is newer than this game reads (%d); update the game", version, bindingsVersion)
	}
	return nil
}

func parseAction(line string) (savedAction, error) {
	name, list, ok := strings.Cut(line, "=")
	if !ok {
		return savedAction{}, fmt.Errorf(`%.40q has no "="; write it as "jump = KeySpace, PadSouth"`, line)
	}
	action := savedAction{name: strings.TrimSpace(name)}
	if err := checkName(action.name); err != nil {
		return savedAction{}, fmt.Errorf("action %.40q: %w", action.name, err)
	}
	switch strings.ToLower(strings.TrimSpace(list)) {
	case ",":
		list = KeyComma.String()
	case "none":
		list = ""
	}
	for part := range strings.SplitSeq(list, ",") {
		action.buttons = append(action.buttons, readButtons(part)...)
	}
	for _, name := range action.buttons {
		if err := checkName(strings.ReplaceAll(name, " ", "")); err != nil {
			return savedAction{}, fmt.Errorf(`button %.40q: %w; list single buttons, as in "W, Left Shift"`, name, err)
		}
	}
	return action, nil
}
