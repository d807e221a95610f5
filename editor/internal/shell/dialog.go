package shell

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
)

// dialog is a window that must be dealt with before anything else.
type dialog interface {
	title() string
	// show fills the window. Once the user has answered it returns what follows, which may open another.
	show() (then func())
}

// dialogs shows the newest of those that are open, and goes back to the others in turn.
type dialogs struct{ open []dialog }

func (d *dialogs) push(next dialog) { d.open = append(d.open, next) }

func (d *dialogs) any() bool { return len(d.open) > 0 }

func (d *dialogs) show() {
	if !d.any() {
		return
	}
	top := d.open[len(d.open)-1]
	if !imgui.IsPopupOpenStr(top.title()) {
		imgui.OpenPopupStr(top.title())
	}
	imgui.SetNextWindowPosV(imgui.MainViewport().Center(), imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 0.55})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{X: 16, Y: 14})
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: 16, Y: 8})
	visible := imgui.BeginPopupModalV(top.title(), nil, imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoMove)
	imgui.PopStyleVarV(2)
	if !visible {
		return
	}
	then := top.show()
	if then != nil {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
	if then != nil {
		d.open = d.open[:len(d.open)-1]
		then()
	}
}

// answer is a button of a dialog.
type answer struct {
	label string
	then  func() // may be nil
	key   answerKey
}

type answerKey uint8

const (
	onEnter answerKey = 1 << iota
	onEscape
)

// showAnswers adds a row of buttons at the right of width, and returns the one that was chosen, if any.
func showAnswers(width float32, answers ...answer) (then func()) {
	const gap = 8
	widthOf := func(a answer) float32 { return max(84, gui.TextWidth(a.label)+24) }
	imgui.Dummy(imgui.Vec2{X: width, Y: 4})
	x := imgui.CursorPosX() + width + gap
	for _, a := range answers {
		x -= widthOf(a) + gap
	}
	imgui.SetCursorPosX(max(x, imgui.CursorPosX()))
	keys := !imgui.IsWindowAppearing() // not the key that opened it
	for i, a := range answers {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		if answerButton(a, widthOf(a)) || keys && a.key&onEnter != 0 && enterPressed() ||
			keys && a.key&onEscape != 0 && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
			if then = a.then; then == nil {
				then = func() {}
			}
		}
	}
	return then
}

func answerButton(a answer, width float32) bool {
	if a.key&onEnter != 0 {
		imgui.PushStyleColorVec4(imgui.ColButton, gui.Accent)
		imgui.PushStyleColorVec4(imgui.ColButtonHovered, gui.Warning)
		imgui.PushStyleColorVec4(imgui.ColButtonActive, gui.Accent)
		imgui.PushStyleColorVec4(imgui.ColText, gui.Backdrop)
		defer imgui.PopStyleColorV(4)
	}
	return imgui.ButtonV(a.label, imgui.Vec2{X: width, Y: 28})
}

// question is a dialog of a few sentences and some buttons.
type question struct {
	heading string // the editor's own words
	text    string
	answers []answer
}

func (q *question) title() string { return q.heading }

func (q *question) show() func() {
	const width = 440
	imgui.PushTextWrapPosV(imgui.CursorPosX() + width)
	gui.Text(q.text)
	imgui.PopTextWrapPos()
	return showAnswers(width, q.answers...)
}
