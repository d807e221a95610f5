package gui_test

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/engine/input"
)

func frame(c *gui.Context, fill func()) {
	c.Begin(gui.Frame{Width: 320, Height: 200})
	fill()
	c.End()
}

func TestAFrameEndsAfterAPanelWasLeftHalfDrawn(t *testing.T) {
	c := gui.New(gui.Options{})
	defer c.Close()
	for range 3 {
		frame(c, func() {
			imgui.Begin("Broken")
			imgui.BeginChildStr("child")
			imgui.BeginDisabled()
			gui.PushBold()
			imgui.PushIDStr("field")
			c.Unwind()
			assert.EqualValues(t, 1, imgui.CurrentStyle().Alpha())
		})
	}
	assert.NotEmpty(t, c.Overlay().Indices)
}

func TestAShortcutIsWhereTheLayoutHasItsLetter(t *testing.T) {
	french := map[input.Button]string{input.KeyW: "Z"}
	c := gui.New(gui.Options{KeyLabel: func(b input.Button) string { return french[b] }})
	defer c.Close()
	c.Feed(input.Event{Kind: input.Press, Button: input.KeyW, Modifiers: input.Control})
	frame(c, func() { assert.True(t, imgui.IsKeyDown(imgui.KeyZ)) })
	assert.True(t, c.Held(input.KeyW), "flying goes by a key's place")
}

func TestALabelIsAsWideAsItsText(t *testing.T) {
	c := gui.New(gui.Options{})
	defer c.Close()
	frame(c, func() {
		const name = "a##b###c"
		assert.Equal(t, gui.TextWidth(name), imgui.CalcTextSizeV(gui.Label(name), true, -1).X)
		assert.Equal(t, "a##…", gui.Fit(name, gui.TextWidth("a##…")))
	})
}

func TestImGuiUsesTheClipboardItIsGiven(t *testing.T) {
	held := "première"
	c := gui.New(gui.Options{Clipboard: func() string { return held }, SetClipboard: func(s string) { held = s }})
	defer c.Close()
	assert.Equal(t, "première", imgui.ClipboardText())
	imgui.SetClipboardText("100% second")
	assert.Equal(t, "100% second", held)
	assert.Equal(t, held, imgui.ClipboardText())
}
