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
	offset, content float32 // pixels
	scale           float32 // at which offset was taken
	grip            float32 // from the top of the thumb to the pointer, during a drag
	dragging, plain bool
}

// NewList returns a list of rows, which may be any widgets and differ in height.
func NewList(rows ...Widget) *List {
	l := new(List)
	l.node()
	l.Add(rows...)
	return l
}

// Scroll returns how many units of the content are above the view.
func (l *List) Scroll() float32 {
	l.laidOut()
	return l.offset / cmp.Or(l.scale, 1)
}

// SetScroll scrolls to a distance in units, or as near as the content allows.
func (l *List) SetScroll(units float32) {
	if units = length(units); l.laidOut() {
		l.scrollTo(units * l.scale)
	} else {
		l.offset = units * cmp.Or(l.scale, 1)
		l.invalidate()
	}
}

func (l *List) node() *Node {
	l.list = l
	return &l.Node
}

func (l *List) role() role {
	if l.plain && l.travel() > 0 {
		return controlRole
	}
	return panelRole
}

func barRoom(m *metrics) float32 { return m.px(12) }

func (l *List) widths(m *metrics) span { return l.Box.widths(m).plus(exactly(barRoom(m))) }

func (l *List) heights(m *metrics, width float32) span {
	all, row := l.Box.heights(m, max(width-barRoom(m), 0)).natural, m.px(m.ControlHeight)
	return span{min(all, 6*row), min(all, 2*row)}
}

func (l *List) arrange(m *metrics) {
	room, size := l.box, l.box.Size()
	if l.content = l.Box.heights(m, max(size.X-barRoom(m), 0)).natural; l.content > size.Y {
		room.Max = math32.Vec2(room.Max.X-barRoom(m), room.Min.Y+l.content)
	}
	l.arrangeIn(m, shrunk(room, l.padding(m)))
	l.plain = l.first(func(n *Node) bool { return n != &l.Node && n.self.role() == controlRole }) == nil
	l.offset, l.scale = min(l.offset*m.scale/cmp.Or(l.scale, 1), l.travel()), m.scale
}

func (l *List) travel() float32 { return max(l.content-l.box.Size().Y, 0) }
func (l *List) shift() float32  { return math32.Round(l.offset) }

// scrollTo reports whether the list moved.
func (l *List) scrollTo(offset float32) bool {
	if offset = math32.Clamp(offset, 0, l.travel()); offset == l.offset {
		return false
	}
	l.offset = offset
	l.repaint()
	return true
}

// show scrolls a descendant into view, its top first.
func (l *List) show(m *metrics, n *Node) {
	view, box := shrunk(l.rect(), l.padding(m)), n.rect()
	l.scrollTo(l.shift() + min(max(box.Max.Y-view.Max.Y, 0), box.Min.Y-view.Min.Y))
}

func (l *List) rowsInView() []*Node {
	rows, top, bottom := l.children, l.box.Min.Y+l.shift(), l.box.Max.Y+l.shift()
	rows = rows[sort.Search(len(rows), func(i int) bool { return rows[i].box.Max.Y > top }):]
	return rows[:sort.Search(len(rows), func(i int) bool { return rows[i].box.Min.Y >= bottom })]
}

// bar returns the scroll bar's track and thumb, for the list at box.
func (l *List) bar(m *metrics, box math32.Box2) (track, thumb math32.Box2) {
	margin, width := m.px(6), m.stroke(6)
	height := max(box.Size().Y-2*margin, 0)
	track = math32.Rect(box.Max.X-margin-width, box.Min.Y+margin, width, height)
	size := min(max(math32.Round(height*box.Size().Y/l.content), m.px(24)), height)
	return track, math32.Rect(track.Min.X, track.Min.Y+math32.Round((height-size)*l.offset/l.travel()), width, size)
}

func (l *List) paint(p *painter, box math32.Box2) {
	look := cmp.Or(l.style.Background, p.Field)
	p.skin(box, look)
	if l.travel() > 0 {
		_, thumb := l.bar(p.metrics, box)
		color := p.Track
		if l.dragging && p.pressed == &l.Node {
			color = p.Accent
		}
		p.pill(thumb, color)
	}
	clip := p.clip
	p.clip, p.shift = clip.Intersect(box.Expand(-p.stroke(1))), p.shift+l.shift()
	for _, row := range l.rowsInView() {
		p.widget(row)
	}
	p.clip, p.shift = clip, p.shift-l.shift()
	p.ring(&l.Node, box, look.Radius)
}

func (l *List) pointer(r *Root, e input.Event) {
	if l.travel() == 0 {
		return
	}
	track, thumb := l.bar(r.metrics, l.rect())
	if e.Kind == input.Press {
		l.dragging, l.grip = e.Cursor.X >= track.Min.X-r.metrics.px(6), e.Cursor.Y-thumb.Min.Y
		if l.grip >= 0 && l.grip <= thumb.Size().Y {
			return
		}
		l.grip = thumb.Size().Y / 2
	}
	if free := track.Size().Y - thumb.Size().Y; l.dragging && free > 0 && e.Kind != input.Release {
		l.scrollTo((e.Cursor.Y - l.grip - track.Min.Y) / free * l.travel())
	}
}

func (l *List) command(r *Root, c command) bool {
	step := r.metrics.px(r.metrics.ControlHeight)
	switch c {
	case pageUp, pageDown:
		step = l.box.Size().Y
	case toStart, toEnd:
		step = l.content
	case goUp, goDown:
	default:
		return false
	}
	return l.scrollTo(l.offset + step*c.direction().Y)
}
