package main

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

const fieldOfView = 0.7

// Orbit keeps a camera looking at a model, from where the mouse puts it.
type Orbit struct {
	Target               math32.Vector3
	Radius               float32 // of a sphere that holds the model
	Distance, Yaw, Pitch float32
	Dragging             bool
}

// frame returns an orbit from which all of a model, lines and points included, is in view.
func frame(model *asset.Model, aspect float32) Orbit {
	o := Orbit{Radius: 1, Yaw: 0.3, Pitch: 0.2}
	points := restPoints(model)
	if len(points) > 0 {
		box := math32.Box3{Min: points[0], Max: points[0]}
		for _, p := range points {
			box.Min, box.Max = box.Min.Min(p), box.Max.Max(p)
		}
		o.Target = box.Center()
		if radius := box.Size().Length() / 2; radius > 0 {
			o.Radius = radius
		}
	}
	toView, slope := o.place().Rotation.Conjugate(), 0.9*math32.Tan(fieldOfView/2)
	o.Distance = 1.1 * o.Radius
	for _, p := range points {
		p = toView.Rotate(p.Sub(o.Target))
		o.Distance = max(o.Distance, p.Z+max(math32.Abs(p.X)/aspect, math32.Abs(p.Y))/slope)
	}
	return o
}

func (o *Orbit) place() scene.Transform {
	t := scene.Transform{Rotation: math32.QuatEuler(-o.Pitch, o.Yaw, 0)}
	t.Position = o.Target.AddScaled(t.Forward(), -o.Distance)
	return t
}

func (o *Orbit) lens() scene.Camera {
	return scene.Camera{FieldOfView: fieldOfView, Near: o.Distance / 100, Far: o.Distance + 4*o.Radius}
}

// OnInput turns and zooms.
func (o *Orbit) OnInput(ctx *script.Context, event input.Event) {
	switch {
	case event.Button == input.KeyEscape:
		ctx.Quit()
	case event.Button == input.MouseLeft:
		o.Dragging = event.Kind != input.Release
	case event.Kind == input.Move && o.Dragging:
		_, height := ctx.Size()
		o.Yaw -= 3 * event.Delta.X / float32(height)
		o.Pitch = math32.Clamp(o.Pitch+3*event.Delta.Y/float32(height), -1.55, 1.55)
	case event.Kind == input.Scroll:
		o.Distance = math32.Clamp(o.Distance*math32.Exp(-0.1*event.Delta.Y), o.Radius/20, o.Radius*50)
	}
	*script.Edit[scene.Transform](ctx), *script.Edit[scene.Camera](ctx) = o.place(), o.lens()
}

// restPoints returns where the model's vertices are drawn when no clip plays.
func restPoints(model *asset.Model) (points []math32.Vector3) {
	for p, world := range model.RestPrimitives() {
		seen := make([]bool, len(p.Mesh.Positions))
		for _, i := range p.Mesh.Indices {
			if !seen[i] {
				seen[i], points = true, append(points, world.MulPoint(p.Mesh.Positions[i]))
			}
		}
	}
	return points
}
