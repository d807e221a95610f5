package gpu

import (
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/render"
)

type texture struct {
	made  *render.Texture // nil if it was refused
	image *asset.Image
}

// Texture returns nil if h is not alive, or was refused, which [Cache.Err] reports. The cache
// closes it when h is freed or reloaded, so ask again for each picture.
func (c *Cache) Texture(h library.Texture) *render.Texture { return c.texture(h, false) }

// Target is [Cache.Texture] for a view to draw to. It is nil if h is no target.
func (c *Cache) Target(h library.Texture) *render.Texture {
	if _, ok := c.assets.Target(h); !ok || c.Texture(h) == nil {
		return nil
	}
	return c.images[c.textures[h].image]
}

// resolve reports its failures through [Cache.Err], which names the asset.
func (c *Cache) resolve(request render.TextureRequest) (*render.Texture, error) {
	h, ok := request.Reference.(library.Texture)
	if !ok && request.Reference != nil {
		c.Fail(nil, "a material", fmt.Errorf("a texture parameter holds a %T; give it a library.Texture", request.Reference))
	}
	return c.texture(h, request.Linear), nil
}

func (c *Cache) texture(h library.Texture, linear bool) *render.Texture {
	image, _ := c.assets.Texture(h)
	if image == nil {
		return nil
	}
	t, ok := c.textures[h]
	if !ok {
		var err error
		t.image = image
		t.made, err = c.sample(h, linear)
		c.Fail(h, "a texture", err)
		c.textures[h] = t
	}
	return t.made
}

// sample uploads an image once, however many handles have it.
func (c *Cache) sample(h library.Texture, linear bool) (*render.Texture, error) {
	image, sampler := c.assets.Texture(h)
	if c.images[image] == nil {
		var t *render.Texture
		var err error
		if target, ok := c.assets.Target(h); ok {
			t, err = c.renderer.NewTarget(render.TargetOptions{Image: image, HDR: target.HDR})
		} else {
			t, err = c.renderer.NewTexture(image, render.TextureOptions{Linear: linear})
		}
		if err != nil {
			return nil, err
		}
		c.images[image] = t
	}
	return c.images[image].WithSampler(sampler)
}

func (c *Cache) followEdits() {
	host := c.assets.Host()
	if c.edited == host.Edited() {
		return
	}
	for image := range host.EditedSince(c.edited) {
		if t := c.images[image]; t != nil {
			c.Fail(nil, "an edited texture", t.Update(image))
		}
		c.Fail(nil, "an edited texture", c.renderer.UpdateImage(image))
	}
	c.edited = host.Edited()
}

// sweepTextures relies on the renderer: once a texture is closed, it asks again for those of each material that had it, or that got none.
func (c *Cache) sweepTextures() {
	inUse, retry := map[*asset.Image]bool{}, false
	for h, t := range c.textures {
		switch image, _ := c.assets.Texture(h); {
		case image == t.image:
			inUse[image] = true
			continue
		case t.made != nil:
			t.made.Close()
		case image != nil:
			retry = true
		}
		delete(c.textures, h)
	}
	for image, t := range c.images {
		if !inUse[image] {
			t.Close()
			delete(c.images, image)
		}
	}
	if retry { // there was nothing to close
		for h, m := range c.materials {
			if m != nil {
				c.Fail(h, "a material", m.SetValues(m.Values()))
			}
		}
	}
}
