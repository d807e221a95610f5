package ui_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

func TestARichLabelIsRevealedWhereItLies(t *testing.T) {
	g, gold := newRig(t), opt.Of(math32.RGBA(1, 0.8, 0, 1))
	coin := &asset.Image{Width: 1, Height: 1, Pix: make([]byte, 4)}
	label := ui.NewRichLabel(text.Span{Text: "Take "}, text.Span{Text: "ten", Color: gold}, text.Span{Image: text.Image{Pixels: coin}})
	require.Equal(t, 9, label.Graphemes())
	g.show(ui.Styled(label, ui.Style{Width: 50}))
	g.step()
	box, all := g.rect("Take ten"), g.Layer().Len()
	assert.Same(t, coin, g.Layer().At(all-1).Image)
	letter := g.Layer().At(all - 4)
	assert.Equal(t, gold, letter.Tint)

	label.SetReveal(6)
	g.step()
	require.Equal(t, all-3, g.Layer().Len())
	assert.Equal(t, letter, g.Layer().At(all-4))
	assert.Equal(t, box, label.Rect())
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for count := range 10 {
			label.SetReveal(count)
			g.Layer()
		}
	}))

	label.SetText("[b]x")
	assert.Equal(t, 4, label.Graphemes(), "plain text has no tags")
}
