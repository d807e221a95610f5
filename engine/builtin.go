package engine

import (
	"errors"

	"github.com/ingot3d/ingot/engine/internal/builtin/animation"
	"github.com/ingot3d/ingot/engine/internal/builtin/mirrors"
	"github.com/ingot3d/ingot/engine/internal/builtin/models"
	"github.com/ingot3d/ingot/engine/internal/builtin/rigid"
	"github.com/ingot3d/ingot/engine/internal/builtin/sound"
	"github.com/ingot3d/ingot/engine/internal/builtin/sprites"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/timer"
	"github.com/ingot3d/ingot/engine/tween"
)

// useBuiltIn adds the plugins that every engine has. Only this file and the
// engine's methods for sound and picking know of them.
func (e *Engine) useBuiltIn() error {
	e.sound = sound.New(sound.Options{Speaker: e.options.Speaker, Logger: e.options.Logger, Fail: e.Fail, Size: e.Size})
	return errors.Join(
		e.Use(rigid.Plugin()),
		e.Use(animation.Plugin()),
		e.Use(e.sound.Plugin()),
		e.Use(timer.Plugin()),
		e.Use(tween.Plugin()),
		e.Use(models.Plugin()),
		e.Use(mirrors.Plugin()),
		e.Use(sprites.Plugin(func(s *scene.Scene) sprites.View {
			return sprites.View{Views: e.display.views(s), Width: e.display.width, Height: e.display.height}
		})),
		e.Use(plugin.Plugin{Name: plugin.Scripts, Subsystem: scriptSubsystem}),
	)
}
