package library

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/ingot3d/ingot/asset"
)

type textureKey struct {
	image   *asset.Image
	sampler asset.Sampler
	// file is the path that it is saved by, if it has one. Files with the same bytes share an image.
	file string
}

func textureKind() *Kind {
	return kindOf[Texture]("texture", []string{".png", ".jpg", ".jpeg", ".hdr"}, Kind{
		read: func(l *Library, f file) reading {
			if f.source.Part != "" {
				return reading{err: errPart("texture", f.source.Part)}
			}
			return l.textureReading(asset.LoadImage(f.fsys, f.name, l.loading))
		},
		placeholder: func(l *Library, e *entry) { l.setTexture(e, textureKey{image: checkerboard(), file: e.source.Path}) },
		release:     (*Library).forgetTexture,
	})
}

// LoadTexture loads a PNG, JPEG or Radiance HDR file, to be repeated and filtered smoothly.
// Files and models that hold the same image share one copy of it, in memory and on the GPU.
func (l *Library) LoadTexture(path string) (Texture, error) { return load[Texture](l, path, "") }

func (l *Library) textureReading(fresh *asset.Image, err error) reading {
	return reading{err: err, install: func(e *entry) error {
		old := e.texture
		l.setTexture(e, textureKey{image: fresh, file: e.source.Path})
		l.imageFiles[fresh] = append(l.imageFiles[fresh], e.source.Path)
		if old.image == nil {
			return nil
		}
		for _, other := range l.slots { // the same file with other samplers
			if other != nil && other != e && other.texture.image == old.image && other.texture.file == old.file {
				l.setTexture(other, textureKey{fresh, other.texture.sampler, old.file})
				l.changed(other)
			}
		}
		return nil
	}}
}

// AddTexture takes over an image, which must not change afterwards.
func (l *Library) AddTexture(image *asset.Image, sampler asset.Sampler) (Texture, error) {
	if image == nil {
		return 0, errors.New("add texture: the image is nil; make one with asset.NewImage")
	}
	if err := image.Validate(); err != nil {
		return 0, fmt.Errorf("add texture: %w", err)
	}
	return Texture(l.added(l.texture(l.keyOf(image, sampler)))), nil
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
func (l *Library) texture(key textureKey) *entry {
	e := l.find(l.textures[key])
	if e == nil {
		e = l.insert(&entry{kind: kindFor[Texture](l)})
		l.setTexture(e, key)
	}
	return e
}

func (l *Library) setTexture(e *entry, key textureKey) {
	l.forgetTexture(e)
	if e.texture = key; l.textures[key] == 0 {
		l.textures[key] = e.id
	}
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
	if l.textures[key] == e.id {
		delete(l.textures, key)
	}
	if key.file == "" || key.sampler != (asset.Sampler{}) {
		return
	}
	l.imageFiles[key.image] = slices.DeleteFunc(l.imageFiles[key.image], func(file string) bool { return file == key.file })
	if len(l.imageFiles[key.image]) == 0 {
		delete(l.imageFiles, key.image)
	}
}

func checkerboard() *asset.Image {
	const side, square = 64, 8
	check := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		lit := uint8((x/square + y/square) % 2 * 255)
		check.SetRGBA(x, y, color.RGBA{R: lit, B: lit, A: 255})
	}
	return asset.NewImage(check)
}
