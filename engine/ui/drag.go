package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// dragThreshold is how many units the mouse must move for a press to become a drag.
const dragThreshold = 4

// DragSource is a control that the player can pick something up from: by dragging
// it with the mouse, or with the button that would otherwise work it.
type DragSource interface {
	Widget
	// CanDrag reports whether there is something to pick up. If that ends, so does its drag.
	CanDrag() bool
	// PaintDragged draws what is carried, over every screen. The box is the widget's
	// own, moved to the cursor or the focus, and its children are moved with it.
	PaintDragged(p *Painter, box math32.Box2)
	// DroppedOutside is called when the mouse lets go at a pixel that is not the UI's.
	DroppedOutside(pixel math32.Vector2)
}

// DropTarget is a widget that things can be dropped on, or on any widget inside it.
// Keys and gamepads reach it only if it is a control or holds one.
type DropTarget interface {
	Widget
	// Accepts may be asked in every frame of a drag, and must change nothing.
	Accepts(from DragSource) bool
	// Drop is called when the drag has ended, and only if Accepts is true.
	Drop(from DragSource)
}

type dragState struct {
	dragged *Node // the source
	byMouse bool
	grip    math32.Vector2 // from the source's corner to the cursor
}

// Dragged returns the source of the drag that is under way, or nil.
func (r *Root) Dragged() DragSource {
	r.settle()
	if r.settleDrag(); r.dragged == nil {
		return nil
	}
	return r.dragged.self.(DragSource)
}

// CancelDrag ends any drag with no drop.
func (r *Root) CancelDrag() { r.dragState = dragState{} }

func (n *Node) canDrag() bool {
	source, ok := n.self.(DragSource)
	return ok && source.CanDrag()
}

func (n *Node) accepts(source *Node) bool {
	if source == nil || source == n {
		return false
	}
	target, ok := n.self.(DropTarget)
	return ok && n.usable() && target.Accepts(source.self.(DragSource))
}

// dropTarget returns the nearest target at or above n, or nil.
func (n *Node) dropTarget() *Node {
	for ; n != nil; n = n.parent {
		if _, ok := n.self.(DropTarget); ok {
			break
		}
	}
	return n
}

func (r *Root) settleDrag() {
	if n := r.dragged; n != nil && (!r.reachable(n) || !n.canDrag() || r.byMouse && r.frame.NoCursor) {
		r.CancelDrag()
	}
}

// dragByMouse reports whether an event over a widget, which may be nil, begins or belongs to a drag.
func (r *Root) dragByMouse(over *Node, covered bool, e input.Event) bool {
	switch n := r.pressed; {
	case r.dragged == nil:
		if e.Kind != input.Move || n == nil || e.Cursor.Distance(r.pressedAt) < dragThreshold*r.frame.Scale || !n.canDrag() {
			return false
		}
		r.pressed, r.dragState = nil, dragState{dragged: n, byMouse: true, grip: r.pressedAt.Sub(n.rect().Min)}
		r.Cue(CuePickUp)
		return true
	case e.Kind == input.Move:
		return r.byMouse
	case e.Button != input.MouseLeft || (e.Kind == input.Release) != r.byMouse:
		return false
	}
	// The mouse has let go, or has clicked to put down what keys picked up.
	source := r.dragged
	if !r.drop(over) {
		if r.CancelDrag(); !covered {
			source.self.(DragSource).DroppedOutside(e.Cursor)
		}
	}
	return true
}

// dragByKey picks up from the focused widget or drops on it, and reports whether it is one for that.
func (r *Root) dragByKey(focus *Node) bool {
	switch r.settleDrag(); {
	case r.dragged == nil && focus.canDrag():
		r.pressed, r.dragState = nil, dragState{dragged: focus}
		r.Cue(CuePickUp)
	case r.dragged == nil:
		return false
	case r.byMouse:
	case r.dragged == focus:
		r.CancelDrag()
		r.Cue(CueBack)
	default:
		return r.drop(focus) || focus.dropTarget() != nil
	}
	return true
}

// drop ends the drag on the target that holds n, and reports whether there is one that accepts.
func (r *Root) drop(n *Node) bool {
	r.settleDrag()
	source, target := r.dragged, n.dropTarget()
	if source == nil || target == nil || target == source {
		return false
	}
	if !target.accepts(source) {
		r.Cue(CueRefuse)
		return false
	}
	r.CancelDrag()
	r.Cue(CueDrop)
	target.self.(DropTarget).Drop(source.self.(DragSource))
	return true
}

// dragPlace returns the target that a drop would go to, or nil, and the corner of what is carried.
func (r *Root) dragPlace() (target *Node, at math32.Vector2) {
	over := cmp.Or(r.focused(), r.dragged)
	if r.byMouse {
		over, _ = r.hit(r.cursor)
		at = r.cursor.Sub(r.grip)
	} else {
		// Up and to the right of the focus, so that what is there still shows.
		at = over.rect().Center().Add(r.dragged.box.Size().Mul(math32.Vec2(-0.2, -0.8)))
	}
	if target = over.dropTarget(); target != nil && !target.accepts(r.dragged) {
		target = nil
	}
	return target, math32.Vec2(r.metrics.floor(at.X), r.metrics.floor(at.Y))
}

func (r *Root) paintDragged(p *Painter) {
	if n := r.dragged; n != nil {
		p.shift = p.draggedAt.Sub(n.box.Min)
		n.self.(DragSource).PaintDragged(p, moved(n.box, p.shift))
		p.shift, p.Clip, p.Opacity = math32.Vector2{}, r.picture(), 1
	}
}
