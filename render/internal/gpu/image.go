package gpu

import (
	"fmt"
	"math/bits"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// Shape is how an image's layers are sampled.
type Shape uint8

// The shapes.
const (
	Plain  Shape = iota
	Array        // by a layer's number
	Cube         // by direction; the faces are +X, -X, +Y, -Y, +Z and -Z
	Volume       // between layers too
)

// ImageOptions describes an image.
type ImageOptions struct {
	Width, Height int
	Format        vk.Format
	Usage         uint32
	Shape         Shape
	// For these, 0 means 1.
	Samples, Levels, Layers uint32
}

// Image is an image and a view of all of it. It remembers its last use.
type Image struct {
	ImageOptions
	Handle vk.Image
	View   vk.ImageView
	parts  map[[2]uint32]vk.ImageView // by level and layer, of those that were drawn to
	memory allocation
	use    Use
}

// MipLevels returns the length of a full mipmap chain, or 1 if the device cannot make one.
func (d *Device) MipLevels(format vk.Format, width, height int) uint32 {
	if !d.Supports(format, vk.FORMAT_FEATURE_BLIT_SRC_BIT|vk.FORMAT_FEATURE_BLIT_DST_BIT|vk.FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) {
		return 1
	}
	return uint32(bits.Len(uint(max(width, height))))
}

// MaxSide returns the longest side that a plain image with a usage may have.
func (d *Device) MaxSide(usage uint32) int {
	l := &d.Limits
	if usage&(vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT|vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) == 0 {
		return int(l.MaxImageDimension2D)
	}
	return int(min(l.MaxImageDimension2D, l.MaxFramebufferWidth, l.MaxFramebufferHeight))
}

func (d *Device) checkSize(o *ImageOptions) error {
	side, layers := d.MaxSide(o.Usage), d.Limits.MaxImageArrayLayers
	switch o.Shape {
	case Cube:
		side = min(side, int(d.Limits.MaxImageDimensionCube))
	case Volume:
		side, layers = int(d.Limits.MaxImageDimension3D), d.Limits.MaxImageDimension3D
	}
	if min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > side {
		return fmt.Errorf("%d x %d pixels: %s takes sides of 1 to %d", o.Width, o.Height, d.Name, side)
	}
	if o.Layers > layers {
		return fmt.Errorf("%d layers: %s takes up to %d", o.Layers, d.Name, layers)
	}
	return nil
}

// NewImage returns an image with undefined contents.
func (d *Device) NewImage(o ImageOptions) (*Image, error) {
	if err := d.checkSize(&o); err != nil {
		return nil, err
	}
	o.Samples, o.Levels, o.Layers = max(o.Samples, 1), max(o.Levels, 1), max(o.Layers, 1)
	im := &Image{ImageOptions: o}
	info := vk.ImageCreateInfo{
		ImageType: vk.IMAGE_TYPE_2D, Format: o.Format, Extent: im.extent(0),
		MipLevels: o.Levels, ArrayLayers: im.arrayLayers(), Samples: o.Samples, Usage: o.Usage,
	}
	switch o.Shape {
	case Cube:
		info.Flags = vk.IMAGE_CREATE_CUBE_COMPATIBLE_BIT
	case Volume:
		info.ImageType = vk.IMAGE_TYPE_3D
	}
	err := d.VK.CreateImage(d.Handle, &info, &im.Handle)
	if err != nil {
		return nil, explain(err)
	}
	var need vk.MemoryRequirements
	d.VK.GetImageMemoryRequirements(d.Handle, im.Handle, &need)
	if im.memory, err = d.allocate(need, OnDevice, true); err == nil {
		err = d.VK.BindImageMemory(d.Handle, im.Handle, im.memory.block.memory, im.memory.Offset)
	}
	if err == nil {
		err = d.createView(im)
	}
	if err != nil {
		d.FreeImage(im)
		return nil, explain(err)
	}
	return im, nil
}

func (d *Device) createView(im *Image) error {
	kinds := [...]vk.ImageViewType{Plain: vk.IMAGE_VIEW_TYPE_2D, Array: vk.IMAGE_VIEW_TYPE_2D_ARRAY, Cube: vk.IMAGE_VIEW_TYPE_CUBE, Volume: vk.IMAGE_VIEW_TYPE_3D}
	return made(&im.View, d.VK.CreateImageView(d.Handle, &vk.ImageViewCreateInfo{
		Image: im.Handle, ViewType: kinds[im.Shape], Format: im.Format, SubresourceRange: im.levels(0, im.Levels),
	}, &im.View))
}

// partOf returns the view of one level and layer.
func (d *Device) partOf(im *Image, level, layer uint32) (vk.ImageView, error) {
	if im.IsSingle() {
		return im.View, nil
	}
	if view, ok := im.parts[[2]uint32{level, layer}]; ok {
		return view, nil
	}
	var view vk.ImageView
	if err := d.VK.CreateImageView(d.Handle, &vk.ImageViewCreateInfo{
		Image: im.Handle, ViewType: vk.IMAGE_VIEW_TYPE_2D, Format: im.Format,
		SubresourceRange: vk.ImageSubresourceRange{AspectMask: im.aspect(), BaseMipLevel: level, LevelCount: 1, BaseArrayLayer: layer, LayerCount: 1},
	}, &view); err != nil {
		return 0, explain(err)
	}
	if im.parts == nil {
		im.parts = map[[2]uint32]vk.ImageView{}
	}
	im.parts[[2]uint32{level, layer}] = view
	return view, nil
}

// FreeImage destroys an image, which may be nil, once the frames that may use it are done.
func (d *Device) FreeImage(im *Image) {
	if im != nil {
		d.Retire(func() {
			for _, view := range im.parts {
				d.VK.DestroyImageView(d.Handle, view)
			}
			d.VK.DestroyImageView(d.Handle, im.View)
			d.VK.DestroyImage(d.Handle, im.Handle)
			d.release(im.memory)
		})
	}
}

// IsSingle reports whether the image is plain, with one level.
func (im *Image) IsSingle() bool { return im.Shape == Plain && im.Levels == 1 }

// IsStorage reports whether shaders can write to the image.
func (im *Image) IsStorage() bool { return im.Usage&vk.IMAGE_USAGE_STORAGE_BIT != 0 }

// Rest leaves an image as descriptors expect to find it, if any can have it.
func (d *Device) Rest(im *Image) {
	if im.IsStorage() {
		d.Transition(im, Anything)
	} else if im.Usage&vk.IMAGE_USAGE_SAMPLED_BIT != 0 {
		d.Transition(im, Sampled)
	}
}

func (im *Image) aspect() uint32 {
	if im.Format == vk.FORMAT_D16_UNORM || im.Format == vk.FORMAT_X8_D24_UNORM_PACK32 || im.Format == vk.FORMAT_D32_SFLOAT {
		return vk.IMAGE_ASPECT_DEPTH_BIT
	}
	return vk.IMAGE_ASPECT_COLOR_BIT
}

func (im *Image) arrayLayers() uint32 {
	if im.Shape == Volume {
		return 1
	}
	return max(im.Layers, 1)
}

func (im *Image) extent(level uint32) vk.Extent3D {
	size := vk.Extent3D{Width: uint32(max(im.Width>>level, 1)), Height: uint32(max(im.Height>>level, 1)), Depth: 1}
	if im.Shape == Volume {
		size.Depth = max(im.Layers>>level, 1)
	}
	return size
}

func (im *Image) levels(first, count uint32) vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{AspectMask: im.aspect(), BaseMipLevel: first, LevelCount: count, LayerCount: im.arrayLayers()}
}

// level returns all the layers of a level, and their corners.
func (im *Image) level(i uint32) (vk.ImageSubresourceLayers, [2]vk.Offset3D) {
	size := im.extent(i)
	return vk.ImageSubresourceLayers{AspectMask: im.aspect(), MipLevel: i, LayerCount: im.arrayLayers()},
		[2]vk.Offset3D{1: {X: int32(size.Width), Y: int32(size.Height), Z: int32(size.Depth)}}
}
