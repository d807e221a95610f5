package main

import (
	"cmp"
	"math/rand/v2"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const (
	spriteLayers = 4
	usualInView  = 20_000 // few enough for a software driver
)

// swarm is a layer of sprites, each with a velocity in pixels a second.
type swarm struct {
	layer      *render.Layer
	velocities []math32.Vector2
}

// fillSprites uses no entities. The sprites bounce about a field of which a 1280 x 720 picture shows about inView.
func fillSprites(e *engine.Engine, l load) error {
	count, inView := l.count, cmp.Or(l.inView, usualInView)
	e.Scene().Spawn(scene.Environment{Background: opt.Of(math32.RGB(0.02, 0.025, 0.04))})
	reach := math32.Vec2(640, 360).Scale(math32.Sqrt(max(float32(count)/float32(inView), 1)))
	random := rand.New(rand.NewPCG(1, 2))
	spread := func() math32.Vector2 { return math32.Vec2(2*random.Float32()-1, 2*random.Float32()-1) }
	var swarms [spriteLayers]swarm
	for id := range swarms {
		s := &swarms[id]
		s.layer, s.velocities = render.NewLayer(render.LayerOptions{ID: id}), make([]math32.Vector2, (count+id)/spriteLayers)
		images := [...]*asset.Image{bead(6 + 2*id), bead(7 + 2*id)}
		for i := range s.velocities {
			s.velocities[i] = spread().Scale(60)
			s.layer.Add(render.Sprite{Image: images[i%len(images)], Position: spread().Mul(reach), Tint: opt.Of(hue(random.Float32()).Alpha(1))})
		}
		e.AddLayer(s.layer)
	}
	return engine.AddSystem(e, func(*scene.Scene) script.System {
		return script.System{Update: func(ctx *script.Context) {
			for _, s := range &swarms {
				s.move(ctx.Delta(), reach)
			}
		}}
	})
}

func (s swarm) move(dt float32, reach math32.Vector2) {
	positions := s.layer.EditPositions(0, len(s.velocities))
	for i, v := range s.velocities {
		p := positions[i].AddScaled(v, dt)
		positions[i] = p
		if p.X*p.X > reach.X*reach.X && p.X*v.X > 0 {
			s.velocities[i].X = -v.X
		}
		if p.Y*p.Y > reach.Y*reach.Y && p.Y*v.Y > 0 {
			s.velocities[i].Y = -v.Y
		}
	}
}

// bead returns a white ball, lit from the top left.
func bead(side int) *asset.Image {
	img := &asset.Image{Name: "bead", Width: side, Height: side}
	radius := float32(side) / 2
	for i := range side * side {
		p := math32.Vec2(float32(i%side)+0.5-radius, float32(i/side)+0.5-radius)
		shade := byte(255 * math32.Clamp(0.8-0.25*(p.X+p.Y)/radius, 0, 1))
		img.Pix = append(img.Pix, shade, shade, shade, byte(255*math32.Clamp(radius-p.Length(), 0, 1)))
	}
	return img
}
