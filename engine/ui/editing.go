package ui

import (
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ingot3d/ingot/engine/input"
)

const (
	maxFieldBytes   = 64 << 10
	doubleClickTime = 0.4 // seconds
)

// oneLine cleans text that comes from outside.
func oneLine(s string) string {
	s = strings.ToValidUTF8(s[:min(len(s), maxFieldBytes+1)], "")
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '\t' && r <= '\r', r == '\u0085', r == '\u2028', r == '\u2029':
			return ' '
		case unicode.IsControl(r), r == '\ufeff':
			return -1
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// replace puts as much of s as fits in place of the selection.
func (f *TextField) replace(s string) {
	limit := f.options.MaxLength
	if limit <= 0 {
		limit = 1024
	}
	start, end := f.Selection()
	before, after := f.options.Value[:start], f.options.Value[end:]
	s = oneLine(s)
	f.options.Value = before + s + after
	l, count := f.shaped(), 0
	for at := 0; at < len(f.options.Value); at = l.Next(at) {
		count++
	}
	cut := start + len(s)
	for ; cut > start && (count > limit || cut+len(after) > maxFieldBytes); count-- {
		cut = max(l.Previous(cut), start)
	}
	f.options.Value = f.options.Value[:cut] + after
	// What follows may have joined the last grapheme.
	if f.boundary(cut) != cut {
		cut = f.shaped().Next(cut)
	}
	f.Select(cut, cut)
}

// enter is replace for the player.
func (f *TextField) enter(s string) {
	before := f.revision()
	if f.replace(s); f.options.Value != before.value {
		f.history.record(before, f.revision(), utf8.RuneCountInString(s) == 1)
		f.changed()
	}
}

func (f *TextField) changed() {
	if f.options.OnChange != nil {
		f.options.OnChange(f.options.Value)
	}
}

// Type implements [Editor].
func (f *TextField) Type(_ *Root, c rune) { f.enter(string(c)) }

// Key edits, and reports whether the key is one that does.
func (f *TextField) Key(r *Root, e input.Event) bool {
	if e.Pad != 0 {
		return false
	}
	shift := e.Modifiers&input.Shift != 0
	// Control with Alt is AltGr on Windows, and types.
	shortcut := e.Modifiers&(input.Control|input.Super) != 0 && e.Modifiers&input.Alt == 0
	words := e.Modifiers&input.Control != 0
	if runtime.GOOS == "darwin" {
		words = words || e.Modifiers&input.Alt != 0
	}
	b := e.Button
	if shortcut {
		b = b.Shortcut(r.ButtonLabel)
	}
	switch {
	case b == input.KeyLeft, b == input.KeyRight:
		f.arrow((b == input.KeyRight) != f.shaped().Lines()[0].RightToLeft, words, shift)
	case b == input.KeyHome:
		f.moveTo(0, shift)
	case b == input.KeyEnd:
		f.moveTo(len(f.options.Value), shift)
	case shortcut && b == input.KeyA:
		f.Select(0, len(f.options.Value))
	case shortcut && (b == input.KeyC || b == input.KeyInsert):
		f.copy(r)
	case shortcut && b == input.KeyX, shift && b == input.KeyDelete && f.anchor != f.caret:
		f.copy(r)
		f.enter("")
	case shortcut && b == input.KeyV, shift && b == input.KeyInsert:
		if s := strings.TrimRight(r.Paste(), "\r\n"); s != "" {
			f.enter(s)
		}
	case shortcut && (b == input.KeyY || b == input.KeyZ && shift):
		f.revisit(&f.history.undone, &f.history.done)
	case shortcut && b == input.KeyZ:
		f.revisit(&f.history.done, &f.history.undone)
	case b == input.KeyBackspace, b == input.KeyDelete:
		if f.anchor == f.caret {
			f.caret = f.step(b == input.KeyDelete, words)
		}
		f.enter("")
	default:
		return b == input.KeySpace
	}
	return true
}

func (f *TextField) step(forward, words bool) int {
	switch l := f.shaped(); {
	case forward && words:
		return l.NextWord(f.caret)
	case forward:
		return l.Next(f.caret)
	case words:
		return l.PreviousWord(f.caret)
	default:
		return l.Previous(f.caret)
	}
}

func (f *TextField) arrow(forward, words, extend bool) {
	switch start, end := f.Selection(); {
	case start == end || extend || words:
		f.moveTo(f.step(forward, words), extend)
	case forward:
		f.moveTo(end, false)
	default:
		f.moveTo(start, false)
	}
}

func (f *TextField) moveTo(offset int, extend bool) {
	if !extend {
		f.anchor = offset
	}
	f.Select(f.anchor, offset)
}

func (f *TextField) copy(r *Root) {
	if start, end := f.Selection(); start < end {
		r.Copy(f.options.Value[start:end])
	}
}

// Pointer implements [Widget].
func (f *TextField) Pointer(r *Root, e input.Event) {
	well, _, origin := f.view(r.Metrics(), f.Rect())
	l := f.shaped()
	at := l.OffsetAt(e.Cursor.Sub(origin))
	if e.Kind == input.Move && f.clicks == 1 {
		f.moveTo(at, true)
	}
	if e.Kind != input.Press {
		return
	}
	if r.Time()-f.lastClick > doubleClickTime || e.Cursor.Distance(f.clickedAt) > r.Metrics().Pixels(4) {
		f.clicks = 0
	}
	f.clicks, f.lastClick, f.clickedAt = f.clicks%3+1, r.Time(), e.Cursor
	switch {
	case e.Cursor.X < well.Min.X:
		f.clicks = 0
		f.moveTo(len(f.options.Value), false)
	case f.clicks == 1:
		f.moveTo(at, e.Modifiers&input.Shift != 0)
	case f.clicks == 2:
		start := l.PreviousWord(l.Next(at))
		f.Select(start, l.NextWord(start))
	default:
		f.Select(0, len(f.options.Value))
	}
}

// Command implements [Widget].
func (f *TextField) Command(r *Root, c Command) bool {
	if c != CommandActivate {
		return false
	}
	f.Blur()
	if f.options.OnSubmit != nil {
		r.Cue(CueClick)
		f.options.OnSubmit(f.options.Value)
	}
	return true
}
