package shell

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/engine/input"
)

// gameInput says whether the editor or a playing game has the mouse and the keys.
type gameInput struct {
	gameHasKeys bool
	focusIn     int              // frames until the viewport takes the focus; 0 means never
	gameButtons int              // of the mouse, whose presses went to the game
	gameCursor  input.CursorMode // that the game wants, while the editor has freed it
}

// gameRuns reports whether the picture is a running game's, as a player would see it.
func (v *viewportPanel) gameRuns() bool { return v.view.GameCamera() && !v.doc.Paused() }

func (v *viewportPanel) play() {
	v.report(v.doc.Play())
	v.giveInputToGame()
}

func (v *viewportPanel) pause() {
	v.doc.SetPaused(!v.doc.Paused())
	v.giveInputToGame()
}

func (v *viewportPanel) giveInputToGame() {
	if v.gameRuns() && !v.gameHasKeys {
		v.gameHasKeys, v.focusIn = true, 1
		if v.gameCursor != input.CursorNormal {
			v.engine.Window().SetCursorMode(v.gameCursor)
		}
		v.gameCursor = input.CursorNormal
	}
}

func (v *viewportPanel) takeInputBack() { v.gameHasKeys = false }

// followGame frees the cursor whenever the game does not have the keys.
func (v *viewportPanel) followGame() {
	if !v.gameRuns() || v.dialogs.any() {
		v.takeInputBack()
	}
	if window := v.engine.Window(); !v.doc.Playing() {
		v.gameCursor = input.CursorNormal
	} else if !v.gameHasKeys && window.CursorMode() != input.CursorNormal {
		v.gameCursor = window.CursorMode()
		window.SetCursorMode(input.CursorNormal)
	}
}

// route gives an event to ImGui or leaves it to the game, and reports whether the game is not to see it.
func (v *viewportPanel) route(e input.Event) (taken bool) {
	captured := v.gameHasKeys && v.engine.Window().CursorMode() == input.CursorCaptured
	mouse := e.Button.Device() == input.Mouse
	switch {
	case e.Pad != 0:
		return false
	case e.Kind == input.Release: // which goes wherever its press went
		if mouse && !v.gui.Held(e.Button) {
			v.gameButtons = max(v.gameButtons-1, 0)
		}
	case e.Kind == input.Move:
		if !captured {
			v.gui.Feed(e)
		}
		return !captured && v.gameButtons == 0 && (!v.overGame(e) || imgui.IsAnyMouseDown())
	case mouse || e.Kind == input.Scroll:
		if captured || v.overGame(e) && !v.view.WantsMouse() {
			if e.Kind == input.Press {
				v.gameButtons++
				v.giveInputToGame()
			}
			return false
		}
		if e.Kind == input.Press {
			v.takeInputBack()
		}
	case v.gameHasKeys && e.Button == input.KeyEscape && e.Modifiers == input.Shift:
		v.takeInputBack()
		return true
	case v.gameHasKeys && !v.controlsPlay(e):
		return false
	}
	v.gui.Feed(e)
	return true
}

// overGame reports whether an event happened over a running game, with nothing in between.
func (v *viewportPanel) overGame(e input.Event) bool {
	if !v.gameRuns() || v.layout.popupOpen || !image.Pt(int(e.Cursor.X), int(e.Cursor.Y)).In(v.area) {
		return false
	}
	// ImGui has yet to hear of a cursor that has come in since the last frame.
	return v.hovered || !imgui.IsMousePosValid() || !v.pixel(imgui.MousePos()).In(v.area)
}

// controlsPlay reports whether a key is one of the few that the editor keeps from a game.
func (v *viewportPanel) controlsPlay(e input.Event) bool {
	switch e.Button {
	case input.KeyF5, input.KeyF7, input.KeyF10:
		return true
	}
	return e.Modifiers&(input.Control|input.Super) != 0 && e.Button.Shortcut(v.engine.Window().ButtonLabel) == input.KeyP
}
