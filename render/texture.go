package render

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Texture is an image on the GPU, with its mipmaps and its way of being sampled.
//
// A shader's declaration says how it is read. For a sampler2DArray or a sampler3D it is a row or a column of
// square layers. For a samplerCube it is such a strip of the faces right (+X), left, up, down, front (-Z) and back, as seen
// from inside; a cross of 4 by 3; or an equirectangular panorama. A usampler or an isampler reads its bytes as integers.
type Texture struct {
	r      *Renderer
	gpu    *texture.Texture
	target *target // nil unless NewTarget returned it
}

// TextureOptions describes a texture. The zero value is sRGB colour that repeats,
// with mipmaps and, except on a software device, anisotropic filtering.
type TextureOptions struct {
	// Linear says that the pixels are data, such as normals. It only saves memory: a sampler
	// decodes sRGB if it is marked @color, and one that disagrees with this gets a second copy.
	Linear  bool
	Sampler asset.Sampler
}

// NewTexture copies an image to the GPU. It keeps no reference to img.
// A float image is always linear, and is stored as half floats.
func (r *Renderer) NewTexture(img *asset.Image, o TextureOptions) (*Texture, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	return r.adopt(r.textures.New(img, o.Linear, texture.Sampling(o.Sampler)))
}

func (r *Renderer) adopt(made *texture.Texture, err error) (*Texture, error) {
	if err != nil {
		return nil, err
	}
	t := &Texture{r: r, gpu: made}
	r.open[t] = struct{}{}
	return t, nil
}

// StorageOptions describes a texture that shaders write to.
type StorageOptions struct {
	Width, Height int           // texels
	Depth         int           // of an image3D, or the layers of an image2DArray; 0 means 1
	Sampler       asset.Sampler // for the shaders that sample it; it has no mipmaps
}

// NewStorageTexture returns a zeroed texture with the shape and the format that a shader declares for a
// storage image. Any shader can be given it, as a storage image of that kind or as a sampler of that shape.
func (r *Renderer) NewStorageTexture(s *material.Shader, name string, o StorageOptions) (*Texture, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	if s == nil {
		return nil, errors.New("the storage texture's shader is nil")
	}
	b, ok := s.Binding(name)
	if !ok || b.Kind != shaderreflect.StorageImage {
		return nil, fmt.Errorf("%s has no storage image %q; declare one, such as layout(rgba8) uniform image2D", s.Name(), name)
	}
	return r.adopt(r.textures.NewStorage(&b, o.Width, o.Height, o.Depth, texture.Sampling(o.Sampler)))
}

// WithSampler returns a texture that reads t's pixels in another way, with no copy of them.
// Updating either changes both, and the pixels last until both are closed. It has
// mipmaps only if t was made with them.
func (t *Texture) WithSampler(s asset.Sampler) (*Texture, error) {
	if err := t.r.owns(t, "texture"); err != nil {
		return nil, err
	}
	return t.r.adopt(t.gpu.WithSampler(texture.Sampling(s)))
}

// Update replaces the pixels, which may change the size, in every material that has the texture.
// An image that is refused leaves the texture as it was.
func (t *Texture) Update(img *asset.Image) error {
	if err := t.r.owns(t, "texture"); err != nil {
		return err
	}
	return t.gpu.Update(img)
}

// UpdateImage copies an image again, after its Pix were changed in place, wherever the renderer has uploaded
// it by itself: for sprites, and for materials that were given the image. Its size must stay the same.
func (r *Renderer) UpdateImage(img *asset.Image) error {
	if err := r.usable(); err != nil {
		return err
	}
	if img == nil {
		return errors.New("the image to update is nil")
	}
	if err := img.Validate(); err != nil {
		return err
	}
	if err := r.sprites.Refresh(img); err != nil {
		return err
	}
	return cmp.Or(r.textures.Refresh(img), r.dev.SubmitIfFull())
}

// Size returns the width and height in pixels, which are 0 once it is closed.
func (t *Texture) Size() (width, height int) {
	if t.gpu.Image == nil {
		return 0, 0
	}
	im := t.gpu.Image
	if im.IsStorage() {
		return im.Width, im.Height
	}
	return im.Width, im.Height * int(im.Layers)
}

// ReadBytes waits for the GPU, and returns the texels as they are stored: row by row from the top, and layer
// by layer. Those of a storage texture are in its format; floats of any other are half floats.
func (t *Texture) ReadBytes() ([]byte, error) {
	if err := t.r.owns(t, "texture"); err != nil {
		return nil, err
	}
	return t.gpu.Read()
}

// Close releases the texture. Materials that still have it see their neutral default.
func (t *Texture) Close() {
	if t.r.disown(t) {
		t.closeTarget()
		t.gpu.Close()
	}
}
