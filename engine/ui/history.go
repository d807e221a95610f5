package ui

import "slices"

// maxUndo is how many edits of a text field can be undone.
const maxUndo = 100

// revision is a text field's value and selection.
type revision struct {
	value         string
	anchor, caret int
}

// history is what a text field can undo and redo.
type history struct {
	done, undone []revision
	typed        revision // after the last edit, if that typed a character
}

// record notes an edit. Characters that are typed one after another are one.
func (h *history) record(before, after revision, typed bool) {
	if !typed || before != h.typed || len(h.done) == 0 {
		h.done = append(slices.Delete(h.done, 0, max(len(h.done)+1-maxUndo, 0)), before)
	}
	if h.undone, h.typed = nil, (revision{}); typed {
		h.typed = after
	}
}

func (f *TextField) revision() revision { return revision{f.options.Value, f.anchor, f.caret} }

// revisit goes to the last revision of one list, and adds the present one to the other.
func (f *TextField) revisit(from, to *[]revision) {
	if len(*from) == 0 {
		return
	}
	r := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, f.revision())
	f.options.Value, f.history.typed = r.value, revision{}
	f.Select(r.anchor, r.caret)
	f.changed()
}
