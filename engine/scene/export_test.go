package scene

// The tests stand in for the engine, which steps a scene.

func (s *Scene) Sync() error           { return s.sync() }
func (s *Scene) Step(dt float32) error { return s.step(dt) }
func (s *Scene) Animate(dt float32)    { s.animate(dt) }

var Enums = enums
