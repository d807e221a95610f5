package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/shaderreflect"
)

// TextureRequest asks a program for the texture that one of its own references stands for.
type TextureRequest struct {
	Reference material.Reference // as it was given to SetTexture
	Linear    bool               // for [TextureOptions]: the sampler is not marked @color
}

type resolver = func(TextureRequest) (*Texture, error)

var errOtherRenderer = errors.New("it belongs to another renderer")

// image returns what to bind for a texture or a sampler. A bad reference gets the default, and sets p.missing.
func (p *parameters) image(s *slot) (gpu.Resource, error) {
	ref, hint, onlySampler := p.reference(s), s.binding.Hint, s.binding.Kind == shaderreflect.Sampler
	if how, ok := ref.(asset.Sampler); ok && onlySampler {
		sampler, err := p.r.dev.Sampler(samplerOptions(how))
		return gpu.Resource{Sampler: sampler}, err
	}
	t, err := p.texture(ref, !hint.Color)
	switch {
	case p.r.dev.Err != nil || errors.Is(err, ErrOutOfMemory):
		return gpu.Resource{}, cmp.Or(p.r.dev.Err, err)
	case err != nil:
		if p.missing == nil {
			p.missing = fmt.Errorf("%s: texture %q: %w", p.program.shader.Name(), s.binding.Name, err)
		}
	case t == nil || t.image == nil:
	case onlySampler:
		return t.resource(), nil
	default:
		if t.target != nil {
			p.targets = append(p.targets, t)
		}
		return t.resourceAs(!hint.Color)
	}
	neutral := neutralImages[cmp.Or(hint.Texture, "white")]
	if t, err = p.share(sharedKey{image: neutral}, true); err != nil {
		return gpu.Resource{}, err
	}
	return t.resource(), nil
}

// texture returns the texture for a reference, which may be nil or closed.
func (p *parameters) texture(ref material.Reference, linear bool) (t *Texture, err error) {
	switch ref := ref.(type) {
	case nil:
	case *Texture:
		t = ref
	case *asset.Image:
		return p.share(sharedKey{image: ref}, linear)
	case asset.TextureRef:
		return p.share(sharedKey{image: ref.Image, sampler: ref.Sampler}, linear)
	case image.Image:
		return p.share(sharedKey{foreign: ref}, linear)
	default:
		if p.resolve == nil {
			return nil, fmt.Errorf("a %T is no texture; set a *render.Texture or an image, or give the options a Texture function", ref)
		}
		t, err = p.resolve(TextureRequest{Reference: ref, Linear: linear})
	}
	if err == nil && t != nil && t.r != p.r {
		return nil, errOtherRenderer
	}
	return t, err
}

// share returns nil for a key with no image.
func (p *parameters) share(key sharedKey, linear bool) (*Texture, error) {
	if key.image == nil && key.foreign == nil {
		return nil, nil
	}
	s, err := p.r.share(key, linear)
	if err != nil {
		return nil, err
	}
	p.shared = append(p.shared, s)
	return s.Texture, nil
}
