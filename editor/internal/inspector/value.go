package inspector

import (
	"math"
	"strconv"
	"strings"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/editor/internal/property"
)

// held is the number in the widget that is being dragged. The scene's may differ:
// physics moves it, and a zero may stand for a default.
type held struct {
	widget imgui.ID
	value  float64
}

func address[T float64 | int64](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// floatFormat shows up to three decimals, or fewer where there is no room, without trailing zeros.
func floatFormat(x float64, width float32) string {
	if size := math.Abs(x); size >= 1e9 || size < 1e-3 && size >= 1e-6 {
		return "%.3g"
	}
	for decimals := 3; ; decimals-- {
		text := strconv.FormatFloat(x, 'f', decimals, 64)
		if decimals == 0 || !strings.HasSuffix(text, "0") && gui.TextWidth(text) <= width {
			return "%." + strconv.Itoa(decimals) + "f"
		}
	}
}

// dragFloat is dragged, or clicked to type in. A bounded one is filled as far as its value.
func (p *Panel) dragFloat(x float64, mixed bool, hint property.Hint, width float32) (_ float64, changed bool) {
	id := imgui.IDStr("##value")
	active := imgui.InternalActiveID() == id
	if active && p.held.widget == id {
		x = p.held.value
	} else if p.held.widget == id {
		p.held = held{}
	}
	speed, unit := max(0.01, math.Abs(x)/500), ""
	if hint.Degrees {
		speed, unit = 0.5, "°"
	}
	if hint.Bounded() {
		speed = (hint.Max - hint.Min) / float64(max(width, 100))
	}
	format := floatFormat(x, width-gui.TextWidth(unit)-2*gap) + unit
	if math.Abs(x) < 1e-6 && !active {
		x = 0 // or rounding error would show as -0
	}
	if mixed {
		format = dash
	} else if x == 0 && hint.ZeroWord != "" {
		format = hint.ZeroWord
	}
	p.floats = [3]float64{x, hint.Min, hint.Max}
	imgui.SetNextItemWidth(width)
	changed = imgui.DragScalarV("##value", imgui.DataTypeDouble, address(&p.floats[0]), float32(speed),
		address(&p.floats[1]), address(&p.floats[2]), format, imgui.SliderFlagsNoRoundToFormat)
	typing := imgui.InternalTempInputIsActive(id)
	if x = p.floats[0]; changed {
		p.held = held{id, x}
		if step := math.Pow(10, math.Floor(math.Log10(speed*1.001))); active && !typing && x != hint.Min && x != hint.Max {
			x = math.Round(x/step) * step
		}
	}
	if hint.Bounded() && !typing && !mixed {
		drawFill((x - hint.Min) / (hint.Max - hint.Min))
	}
	return x, changed
}

func drawFill(share float64) {
	if from, to := imgui.ItemRectMin(), imgui.ItemRectMax(); share > 0 {
		to.X = from.X + (to.X-from.X)*float32(min(share, 1))
		imgui.WindowDrawList().AddRectFilledV(from, to, gui.Packed(gui.Faded(gui.Accent, 0.22)), 4, 0)
	}
}

func (p *Panel) drawFloat(f property.Field, width float32) {
	if x, changed := p.dragFloat(f.Float(), f.Mixed(), f.Hint, width); changed {
		p.do(f.SetFloat(x))
	}
}

func (p *Panel) drawRotation(f property.Field, width float32) {
	drawAxes(3, width, func(axis int, width float32) {
		degrees, mixed := p.angles.Euler(f, axis)
		if degrees, changed := p.dragFloat(degrees, mixed, property.Hint{Degrees: true}, width); changed {
			p.do(p.angles.SetEuler(f, axis, degrees))
		}
	})
}

func (p *Panel) drawInteger(f property.Field, width float32) {
	x, signed := f.Int()
	kind, format := imgui.DataTypeS64, "%lld"
	if !signed && x < 0 { // the rest are dragged as signed, so that they stop at zero
		kind, format = imgui.DataTypeU64, "%llu"
	}
	if f.Mixed() {
		format = dash
	}
	p.ints = [3]int64{x}
	if f.Hint.Bounded() {
		p.ints[1], p.ints[2] = int64(f.Hint.Min), int64(f.Hint.Max)
	}
	imgui.SetNextItemWidth(width)
	if imgui.DragScalarV("##value", kind, address(&p.ints[0]), 0.2, address(&p.ints[1]), address(&p.ints[2]), format, 0) {
		if !signed && kind == imgui.DataTypeS64 {
			p.ints[0] = max(p.ints[0], 0)
		}
		p.do(f.SetInt(p.ints[0]))
	}
	if f.Hint.Bounded() {
		drawFill((float64(x) - f.Hint.Min) / (f.Hint.Max - f.Hint.Min))
	}
}

func (p *Panel) drawText(f property.Field, width float32) {
	var changed bool
	text, hint := f.Text(), ""
	if f.Mixed() {
		text, hint = "", dash
	}
	if f.Hint.Multiline || strings.Contains(text, "\n") {
		changed = imgui.InputTextMultiline("##lines", &text, imgui.Vec2{X: width, Y: 2.5 * imgui.FrameHeight()}, 0, nil)
	} else {
		imgui.SetNextItemWidth(width)
		changed = imgui.InputTextWithHint("##value", hint, &text, 0, nil)
	}
	if changed {
		p.do(f.SetText(text))
	}
}

func (p *Panel) drawColor(f property.Field, width float32) {
	rgba, alpha := f.SRGB()
	flags := imgui.ColorEditFlagsNoAlpha
	if alpha {
		flags = imgui.ColorEditFlagsAlphaBar | imgui.ColorEditFlagsAlphaPreviewHalf
	}
	at, shown := imgui.CursorScreenPos(), imgui.Vec4{X: rgba[0], Y: rgba[1], Z: rgba[2], W: rgba[3]}
	if f.Mixed() {
		shown = *imgui.StyleColorVec4(imgui.ColFrameBg)
	}
	if imgui.ColorButtonV("##value", shown, flags|imgui.ColorEditFlagsNoTooltip|imgui.ColorEditFlagsNoDragDrop, imgui.Vec2{X: width, Y: imgui.FrameHeight()}) {
		imgui.OpenPopupStr("picker")
	}
	if f.Mixed() {
		gui.DrawText(at.Add(imgui.Vec2{X: (width - gui.TextWidth(dash)) / 2, Y: textInset()}), width, gui.Foreground, dash)
	}
	if imgui.BeginPopup("picker") {
		imgui.PushStyleColorVec4(imgui.ColText, gui.Foreground)
		imgui.SetNextItemWidth(250)
		flags |= imgui.ColorEditFlagsHDR | imgui.ColorEditFlagsFloat | imgui.ColorEditFlagsNoSidePreview | imgui.ColorEditFlagsNoSmallPreview |
			imgui.ColorEditFlagsDisplayRGB | imgui.ColorEditFlagsDisplayHex
		if imgui.ColorPicker4V("##picker", &rgba, flags, nil) {
			p.do(f.SetSRGB(rgba))
		}
		imgui.PopStyleColor()
		imgui.EndPopup()
	}
}

func (p *Panel) drawChoices(f property.Field, width float32) {
	preview := f.Chosen()
	if f.Mixed() {
		preview = dash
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
