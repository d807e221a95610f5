//go:build cgo && linux

package window

import (
	"fmt"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

// ink returns how much of a box is lighter than its corner, and the share of that which is in blurred pixels.
func ink(picture *image.RGBA, box math32.Box2, magnify int) (area, blur float64) {
	ground, light := float64(picture.RGBAAt(int(box.Min.X), int(box.Min.Y)).G), 0.0
	var levels []float64
	for y := int(box.Min.Y); y < int(box.Max.Y); y++ {
		for x := int(box.Min.X); x < int(box.Max.X); x++ {
			levels = append(levels, float64(picture.RGBAAt(x, y).G))
			light = max(light, levels[len(levels)-1])
		}
	}
	for _, level := range levels {
		share := (level - ground) / (light - ground)
		if area += share; share > 0.1 && share < 0.9 {
			blur++
		}
	}
	return area * float64(magnify*magnify), blur / area
}

func TestAtScaleTwoAMenuIsSharpAndClicksLandOnItsButtons(t *testing.T) {
	var clicked []string
	setup := func(e *engine.Engine) error {
		panel := ui.NewPanel(ui.NewLabel("Hamburgefonts"))
		for _, text := range []string{"Play", "Quit"} {
			panel.Add(ui.NewButton(text, func() { clicked = append(clicked, text) }))
		}
		e.UI().Push(panel, ui.ScreenOptions{})
		return nil
	}
	d := newDesk(t)
	d.xprop("-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
	g := d.play()
	g.untilShown(600, 400)
	require.NoError(t, setup(g.engine))
	g.until("the menu", func() bool { return g.Screenshot().RGBAAt(300, 200) != blue })
	small := enginetest.New(t, engine.Options{Width: 300, Height: 200, Samples: 1}, setup)

	area, blur := ink(g.Screenshot(), g.engine.UI().Find("Hamburgefonts").Rect(), 1)
	smallArea, smallBlur := ink(small.Screenshot(), small.Engine().UI().Find("Hamburgefonts").Rect(), 2)
	t.Logf("blur %.2f, and %.2f at scale 1 magnified", blur, smallBlur)
	assert.InEpsilon(t, smallArea, area, 0.25, "the text is twice the size")
	assert.Less(t, blur, 0.7*smallBlur)

	play, quit := g.engine.UI().Find("Play").Rect(), g.engine.UI().Find("Quit").Rect()
	one := math32.Vec2(1, 1)
	for _, at := range []math32.Vector2{play.Min, play.Min.Sub(one), quit.Max.Sub(one), quit.Max} {
		for _, event := range g.do(fmt.Sprintf("mousemove %.0f %.0f click 1", at.X, at.Y)) {
			assert.NotEqual(t, input.MouseLeft, event.Button, "the game saw a click at %v", at)
		}
	}
	assert.Equal(t, []string{"Play", "Quit"}, clicked)
}
