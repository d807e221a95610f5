package models

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/placement"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
)

// lights lists a scene's point and spot lights afresh for each frame.
type lights struct {
	points *ecs.Query1[scene.PointLight]
	spots  *ecs.Query1[scene.SpotLight]
	list   []render.Light
}

func newLights(w *ecs.World) lights {
	return lights{points: ecs.NewQuery1(w, ecs.Read[scene.PointLight]()), spots: ecs.NewQuery1(w, ecs.Read[scene.SpotLight]())}
}

func (l *lights) gather(t *placement.Tree) []render.Light {
	l.list = l.list[:0]
	for e, p := range l.points.All() {
		m := t.Drawn(e).Matrix
		l.list = append(l.list, render.Light{Position: m.Translation(), Color: p.Color, Intensity: p.Intensity, Range: p.Range})
	}
	for e, p := range l.spots.All() {
		m := t.Drawn(e).Matrix
		l.list = append(l.list, render.Light{
			Position: m.Translation(), Color: p.Color, Intensity: p.Intensity, Range: p.Range,
			Direction: t.Forward(e, m), InnerAngle: p.InnerAngle, OuterAngle: p.OuterAngle,
		})
	}
	return l.list
}
