package ui_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

func (g *rig) rows(count int) *ui.List {
	list := ui.NewList()
	for i := range count {
		list.Add(g.button("row " + strconv.Itoa(i)))
	}
	return list
}

func inside(t *testing.T, inner, outer math32.Box2) {
	t.Helper()
	assert.Equal(t, inner, inner.Intersect(outer))
}

func TestListScrollsByWheelAndBar(t *testing.T) {
	g := newRig(t)
	list := g.rows(5000)
	g.show(list)
	box, top := list.Rect(), g.rect("row 0").Min.Y
	assert.Less(t, g.Layer().Len(), 100)

	g.clickAt(math32.Vec2(box.Center().X, box.Max.Y+20))
	assert.Empty(t, g.log, "rows that are out of sight take no click")
	g.world = nil

	g.moveTo(box.Center())
	g.tap(input.WheelUp)
	assert.Zero(t, list.Scroll())
	g.queue.Scroll(math32.Vec2(0, -2))
	g.step()
	assert.Positive(t, list.Scroll())
	assert.Equal(t, top-list.Scroll(), g.rect("row 0").Min.Y)
	g.click("row 5")

	g.moveTo(math32.Vec2(box.Max.X-8, box.Min.Y+12))
	g.press(input.MouseLeft)
	g.moveTo(math32.Vec2(0, 5000))
	g.release(input.MouseLeft)
	inside(t, g.rect("row 4999"), box)
	g.click("row 4999")
	assert.Less(t, g.Layer().Len(), 100)

	g.Find("row 2500").ScrollIntoView()
	g.click("row 2500")
	assert.Equal(t, []string{"row 5", "row 4999", "row 2500"}, g.log)
	assert.Empty(t, g.world)

	list.Clear()
	list.Add(g.button("only"))
	assert.Zero(t, list.Scroll())
}

func TestListKeepsTheFocusInView(t *testing.T) {
	g := newRig(t)
	list := ui.Styled(g.rows(30), ui.Style{Height: 200})
	g.show(ui.NewColumn(g.button("above"), list, g.button("below")))
	g.Find("row 3").SetHidden(true)
	g.moveTo(list.Rect().Center())
	g.Find("above").Focus()
	for i := range 30 {
		if i != 3 {
			g.tap(input.KeyDown)
			g.focusIs("row " + strconv.Itoa(i))
			inside(t, g.Focused().Rect(), list.Rect())
		}
	}
	for _, s := range []struct {
		key  input.Button
		want string
	}{
		{input.KeyDown, "below"}, {input.KeyUp, "row 29"}, {input.KeyPageUp, "row 25"}, {input.KeyHome, "row 0"},
		{input.KeyUp, "above"}, {input.KeyDown, "row 0"}, {input.KeyEnd, "row 29"},
	} {
		g.tap(s.key)
		g.focusIs(s.want)
	}
	g.frame.Scale = 2
	g.step()
	inside(t, g.rect("row 28"), list.Rect())
}

func TestListOfPlainTextScrollsByKey(t *testing.T) {
	g := newRig(t)
	credits := ui.NewList(ui.NewLabel(strings.Repeat("a name\n", 50)))
	g.show(ui.NewColumn(credits, g.button("Back")))
	g.tap(input.PadDown)
	assert.Positive(t, credits.Scroll())
	g.tap(input.KeyEnd)
	g.tap(input.PadDown)
	g.focusIs("Back")
}

func BenchmarkListOf5000(b *testing.B) {
	g := newRig(b)
	list := g.rows(5000)
	g.show(list)
	run := func(name string, change func(i int)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				change(i)
				g.step()
			}
		})
	}
	row := g.Find("row 2").Widget().(*ui.Button)
	run("unchanged", func(int) {})
	run("scroll", func(i int) { list.SetScroll(float32(i % 100000)) })
	run("arrow", func(i int) { g.tap(input.KeyUp + input.Button(i%2)) })
	run("change a row", func(i int) { row.SetText([]string{"a", "b"}[i%2]) })
	run("build", func(int) { g.Clear(); g.show(g.rows(5000)) })
}
