package ui

import (
	"github.com/ingot3d/ingot/math32"
)

// Grid places its children in rows of a fixed number, from the top left. A column is as wide as its
// widest child and a row as high as its highest. Spare width is shared equally. A hidden child takes no cell.
type Grid struct {
	Box
	columns int
	cells   []*Node
	spans   []Span    // of the columns
	widths  []float32 // of the columns
}

// NewGrid returns a grid. Fewer columns than 1 mean 1.
func NewGrid(columns int, children ...Widget) *Grid {
	g := &Grid{columns: max(columns, 1)}
	g.Add(children...)
	return g
}

// Traits implements [Widget].
func (g *Grid) Traits() Traits { return Traits{Role: RoleBox, Flow: FlowAcross} }

// Widths implements [Widget].
func (g *Grid) Widths(m *Metrics) Span {
	g.cells, g.spans, g.widths = g.cells[:0], g.spans[:0], g.widths[:0]
	for i := range g.Len() {
		if c := g.Child(i); !c.Hidden() {
			g.cells = append(g.cells, c)
		}
	}
	for i, c := range g.cells {
		if i < g.columns {
			g.spans, g.widths = append(g.spans, Span{}), append(g.widths, 0)
		}
		g.spans[i%g.columns] = g.spans[i%g.columns].AtLeast(m.Widths(c))
	}
	all := Exactly(g.besideColumns(m))
	for _, s := range g.spans {
		all = all.Plus(s)
	}
	return all
}

// besideColumns returns the width of the padding and the gaps.
func (g *Grid) besideColumns(m *Metrics) float32 {
	pad := g.padding(m)
	return pad.Left + pad.Right + float32(max(len(g.spans)-1, 0))*g.spacing(m)
}

// eachRow sizes the columns for a width and visits the rows. It returns the height of all.
func (g *Grid) eachRow(m *Metrics, width float32, visit func(row []*Node, top, height float32)) float32 {
	share(g.widths, width-g.besideColumns(m), func(i int) (Span, float32) { return g.spans[i], 1 })
	pad := g.padding(m)
	top := pad.Top
	for first := 0; first < len(g.cells); first += len(g.widths) {
		row := g.cells[first:min(first+len(g.widths), len(g.cells))]
		var height float32
		for i, c := range row {
			height = max(height, m.Heights(c, g.widths[i]).Natural)
		}
		if first > 0 {
			top += g.spacing(m)
		}
		visit(row, top, height)
		top += height
	}
	return top + pad.Bottom
}

// Heights implements [Widget].
func (g *Grid) Heights(m *Metrics, width float32) Span {
	return Exactly(g.eachRow(m, width, func([]*Node, float32, float32) {}))
}

// Arrange implements [Widget].
func (g *Grid) Arrange(m *Metrics, box math32.Box2) {
	g.eachRow(m, box.Size().X, func(row []*Node, top, height float32) {
		left := box.Min.X + g.padding(m).Left
		for i, c := range row {
			m.Place(c, math32.Rect(left, box.Min.Y+top, g.widths[i], height))
			left += g.widths[i] + g.spacing(m)
		}
	})
}
