package engine

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/builtin/sprites"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// Pick is [scene.Scene.Pick] for what the camera sees at a point of the picture,
// in pixels from the top left corner.
func (e *Engine) Pick(pixel math32.Vector2) (scene.Picked, bool) {
	s := e.current.scene
	return s.Pick(e.display.camera(s.Camera()).Ray(pixel, e.display.width, e.display.height))
}

// PickSprite returns the entity of the topmost sprite at a point of the picture.
// It needs no GPU, and does not look at the layers of [Engine.AddLayer]. During a
// frame it finds sprites where they were when that began, which is what the player saw.
func (e *Engine) PickSprite(pixel math32.Vector2, o scene.SpritePickOptions) (ecs.Entity, bool) {
	return sprites.Pick(e.current.scene, pixel, o, e.inFrame)
}

// CursorWorld returns the point of the 2D world that is under the cursor of the last frame.
func (e *Engine) CursorWorld() math32.Vector2 {
	return e.display.camera2D(e.current.scene.Camera2D()).ScreenToWorld(e.cursor, e.display.width, e.display.height)
}
