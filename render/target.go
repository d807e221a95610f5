package render

import (
	"cmp"
	"errors"
	"image"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// TargetOptions describes a texture that frames are drawn to.
type TargetOptions struct {
	Width, Height int           // pixels; 0 means 512
	Sampler       asset.Sampler // a target has no mipmaps
}

type target struct {
	canvas
	width, height int
}

// NewTarget returns a black texture for [Frame.Target]. It holds a finished picture, exposed and
// tone mapped. A frame that shows its own target shows the picture before. Any sampler
// reads it as linear light, whether or not it is marked @color.
func (r *Renderer) NewTarget(o TargetOptions) (*Texture, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	d := r.dev
	sampler, err := d.Sampler(samplerOptions(o.Sampler))
	if err != nil {
		return nil, err
	}
	width, height := cmp.Or(o.Width, 512), cmp.Or(o.Height, 512)
	var images targets
	if err := images.resize(d, width, height); err != nil {
		images.freeSized(d)
		return nil, err
	}
	d.BeginPass(gpu.Pass{Color: images.picture, Clear: [4]float32{3: 1}})
	d.EndPass()
	d.Transition(images.picture, gpu.Sampled)
	t := &Texture{r: r, texels: &texels{image: images.picture, users: 1}, sampler: sampler, target: &target{images.canvas, width, height}}
	r.open[t] = struct{}{}
	return t, nil
}

// ReadImage returns the picture in a texture from [Renderer.NewTarget], in sRGB and opaque.
// It waits for the GPU to finish.
func (t *Texture) ReadImage() (*image.RGBA, error) {
	if err := t.r.owns(t, "texture"); err != nil {
		return nil, err
	}
	if t.target == nil {
		return nil, errors.New("only a texture from NewTarget can be read; keep the image that this one was made from")
	}
	img, err := t.r.read(t.image)
	if t.r.dev.Err == nil {
		t.r.dev.Transition(t.image, gpu.Sampled)
	}
	return img, err
}

func (r *Renderer) checkTarget(t *Texture) error {
	switch {
	case t == nil:
		return nil
	case t.r != r || t.target == nil:
		return errors.New("the frame's target is not from this renderer's NewTarget")
	}
	return r.owns(t, "frame's target")
}

// swapCanvas exchanges the renderer's images and size with a target's.
func (r *Renderer) swapCanvas(t *Texture) {
	to := t.target
	r.targets.canvas, to.canvas = to.canvas, r.targets.canvas
	r.width, r.height, to.width, to.height = to.width, to.height, r.width, r.height
}
