// Package game is all of Beacon but its window and speaker, and so needs no cgo.
//
// Everything in the world is in the level's file: the code here names no entity, and
// its scripts are given their sounds by the level. [Register] is all that an editor needs.
package game

//go:generate go run ../assetgen assets
//go:generate go run github.com/ingot3d/ingot/render/cmd/ingot-shader -o assets/materials/sea.shader sea.glsl
//go:generate go run github.com/ingot3d/ingot/render/cmd/ingot-shader -o assets/materials/surf.shader surf.glsl

import (
	"embed"
	"errors"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
)

// Files are the game's assets, for [engine.Options].
//
//go:embed assets
var Files embed.FS

// Level is the path of the level in [Files], and from this package's folder.
const Level = "assets/islands.scene"

// Register gives an engine the game's scripts, actions and menus.
func Register(e *engine.Engine) error {
	e.UI().SetTheme(theme)
	return errors.Join(
		e.Actions().Define(actions...),
		engine.Register(e, "Keeper", defaults(Keeper{Speed: 5, JumpSpeed: 8})),
		engine.Register(e, "Limb", defaults(Limb{Swing: 0.8})),
		engine.Register(e, "Follow", defaults(Follow{Distance: 6.5, Pitch: -0.3})),
		engine.Register[Shot](e, "Shot"),
		engine.Register(e, "Pendulum", defaults(Pendulum{Angle: 1, Period: 3.2})),
		engine.Register(e, "Bumper", defaults(Bumper{Speed: 7})),
		engine.Register[Sea](e, "Sea"),
		engine.Register[Ember](e, "Ember"),
		engine.Register[Checkpoint](e, "Checkpoint"),
		engine.Register[Goal](e, "Goal"),
		engine.Register[Lamp](e, "Lamp"),
		engine.Register(e, "Spin", defaults(Spin{Speed: 1})),
		engine.AddSystem(e, func(s *scene.Scene) script.System { return script.System{Update: newMenus(e, s).update} }),
	)
}

// Setup starts the game at its title. The engine must have been given [Files].
func Setup(e *engine.Engine) error {
	if err := Register(e); err != nil {
		return err
	}
	if err := e.ChangeScene(Level); err != nil {
		return err
	}
	tick, err := e.Assets().LoadSound("assets/sounds/tick.wav")
	e.UI().OnCue(func(ui.Cue) { e.PlaySound(tick, audio.PlayOptions{}) })
	return err
}

// defaults are what a component starts with in the editor, and what a file may leave out.
func defaults[T any](value T) scene.TypeOptions[T] {
	return scene.TypeOptions[T]{Default: func() T { return value }}
}
