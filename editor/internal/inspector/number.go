package inspector

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/editor/internal/property"
	"github.com/ingot3d/ingot/engine/scene"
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

// suffix returns a unit as it follows a number, or "" if it would crowd out the digits. A degree sign always fits.
func suffix(unit, number string, width float32) string {
	if unit != "" && !strings.HasPrefix(unit, "°") {
		unit = " " + unit
	}
	if unit != "°" && gui.TextWidth(number+unit) > width-2*gap {
		return ""
	}
	return unit
}

// dragFloat is dragged, or clicked to type in. A bounded one is filled as far as its value.
func (p *Panel) dragFloat(x float64, mixed bool, hint property.Hint, width float32) (_ float64, changed bool) {
	n := gui.Number{Label: "##value", Speed: max(0.01, math.Abs(x)/500), ZeroLabel: hint.ZeroLabel, Mixed: mixed}
	n.Min, n.Max, n.Unit = hint.Shown()
	id := imgui.IDStr(n.Label)
	if active := imgui.InternalActiveID() == id; active && p.held.widget == id {
		x = p.held.value
	} else if p.held.widget == id {
		p.held = held{}
	} else if math.Abs(x) < 1e-6 {
		x = 0 // or rounding error would show as -0
	}
	if hint.Degrees() {
		n.Speed = 0.5
		x = math.Round(x*1e4) / 1e4 // as radians are not exact
	}
	if hint.Bounded() {
		n.Speed = (n.Max - n.Min) / float64(max(width, 100))
	}
	unit := suffix(n.Unit, fmt.Sprintf(floatFormat(x, width), x), width)
	n.Format = floatFormat(x, width-gui.TextWidth(unit)-2*gap) + gui.Literal(unit)
	imgui.SetNextItemWidth(width)
	x, edit := n.Float(x)
	if edit == gui.Dragged {
		p.held = held{id, x}
		if step := math.Pow(10, math.Floor(math.Log10(n.Speed*1.001))); x != n.Min && x != n.Max {
			x = math.Round(x/step) * step
		}
	}
	if hint.Bounded() && !mixed && !n.Typing() {
		drawFill((x - n.Min) / (n.Max - n.Min))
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
		if degrees, changed := p.dragFloat(degrees, mixed, property.Hint{Unit: scene.Radians}, width); changed {
			p.do(p.angles.SetEuler(f, axis, degrees))
		}
	})
}

func (p *Panel) drawInteger(f property.Field, width float32) {
	h := f.Hint
	n := gui.Number{Label: "##value", Speed: 0.2, Min: math.Ceil(h.Min), Max: math.Floor(h.Max), Unit: h.Unit, ZeroLabel: h.ZeroLabel, Mixed: f.Mixed()}
	if h.Bounded() {
		n.Speed = (h.Max - h.Min) / float64(max(width, 100))
	}
	x, signed := f.Int()
	n.Format = gui.Literal(suffix(h.Unit, strconv.FormatInt(x, 10), width))
	imgui.SetNextItemWidth(width)
	x, edit := n.Int(x, signed)
	// A map's new key is not the scene's, so no step takes back what was typed for it.
	if p.heed(edit) || edit == gui.Withdrawn && p.inNewKey {
		p.do(f.SetInt(x))
	}
	if h.Bounded() && !n.Mixed && !n.Typing() {
		drawFill((float64(x) - h.Min) / (h.Max - h.Min))
	}
}
