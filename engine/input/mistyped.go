package input

import (
	"cmp"
	"log/slog"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ingot3d/ingot/internal/suggest"
)

const (
	// graceFrames begin before a loaded line counts as naming no action: scripts define theirs in the first.
	graceFrames = 2
	maxMissed   = 64 // names that are logged
)

// miss reports that an action which is not defined was read: to the engine, or else once to the log.
func (a *Actions) miss(name string) {
	if a.fail == nil && (a.missed[name] || len(a.missed) == maxMissed) {
		return
	}
	kept := strings.Clone(name) // so that no caller's string escapes
	_, err := a.named(kept)
	if a.fail != nil {
		a.fail(err)
		return
	}
	if a.missed == nil {
		a.missed = map[string]bool{}
	}
	a.missed[kept] = true
	a.log().Warn(err.Error())
}

func (a *Actions) log() *slog.Logger { return cmp.Or(a.logger, slog.Default()) }

func (a *Actions) countFrame() {
	if a.graceFrames > 0 && len(a.all) > 0 {
		a.graceFrames--
		a.checkKept()
	}
}

// checkKept logs, once, each loaded line that does not do what it says. One whose action
// may yet be defined is left for a frame, unless its name looks misspelt.
func (a *Actions) checkKept() {
	for i := range a.kept {
		saved := &a.kept[i]
		if saved.checked {
			continue
		}
		if a.find(saved.name) != nil {
			a.checkKeptButtons(saved)
		} else if near := a.nearest(saved.name); near != nil && !numberedAlike(near.Name, saved.name) {
			a.log().Warn("input: bindings: no such action", "line", saved.line, "action", saved.name, "nearest", near.Name)
		} else if a.graceFrames == 0 {
			a.log().Warn("input: bindings: no such action", "line", saved.line, "action", saved.name)
		} else {
			continue
		}
		saved.checked = true
	}
}

func (a *Actions) checkKeptButtons(saved *savedAction) {
	for _, name := range saved.buttons {
		if buttonNamed(name) == 0 {
			a.log().Warn("input: bindings: no such button; names are like W, Left Shift, MouseLeft and PadSouth",
				"line", saved.line, "action", saved.name, "button", name)
		}
	}
}

// numberedAlike reports whether two names differ only in their digits, as those of two players' actions do.
func numberedAlike(a, b string) bool {
	letters := func(s string) string { return strings.Join(strings.FieldsFunc(s, unicode.IsDigit), "") }
	return strings.EqualFold(letters(a), letters(b))
}

// nearest returns the action whose name is within two edits of name, letter case aside, or nil.
func (a *Actions) nearest(name string) (found *action) {
	if len(name) > maxName {
		return nil
	}
	fewest := min(utf8.RuneCountInString(name)/2, 2) + 1
	for i := range a.all {
		if n := suggest.EditDistance(name, a.all[i].Name); n < fewest {
			found, fewest = &a.all[i], n
		}
	}
	return found
}
