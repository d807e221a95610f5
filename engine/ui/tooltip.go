package ui

import (
	"github.com/ingot3d/ingot/math32/opt"
)

type tooltipState struct {
	underCursor *Node   // the widget there that has a tooltip
	of          *Node   // the widget whose tooltip is shown or awaited
	since       float64 // the root's time
	shown       bool
	screen      *Screen // nil until one is shown; never on the stack
	frame       tooltipFrame
}

// SetTooltip has content shown beside the widget when the cursor or the focus has rested on it, or
// on one inside it that has none. Nil removes it. Several widgets may share one, which takes no input.
func (n *Node) SetTooltip(content Widget) {
	if content != n.tooltip {
		n.tooltip = content
		n.Invalidate()
	}
}

// tipped returns the nearest widget at or above n that has a tooltip, or nil.
func (n *Node) tipped() *Node {
	for n != nil && n.tooltip == nil {
		n = n.parent
	}
	return n
}

func (r *Root) settleTooltipUnderCursor() {
	if r.tip.underCursor = nil; r.hasCursor && r.following {
		n, _ := r.find(r.cursor, func(n *Node) bool { return n.tooltip != nil || n.solid() })
		r.tip.underCursor = n.tipped()
	}
}

func (r *Root) settleTooltip() {
	t, n := &r.tip, r.tip.underCursor
	if !r.following || r.frame.NoCursor {
		n = r.focused().tipped()
	}
	if r.pressed != nil || r.dragged != nil || r.capture != nil {
		n = nil
	}
	if n != t.of {
		t.of, t.since, r.dirty = n, r.now, true
	}
	if shown := n != nil && r.now-t.since >= float64(length(r.theme.TooltipDelay.Or(0.5))); shown != t.shown {
		t.shown, r.dirty = shown, true
	}
	if !t.shown || !r.dirty {
		return
	}
	if t.screen == nil {
		t.screen = newScreen(r, ScreenOptions{Kind: HUD})
		t.screen.frame.Add(&t.frame)
	}
	if n.tooltip.node().parent != &t.frame.Node {
		t.frame.Clear()
		t.frame.Add(n.tooltip)
	}
	t.frame.SetStyle(Style{Padding: opt.Of(Inset(r.metrics.TextSize / 2)), Background: r.metrics.Tooltip})
	t.screen.placeBeside(r.metrics, n.rect().Expand(r.metrics.Pixels(r.metrics.TextSize/4)), r.picture())
	r.settle()
}

// tooltipFrame keeps a tooltip narrow enough to read.
type tooltipFrame struct{ Box }

func (f *tooltipFrame) Widths(m *Metrics) Span {
	widths := f.Box.Widths(m)
	widths.Natural = widths.In(m.Pixels(18 * m.TextSize))
	return widths
}
