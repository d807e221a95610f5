package ui_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

// Every file that is not listed is a widget's, or a helper of theirs that a game could copy.
func TestBuiltInWidgetsUseOnlyWhatIsPublic(t *testing.T) {
	core := strings.Fields(`buttons.go checkpoint.go children.go command.go cue.go drag.go focus.go layout.go metrics.go
		node.go painter.go pointer.go root.go screen.go style.go theme.go tooltip.go widget.go`)
	names, err := filepath.Glob("*.go")
	require.NoError(t, err)
	set := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") {
			f, err := parser.ParseFile(set, name, nil, 0)
			require.NoError(t, err)
			files = append(files, f)
		}
	}
	// With no importer there are errors, but the package's own names resolve.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("ui", set, files, &info)
	inCore := func(p token.Pos) bool { return slices.Contains(core, set.Position(p).Filename) }
	public := 0
	for use, object := range info.Uses {
		if !inCore(use.Pos()) && inCore(object.Pos()) {
			assert.True(t, object.Exported(), "%v: %s", set.Position(use.Pos()), use.Name)
			public++
		}
	}
	assert.Greater(t, public, 500)
}

// dial is a control from outside the package.
type dial struct {
	ui.Node
	turns   float32
	painted int
	state   ui.State
	kinds   []input.Kind
}

func (d *dial) Traits() ui.Traits                            { return ui.Traits{Role: ui.RoleControl, Anchor: ui.Left} }
func (d *dial) Texts() [3]string                             { return [3]string{"dial"} }
func (d *dial) Widths(m *ui.Metrics) ui.Span                 { return ui.Exactly(m.Pixels(40)) }
func (d *dial) Heights(_ *ui.Metrics, width float32) ui.Span { return ui.Exactly(width / 2) }
func (d *dial) Pointer(_ *ui.Root, e input.Event)            { d.kinds = append(d.kinds, e.Kind) }
func (d *dial) Wheel(_ *ui.Root, notches float32) bool       { d.turns += 10 * notches; return true }

func (d *dial) Paint(p *ui.Painter, box math32.Box2) {
	d.painted, d.state = d.painted+1, p.State(&d.Node)
	p.DrawRect(box, p.Accent)
	p.Opacity = 0 // which must not reach the next widget
}

func (d *dial) Key(_ *ui.Root, e input.Event) bool {
	if e.Button == input.PadNorth {
		d.turns = 0
	}
	return e.Button == input.PadNorth
}

func (d *dial) Command(_ *ui.Root, c ui.Command) bool {
	if c != ui.CommandLeft && c != ui.CommandRight {
		return false
	}
	d.turns += c.Direction().X
	d.Repaint()
	return true
}

func TestAWidgetOfOnesOwn(t *testing.T) {
	g, d := newRig(t), new(dial)
	g.frame.Scale = 2
	g.show(ui.Styled(ui.NewColumn(d, g.button("next")), ui.Style{Anchor: ui.TopLeft}))
	g.step()
	g.step()
	assert.Equal(t, math32.Rect(0, 0, 80, 40), g.rect("dial"))
	assert.Equal(t, 1, d.painted)
	assert.Equal(t, ui.State{Focused: true}, d.state)
	assert.Equal(t, float32(1), g.Layer().At(1).Tint.Or(math32.Color4{}).A)

	g.tap(input.KeyRight, input.PadRight)
	assert.Equal(t, float32(2), d.turns)
	assert.Equal(t, 2, d.painted)
	g.tap(input.PadNorth)
	assert.Zero(t, d.turns)
	g.tap(input.KeyDown)
	g.focusIs("next")

	g.moveTo(math32.Vec2(5, 5))
	g.tap(input.WheelUp)
	assert.Equal(t, float32(10), d.turns)
	g.press(input.MouseLeft)
	g.moveTo(math32.Vec2(700, 500))
	assert.Equal(t, ui.State{Focused: true, Pressed: true}, d.state)
	g.release(input.MouseLeft)
	assert.Equal(t, []input.Kind{input.Press, input.Move, input.Release}, d.kinds)
	assert.Empty(t, g.world)
}

// stairs puts each child below and to the right of the last.
type stairs struct{ ui.Box }

func (s *stairs) Traits() ui.Traits { return ui.Traits{Role: ui.RoleBox, Anchor: ui.Fill} }

func (s *stairs) Arrange(m *ui.Metrics, box math32.Box2) {
	for i := range s.Len() {
		c := s.Child(i)
		width := m.Widths(c).Natural
		m.Place(c, math32.Rect(box.Min.X, box.Min.Y, width, m.Heights(c, width).Natural))
		box.Min = m.Placed(c).Max
	}
}

func TestAContainerOfOnesOwn(t *testing.T) {
	g, s := newRig(t), new(stairs)
	s.Add(new(dial), ui.Styled(g.button("b"), ui.Style{Width: 60, Height: 30}))
	g.show(s)
	assert.Equal(t, math32.Rect(40, 20, 60, 30), g.rect("b"))
	g.click("b")
	assert.Equal(t, []string{"b"}, g.log)
}
