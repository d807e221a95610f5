package ui_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestGridLinesUpItsCells(t *testing.T) {
	g := newRig(t)
	cell := func(w, h float32) *ui.Box { return block(ui.Style{Width: w, Height: h, Anchor: ui.TopLeft}) }
	a, b, c, d, e := cell(10, 10), cell(20, 30), cell(40, 5), cell(5, 5), cell(7, 7)
	grid := ui.Styled(ui.NewGrid(2, a, b, c, d, e), ui.Style{Anchor: ui.TopLeft, Spacing: opt.Of[float32](2), Padding: opt.Of(ui.Inset(1))})
	g.show(grid)
	assert.Equal(t, math32.Rect(0, 0, 1+40+2+20+1, 1+30+2+5+2+7+1), grid.Rect())
	assert.Equal(t, math32.Rect(43, 33, 5, 5), d.Rect())
	assert.Equal(t, math32.Rect(1, 40, 7, 7), e.Rect())

	b.SetHidden(true)
	assert.Equal(t, math32.Rect(13, 1, 40, 5), c.Rect())
	grid.SetStyle(ui.Style{Anchor: ui.TopLeft, Width: 10 + 8 + 40 + 100})
	assert.Equal(t, float32(10+50+8), c.Rect().Min.X, "each column has half of the spare width")
	grid.Clear()
	assert.Zero(t, grid.Rect().Size().Y)
}

func TestDropdown(t *testing.T) {
	g := newRig(t)
	var chosen []int
	d := ui.NewDropdown(ui.DropdownOptions{Label: "Size", Choices: []string{"S", "M", "L"}, Value: 1, OnChange: func(i int) { chosen = append(chosen, i) }})
	panel := ui.Styled(ui.NewPanel(d, g.button("under")), ui.Style{Anchor: ui.Top})
	menu := g.show(panel)
	g.tap(input.PadSouth)
	g.focusIs("M")
	assert.Greater(t, g.rect("S").Min.Y, d.Rect().Max.Y)
	g.tap(input.PadDown)
	g.tap(input.PadSouth)
	assert.True(t, d.Focused())

	g.click("Size")
	g.click("S")
	g.click("Size")
	g.clickAt(g.rect("under").Min.Add(math32.Vec2(2, 2)))
	assert.Same(t, menu, g.Top(), "a click outside closes it")
	g.tap(input.KeyEnter)
	g.tap(input.KeyEscape)
	assert.Equal(t, []int{2, 0}, chosen)
	assert.Empty(t, g.log)
	assert.Empty(t, g.world)

	g.tap(input.KeyEnter)
	panel.SetStyle(ui.Style{Anchor: ui.Bottom})
	assert.Less(t, g.rect("L").Max.Y, d.Rect().Min.Y, "with no room below, it opens above")
	menu.Close()
	g.step()
	assert.Nil(t, g.Top())
	d.SetChoices(nil)
	assert.Equal(t, -1, d.Value())
}

func (g *rig) wait(seconds float32) {
	for range int(seconds / g.frame.Elapsed) {
		g.step()
	}
}

func TestTooltipsFollowTheCursorOrTheFocus(t *testing.T) {
	g := newRig(t)
	first, second, label := g.button("first"), g.button("second"), ui.NewLabel("label")
	tip := ui.NewLabel("of the second")
	second.SetTooltip(tip)
	label.SetTooltip(ui.NewLabel("of the label"))
	screen := g.show(ui.Styled(ui.NewColumn(label, first, second), ui.Style{Anchor: ui.BottomRight}))
	g.tap(input.PadDown)
	g.wait(0.4)
	assert.Nil(t, g.Find("of the second"))
	g.wait(0.2)
	assert.Less(t, g.rect("of the second").Max.Y, second.Rect().Min.Y)
	tip.SetText("a text so long that it has to wrap, and to be moved to stay in the picture")
	assert.Less(t, g.rect(tip.Text()).Max.X, float32(800))
	assert.Greater(t, tip.Rect().Size().Y, float32(2*18))

	g.moveTo(label.Rect().Center())
	assert.Nil(t, g.Find(tip.Text()))
	g.wait(0.6)
	assert.NotNil(t, g.Find("of the label"))
	assert.False(t, g.Covers(label.Rect().Center()))
	screen.Close()
	assert.Zero(t, g.Layer().Len())
}

func TestPixelArtThemeAndProgressBar(t *testing.T) {
	const red, blue, white = 0xff0000, 0x0000ff, 0xffffff
	g := newRig(t)
	g.frame.Width, g.frame.Height = 131, 110
	draw := g.camera(t)
	sheet := checkerboard(8)
	g.SetTheme(ui.Theme{
		PixelArt: true, FitHeight: 30, Accent: rgb(red), Track: rgb(blue),
		Disabled: ui.Skin{Image: sheet, Source: math32.Rect(1, 0, 6, 6), Slice: ui.Inset(2)},
	})
	bar := ui.Styled(ui.NewProgressBar(ui.ProgressBarOptions{Value: 0.25}), ui.Style{Width: 20, Height: 4})
	button := ui.Styled(g.button(""), ui.Style{Width: 20, Height: 10})
	button.SetDisabled(true)
	g.show(ui.NewColumn(bar, button))
	p := draw()
	require.Equal(t, math32.Rect(33, 21, 60, 12), bar.Rect(), "110/30 is rounded down to 3, and the corner to a multiple of it")
	p.shows(33, 21, red)
	p.shows(47, 32, red)
	p.shows(48, 21, blue)
	p.shows(93, 21, white)
	corner := button.Rect().Min
	for x, hex := range []uint32{red, red, red, blue, blue, blue} {
		p.shows(corner.X+float32(x), corner.Y+2, hex)
	}
	bar.SetValue(math32.Inf(1))
	draw().shows(92, 21, red)
	g.SetTheme(ui.Theme{})
	assert.Equal(t, asset.FilterLinear, g.Layer().Options().Filter)
}
