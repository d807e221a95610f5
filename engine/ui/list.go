package ui

import (
	"cmp"
	"sort"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// List is a column that scrolls: by the wheel, by its bar, and to keep the focus
// in view. Unless its style gives it a height or lets it grow, it is at most six
// controls high. Rows out of sight cost nothing to draw or to scroll past.
//
// A list with no control in it takes the focus itself, so that keys can scroll it.
type List struct {
	Box
	view            math32.Box2 // where it was placed
	metrics         *Metrics    // by which
	offset, content float32     // pixels
	scale           float32     // at which offset was taken
	grip            float32     // from the top of the thumb to the pointer, during a drag
	dragging, plain bool
}

// NewList returns a list of rows, which may be any widgets and differ in height.
func NewList(rows ...Widget) *List {
	l := &List{Box: Box{kind: listBox}}
	l.Add(rows...)
	return l
}

// Scroll returns how many units of the content are above the view.
func (l *List) Scroll() float32 {
	l.Rect() // brings the layout up to date
	return l.offset / cmp.Or(l.scale, 1)
}

// SetScroll scrolls to a distance in units, or as near as the content allows.
func (l *List) SetScroll(units float32) {
	if units = length(units); l.Rect() != (math32.Box2{}) {
		l.scrollTo(units * l.scale)
	} else {
		l.offset = units * cmp.Or(l.scale, 1)
		l.Invalidate()
	}
}

// Traits implements [Widget].
func (l *List) Traits() Traits {
	if l.plain && l.travel() > 0 {
		return Traits{Role: RoleControl, Flow: FlowDown}
	}
	return Traits{Role: RolePanel, Flow: FlowDown}
}

func barRoom(m *Metrics) float32 { return m.Pixels(detail(m, 12)) }

// Widths implements [Widget].
func (l *List) Widths(m *Metrics) Span { return l.Box.Widths(m).Plus(Exactly(barRoom(m))) }

// Heights implements [Widget].
func (l *List) Heights(m *Metrics, width float32) Span {
	all, row := l.Box.Heights(m, max(width-barRoom(m), 0)).Natural, m.Pixels(m.ControlHeight)
	return Span{min(all, 6*row), min(all, 2*row)}
}

// Arrange implements [Widget].
func (l *List) Arrange(m *Metrics, box math32.Box2) {
	l.view, l.metrics = box, m
	room, size := box, box.Size()
	if l.content = l.Box.Heights(m, max(size.X-barRoom(m), 0)).Natural; l.content > size.Y {
		room.Max = math32.Vec2(room.Max.X-barRoom(m), room.Min.Y+l.content)
	}
	l.Box.Arrange(m, room)
	l.plain = !l.HoldsControl()
	l.offset, l.scale = min(l.offset*m.Scale/cmp.Or(l.scale, 1), l.travel()), m.Scale
}

func (l *List) travel() float32 { return max(l.content-l.view.Size().Y, 0) }

// ScrollOffset implements [Scroller].
func (l *List) ScrollOffset() float32 { return math32.Round(l.offset) }

// scrollTo reports whether the list moved.
func (l *List) scrollTo(offset float32) bool {
	if offset = math32.Clamp(offset, 0, l.travel()); offset == l.offset {
		return false
	}
	l.offset = offset
	l.Repaint()
	return true
}

// Reveal scrolls a descendant into view, its top first.
func (l *List) Reveal(m *Metrics, n *Node) {
	view, box := shrunk(l.Rect(), l.padding(m)), n.Rect()
	l.scrollTo(l.ScrollOffset() + min(max(box.Max.Y-view.Max.Y, 0), box.Min.Y-view.Min.Y))
}

// InView implements [Scroller].
func (l *List) InView() (from, to int) {
	m, top, bottom := l.metrics, l.view.Min.Y+l.ScrollOffset(), l.view.Max.Y+l.ScrollOffset()
	if m == nil {
		return 0, 0
	}
	from = sort.Search(l.Len(), func(i int) bool { return m.Placed(l.Child(i)).Max.Y > top })
	return from, from + sort.Search(l.Len()-from, func(i int) bool { return m.Placed(l.Child(from+i)).Min.Y >= bottom })
}

// Wheel implements [Widget].
func (l *List) Wheel(r *Root, notches float32) bool {
	m := r.Metrics()
	return l.scrollTo(l.offset - notches*1.5*m.Pixels(m.ControlHeight))
}

// bar returns the scroll bar's track and thumb, for the list at box.
func (l *List) bar(m *Metrics, box math32.Box2) (track, thumb math32.Box2) {
	margin, width := m.Pixels(detail(m, 6)), m.Stroke(detail(m, 6))
	height := max(box.Size().Y-2*margin, 0)
	track = math32.Rect(box.Max.X-margin-width, box.Min.Y+margin, width, height)
	size := min(max(math32.Round(height*box.Size().Y/l.content), m.Pixels(detail(m, 24))), height)
	return track, math32.Rect(track.Min.X, track.Min.Y+math32.Round((height-size)*l.offset/l.travel()), width, size)
}

// Paint implements [Widget].
func (l *List) Paint(p *Painter, box math32.Box2) {
	look := cmp.Or(l.Style().Background, p.Field)
	p.DrawSkin(box, look)
	if l.travel() > 0 {
		_, thumb := l.bar(p.Metrics, box)
		color := p.Track
		if l.dragging && p.State(&l.Node).Pressed {
			color = p.Accent
		}
		drawPart(p, thumb, p.Handle, color)
	}
	clip := p.Clip
	p.Clip = clip.Intersect(box.Expand(-p.Stroke(1)))
	from, to := l.InView()
	l.paintChildren(p, from, to)
	p.Clip = clip
	p.DrawFocus(&l.Node, box, look.Radius)
}

// Pointer implements [Widget].
func (l *List) Pointer(r *Root, e input.Event) {
	if l.travel() == 0 {
		return
	}
	track, thumb := l.bar(r.Metrics(), l.Rect())
	if e.Kind == input.Press {
		l.dragging, l.grip = e.Cursor.X >= track.Min.X-r.Metrics().Pixels(6), e.Cursor.Y-thumb.Min.Y
		if l.grip >= 0 && l.grip <= thumb.Size().Y {
			return
		}
		l.grip = thumb.Size().Y / 2
	}
	if free := track.Size().Y - thumb.Size().Y; l.dragging && free > 0 && e.Kind != input.Release {
		l.scrollTo((e.Cursor.Y - l.grip - track.Min.Y) / free * l.travel())
	}
}

// Command implements [Widget].
func (l *List) Command(r *Root, c Command) bool {
	step := r.Metrics().Pixels(r.Metrics().ControlHeight)
	switch c {
	case CommandPageUp, CommandPageDown:
		step = l.view.Size().Y
	case CommandStart, CommandEnd:
		step = l.content
	case CommandUp, CommandDown:
	default:
		return false
	}
	return l.scrollTo(l.offset + step*c.Direction().Y)
}
