package gpu

import (
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/render"
)

// texture reports its failures through [Cache.Err], which names the asset.
func (c *Cache) texture(request render.TextureRequest) (*render.Texture, error) {
	h, ok := request.Reference.(library.Texture)
	if !ok && request.Reference != nil {
		c.Fail(nil, "a material", fmt.Errorf("a texture parameter holds a %T; give it a library.Texture", request.Reference))
	}
	image, sampler := c.assets.Texture(h)
	if image == nil {
		return nil, nil
	}
	t, ok := c.textures[h]
	if !ok {
		var err error
		t, err = c.sample(image, sampler, request.Linear)
		c.Fail(h, "a texture", err)
		c.textures[h] = t
	}
	return t, nil
}

// sample uploads an image once, however many handles have it.
func (c *Cache) sample(image *asset.Image, sampler asset.Sampler, linear bool) (*render.Texture, error) {
	if c.images[image] == nil {
		t, err := c.renderer.NewTexture(image, render.TextureOptions{Linear: linear})
		if err != nil {
			return nil, err
		}
		c.images[image] = t
	}
	return c.images[image].WithSampler(sampler)
}

func (c *Cache) sweepTextures() {
	inUse := map[*asset.Image]bool{}
	for h, t := range c.textures {
		if image, _ := c.assets.Texture(h); image != nil {
			inUse[image] = true
			continue
		}
		if t != nil {
			t.Close()
		}
		delete(c.textures, h)
	}
	for image, t := range c.images {
		if !inUse[image] {
			t.Close()
			delete(c.images, image)
		}
	}
}
