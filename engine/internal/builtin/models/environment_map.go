package models

import (
	"maps"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/render"
)

// panorama is the environment map of one image.
type panorama struct {
	made  *render.EnvironmentMap // nil if it was refused
	users map[library.Texture]bool
}

// environmentMap returns nil if h is not alive.
func (c *cache) environmentMap(h library.Texture) *render.EnvironmentMap {
	image, _ := c.assets.Texture(h)
	if image == nil {
		return nil
	}
	p := c.panoramas[image]
	if p == nil {
		made, err := c.renderer.NewEnvironmentMap(image, render.EnvironmentMapOptions{})
		c.Fail(h, "an environment map", err)
		p = &panorama{made, map[library.Texture]bool{}}
		c.panoramas[image] = p
	}
	p.users[h] = true
	return p.made
}

func (c *cache) sweepPanoramas() {
	for image, p := range c.panoramas {
		maps.DeleteFunc(p.users, func(h library.Texture, _ bool) bool {
			now, _ := c.assets.Texture(h)
			return now != image
		})
		if len(p.users) == 0 {
			c.dropPanorama(image)
		}
	}
}

func (c *cache) dropEditedPanoramas() {
	host := c.assets.Host()
	if c.edited == host.Edited() {
		return
	}
	for image := range host.EditedSince(c.edited) {
		c.dropPanorama(image)
	}
	c.edited = host.Edited()
}

func (c *cache) dropPanorama(image *asset.Image) {
	if p := c.panoramas[image]; p != nil && p.made != nil {
		p.made.Close()
	}
	delete(c.panoramas, image)
}
