package animate_test

import (
	"errors"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/animate"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// This is the game of docs/animation.md.
func setup(e *engine.Engine) error {
	if err := errors.Join(e.Use(animate.Plugin()), engine.Register[Hero](e, "game.Hero")); err != nil {
		return err
	}
	knight, errModel := e.Assets().LoadModel("knight.glb")
	graph, errGraph := animate.Load(e.Assets(), "knight.graph")
	e.Scene().Spawn(scene.Model{Asset: knight}, animate.Player{Graph: graph}, scene.Character{AtFeet: true}, Hero{})
	return errors.Join(errModel, errGraph)
}

type Hero struct{ Hits int }

func (*Hero) OnFixedUpdate(ctx *script.Context) {
	player := script.Edit[animate.Player](ctx)
	player.Set("speed", script.Edit[scene.Character](ctx).Walk.Length())
	if ctx.Input().Pressed(input.KeySpace) {
		player.Trigger("attack")
	}
}

func (h *Hero) OnEvent(_ *script.Context, event animate.Event) {
	if event.Name == "hit" {
		h.Hits++
	}
}
