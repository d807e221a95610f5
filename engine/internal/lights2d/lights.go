// Package lights2d gives a frame the 2D lights that its views see, and the edges that shade them,
// at a cost that follows those and what has changed.
package lights2d

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// These are in the art's pixels.
const (
	defaultRange = 128
	defaultRim   = 24
	finestCell   = 256
)

// Lights follows a scene's.
type Lights struct {
	scene    *scene.Scene
	all      *ecs.Query1[scene.Light2D]
	settings *ecs.Query1[scene.Lighting2D]
	index    *index // nil until the scene has had a light

	lights []render.Light2D
	edges  []render.ShadowEdge
}

// New returns those of a scene, which may already hold entities.
func New(s *scene.Scene) *Lights {
	w := s.World()
	return &Lights{scene: s, all: ecs.NewQuery1(w, ecs.Read[scene.Light2D]()), settings: ecs.NewQuery1(w, ecs.Read[scene.Lighting2D]())}
}

// Extract fills in a frame's Lighting2D.
func (l *Lights) Extract(f *plugin.Frame) {
	owner, settings := ecs.None, scene.Lighting2D{}
	for e, s := range l.settings.All() {
		if owner == ecs.None || e.Index() < owner.Index() {
			owner, settings = e, *s
		}
	}
	f.Lighting2D.Ambient = settings.Ambient.Or(math32.RGB(1, 1, 1).Scale(scene.DefaultAmbient2D))
	if l.index == nil && l.all.Len() == 0 {
		return
	}
	texel := 1 / cmp.Or(l.scene.Camera2D().PixelsPerUnit, 1)
	if !(texel > 0 && math32.IsFinite(texel)) {
		texel = 1
	}
	if l.index == nil {
		l.index = newIndex(l.scene, texel)
	}
	l.index.update(texel)
	l.lights, l.edges = append(l.lights[:0], f.Lighting2D.Lights...), append(l.edges[:0], f.Lighting2D.Edges...)
	l.gatherLights(f)
	l.gatherEdges(settings.Rim.Or(defaultRim * texel))
	f.Lighting2D.Lights, f.Lighting2D.Edges = l.lights, l.edges
}

func (l *Lights) gatherLights(f *plugin.Frame) {
	x := l.index
	x.lights.begin()
	for i := range f.Cameras {
		if v := &f.Cameras[i]; !v.NoSprites {
			x.lights.search(v.Camera2D.Bounds(v.Viewport.Dx(), v.Viewport.Dy()))
		}
	}
	for _, e := range x.lights.end() {
		at, s := &x.lights.members.At(e).place, x.lightStore.Read(e)
		l.lights = append(l.lights, render.Light2D{
			Position: at.origin, Color: s.Color, Intensity: s.Intensity, Range: x.rangeOf(s), Height: s.Height,
			Direction: at.x.Angle(), InnerAngle: s.InnerAngle, OuterAngle: s.OuterAngle, NoShadow: s.NoShadow, Radius: s.Radius,
		})
	}
}

func (l *Lights) gatherEdges(rim float32) {
	x := l.index
	x.casters.begin()
	for i := range l.lights {
		if light := &l.lights[i]; !light.NoShadow {
			x.casters.search(around(light.Position, light.Range))
		}
	}
	for _, e := range x.casters.end() {
		l.edges = x.appendEdges(l.edges, e, rim)
	}
}

func around(middle math32.Vector2, reach float32) math32.Box2 {
	return math32.Rect(middle.X-reach, middle.Y-reach, 2*reach, 2*reach)
}
