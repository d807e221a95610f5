// Package game is all of the game but its window and speaker, so that its tests need no C compiler.
package game

import (
	"errors"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/particles"
)

// Name is the window's title, and the name of the player's folder of saved files.
const Name = "starter"

// Level is the first scene.
const Level = "assets/level.scene"

// Register gives an engine the game's plugins, actions and scripts. The editor calls it too.
func Register(e *engine.Engine) error {
	return errors.Join(
		e.Use(particles.Plugin()),
		e.Use(billboard.Plugin()),
		e.Actions().Define(actions...),
		engine.Register[Player](e, "Player"),
	)
}

// Setup starts the game.
func Setup(e *engine.Engine) error {
	if err := Register(e); err != nil {
		return err
	}
	return e.ChangeScene(Level)
}
