package game

import (
	"fmt"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
)

// showOptions opens the options, which take effect at once and are saved when they close.
func (g *Game) showOptions() {
	root := g.engine.UI()
	keys, refresh := g.keys()
	wide := ui.Style{Grow: 1}
	g.options = root.Push(ui.NewPanel(
		heading("Options"),
		g.volume("Music", &g.saved.Music),
		g.volume("Effects", &g.saved.Effects),
		ui.NewToggle(ui.ToggleOptions{Label: "Fullscreen", Value: g.saved.Fullscreen, OnChange: func(on bool) {
			g.saved.Fullscreen = on
			g.engine.Window().SetFullscreen(on)
		}}),
		keys,
		ui.NewRow(
			ui.Styled(ui.NewButton("Reset keys", func() { g.engine.Actions().Reset(); refresh() }), wide),
			ui.Styled(ui.NewButton("Back", root.Pop), wide),
		),
	), ui.ScreenOptions{OnClose: g.save})
}

func (g *Game) volume(label string, value *float32) ui.Widget {
	return ui.NewSlider(ui.SliderOptions{
		Label: label, Value: *value, Step: 0.05,
		Format: func(v float32) string { return fmt.Sprintf("%.0f%%", 100*v) },
		OnChange: func(v float32) {
			*value = v
			g.sounds.setVolumes(g.saved.Music, g.saved.Effects)
		},
	})
}

// keys returns a key button for each action, and a function that brings them up to date.
func (g *Game) keys() (column *ui.Box, refresh func()) {
	actions, buttons := g.engine.Actions(), map[string]*ui.KeyButton{}
	refresh = func() {
		for name, button := range buttons {
			button.SetValue(shownButton(actions, name))
		}
	}
	column = ui.NewColumn()
	for action := range actions.All() {
		buttons[action.Name] = ui.NewKeyButton(ui.KeyButtonOptions{
			Label: action.Label, Value: shownButton(actions, action.Name), Prompt: "Press a key",
			OnChange: func(b input.Button) {
				g.engine.Fail(rebind(actions, action.Name, b))
				refresh()
				buttons[action.Name].SetValue(b)
			},
		})
		column.Add(buttons[action.Name])
	}
	return column, refresh
}
