package ui

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// Slot holds a thing that can be dragged to another slot, as in an inventory.
// Its children show the thing, each placed by its anchor.
type Slot struct {
	Box
	options SlotOptions
}

// SlotOptions describes a slot. Each function may be nil.
type SlotOptions struct {
	Name string // what [Root.Find] finds it by

	CanDrag func() bool           // nil means whenever it has a child that is not hidden
	Accepts func(from *Slot) bool // nil accepts from any slot; it must change nothing
	// OnDrop is called when what another slot holds is dropped here. Nil swaps their children.
	OnDrop func(from *Slot)
	// OnDropOutside is called when the mouse drops what it holds where there is no UI.
	OnDropOutside func(pixel math32.Vector2)
	// OnClick is called for a click that is no drag, and for a key when there is nothing to pick up.
	OnClick func()
}

// NewSlot returns a slot, which is a square of the theme's ControlHeight unless its children need more.
func NewSlot(o SlotOptions, children ...Widget) *Slot {
	s := &Slot{options: o}
	s.Add(children...)
	return s
}

// Traits implements [Widget].
func (s *Slot) Traits() Traits { return Traits{Role: RoleControl, Anchor: Center} }

// Texts implements [Widget].
func (s *Slot) Texts() [3]string { return [3]string{s.options.Name} }

// Widths implements [Widget].
func (s *Slot) Widths(m *Metrics) Span {
	return s.Box.Widths(m).AtLeast(Exactly(m.Pixels(m.ControlHeight)))
}

// Heights implements [Widget].
func (s *Slot) Heights(m *Metrics, width float32) Span {
	return s.Box.Heights(m, width).AtLeast(Exactly(m.Pixels(m.ControlHeight)))
}

// Paint implements [Widget].
func (s *Slot) Paint(p *Painter, box math32.Box2) {
	state, look := p.State(&s.Node), cmp.Or(s.Style().Background, p.Slot)
	switch {
	case state.Targeted, state.Lit():
		look = p.SlotHovered
	case state.Accepting:
		look = p.SlotAccepting
	}
	p.DrawSkin(box, look)
	p.DrawFocus(&s.Node, box, look.Radius)
	if state.Dragged {
		p.Opacity *= 0.1
	}
	s.paintChildren(p, 0, s.Len())
}

// Pointer implements [Widget].
func (s *Slot) Pointer(r *Root, e input.Event) { activateOnRelease(r, &s.Node, e) }

// Command implements [Widget].
func (s *Slot) Command(r *Root, c Command) bool {
	if c == CommandActivate && s.options.OnClick != nil {
		r.Cue(CueClick)
		s.options.OnClick()
	}
	return c == CommandActivate
}

// CanDrag implements [DragSource].
func (s *Slot) CanDrag() bool {
	if s.options.CanDrag != nil {
		return s.options.CanDrag()
	}
	for i := range s.Len() {
		if !s.Child(i).Hidden() {
			return true
		}
	}
	return false
}

// PaintDragged implements [DragSource].
func (s *Slot) PaintDragged(p *Painter, _ math32.Box2) { s.paintChildren(p, 0, s.Len()) }

// DroppedOutside implements [DragSource].
func (s *Slot) DroppedOutside(pixel math32.Vector2) {
	if s.options.OnDropOutside != nil {
		s.options.OnDropOutside(pixel)
	}
}

// slotted is a slot, or a type that embeds one.
type slotted interface{ slot() *Slot }

func (s *Slot) slot() *Slot { return s }

// Accepts implements [DropTarget].
func (s *Slot) Accepts(from DragSource) bool {
	other, ok := from.(slotted)
	return ok && (s.options.Accepts == nil || s.options.Accepts(other.slot()))
}

// Drop implements [DropTarget].
func (s *Slot) Drop(from DragSource) {
	switch other, ok := from.(slotted); {
	case !ok:
	case s.options.OnDrop != nil:
		s.options.OnDrop(other.slot())
	default:
		s.Swap(other.slot())
	}
}

// Swap exchanges the children of two slots.
func (s *Slot) Swap(other *Slot) {
	mine := slices.Collect(s.Children())
	for c := range other.Children() {
		s.Add(c.Widget())
	}
	for _, c := range mine {
		other.Add(c.Widget())
	}
}
