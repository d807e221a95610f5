package sound

import (
	"cmp"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// view is how a scene is seen in a frame.
type view struct {
	Width, Height int
}

// listener finds where a scene is heard from.
type listener struct {
	listeners *ecs.Query1[scene.SoundListener]
	cameras   *ecs.Query1[scene.Camera]
	cameras2D *ecs.Query1[scene.Camera2D]
	models    *ecs.Query1[scene.Model]
	sprites   *ecs.Query1[scene.Sprite]

	flat  bool    // the scene is 2D
	reach float32 // the MinDistance of a source that has none
}

func newListener(w *ecs.World) listener {
	return listener{
		listeners: ecs.NewQuery1(w, ecs.Read[scene.SoundListener]()),
		cameras:   ecs.NewQuery1(w, ecs.Read[scene.Camera]()),
		cameras2D: ecs.NewQuery1(w, ecs.Read[scene.Camera2D]()),
		models:    ecs.NewQuery1(w, ecs.Read[scene.Model]()),
		sprites:   ecs.NewQuery1(w, ecs.Read[scene.Sprite]()),
	}
}

func (l *listener) find(s *scene.Scene, v view) (found audio.Listener) {
	l.flat = l.cameras.Len() == 0 && (l.cameras2D.Len() > 0 || l.models.Len() == 0 && l.sprites.Len() > 0)
	entity := l.chosen()
	m := s.DrawnMatrix(entity)
	switch l.reach = 1; {
	case l.flat:
		camera := s.Camera2D()
		left := camera.ScreenToWorld(math32.Vec2(0, 0), v.Width, v.Height)
		l.reach = camera.ScreenToWorld(math32.Vec2(float32(v.Width)/2, 0), v.Width, v.Height).Distance(left)
		if entity != ecs.None {
			camera.Position = math32.Vec2(m[12], m[13])
		}
		found.Position = math32.Vec3(camera.Position.X, camera.Position.Y, 0)
		found.Rotation = scene.Transform{}.WithAngle(camera.Rotation).Rotation
	case entity != ecs.None:
		found.Position, found.Rotation, _ = m.Decompose()
	default:
		camera := s.Camera()
		found.Position, found.Rotation = camera.Position, camera.Rotation
	}
	return found
}

func (l *listener) chosen() (entity ecs.Entity) {
	var best int
	for candidate, c := range l.listeners.All() {
		if entity == ecs.None || c.Priority > best || c.Priority == best && candidate.Index() < entity.Index() {
			entity, best = candidate, c.Priority
		}
	}
	return entity
}

// fit adapts a source to the scene, as of the last find.
func (l *listener) fit(source audio.Source) audio.Source {
	if l.flat {
		source.Position.Z, source.Velocity.Z = 0, 0
	}
	reach := l.reach
	if l.flat && source.MaxDistance > 0 {
		reach = min(reach, source.MaxDistance/2)
	}
	source.MinDistance = cmp.Or(source.MinDistance, reach)
	return source
}
