package engine

import (
	"github.com/ingot3d/ingot/ecs"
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
	return e.pickSprite(e.current, pixel, o)
}

func (e *Engine) pickSprite(st *stage, pixel math32.Vector2, o scene.SpritePickOptions) (ecs.Entity, bool) {
	if st.scene.Closed() {
		return ecs.None, false
	}
	if first := !st.picks; first || !e.inFrame {
		st.picks = true
		if st.updateSprites(&e.display); first && e.inFrame {
			st.sprites.Distrust()
		}
	}
	return st.sprites.Pick(pixel, e.display.width, e.display.height, o)
}

// CursorWorld returns the point of the 2D world that is under the cursor of the last frame.
func (e *Engine) CursorWorld() math32.Vector2 {
	camera := e.current.scene.Camera2D()
	if hook := e.display.hooks.Camera2D; hook != nil {
		camera = hook(camera)
	}
	return camera.ScreenToWorld(e.cursor, e.display.width, e.display.height)
}
