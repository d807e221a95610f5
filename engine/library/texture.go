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

// imageUse is what holds for an image, whichever textures have it.
type imageUse struct {
	textures    int
	own         bool // no file's bytes lead to it, so it can be edited in place
	target, hdr bool
}

func textureKind() *Kind {
	return kindOf[Texture]("texture", []string{".png", ".jpg", ".jpeg", ".webp", ".hdr", ".target"}, Kind{
		read: func(l *Library, f file) reading {
			if f.source.Part != "" {
				return reading{err: errPart("texture", f.source.Part)}
			}
			if hasExtension(f.name, ".target") {
				return l.readTarget(f)
			}
			return l.textureReading(asset.LoadImage(f.fsys, f.name, l.loading))
		},
		placeholder: func(l *Library, e *entry) { l.setTexture(e, textureKey{image: checkerboard(), file: e.source.Path}) },
		release:     (*Library).forgetTexture,
	})
}

// LoadTexture loads a PNG, JPEG, WebP or Radiance HDR file, to be repeated and filtered smoothly.
// Files and models that hold the same image share one copy of it, in memory and on the GPU.
// A ".target" file holds the [TargetOptions] of a texture that a camera draws to.
func (l *Library) LoadTexture(path string) (Texture, error) { return load[Texture](l, path, "") }

func (l *Library) textureReading(fresh *asset.Image, err error) reading {
	return reading{err: err, install: func(e *entry) error {
		if e.texture.image == nil {
			e.texture.file = e.source.Path
		}
		l.replaceImage(e, fresh)
		return nil
	}}
}

// replaceImage gives e another image, and with it the textures of the same file that have other samplers.
func (l *Library) replaceImage(e *entry, fresh *asset.Image) {
	move := func(e *entry) {
		key := e.texture
		key.image = fresh
		if l.setTexture(e, key); key.file != "" && key.sampler == (asset.Sampler{}) {
			l.imageFiles[fresh] = append(l.imageFiles[fresh], key.file)
		}
	}
	old := e.texture
	if move(e); old.image == nil {
		return
	}
	l.noteFormer(old.image, e)
	for _, other := range l.slots {
		if other != nil && other.texture.image == old.image && other.texture.file == old.file && other != e {
			move(other)
			l.changed(other)
		}
	}
}

// AddTexture takes over an image, which from then on is changed only through [Library.EditTexture].
func (l *Library) AddTexture(image *asset.Image, sampler asset.Sampler) (Texture, error) {
	if image == nil {
		return 0, errors.New("add texture: the image is nil; make one with asset.NewImage")
	}
	if err := image.Validate(); err != nil {
		return 0, fmt.Errorf("add texture: %w", err)
	}
	key := l.keyOf(image, sampler)
	e := l.texture(key)
	if key.file == "" {
		l.uses[image].own = true
	}
	return Texture(l.added(e)), nil
}

// Texture returns h's image and sampler. The image is nil if h is not alive. Other
// assets may share it, so change it only through [Library.EditTexture].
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
	if l.uses[key.image] == nil {
		l.uses[key.image] = new(imageUse)
	}
	l.uses[key.image].textures++
	l.forgetTexture(e)
	if e.texture = key; l.textures[key] == 0 {
		l.textures[key] = e.id
	}
}

// keyOf is for an image that the program gives, which may be that of a file it loaded.
func (l *Library) keyOf(image *asset.Image, sampler asset.Sampler) textureKey {
	if now := l.CurrentImage(image); now != image && l.uses[now].target { // a former one has no picture
		image = now
	}
	key := textureKey{image: image, sampler: sampler}
	if files := l.imageFiles[image]; len(files) > 0 {
		key.file = files[0]
	}
	return key
}

func (l *Library) forgetTexture(e *entry) {
	key := e.texture
	if use := l.uses[key.image]; use != nil {
		if use.textures--; use.textures == 0 {
			delete(l.uses, key.image)
			delete(l.edits, key.image)
		}
	}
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
