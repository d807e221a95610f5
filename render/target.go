package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// TargetOptions describes a texture that frames and views are drawn to.
type TargetOptions struct {
	Width, Height int           // pixels; 0 means 512
	Sampler       asset.Sampler // a target has no mipmaps
	// HDR has it hold light in half floats, before bloom, exposure and tone mapping, as a mirror's should.
	HDR bool
	// Image, if not nil, gives the size, and stands for the target until that is
	// closed: a sprite or a material that has the image shows the target's picture.
	Image *asset.Image
}

type target struct {
	number  int // from 1
	standIn *asset.Image
}

// NewTarget returns a black texture for [Frame.Target] or [View.Target]. Unless it is HDR it holds a finished
// picture, exposed and tone mapped. A scene that shows its own target shows the picture before. Any
// sampler reads it as linear light, whether or not it is marked @color.
func (r *Renderer) NewTarget(o TargetOptions) (*Texture, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	if o.Image != nil {
		if err := o.Image.Validate(); err != nil {
			return nil, err
		}
		o.Width, o.Height = o.Image.Width, o.Image.Height
	}
	format := vk.Format(texture.PictureFormat)
	if o.HDR {
		format = texture.LightFormat
	}
	t, err := r.adopt(r.textures.NewTarget(cmp.Or(o.Width, 512), cmp.Or(o.Height, 512), format, texture.Sampling(o.Sampler)))
	if err != nil {
		return nil, err
	}
	if o.Image != nil {
		if err := r.textures.StandIn(o.Image, t.gpu); err != nil {
			t.Close()
			return nil, err
		}
	}
	r.targets++
	t.target = &target{r.targets, o.Image}
	return t, nil
}

func (t *Texture) closeTarget() {
	if t.target == nil {
		return
	}
	t.r.graph.Forget(t.target.number)
	if img := t.target.standIn; img != nil {
		_ = t.r.textures.StandIn(img, nil) // which cannot fail
		if t.r.dev.Err == nil && img.Validate() == nil {
			_ = t.r.sprites.Refresh(img) // without memory, sprites keep the last picture
		}
	}
}

// ReadImage returns the picture in a texture from [Renderer.NewTarget], in sRGB and opaque.
// That of an HDR target is clipped. It waits for the GPU to finish.
func (t *Texture) ReadImage() (*image.RGBA, error) {
	if err := t.r.owns(t, "texture"); err != nil {
		return nil, err
	}
	if t.gpu.Drawn == 0 {
		return nil, errors.New("only a texture from NewTarget can be read as an image; keep the image that this one was made from, or call ReadBytes")
	}
	pixels, err := t.gpu.Read()
	if err != nil {
		return nil, err
	}
	if t.gpu.Image.Format == texture.LightFormat {
		pixels = texture.EncodeHalves(pixels)
	}
	width, height := t.Size()
	return &image.RGBA{Pix: pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, nil
}

func (r *Renderer) checkTarget(t *Texture, whose string) error {
	switch {
	case t == nil:
		return nil
	case t.r != r || t.target == nil:
		return fmt.Errorf("the %s is not from this renderer's NewTarget", whose)
	}
	return r.owns(t, whose)
}
