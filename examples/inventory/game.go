package main

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/examples/inventory/internal/art"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

type game struct {
	inventory *inventory
	minimap   *minimap
	dialogue  *dialogue
}

// Ticker moves the parts of the menu that move by themselves.
type Ticker struct {
	game *game `ecs:"transient"`
}

// OnUpdate runs in each frame.
func (t *Ticker) OnUpdate(ctx *script.Context) {
	t.game.minimap.advance(ctx.Delta())
	t.game.dialogue.advance(ctx.Delta())
}

func (g *game) setup(e *engine.Engine) error {
	font, err := art.Font()
	if err != nil {
		return err
	}
	sky, err := e.Assets().AddTexture(art.Dusk(720, 360), asset.Sampler{})
	if err != nil {
		return err
	}
	if err := engine.Register[Ticker](e, "Ticker"); err != nil {
		return err
	}
	e.Scene().Spawn(scene.Camera2D{View: math32.Vec2(0, 240), PixelPerfect: true})
	e.Scene().Spawn(scene.Sprite{Texture: sky}, Ticker{g})

	g.inventory, g.dialogue = newInventory(), newDialogue(e.Fail)
	where := ui.Styled(ui.NewLabel(places[0].name), ui.Style{Anchor: ui.Center})
	g.minimap = newMinimap(func(p place) {
		where.SetText(p.name)
		g.dialogue.say(p.lines)
	})
	g.dialogue.say(places[0].lines)

	panels := ui.NewRow(g.inventory.heroPanel(), g.inventory.packPanel(), ui.NewPanel(heading("Map"), g.minimap, where))
	e.UI().SetTheme(art.Theme(font))
	e.UI().Push(ui.Styled(ui.NewColumn(panels, g.dialogue.panel), ui.Style{Width: 396, Spacing: opt.Of[float32](3)}), ui.ScreenOptions{})
	g.inventory.pack[0].Focus()
	return nil
}

func heading(words string) *ui.Label {
	return ui.Styled(ui.NewLabel(words), ui.Style{TextColor: art.Color('y')})
}

func portrait(name string) *ui.Box {
	face := ui.Styled(ui.NewImage(ui.ImageOptions{Image: art.Icon(name)}), ui.Style{Width: 40})
	return ui.Styled(ui.NewColumn(face), ui.Style{Background: art.Bar("Vvv"), Padding: opt.Of(ui.Inset(1)), Anchor: ui.Top})
}
