package sound

import (
	"cmp"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// View is how a scene is seen in a frame.
type View struct {
	Width, Height int
}

// ears finds where a scene is heard from.
type ears struct {
	listeners *ecs.Query1[scene.SoundListener]
	cameras   *ecs.Query1[scene.Camera]
	cameras2D *ecs.Query1[scene.Camera2D]
	models    *ecs.Query1[scene.Model]
	sprites   *ecs.Query1[scene.Sprite]

	flat  bool    // the scene is 2D
	reach float32 // the MinDistance of a source that has none
}

func newEars(w *ecs.World) ears {
	return ears{
		listeners: ecs.NewQuery1(w, ecs.Read[scene.SoundListener]()),
		cameras:   ecs.NewQuery1(w, ecs.Read[scene.Camera]()),
		cameras2D: ecs.NewQuery1(w, ecs.Read[scene.Camera2D]()),
		models:    ecs.NewQuery1(w, ecs.Read[scene.Model]()),
		sprites:   ecs.NewQuery1(w, ecs.Read[scene.Sprite]()),
	}
}

func (e *ears) find(s *scene.Scene, v View) (l audio.Listener) {
	e.flat = e.cameras.Len() == 0 && (e.cameras2D.Len() > 0 || e.models.Len() == 0 && e.sprites.Len() > 0)
	entity := e.chosen()
	m := s.DrawnMatrix(entity)
	switch e.reach = 1; {
	case e.flat:
		camera := s.Camera2D()
		left := camera.ScreenToWorld(math32.Vec2(0, 0), v.Width, v.Height)
		e.reach = camera.ScreenToWorld(math32.Vec2(float32(v.Width)/2, 0), v.Width, v.Height).Distance(left)
		if entity != ecs.None {
			camera.Position = math32.Vec2(m[12], m[13])
		}
		l.Position = math32.Vec3(camera.Position.X, camera.Position.Y, 0)
		l.Rotation = scene.Transform{}.WithAngle(camera.Rotation).Rotation
	case entity != ecs.None:
		l.Position, l.Rotation, _ = m.Decompose()
	default:
		camera := s.Camera()
		l.Position, l.Rotation = camera.Position, camera.Rotation
	}
	return l
}

func (e *ears) chosen() (entity ecs.Entity) {
	var best int
	for candidate, l := range e.listeners.All() {
		if entity == ecs.None || l.Priority > best || l.Priority == best && candidate.Index() < entity.Index() {
			entity, best = candidate, l.Priority
		}
	}
	return entity
}

// fit adapts a source to the scene, as of the last find.
func (e *ears) fit(source audio.Source) audio.Source {
	if e.flat {
		source.Position.Z, source.Velocity.Z = 0, 0
	}
	reach := e.reach
	if e.flat && source.MaxDistance > 0 {
		reach = min(reach, source.MaxDistance/2)
	}
	source.MinDistance = cmp.Or(source.MinDistance, reach)
	return source
}
