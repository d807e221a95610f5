package game

import (
	"errors"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/tiles"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

const pixelsPerMeter = 16

// The layers, from the back.
const (
	layerSky = iota
	layerClouds
	layerTown
	layerWorks
	layerYard
	layerSparks
	layerCast
	layerLake
	layerWords
)

var (
	white = math32.Hex(0xfffbe6)
	gold  = math32.Hex(0xffb83d)
	ember = math32.Hex(0xf5792a)
	blood = math32.Hex(0xc93a2e)
	steel = math32.Hex(0x9ca8c2)
	iron  = math32.Hex(0x3f3c5e)
	soot  = math32.Hex(0x160d22)
)

type art struct {
	smith, ingot, slag, ladle, trolley, glow, spark library.Texture
	sky, sun, clouds, town, works                   library.Texture
	logo, hearts, panel, button, buttonLit          *asset.Image

	yard tiles.Asset
	lava library.Material
	font library.Font
}

func (a *art) load(assets *library.Library) (failed error) {
	texture := func(name string) library.Texture {
		t, err := assets.LoadTexture("assets/" + name + ".png")
		failed = errors.Join(failed, err)
		return t
	}
	image := func(name string) *asset.Image {
		img, _ := assets.Texture(texture(name))
		return img
	}
	*a = art{
		smith: texture("smith"), ingot: texture("ingot"), slag: texture("slag"), ladle: texture("ladle"),
		trolley: texture("trolley"), glow: texture("glow"), spark: texture("spark"),
		sky: texture("sky"), sun: texture("sun"), clouds: texture("clouds"), town: texture("town"), works: texture("works"),
		logo: image("logo"), hearts: image("hearts"), panel: image("panel"), button: image("button"), buttonLit: image("button_lit"),
	}
	var err error
	if a.font, err = assets.LoadFont("assets/pixel.ttf"); err != nil {
		return err
	}
	if a.yard, err = tiles.Load(assets, "assets/yard.tmx"); err != nil {
		return err
	}
	if a.lava, err = assets.LoadMaterial("assets/lava.shader"); err != nil {
		return err
	}
	return errors.Join(failed, material.Set(assets.EditMaterial(a.lava), "surface", float32(lakeLevel)))
}

// halo is a light that is added to what lies behind the cast.
func (a *art) halo(size float32, color math32.Color4) scene.Sprite {
	return scene.Sprite{Texture: a.glow, Layer: layerCast, Order: -1, Size: math32.Vec2(size, size), Tint: opt.Of(color), Additive: true}
}
