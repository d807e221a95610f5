package ui

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// Widget is a type that embeds [Node], or another widget. Node has an empty form of
// each method, so a new widget writes only those it needs. One with children embeds [Box].
//
// The root calls these methods. Their lengths are whole pixels, and leave out the margin.
// The layout and the picture are kept until [Node.Invalidate] or [Node.Repaint].
type Widget interface {
	node() *Node

	// Traits says how the widget meets input and is placed.
	Traits() Traits
	// Texts returns what [Root.Find] finds it by.
	Texts() [3]string

	// Widths is the first step of layout. Its style's Width replaces the answer.
	Widths(m *Metrics) Span
	// Heights is the second, and may be asked about several widths.
	Heights(m *Metrics, width float32) Span
	// Arrange is the last: it gives each child its room, with [Metrics.Place].
	Arrange(m *Metrics, box math32.Box2)
	// Paint draws the widget and its children. It must not change the tree.
	Paint(p *Painter, box math32.Box2)

	// Pointer is given the left button's Press, and then each Move and the Release,
	// wherever they are. The Release does not come if a drag begins or the widget goes.
	Pointer(r *Root, e input.Event)
	// Wheel is given notches turned over the widget. If it returns false, its parent is.
	Wheel(r *Root, notches float32) bool
	// Key is given each Press and Repeat of a key or a gamepad's button while the widget
	// has the focus. If it returns false, the button is read as a [Command].
	Key(r *Root, e input.Event) bool
	// Command acts for the focused widget. If it returns false, the command may move the focus.
	Command(r *Root, c Command) bool
}

// Traits is how a kind of widget behaves. The zero value is a label's.
type Traits struct {
	Role   Role
	Flow   Flow   // of its children
	Anchor Anchor // what Auto means for it
}

// Role says how a widget meets input, and how it is placed by default.
type Role uint8

// The roles. Whatever its role, a widget whose style has a Background stops the pointer.
const (
	RoleLabel   Role = iota // the pointer passes through; a column stretches it
	RoleImage               // as a label, but nothing stretches it
	RoleBox                 // as a label, and a row stretches it too
	RolePanel               // as a box, but it stops the pointer
	RoleControl             // as a label, but it stops the pointer and takes the focus
)

// Flow says how a widget's children fill the rooms that it gives them.
type Flow uint8

// The flows.
const (
	FlowLayered Flow = iota // each is placed by its anchor alone
	FlowDown                // as in a column: each takes all of its room's height
	FlowAcross              // as in a row: each takes all of its room's width
)

// Scroller is a widget that shows its children moved up by an offset. The pointer reaches them
// only inside its rectangle, and it may shrink below its style's Height. Its Paint clips them.
type Scroller interface {
	Widget
	// ScrollOffset returns how many whole pixels of the content are above the view.
	ScrollOffset() float32
	// InView returns the range of the children that may be seen.
	InView() (from, to int)
	// Reveal scrolls a descendant into view.
	Reveal(m *Metrics, n *Node)
}

// Editor is a control that takes text. While it has the focus, no key reaches the game, and
// the focus does not follow the mouse. It is the one kind that has the focus on a Toolbar.
type Editor interface {
	Widget
	// Type is given each character that is typed.
	Type(r *Root, c rune)
}

func (n *Node) node() *Node { return n }

// Traits returns a label's.
func (n *Node) Traits() Traits { return Traits{} }

// Texts returns none.
func (n *Node) Texts() [3]string { return [3]string{} }

// Widths asks for no room.
func (n *Node) Widths(*Metrics) Span { return Span{} }

// Heights asks for no room.
func (n *Node) Heights(*Metrics, float32) Span { return Span{} }

// Arrange does nothing.
func (n *Node) Arrange(*Metrics, math32.Box2) {}

// Paint draws the style's Background.
func (n *Node) Paint(p *Painter, box math32.Box2) { p.DrawSkin(box, n.style.Background) }

// Pointer does nothing.
func (n *Node) Pointer(*Root, input.Event) {}

// Wheel returns false.
func (n *Node) Wheel(*Root, float32) bool { return false }

// Key returns false.
func (n *Node) Key(*Root, input.Event) bool { return false }

// Command returns false.
func (n *Node) Command(*Root, Command) bool { return false }
