package engine

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// Pick is [scene.Scene.Pick] for what the camera sees at a point of the picture,
// in pixels from the top left corner.
func (e *Engine) Pick(pixel math32.Vector2) (scene.Picked, bool) {
	s, blend := e.current.scene, e.current.clock.blend()
	return s.Pick(s.Camera(blend).Ray(pixel, e.display.width, e.display.height), blend)
}
