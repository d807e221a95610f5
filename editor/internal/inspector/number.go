package inspector

import (
	"math"
	"strconv"
	"strings"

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
	n := gui.Number{Label: "##value", Speed: max(0.01, math.Abs(x)/500), Min: hint.Min, Max: hint.Max, Mixed: mixed}
	id := imgui.IDStr(n.Label)
	if active := imgui.InternalActiveID() == id; active && p.held.widget == id {
		x = p.held.value
	} else if p.held.widget == id {
		p.held = held{}
	} else if math.Abs(x) < 1e-6 {
		x = 0 // or rounding error would show as -0
	}
	if hint.Degrees {
		n.Speed, n.Unit = 0.5, "°"
		x = math.Round(x*1e4) / 1e4 // as radians are not exact
	}
	if hint.Bounded() {
		n.Speed = (hint.Max - hint.Min) / float64(max(width, 100))
	}
	if n.Format = floatFormat(x, width-gui.TextWidth(n.Unit)-2*gap) + n.Unit; x == 0 && hint.ZeroWord != "" {
		n.Format = hint.ZeroWord
	}
	imgui.SetNextItemWidth(width)
	x, edit := n.Float(x)
	if edit == gui.Dragged {
		p.held = held{id, x}
		if step := math.Pow(10, math.Floor(math.Log10(n.Speed*1.001))); x != hint.Min && x != hint.Max {
			x = math.Round(x/step) * step
		}
	}
	if hint.Bounded() && !mixed && !n.Typing() {
		drawFill((x - hint.Min) / (hint.Max - hint.Min))
	}
	return x, p.heed(edit)
}

// heed reports whether a number is to be stored after an edit of the last item.
func (p *Panel) heed(edit gui.Edit) bool {
	if edit == gui.Typed || edit == gui.Withdrawn {
		p.retyped = imgui.ItemID()
	}
	return edit == gui.Dragged || edit == gui.Typed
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
	n := gui.Number{Label: "##value", Speed: 0.2, Mixed: f.Mixed()}
	if f.Hint.Bounded() {
		n.Min, n.Max = f.Hint.Min, f.Hint.Max
	}
	imgui.SetNextItemWidth(width)
	x, edit := n.Int(f.Int())
	// A map's new key is not the scene's, so no step takes back what was typed for it.
	if p.heed(edit) || edit == gui.Withdrawn && p.inNewKey {
		p.do(f.SetInt(x))
	}
	if f.Hint.Bounded() && !n.Typing() {
		drawFill((float64(x) - f.Hint.Min) / (f.Hint.Max - f.Hint.Min))
	}
}
