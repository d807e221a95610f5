package ui

// Cue is something that the player did, which a game may give a sound. Skip
// those you do not know: more may be added.
type Cue uint8

// The cues.
const (
	CueFocus  Cue = iota + 1 // the focus moved
	CueClick                 // a control was worked
	CueChange                // a slider moved
	CueBack                  // a screen was backed out of
)

// OnCue sets the function that hears of each cue, before any widget's own callback. Nil removes it.
func (r *Root) OnCue(f func(Cue)) { r.onCue = f }

func (r *Root) cue(c Cue) {
	if r.onCue != nil {
		r.onCue(c)
	}
}
