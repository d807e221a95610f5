// Package engine runs a game: it opens the window, steps the scene, calls the
// scripts and draws the result.
//
//	type Spinner struct{ Speed float32 }
//
//	func (s *Spinner) OnUpdate(ctx *script.Context) {
//		script.Edit[scene.Transform](ctx).Rotation = math32.QuatEuler(0, s.Speed*float32(ctx.Time()), 0)
//	}
//
//	func main() {
//		err := engine.Run(engine.Options{Window: window.Desktop()}, func(e *engine.Engine) error {
//			e.Scene().Spawn(scene.Model{Asset: library.Box}, Spinner{Speed: 2})
//			return engine.Register[Spinner](e, "Spinner")
//		})
//		if err != nil {
//			log.Fatal(err)
//		}
//	}
//
// A frame takes input, runs the fixed steps that are due (OnFixedUpdate, physics,
// collisions), calls OnUpdate, and draws. Once its buffers have grown it
// allocates nothing. One goroutine owns an engine and calls all of a game's code;
// with a window it must be the main one.
//
// [Engine.ChangeScene] swaps levels, while the menus of
// [Engine.UI] and the music of [Engine.Audio] go on. An editor sets
// Options.Editing, and tries its scene on a copy with Play and Stop of [Engine.Host].
//
// Without a Window an engine is headless, and needs neither cgo nor, until it is
// asked for pixels, Vulkan. Package enginetest runs a game so in a test.
package engine
