package ui_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestAnchors(t *testing.T) {
	g := newRig(t)
	for anchor, want := range map[ui.Anchor]math32.Vector2{
		ui.Auto: {X: 350, Y: 275}, ui.TopLeft: {X: 10, Y: 10}, ui.Top: {X: 350, Y: 10}, ui.Right: {X: 690, Y: 275},
		ui.BottomLeft: {X: 10, Y: 540}, ui.BottomRight: {X: 690, Y: 540},
	} {
		b := block(ui.Style{Width: 100, Height: 50, Anchor: anchor, Margin: ui.Inset(10)})
		g.show(ui.NewOverlay(b))
		assert.Equal(t, math32.Rect(want.X, want.Y, 100, 50), b.Rect())
	}
	b := block(ui.Style{Anchor: ui.Fill, Height: 50})
	g.show(b)
	g.frame.Width = 1000
	g.step()
	assert.Equal(t, math32.Rect(0, 275, 1000, 50), b.Rect())
	g.frame.Width, g.frame.Height = 0, 0
	g.step()
	assert.Equal(t, math32.Rect(0, 275, 1000, 50), b.Rect(), "minimised")
}

func TestRowsShareSpareRoom(t *testing.T) {
	g := newRig(t)
	a, b, c := block(ui.Style{Width: 100}), block(ui.Style{Grow: 1}), block(ui.Style{Grow: 2, Height: 20, Anchor: ui.Fill})
	g.show(ui.Styled(ui.NewRow(a, b, c), ui.Style{Width: 440, Height: 60, Anchor: ui.TopLeft, Padding: opt.Of(ui.Inset(10)), Spacing: opt.Float(10)}))
	assert.Equal(t, []math32.Box2{math32.Rect(10, 10, 100, 40), math32.Rect(120, 10, 100, 40), math32.Rect(230, 20, 200, 20)},
		[]math32.Box2{a.Rect(), b.Rect(), c.Rect()})

	a.SetHidden(true)
	assert.Zero(t, a.Rect())
	assert.Equal(t, math32.Rect(10, 10, 137, 40), b.Rect())
	assert.Equal(t, float32(430), c.Rect().Max.X, "rounding leaves no pixel over")
}

func TestScaleKeepsEdgesOnPixelsAndClicksOnWidgets(t *testing.T) {
	g := newRig(t)
	g.show(ui.NewPanel(g.button("Play"), ui.Styled(g.button("Quit"), ui.Style{Width: 100, Height: 40})))
	for _, scale := range []float32{1, 1.25, 1.5, 2} {
		g.frame.Scale, g.log = scale, nil
		g.step()
		box := g.rect("Quit")
		assert.Equal(t, math32.Vec2(100, 40).Scale(scale), box.Size())
		for i := range g.Layer().Len() {
			at := g.Layer().At(i).Position
			assert.Equal(t, math32.Vec2(math32.Floor(at.X), math32.Floor(at.Y)), at)
		}
		g.clickAt(box.Min)
		g.clickAt(box.Max)
		assert.Equal(t, []string{"Quit"}, g.log)
	}
	g.SetTheme(ui.Theme{FitHeight: 200})
	assert.Equal(t, math32.Vec2(300, 120), g.rect("Quit").Size())
}

func TestContentGivesWayToASmallPicture(t *testing.T) {
	g := newRig(t)
	label, list := ui.NewLabel(strings.Repeat("many words ", 8)), g.rows(50)
	panel := ui.NewPanel(ui.NewRow(label, g.button("OK")), list)
	g.show(panel)
	g.frame.Width = 2000
	g.step()
	line := label.Rect().Size().Y
	g.frame.Width, g.frame.Height = 400, 300
	g.step()
	assert.Equal(t, math32.Rect(0, 0, 400, 300), panel.Rect())
	assert.Greater(t, label.Rect().Size().Y, 2*line)
	assert.Equal(t, float32(400-24), g.rect("OK").Max.X)
	assert.Equal(t, float32(300-24), list.Rect().Max.Y)
}

func TestImageKeepsItsProportions(t *testing.T) {
	g := newRig(t)
	picture := &asset.Image{Width: 40, Height: 20, Pix: make([]byte, 4*40*20)}
	img := ui.NewImage(ui.ImageOptions{Image: picture})
	g.show(ui.NewColumn(img, g.button("Wide")))
	assert.Equal(t, math32.Vec2(40, 20), img.Rect().Size())
	img.SetStyle(ui.Style{Height: 50})
	assert.Equal(t, math32.Vec2(100, 50), img.Rect().Size())
	img.Set(ui.ImageOptions{Image: picture, Source: math32.Rect(0, 0, 10, 20)})
	assert.Equal(t, math32.Vec2(25, 50), img.Rect().Size())
}

