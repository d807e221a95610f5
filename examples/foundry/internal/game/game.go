// Package game is all of Foundry but its window and speaker, and so needs no cgo.
//
// A [Game] owns what lasts: the art, the sounds, the menus and the settings. Each
// go at it is a new scene, with a [Round] for its resource and scripts for its rules.
package game

//go:generate go run ../assetgen assets
//go:generate go run github.com/ingot3d/ingot/render/cmd/ingot-shader -o assets/lava.shader lava.glsl

import (
	"embed"
	"errors"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/tiles"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/examples/foundry/internal/settings"
)

// Files are the game's assets, for [engine.Options].
//
//go:embed assets
var Files embed.FS

// Options are what differs between a player's run and a test's.
type Options struct {
	Keep bool   // the options and the best score last, among the engine's saves
	Seed uint64 // decides what the ladle drops, and where
}

// Game is the engine's resource.
type Game struct {
	Round *Round // the one being played, or shown behind the title

	engine  *engine.Engine
	saved   *settings.File
	seed    uint64
	art     art
	sounds  sounds
	hud     *hud
	options *ui.Screen
	pause   *ui.Screen
	focused bool
	notice  *ui.Label // says what went wrong with the settings
}

// Setup starts the game at its title.
func Setup(e *engine.Engine, o Options) error {
	g := engine.SetResource(e, Game{engine: e, seed: o.Seed})
	var keeper *engine.Engine
	if o.Keep {
		keeper = e
	}
	var unread error
	g.saved, unread = settings.Open(keeper)
	err := errors.Join(
		e.Use(particles.Plugin()),
		e.Use(tiles.Plugin()),
		g.art.load(e.Assets()),
		g.sounds.load(e),
		defineActions(e.Actions(), g.saved.Bindings),
		engine.Register[Smith](e, "Smith"),
		engine.Register[Reach](e, "Reach"),
		engine.Register[Ladle](e, "Ladle"),
		engine.Register[Ingot](e, "Ingot"),
		engine.Register[Slag](e, "Slag"),
		engine.Register[Lake](e, "Lake"),
		engine.Register[Keeper](e, "Keeper"),
		engine.Register[Lamplight](e, "Lamplight"),
		engine.Register[Follow](e, "Follow"),
		engine.AddSystem(e, func(*scene.Scene) script.System { return script.System{Update: g.update} }),
	)
	if err != nil {
		return err
	}
	g.hud, g.notice = newHUD(&g.art), newNotice()
	g.warn("Could not read the settings file.", unread)
	g.sounds.setVolumes(g.saved.Music, g.saved.Effects)
	e.Window().SetFullscreen(g.saved.Fullscreen)
	g.showTitle()
	return nil
}

func gameOf(ctx *script.Context) *Game { return script.Resource[Game](ctx) }

func (g *Game) update(ctx *script.Context) {
	g.fitTheme()
	r := script.Resource[Round](ctx)
	g.hud.show(r, g.saved.Best)
	top, pressed := ctx.UI().Top(), ctx.Input().Action(actionPause).Pressed
	left := g.focused && !ctx.Window().Focused()
	g.focused = ctx.Window().Focused()
	switch {
	case top != nil:
		if pressed && top == g.pause {
			top.Close()
		}
	case r.Lives == 0:
		if ctx.Time() > r.endedAt+1.3 {
			g.showGameOver()
		}
	case pressed || left:
		g.showPause()
	}
}

// start replaces the scene and every screen with a new round.
func (g *Game) start(demo bool) {
	s, err := g.engine.NewScene(scene.Options{Physics: world})
	if err != nil {
		g.engine.Fail(err)
		return
	}
	g.engine.UI().Clear()
	g.engine.Scene().Close()
	g.engine.SetScene(s)
	g.seed++
	g.Round = newRound(s, g.seed, demo)
	g.sounds.begin()
	s.Spawn(Keeper{})
	buildYard(s, &g.art)
	spawnSparks(s, &g.art, g.Round)
	g.engine.Fail(errors.Join(spawnLadle(s, &g.art), spawnSmith(s, &g.art, g.Round)))
}
