package texture

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// form is what a shader's declaration asks of an image.
type form struct {
	shape  gpu.Shape
	format vk.Format
}

func shapeOf(b *material.Binding) gpu.Shape {
	switch im := b.Type.Base().Image; {
	case im.Dim == shaderreflect.DimCube:
		return gpu.Cube
	case im.Dim == shaderreflect.Dim3D:
		return gpu.Volume
	case im.Arrayed:
		return gpu.Array
	}
	return gpu.Plain
}

// numbersOf returns whether a texture gives floats, ints or uints.
func numbersOf(b *material.Binding) shaderreflect.Kind { return b.Type.Base().Elem.Kind }

// For returns the texture as a binding declares it. Another form is a copy and not a view, as
// its mipmaps differ: sRGB averages light, data averages numbers, and a layer keeps to itself.
func (t *Texture) For(b *material.Binding) (gpu.Resource, error) {
	switch {
	case b.Kind == shaderreflect.Sampler:
		return gpu.Resource{Sampler: t.sampler}, nil
	case t.Image.IsStorage():
		return t.storageFor(b)
	case b.Kind == shaderreflect.StorageImage:
		return gpu.Resource{}, errors.New("a shader can write only to a texture from NewStorageTexture")
	}
	want := form{shapeOf(b), t.Image.Format}
	switch numbers := numbersOf(b); {
	case t.Drawn > 0 && (want.shape != gpu.Plain || numbers != shaderreflect.KindFloat):
		return gpu.Resource{}, fmt.Errorf("a target is for a sampler2D, not a %s", b.Type.Base())
	case want.format == LightFormat && numbers != shaderreflect.KindFloat:
		return gpu.Resource{}, fmt.Errorf("the image holds floats, but a %s reads bytes", b.Type.Base())
	case numbers == shaderreflect.KindUint:
		want.format = vk.FORMAT_R8G8B8A8_UINT
	case numbers == shaderreflect.KindInt:
		want.format = vk.FORMAT_R8G8B8A8_SINT
	case t.Drawn == 0 && want.format != LightFormat:
		want.format = byteFormat(!b.Hint.Color)
	}
	im, err := t.inForm(want)
	if err != nil {
		return gpu.Resource{}, err
	}
	return t.sampling(im)
}

// sampling falls back on the nearest texel where a format cannot be filtered, as no integers can.
func (t *Texture) sampling(im *gpu.Image) (r gpu.Resource, err error) {
	r = gpu.Resource{View: im.View, Sampler: t.sampler, Storage: im.IsStorage()}
	if d := t.store.dev; im.Format != t.Image.Format || r.Storage {
		if !d.Supports(im.Format, vk.FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) {
			r.Sampler, err = d.Sampler(gpu.SamplerOptions{WrapU: t.options.WrapU, WrapV: t.options.WrapV, NoMipmaps: true})
		}
	}
	return r, err
}

func (t *Texture) inForm(want form) (*gpu.Image, error) {
	d, whole := t.store.dev, t.Image
	has := func(im *gpu.Image) bool { return form{im.Shape, im.Format} == want }
	if has(whole) {
		return whole, nil
	}
	if i := slices.IndexFunc(t.copies, has); i >= 0 {
		return t.copies[i], nil
	}
	layout, err := t.layout(want.shape)
	if err != nil {
		return nil, err
	}
	o := gpu.ImageOptions{Width: layout.width, Height: layout.height, Layers: uint32(layout.layers), Shape: want.shape, Format: want.format, Usage: uploadedUsage}
	if layout.panorama {
		o.Usage |= vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT
		if want.format == vk.FORMAT_R8G8B8A8_UINT || want.format == vk.FORMAT_R8G8B8A8_SINT {
			return nil, errors.New("a panorama cannot give a cube of integers; give its six faces")
		}
	}
	if t.mipmaps {
		o.Levels = d.MipLevels(o.Format, o.Width, o.Height)
	}
	im, err := d.NewImage(o)
	if err == nil {
		err = t.fill(im)
	}
	if err != nil {
		d.FreeImage(im)
		return nil, err
	}
	t.copies = append(t.copies, im)
	return im, nil
}

func (t *Texture) layout(shape gpu.Shape) (layout, error) {
	l, err := layoutOf(t.Image.Width, t.Image.Height*int(t.Image.Layers), shape)
	l.apart = t.Image.Shape == gpu.Array
	return l, err
}

// fill brings a copy up to date.
func (t *Texture) fill(im *gpu.Image) error {
	layout, err := t.layout(im.Shape)
	switch {
	case err != nil:
	case layout.panorama:
		err = t.project(im)
	case im.Shape == gpu.Cube:
		err = t.turnFaces(&layout, im)
	default:
		t.cut(&layout, im)
	}
	if err == nil {
		t.store.dev.MakeMipmaps(im)
	}
	return err
}

func (t *Texture) cut(l *layout, to *gpu.Image) {
	d := t.store.dev
	d.Transition(t.Image, gpu.TransferRead)
	d.Discard(to, gpu.TransferWrite)
	for i := range l.layers {
		d.CopyPatch(t.Image, l.patch(i), to, gpu.Patch{Layer: i})
	}
	d.Rest(t.Image)
}

// turnFaces reflects a cube in Z, since faces are published for a left-handed space and would read backwards from inside.
// They go by way of an array, as only a copy keeps the bits between formats and only a blit can flip.
func (t *Texture) turnFaces(l *layout, cube *gpu.Image) error {
	d := t.store.dev
	faces, err := d.NewImage(gpu.ImageOptions{Width: l.width, Height: l.height, Layers: 6, Shape: gpu.Array, Format: cube.Format, Usage: uploadedUsage})
	if err != nil {
		return err
	}
	defer d.FreeImage(faces)
	t.cut(l, faces)
	d.Transition(faces, gpu.TransferRead)
	d.Discard(cube, gpu.TransferWrite)
	for from, to := range [...]int{0, 1, 2, 3, 5, 4} {
		d.FlipLayer(faces, from, cube, to, from == 2 || from == 3)
	}
	return nil
}

func (t *Texture) project(cube *gpu.Image) error {
	panorama, err := t.inForm(form{gpu.Plain, cube.Format})
	if err != nil {
		return err
	}
	sampler, err := t.store.dev.Sampler(PanoramaSampling)
	if err != nil {
		return err
	}
	return t.store.project(gpu.Resource{View: panorama.View, Sampler: sampler}, cube)
}

// PanoramaSampling wraps round the horizon, and not over the poles.
var PanoramaSampling = gpu.SamplerOptions{
	Mag: vk.FILTER_LINEAR, Min: vk.FILTER_LINEAR, Mip: vk.SAMPLER_MIPMAP_MODE_LINEAR, WrapV: vk.SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
}
