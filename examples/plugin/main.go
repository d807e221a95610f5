// Plugin shows a feature that is added through the engine's public seams alone: the wind of package wind.
//
//	go run ./examples/plugin
//
// From the checkout it follows examples/plugin/assets/evening.gust as you save it.
// Elsewhere it shows its own copy. It takes the flags of package launch.
package main

import (
	"embed"
	"os"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/examples/plugin/wind"
)

//go:embed assets
var embedded embed.FS

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	options := engine.Options{Title: "Ingot wind plugin", Window: window.Desktop(), Files: embedded}
	if _, err := os.Stat("examples/plugin/assets"); err == nil {
		options.Files, options.HotReload = os.DirFS("examples/plugin"), true
	}
	return launch.Program{
		Name:    "plugin",
		Usage:   "Lanterns in a gusting wind. From the checkout, edit and save examples/plugin/assets/evening.gust.",
		Options: options,
		Frames:  40,
		Setup:   setup,
	}
}

func setup(e *engine.Engine) error {
	if err := e.Use(wind.Plugin()); err != nil {
		return err
	}
	s, err := e.LoadScene("assets/lanterns.scene")
	if err == nil {
		e.SetScene(s)
	}
	return err
}
