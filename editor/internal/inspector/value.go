package inspector

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/editor/internal/property"
)

func (p *Panel) drawText(f property.Field, width float32) {
	var changed bool
	text, hint := f.Text(), ""
	if f.Mixed() {
		text, hint = "", gui.Dash
	}
	if f.Hint.Multiline || strings.Contains(text, "\n") {
		changed = imgui.InputTextMultiline("##lines", &text, imgui.Vec2{X: width, Y: 2.5 * imgui.FrameHeight()}, 0, nil)
	} else {
		imgui.SetNextItemWidth(width)
		changed = imgui.InputTextWithHint("##value", hint, &text, 0, nil)
	}
	if changed {
		p.retyped = imgui.ItemID()
		p.do(f.SetText(text))
	}
}

func (p *Panel) drawChoices(f property.Field, width float32) {
	preview := f.Chosen()
	if f.Mixed() {
		preview = gui.Dash
	}
	imgui.SetNextItemWidth(width)
	if !imgui.BeginCombo("##value", gui.Label(preview)) {
		return
	}
	defer imgui.EndCombo()
	imgui.PushStyleColorVec4(imgui.ColText, gui.Foreground)
	defer imgui.PopStyleColor()
	x, _ := f.Int()
	for _, c := range f.Choices() {
		if on := x&c.Value != 0; f.Kind() == property.Bits {
			if imgui.Checkbox(gui.Label(c.Name), &on) {
				p.do(f.SetBits(c.Value, on))
			}
		} else if imgui.SelectableBoolV(gui.Label(c.Name), x == c.Value, 0, imgui.Vec2{}) {
			p.do(f.SetInt(c.Value))
		}
	}
}
