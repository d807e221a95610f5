package window_test

import (
	"log"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/window"
)

func ExampleDesktop() {
	err := engine.Run(engine.Options{Title: "A box", Window: window.Desktop()}, func(e *engine.Engine) error {
		e.Scene().Spawn(scene.Model{Asset: library.Box})
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
