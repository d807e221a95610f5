package library

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/asset"
)

type textureKey struct {
	image   *asset.Image
	sampler asset.Sampler
}

// LoadTexture loads a PNG, JPEG or Radiance HDR file, to be repeated and filtered smoothly.
func (l *Library) LoadTexture(path string) (Texture, error) {
	return l.loadTexture(path, func(f file) (*asset.Image, error) { return asset.LoadImage(f.fsys, f.name, asset.Options{}) })
}

func (l *Library) loadTexture(path string, read func(file) (*asset.Image, error)) (Texture, error) {
	i, err := l.load(path, func(e *entry) bool { return e.texture.image != nil }, func(f file) (*entry, error) {
		image, err := read(f)
		if err != nil {
			return nil, err
		}
		return l.texture(textureKey{image: image}, f.source), nil
	})
	return Texture(i), err
}

// AddTexture takes over an image, which must not change afterwards.
func (l *Library) AddTexture(image *asset.Image, sampler asset.Sampler) (Texture, error) {
	if image == nil {
		return 0, errors.New("add texture: the image is nil; make one with asset.NewImage")
	}
	if err := image.Validate(); err != nil {
		return 0, fmt.Errorf("add texture: %w", err)
	}
	return Texture(l.texture(textureKey{image, sampler}, Source{}).use()), nil
}

// Texture returns h's image, for reading, and sampler. The image is nil if h is not alive.
func (l *Library) Texture(h Texture) (*asset.Image, asset.Sampler) {
	if e := l.find(id(h)); e != nil {
		return e.texture.image, e.texture.sampler
	}
	return nil, asset.Sampler{}
}

// texture finds or makes the one entry for an image and sampler.
func (l *Library) texture(key textureKey, source Source) *entry {
	if e := l.find(l.textures[key]); e != nil {
		return e
	}
	e := l.insert(&entry{source: source, texture: key})
	l.textures[key] = e.id
	return e
}
