package gui

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/arithmetic"
)

// Dash stands for values that differ.
const Dash = "—"

// Edit is what the user did to a [Number] in a frame.
type Edit uint8

// The edits.
const (
	Untouched Edit = iota
	Dragged
	Typed     // its text has changed, and has a value
	Withdrawn // its text has changed and has none, or Escape was pressed; the value is that from before the typing
)

// Number is a field that is dragged, or clicked to type a number or arithmetic in.
// It is as wide as ImGui's next item.
type Number struct {
	Label     string  // which is its id too
	Format    string  // of C's printf, for the value while it is not being typed; for an Int, what follows it
	Unit      string  // may end what is typed
	ZeroLabel string  // is shown in place of 0
	Speed     float64 // for each point of a drag
	Min, Max  float64 // of a drag, unless they are equal
	Mixed     bool    // it stands for several values that differ
}

// Literal returns text as a part of a [Number.Format].
func Literal(text string) string { return strings.ReplaceAll(text, "%", "%%") }

// numberState is that of the one Number that is being drawn, or typed in.
type numberState struct {
	cells  [3]uint64 // the value and its bounds; ImGui takes their addresses as integers, so they must be off the stack
	text   string
	before uint64
}

// Float shows x, and returns what it has become.
func (n Number) Float(x float64) (float64, Edit) {
	cells := [3]uint64{math.Float64bits(x), math.Float64bits(n.Min), math.Float64bits(n.Max)}
	spell := func() string {
		if float64(float32(x)) == x {
			return strconv.FormatFloat(x, 'g', -1, 32)
		}
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	bits, edit := n.show(imgui.DataTypeDouble, cells, spell, func(typed *big.Rat) uint64 {
		x, _ := typed.Float64()
		return math.Float64bits(x)
	})
	return math.Float64frombits(bits), edit
}

// Int is [Number.Float] for whole numbers. If x is not signed, it has the bits of a uint64.
func (n Number) Int(x int64, signed bool) (int64, Edit) {
	kind, format := imgui.DataTypeS64, "%lld"
	if !signed && x < 0 { // the rest are dragged as signed, so that they stop at zero
		kind, format = imgui.DataTypeU64, "%llu"
	}
	n.Format = format + n.Format
	spell := func() string {
		if signed {
			return strconv.FormatInt(x, 10)
		}
		return strconv.FormatUint(uint64(x), 10)
	}
	bound := func(x float64) uint64 { return uint64(int64(min(max(x, -1<<61), 1<<61))) }
	bits, edit := n.show(kind, [3]uint64{uint64(x), bound(n.Min), bound(n.Max)}, spell, func(typed *big.Rat) uint64 {
		if signed {
			return uint64(arithmetic.Nearest(typed, math.MinInt64, math.MaxInt64).Int64())
		}
		return arithmetic.Nearest(typed, 0, math.MaxUint64).Uint64()
	})
	if edit == Dragged && !signed && kind == imgui.DataTypeS64 {
		return max(int64(bits), 0), edit
	}
	return int64(bits), edit
}

// Typing reports whether the field has the keyboard.
func (n Number) Typing() bool { return imgui.InternalTempInputIsActive(imgui.IDStr(n.Label)) }

// show leaves it to ImGui's drag to begin the typing, at a click or a Tab. From the next frame a
// text field with the same id takes over, since ImGui's own reads one number from 31 bytes.
func (n Number) show(kind imgui.DataType, cells [3]uint64, spell func() string, convert func(*big.Rat) uint64) (uint64, Edit) {
	s, id := &current.number, imgui.IDStr(n.Label)
	if imgui.InternalTempInputIsActive(id) {
		return n.showText(cells[0], convert)
	}
	if s.cells = cells; n.Mixed {
		n.Format = Dash
	} else if cells[0] == 0 && n.ZeroLabel != "" {
		n.Format = Literal(n.ZeroLabel)
	}
	cell := func(i int) uintptr { return uintptr(unsafe.Pointer(&s.cells[i])) }
	changed := imgui.DragScalarV(n.Label, kind, cell(0), float32(n.Speed), cell(1), cell(2), n.Format, imgui.SliderFlagsNoRoundToFormat)
	if imgui.InternalTempInputIsActive(id) {
		if s.text, s.before = spell(), cells[0]; n.Mixed {
			s.text = ""
		}
		imgui.InternalInputTextState(id).InternalReloadUserBufAndSelectAll()
	} else if changed {
		return s.cells[0], Dragged
	}
	return cells[0], Untouched
}

func (n Number) showText(value uint64, convert func(*big.Rat) uint64) (uint64, Edit) {
	s := &current.number
	changed := imgui.InputTextWithHint(n.Label, "", &s.text, 0, nil)
	if !imgui.IsItemActive() && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) {
		return s.before, Withdrawn
	}
	if !changed {
		return value, Untouched
	}
	if x := arithmetic.Evaluate(strings.TrimSuffix(strings.TrimSpace(s.text), n.Unit)); x != nil {
		return convert(x), Typed
	}
	return s.before, Withdrawn
}