func TestTreeEdits(t *testing.T) {
	g := newRig(t)
	a, b, c := g.button("a"), g.button("b"), g.button("c")
	inner := ui.NewColumn(a, nil, b, c)
	outer := ui.NewRow(inner)
	inner.Insert(2, a)
	assert.Equal(t, []*ui.Node{&b.Node, &a.Node, &c.Node}, slices.Collect(inner.Children()))
	outer.Add(b)
	assert.Equal(t, 2, inner.Len())
	assert.Panics(t, func() { inner.Add(outer) })

	first := g.show(outer)
	g.show(outer)
	assert.False(t, first.IsOpen())
	inner.Clear()
	assert.Nil(t, g.Find("a"))
	g.focusIs("b")
}

func TestBadNumbersAreHarmless(t *testing.T) {
	for _, x := range []float32{math32.NaN(), math32.Inf(1), -5, 1e30} {
		g := newRig(t)
		s := ui.Style{Width: x, Height: x, Grow: x, Margin: ui.Inset(x), Padding: opt.Of(ui.Inset(x)), Spacing: opt.Of(x), TextSize: x, Anchor: 200}
		slider := ui.NewSlider(ui.SliderOptions{Label: "s", Min: x, Max: x, Step: x, Value: x})
		g.SetTheme(ui.Theme{TextSize: x, FitHeight: x})
		g.frame.Scale, g.frame.Elapsed = x, x
		g.show(ui.Styled(ui.NewRow(ui.Styled(slider, s), ui.Styled(g.rows(3), s), ui.Styled(ui.NewTextField(ui.TextFieldOptions{}), s)), s))
		g.tap(input.KeyRight)
		g.click("s")
		assert.True(t, g.rect("s").Max.IsFinite())
		assert.True(t, math32.IsFinite(slider.Value()))
	}
}

func TestUnchangedUICostsNothing(t *testing.T) {
	g := newRig(t)
	score := ui.NewLabel("0")
	g.Push(score, ui.ScreenOptions{Kind: ui.HUD})
	g.show(ui.NewPanel(g.rows(100), ui.NewToggle(ui.ToggleOptions{}), ui.NewTextField(ui.TextFieldOptions{})))
	at := g.rect("row 1").Center()
	g.moveTo(at)
	layer := g.Layer()
	layer.Clear() // any painting would fill it again
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 50 {
			score.SetText("0")
			at.X += 0.125
			g.moveTo(at)
		}
	}))
	assert.Zero(t, layer.Len())

	score.SetText("1")
	assert.NotZero(t, g.Layer().Len())
}

func TestAStyleLeavesTheDefaultsOfAKind(t *testing.T) {
	g := newRig(t)
	grows, fixed := ui.Styled(ui.NewSpacer(), ui.Style{Height: 10}), ui.Styled(ui.NewSpacer(), ui.Style{Width: 30})
	row := ui.Styled(ui.NewRow(grows, fixed), ui.Style{Anchor: ui.Fill})
	overlay := ui.Styled(ui.NewOverlay(row), ui.Style{Margin: ui.Inset(8)})
	g.show(overlay)
	assert.Equal(t, math32.Rect(8, 8, 784, 584), overlay.Rect())
	assert.Equal(t, []float32{784 - 8 - 30, 30}, []float32{grows.Rect().Size().X, fixed.Rect().Size().X})
}

func TestLightTextInAHUDHasAnOutline(t *testing.T) {
	sprites := func(kind ui.ScreenKind, style ui.Style, theme ui.Theme) int {
		g := newRig(t)
		g.SetTheme(theme)
		g.Push(ui.Styled(ui.NewLabel("7"), style), ui.ScreenOptions{Kind: kind})
		return g.Layer().Len()
	}
	black := math32.RGBA(0, 0, 0, 1)
	assert.Greater(t, sprites(ui.HUD, ui.Style{}, ui.Theme{}), 1)
	assert.Greater(t, sprites(ui.Menu, ui.Style{TextOutline: black}, ui.Theme{}), 1)
	assert.Equal(t, 1, sprites(ui.Menu, ui.Style{}, ui.Theme{}))
	assert.Equal(t, 1, sprites(ui.HUD, ui.Style{TextColor: black}, ui.Theme{}))
	assert.Equal(t, 1, sprites(ui.HUD, ui.Style{}, ui.Theme{HUDOutline: math32.RGBA(1, 1, 1, 0)}))
}
