package game

import (
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

var (
	navy  = math32.Hex(0x1d2547)
	cream = math32.Hex(0xfff6e8)
	gold  = math32.Hex(0xffc22e)

	theme = ui.Theme{
		FitHeight: 720, TextSize: 21, Spacing: opt.Float(10),
		Text: cream.Alpha(1), Accent: gold.Alpha(1), Backdrop: navy.Alpha(0.6),
		Panel:  ui.Skin{Color: navy.Alpha(0.96), Radius: 18},
		Button: ui.Skin{Color: math32.Hex(0x39457a).Alpha(1), Radius: 10},
	}
)

func label(words string, size float32, color math32.Color) *ui.Label {
	return ui.Styled(ui.NewLabel(words), ui.Style{TextSize: size, TextColor: color.Alpha(1), TextAlign: text.AlignCenter})
}

func placed(anchor ui.Anchor, box *ui.Box) *ui.Box {
	return ui.Styled(box, ui.Style{Anchor: anchor, Margin: ui.Inset(44)})
}

// badge is a label on a small panel, at the edge of the picture.
func badge(anchor ui.Anchor, l *ui.Label) *ui.Box {
	padding := render.Insets{Left: 18, Right: 18, Top: 8, Bottom: 8}
	return ui.Styled(ui.NewPanel(l), ui.Style{Anchor: anchor, Margin: ui.Inset(18), Padding: opt.Of(padding)})
}
