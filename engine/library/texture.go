package library

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/asset"
)

type textureKey struct {
	image   *asset.Image
	sampler asset.Sampler
	// file is the path that it is saved by, if it has one. Files with the same bytes share an image.
	file string
}

// LoadTexture loads a PNG, JPEG or Radiance HDR file, to be repeated and filtered smoothly.
// Files and models that hold the same image share one copy of it, in memory and on the GPU.
func (l *Library) LoadTexture(path string) (Texture, error) {
	return l.loadTexture(path, func(f file) (*asset.Image, error) { return asset.LoadImage(f.fsys, f.name, l.loadOptions()) })
}

func (l *Library) loadTexture(path string, read func(file) (*asset.Image, error)) (Texture, error) {
	i, err := l.load(path, func(e *entry) bool { return e.texture.image != nil }, func(f file) (*entry, error) {
		image, err := read(f)
		if err != nil {
			return nil, err
		}
		l.imageFiles[image] = append(l.imageFiles[image], f.source.Path)
		return l.texture(textureKey{image: image, file: f.source.Path}, f.source), nil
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
	return Texture(l.texture(l.keyOf(image, sampler), Source{}).use()), nil
}

// Texture returns h's image and sampler. The image is nil if h is not alive. Other
// assets may share it, so change only a copy.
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

// keyOf is for an image that the program gives, which may be that of a file it loaded.
func (l *Library) keyOf(image *asset.Image, sampler asset.Sampler) textureKey {
	key := textureKey{image: image, sampler: sampler}
	if files := l.imageFiles[image]; len(files) > 0 {
		key.file = files[0]
	}
	return key
}

func (l *Library) forgetTexture(e *entry) {
	key := e.texture
	delete(l.textures, key)
	if key.file == "" || key.sampler != (asset.Sampler{}) {
		return
	}
	l.imageFiles[key.image] = slices.DeleteFunc(l.imageFiles[key.image], func(file string) bool { return file == key.file })
	if len(l.imageFiles[key.image]) == 0 {
		delete(l.imageFiles, key.image)
	}
}
