package ui

// Cue is something that the player did, which a game may give a sound. Skip
// those you do not know: more may be added.
type Cue uint8

// The cues.
const (
	CueFocus  Cue = iota + 1 // the focus moved
	CueClick                 // a control was worked
	CueChange                // a slider moved
	CueBack                  // a screen was backed out of, or a drag cancelled
	CuePickUp                // a drag began
	CueDrop                  // a target took what was dragged
	CueRefuse                // a target did not
)

// OnCue sets the function that hears of each cue, before any widget's own callback. Nil removes it.
func (r *Root) OnCue(f func(Cue)) { r.onCue = f }

// Cue tells the function that OnCue was given of what the player did to a widget.
func (r *Root) Cue(c Cue) {
	if r.onCue != nil {
		r.onCue(c)
	}
}
