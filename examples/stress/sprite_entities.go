package main

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32/opt"
)

// fillSpriteEntities is fillSprites with an entity for each sprite. They drift, and do not bounce.
func fillSpriteEntities(e *engine.Engine, l load) error {
	field := newSpriteField(e.Scene(), l)
	spawner := ecs.NewSpawner3[scene.Transform, scene.Sprite, Drift](e.Scene().World())
	for id := range spriteLayers {
		var textures [2]library.Texture
		for i, image := range beads(id) {
			var err error
			if textures[i], err = e.Assets().AddTexture(image, asset.Sampler{}); err != nil {
				return err
			}
		}
		spawner.SpawnBatch((l.count+id)/spriteLayers, func(c ecs.Chunk3[scene.Transform, scene.Sprite, Drift]) {
			for i := range c.A {
				position, velocity, tint := field.next()
				c.A[i] = scene.At(position.X, position.Y, 0)
				c.B[i] = scene.Sprite{Texture: textures[i%len(textures)], Layer: id, Tint: opt.Of(tint)}
				c.C[i].Velocity.X, c.C[i].Velocity.Y = velocity.X, velocity.Y
			}
		})
	}
	return engine.AddSystem(e, drift)
}
