package program

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/shaderreflect"
)

// image returns what to bind for a texture or a sampler. A bad reference gets the default, and sets p.missing.
func (p *parameters) image(s *slot) (gpu.Resource, error) {
	d := p.cache.dev
	if how, ok := p.reference(s).(asset.Sampler); ok && s.binding.Kind == shaderreflect.Sampler {
		sampler, err := d.Sampler(texture.Sampling(how))
		return gpu.Resource{Sampler: sampler}, err
	}
	found, err := p.givenImage(s)
	switch {
	case d.Err != nil || errors.Is(err, gpu.ErrOutOfMemory):
		return gpu.Resource{}, cmp.Or(d.Err, err)
	case err == nil && found != gpu.Resource{}:
		return found, nil
	case err != nil && p.missing == nil:
		p.missing = fmt.Errorf("%s: texture %q: %w", p.Program.Shader.Name(), s.binding.Name, err)
	}
	return p.defaultImage(s.binding)
}

// givenImage returns zero if the slot has no open texture.
func (p *parameters) givenImage(s *slot) (gpu.Resource, error) {
	ref := p.reference(s)
	t, err := p.texture(ref, !s.binding.Hint.Color)
	if err == nil && t != nil && t.Image != nil {
		p.sources.textures = append(p.sources.textures, textureSource{t, t.Image})
	} else if ref != nil {
		p.sources.unresolved = true
	}
	switch {
	case err != nil || p.cache.dev.Err != nil:
		return gpu.Resource{}, err
	case t != nil && t.Image != nil:
		if t.Drawn > 0 && s.binding.Kind != shaderreflect.Sampler {
			p.targets = append(p.targets, t.Image)
		}
		return t.For(s.binding)
	case s.binding.Kind == shaderreflect.StorageImage && uses(p.Program.variants[0].Program, s.binding):
		return gpu.Resource{}, errors.New("a storage image has no default; set one from NewStorageTexture")
	}
	return gpu.Resource{}, nil
}

func (p *parameters) defaultImage(b *material.Binding) (_ gpu.Resource, err error) {
	var t *texture.Texture
	if b.Kind == shaderreflect.StorageImage {
		t, err = p.cache.textures.Blank(b)
	} else {
		t, err = p.share(texture.Key{Image: texture.Neutral(b)}, !b.Hint.Color)
	}
	if err != nil {
		return gpu.Resource{}, err
	}
	return t.For(b)
}

// texture returns the texture for a reference, which may be nil or closed.
func (p *parameters) texture(ref material.Reference, linear bool) (*texture.Texture, error) {
	switch ref := ref.(type) {
	case nil:
		return nil, nil
	case *asset.Image:
		return p.share(texture.Key{Image: ref}, linear)
	case asset.TextureRef:
		return p.share(texture.Key{Image: ref.Image, Sampler: ref.Sampler}, linear)
	case image.Image:
		return p.share(texture.Key{Foreign: ref}, linear)
	}
	return p.resolve.Texture(ref, linear)
}

// share returns nil for a key with no image.
func (p *parameters) share(key texture.Key, linear bool) (*texture.Texture, error) {
	if key.Image == nil && key.Foreign == nil {
		return nil, nil
	}
	s, err := p.cache.textures.Share(key, linear)
	if err != nil {
		return nil, err
	}
	p.shared = append(p.shared, s)
	return s.Texture, nil
}
