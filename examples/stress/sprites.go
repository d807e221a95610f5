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

// spriteField deals out sprites over a field of which a 1280 x 720 picture shows a load's inView.
type spriteField struct {
	random *rand.Rand
	reach  math32.Vector2
}

func newSpriteField(s *scene.Scene, l load) spriteField {
	s.Spawn(scene.Environment{Background: opt.Of(math32.RGB(0.02, 0.025, 0.04))})
	pictures := max(float32(l.count)/float32(cmp.Or(l.inView, usualInView)), 1)
	return spriteField{rand.New(rand.NewPCG(1, 2)), math32.Vec2(640, 360).Scale(math32.Sqrt(pictures))}
}

func (f spriteField) next() (position, velocity math32.Vector2, tint math32.Color4) {
	spread := func() math32.Vector2 { return math32.Vec2(2*f.random.Float32()-1, 2*f.random.Float32()-1) }
	return spread().Mul(f.reach), spread().Scale(60), hue(f.random.Float32()).Alpha(1)
}

// fillSprites uses no entities. The sprites bounce about their field.
func fillSprites(e *engine.Engine, l load) error {
	field := newSpriteField(e.Scene(), l)
	var swarms [spriteLayers]swarm
	for id := range swarms {
		s := &swarms[id]
		s.layer, s.velocities = render.NewLayer(render.LayerOptions{Order: id}), make([]math32.Vector2, (l.count+id)/spriteLayers)
		images := beads(id)
		for i := range s.velocities {
			position, velocity, tint := field.next()
			s.velocities[i] = velocity
			s.layer.Add(render.Sprite{Image: images[i%len(images)], Position: position, Tint: opt.Of(tint)})
		}
		e.AddLayer(s.layer)
	}
	return engine.AddSystem(e, func(*scene.Scene) script.System {
		return script.System{Update: func(ctx *script.Context) {
			for _, s := range &swarms {
				s.move(ctx.Delta(), field.reach)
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

func beads(layer int) [2]*asset.Image { return [...]*asset.Image{bead(6 + 2*layer), bead(7 + 2*layer)} }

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
