package main

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// light adds the user's panorama or the built-in sky, and the model's own lights.
// With neither a panorama nor lights, there is a sun. Shadows reach that many metres.
func (v *viewer) light(s *scene.Scene, model *asset.Model, reach float32) (err error) {
	air := scene.Environment{Bloom: float32(v.bloom)}
	sun, sunPlace := scene.Sun{Intensity: opt.Float(0), ShadowDistance: reach}, scene.At(2, 4, 3).LookAt(math32.Vector3{})
	if v.env != "" {
		air.Map, err = s.Assets().LoadTexture(v.env)
	} else {
		air.Map, err = s.Assets().AddTexture(render.SkyImage(), asset.Sampler{})
		air.Background = opt.Of(math32.RGB(0.09, 0.1, 0.125))
		if len(model.Lights) == 0 {
			sun.Intensity = opt.Float(1.2)
		}
	}
	for i, world := range model.Walk() {
		l := model.Nodes[i].Light
		if l == nil {
			continue
		}
		at := world.Translation()
		place := scene.Transform{Position: at, Rotation: math32.QuatLookAt(world.Column(2).XYZ().Neg(), math32.Vector3{})}
		color, intensity := opt.Of(l.Color), opt.Of(l.Intensity)
		switch l.Kind {
		case asset.LightPoint:
			s.Spawn(place, scene.PointLight{Color: color, Intensity: intensity, Range: l.Range})
		case asset.LightSpot:
			s.Spawn(place, scene.SpotLight{Color: color, Intensity: intensity, Range: l.Range, InnerAngle: l.InnerAngle, OuterAngle: l.OuterAngle})
		case asset.LightDirectional: // a scene has one sun, so the last is taken
			sun.Color, sun.Intensity, sunPlace = color, intensity, place
		}
	}
	s.Spawn(air)
	s.Spawn(sunPlace, sun)
	return err
}
