package ui

import (
	"slices"
)

// Checkpoint returns a function, to be called once, that puts back the present
// stack of screens with their content and focus, the theme and the cue function.
// Screens opened in between are closed. Widgets keep what was done to them.
// An engine's play mode stands on it.
func (r *Root) Checkpoint() (restore func()) {
	type saved struct {
		content []Widget
		focus   *Node
	}
	screens, theme, onCue := slices.Clone(r.screens), r.theme, r.onCue
	before := make(map[*Screen]saved, len(screens))
	for _, s := range screens {
		was := saved{focus: s.focus}
		for _, n := range s.frame.children {
			was.content = append(was.content, n.self)
		}
		before[s] = was
	}
	putBack := func() {
		for _, s := range r.screens {
			s.root = nil
		}
		r.screens, r.onCue, r.stale = screens, onCue, true
		r.pointerState, r.buttonState, r.dragState = pointerState{}, buttonState{}, dragState{}
		r.SetTheme(theme)
		for _, s := range screens {
			s.root, s.focus = r, before[s].focus
			s.frame.Add(before[s].content...)
		}
	}
	return func() {
		defer putBack() // whatever the callbacks do
		r.endCapture(0)
		for _, s := range slices.Backward(slices.Clone(r.screens)) {
			if _, old := before[s]; !old {
				s.Close()
			}
		}
	}
}
