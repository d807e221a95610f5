package game

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32/opt"
)

// The least room that the menus need, in their own units.
const menuWidth, menuHeight = 900, 720

// fitTheme scales the menus with the picture: by its height, or if it is narrow, its width.
func (g *Game) fitTheme() {
	root := g.engine.UI()
	w, h := g.engine.Size()
	fit := max(menuHeight, menuWidth*float32(h)/float32(w))
	if root.Theme().FitHeight == fit {
		return
	}
	lit := ui.Skin{Image: g.art.buttonLit, Slice: ui.Inset(9)}
	root.SetTheme(ui.Theme{
		FitHeight: fit, Font: g.engine.Assets().Font(g.art.font), TextSize: 24, TitleSize: 48,
		ControlHeight: 51, ControlWidth: 276, Spacing: opt.Float(9), Padding: opt.Float(36),
		Text: white.Alpha(1), Muted: steel.Alpha(1), Accent: ember.Alpha(1), Focus: gold.Alpha(1),
		Track: iron.Alpha(1), Knob: white.Alpha(1), Backdrop: soot.Alpha(0.75),
		HUDOutline: white.Alpha(0), // the HUD has plates
		Panel:      ui.Skin{Image: g.art.panel, Slice: ui.Inset(21)},
		Button:     ui.Skin{Image: g.art.button, Slice: ui.Inset(9)},
		Hovered:    lit, Pressed: lit,
	})
	crisp := root.Layer().Options()
	crisp.Filter = asset.FilterNearest
	root.Layer().SetOptions(crisp)
}

func heading(text string) ui.Widget {
	return ui.Styled(ui.NewTitle(text), ui.Style{TextColor: gold.Alpha(1)})
}

// plate is a dark ground for text that stands over the yard.
var plate = ui.Skin{Color: soot.Alpha(1), Radius: 6, Border: iron.Alpha(1), BorderWidth: 3}
