package render

import (
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
)

// TextureRequest asks a program for the texture that one of its own references stands for.
type TextureRequest struct {
	Reference material.Reference // as it was given to SetTexture
	Linear    bool               // for [TextureOptions]: the sampler is not marked @color
}

// resolver implements [program.Resolver].
type resolver struct {
	r   *Renderer
	ask func(TextureRequest) (*Texture, error)
}

func (v resolver) Texture(ref material.Reference, linear bool) (_ *texture.Texture, err error) {
	t, ok := ref.(*Texture)
	if !ok {
		if v.ask == nil {
			return nil, fmt.Errorf("a %T is no texture; set a *render.Texture or an image, or give the options a Texture function", ref)
		}
		t, err = v.ask(TextureRequest{Reference: ref, Linear: linear})
	}
	switch {
	case err != nil || t == nil:
		return nil, err
	case t.r != v.r:
		return nil, errOtherRenderer
	}
	return t.gpu, nil
}

func (v resolver) Buffer(ref material.Reference) (*program.Buffer, error) {
	b, ok := ref.(anyBuffer)
	if !ok {
		return nil, fmt.Errorf("a %T is no buffer; set a *render.Buffer, or the block's members", ref)
	}
	return b.in(v.r)
}
