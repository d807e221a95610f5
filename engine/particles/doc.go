// Package particles draws fire, smoke, sparks and the like, in 3D and in 2D layers. The GPU moves them, so
// the CPU's work depends on the number of emitters and not of particles.
//
//	func setup(e *engine.Engine) error {
//		if err := e.Use(particles.Plugin()); err != nil {
//			return err
//		}
//		e.Scene().Spawn(scene.At(0, 0, 0), particles.Emitter{
//			Rate:    opt.Float(200),
//			Speed:   opt.Of(particles.Between(4, 5)),
//			Gravity: math32.Vec3(0, -9.8, 0),
//		})
//		return nil
//	}
//
// An [Emitter] is only settings. Its particles are in no saved game, snapshot or hash, and cannot affect a game.
package particles
