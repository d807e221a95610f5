package game

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/tiles"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

// The yard, in metres from the middle of the floor.
const (
	quayEdge  = 11
	mapTop    = 10
	railY     = 8.375
	lakeLevel = -1.2
	viewFloor = -2   // the bottom of the picture
	gravity   = 32.0 // three times the Earth's, for a brisk jump
)

// What meets what.
const (
	onGround physics.Layers = 1 << iota
	onLake
	onSmith
	onReach
	onIngot
	onSlag
)

// Nothing sleeps, so that the smith hears of the ground under him in every step.
var world = physics.Options{Gravity: opt.Of(math32.Vec3(0, -gravity, 0)), NoSleep: true}

func meets(layer, mask physics.Layers) physics.Filter {
	return physics.Filter{Layers: layer, Mask: opt.Of(mask)}
}

func buildYard(s *scene.Scene, a *art) {
	s.Spawn(scene.Camera2D{PixelsPerUnit: pixelsPerMeter, View: math32.Vec2(20, 11.25)}, Follow{})
	s.Spawn(scene.Environment{Background: opt.Of(math32.Hex(0x1d1438)), ToneMap: render.ToneMapNone})
	for id, parallax := range []float32{layerSky: 0.05, layerClouds: 0.15, layerTown: 0.3, layerWorks: 0.55, layerYard: 1, layerSparks: 1, layerCast: 1} {
		s.Spawn(scene.SpriteLayer{ID: id, Parallax: opt.Of(math32.Vec2(parallax, 1)), Filter: asset.FilterNearest})
	}
	s.Spawn(scene.SpriteLayer{ID: layerLake, Material: a.lava})

	paintScenery(s, a)
	s.Spawn(scene.At(-quayEdge, mapTop, 0), tiles.Map{Asset: a.yard, Layer: layerYard, Filter: physics.Filter{Layers: onGround}})

	const depth = 40
	s.Spawn(scene.At(0, lakeLevel+0.2-depth/2, 0), scene.Sprite{Layer: layerLake, Size: math32.Vec2(2*farthest, depth)})
	s.Spawn(scene.At(0, lakeLevel-2.2, 0), block(2*farthest, 4), Lake{},
		scene.Collider{Sensor: true, Filter: meets(onLake, onSmith|onIngot|onSlag)})
}

// block is an unseen rectangle, for a collider to fit.
func block(width, height float32) scene.Sprite {
	return scene.Sprite{Size: math32.Vec2(width, height), Hidden: true}
}
