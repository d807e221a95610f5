package inspector

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/editor/internal/property"
	"github.com/ingot3d/ingot/math32"
)

func (p *Panel) drawColor(f property.Field, width float32) {
	rgba, alpha := f.SRGB()
	flags, channels := imgui.ColorEditFlagsNoAlpha, 3
	if alpha {
		flags, channels = imgui.ColorEditFlagsAlphaBar|imgui.ColorEditFlagsAlphaPreviewHalf, 4
	}
	at, shown := imgui.CursorScreenPos(), imgui.Vec4{X: rgba[0], Y: rgba[1], Z: rgba[2], W: rgba[3]}
	if f.Mixed() {
		shown = *imgui.StyleColorVec4(imgui.ColFrameBg)
	}
	if imgui.ColorButtonV("##value", shown, flags|imgui.ColorEditFlagsNoTooltip|imgui.ColorEditFlagsNoDragDrop, imgui.Vec2{X: width, Y: imgui.FrameHeight()}) {
		imgui.OpenPopupStr("picker")
	}
	if f.Mixed() {
		gui.DrawText(at.Add(imgui.Vec2{X: (width - gui.TextWidth(gui.Dash)) / 2, Y: textInset()}), width, gui.Foreground, gui.Dash)
	}
	if !imgui.BeginPopup("picker") {
		return
	}
	defer imgui.EndPopup()
	imgui.PushStyleColorVec4(imgui.ColText, gui.Foreground)
	defer imgui.PopStyleColor()
	const pickerWidth = 250
	imgui.SetNextItemWidth(pickerWidth)
	picked := imgui.ColorPicker4V("##picker", &rgba, flags|imgui.ColorEditFlagsHDR|imgui.ColorEditFlagsNoSidePreview|imgui.ColorEditFlagsNoInputs, nil)
	dragged := p.drawChannels(rgba[:channels], pickerWidth)
	if typed := p.drawHex(rgba[:channels], pickerWidth); picked || dragged || typed {
		p.do(f.SetSRGB(rgba))
	}
}

func (p *Panel) drawChannels(channels []float32, width float32) (changed bool) {
	drawAxes(len(channels), width, func(i int, width float32) {
		imgui.SetNextItemWidth(width)
		x, edit := gui.Number{Label: "##channel", Format: "RGBA"[i:i+1] + ":%.3f", Speed: 1.0 / 255}.Float(float64(channels[i]))
		if p.heed(edit) && math32.IsFinite(float32(x)) {
			channels[i], changed = float32(x), true
		}
	})
	return changed
}

// drawHex takes two digits for each channel, or one as CSS does. Alpha may be left out.
func (p *Panel) drawHex(channels []float32, width float32) (changed bool) {
	text := "#"
	for _, c := range channels {
		text += fmt.Sprintf("%02X", uint8(math32.Clamp(c, 0, 1)*255+0.5))
	}
	imgui.SetNextItemWidth(width)
	if !imgui.InputTextWithHint("##hex", "", &text, imgui.InputTextFlagsAutoSelectAll, nil) {
		return false
	}
	p.retyped = imgui.ItemID()
	if text = strings.TrimPrefix(strings.TrimSpace(text), "#"); len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	levels, err := hex.DecodeString(text)
	if err != nil || len(levels) < 3 || len(levels) > 4 {
		return false
	}
	for i := range min(len(levels), len(channels)) {
		channels[i] = float32(levels[i]) / 255
	}
	return true
}
