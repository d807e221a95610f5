package models

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/placement"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// lights lists a scene's point, spot and fill lights afresh for each frame.
type lights struct {
	points *ecs.Query1[scene.PointLight]
	spots  *ecs.Query1[scene.SpotLight]
	suns   *ecs.Query1[scene.Sun]
	list   []render.Light
}

func newLights(w *ecs.World) lights {
	return lights{
		points: ecs.NewQuery1(w, ecs.Read[scene.PointLight]()), spots: ecs.NewQuery1(w, ecs.Read[scene.SpotLight]()),
		suns: ecs.NewQuery1(w, ecs.Read[scene.Sun]()),
	}
}

func (l *lights) gather(t *placement.Tree) []render.Light {
	l.list = l.list[:0]
	for e, p := range l.points.All() {
		m := t.Drawn(e).Matrix
		l.list = append(l.list, render.Light{Position: m.Translation(), Color: p.Color, Intensity: p.Intensity, Range: p.Range, Shadow: p.Shadow})
	}
	for e, p := range l.spots.All() {
		m := t.Drawn(e).Matrix
		l.list = append(l.list, render.Light{
			Position: m.Translation(), Color: p.Color, Intensity: p.Intensity, Range: p.Range, Shadow: p.Shadow,
			Direction: t.Forward(e, m), InnerAngle: p.InnerAngle, OuterAngle: p.OuterAngle,
		})
	}
	for e, sun := range l.suns.All() {
		if sun.Fill {
			m := t.Drawn(e).Matrix
			l.list = append(l.list, fillLight(sun, m.Translation(), t.Forward(e, m)))
		}
	}
	return l.list
}

// fillLight is a point light so far away that it changes by 2% in a kilometre.
func fillLight(sun *scene.Sun, at, direction math32.Vector3) render.Light {
	const distance = 1e5
	daylight, _, _, _ := render.Daylight()
	return render.Light{
		Position: at.AddScaled(direction.Normalize(), -distance), Range: math32.Inf(1),
		Color: opt.Of(sun.Color.Or(daylight)), Intensity: opt.Of(sun.Intensity.Or(render.DefaultSunIntensity) * distance * distance),
	}
}
