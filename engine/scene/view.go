package scene

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Camera views the scene from its entity, along -Z. Scale has no effect on it.
type Camera struct {
	FieldOfView float32 // vertical, in radians; 0 means 60 degrees
	Height      float32 // metres from the bottom of the view to its top; above 0 it makes the camera orthographic
	Near, Far   float32 // metres; 0 means 0.1 and 1000
	Priority    int     // the camera with the highest is the one in use
}

// Sun lights the scene along its entity's -Z. A scene with none has a default
// sun; to have none, give one an Intensity of zero.
type Sun struct {
	Color            opt.Value[math32.Color] // unset means daylight
	Intensity        opt.Value[float32]      // unset means daylight
	NoShadow         bool
	ShadowDistance   float32 // metres from the camera; 0 means 30
	ShadowResolution int     // texels along the side of each cascade; 0 means 2048
}

// Environment is the light and air around a scene. Put it on one entity.
// Unset colours mean daylight.
type Environment struct {
	Sky, Ground  opt.Value[math32.Color] // ambient light from above and from below
	Map          library.Texture         // an equirectangular panorama, which lights the scene in their place
	MapIntensity opt.Value[float32]      // unset means 1
	MapRotation  float32                 // radians about +Y
	Background   opt.Value[math32.Color] // unset means the map, if there is one
	Fog          float32                 // per metre, towards Background
	Post         library.Material        // a full-screen pass, run before bloom and tone mapping
	Bloom        float32                 // the share of light that is spread into a glow; 0.04 looks like a lens
	Exposure     float32                 // 0 means 1
	ToneMap      render.ToneMap
}

// Camera returns the camera in use, placed as [Scene.DrawnMatrix] places it. Of
// several with one priority it is that of the lowest [ecs.Entity.Index]. A scene
// with none is seen from (0, 2, 6), looking at the origin.
func (s *Scene) Camera() render.Camera {
	var entity ecs.Entity
	var best Camera
	for e, c := range s.cameras.All() {
		if entity == ecs.None || c.Priority > best.Priority || c.Priority == best.Priority && e.Index() < entity.Index() {
			entity, best = e, *c
		}
	}
	place := At(0, 2, 6).LookAt(math32.Vector3{})
	if entity != ecs.None {
		m := s.DrawnMatrix(entity)
		place.Position, place.Rotation = m.Translation(), s.Tools().DrawnRotation(entity, m)
	}
	return render.Camera{Position: place.Position, Rotation: place.Rotation, FieldOfView: best.FieldOfView, Height: best.Height, Near: best.Near, Far: best.Far}
}
