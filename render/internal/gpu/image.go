package gpu

import (
	"fmt"
	"math/bits"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// ImageOptions describes an image.
type ImageOptions struct {
	Width, Height int
	Format        vk.Format
	Usage         uint32
	Samples       uint32 // 0 means 1
	Levels        uint32 // 0 means 1
	Pages         uint32 // above 0 makes it an array
}

// Image is a two-dimensional image and a view of all of it. It remembers its last use.
type Image struct {
	ImageOptions
	Handle vk.Image
	View   vk.ImageView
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

// MaxSide returns the longest side that an image with a usage may have.
func (d *Device) MaxSide(usage uint32) int {
	l := &d.Limits
	if usage&(vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT|vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) == 0 {
		return int(l.MaxImageDimension2D)
	}
	return int(min(l.MaxImageDimension2D, l.MaxFramebufferWidth, l.MaxFramebufferHeight))
}

// NewImage returns an image with undefined contents.
func (d *Device) NewImage(o ImageOptions) (*Image, error) {
	if limit := d.MaxSide(o.Usage); min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > limit {
		return nil, fmt.Errorf("%d x %d pixels: %s takes sides of 1 to %d", o.Width, o.Height, d.Name, limit)
	}
	o.Samples, o.Levels = max(o.Samples, 1), max(o.Levels, 1)
	im := &Image{ImageOptions: o}
	err := d.VK.CreateImage(d.Handle, &vk.ImageCreateInfo{
		ImageType: vk.IMAGE_TYPE_2D, Format: o.Format, Extent: im.extent(),
		MipLevels: o.Levels, ArrayLayers: max(o.Pages, 1), Samples: o.Samples, Usage: o.Usage,
	}, &im.Handle)
	if err != nil {
		return nil, explain(err)
	}
	var need vk.MemoryRequirements
	d.VK.GetImageMemoryRequirements(d.Handle, im.Handle, &need)
	if im.memory, err = d.allocate(need, OnDevice, true); err == nil {
		err = d.VK.BindImageMemory(d.Handle, im.Handle, im.memory.block.memory, im.memory.offset)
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
	kind := vk.ImageViewType(vk.IMAGE_VIEW_TYPE_2D)
	if im.Pages > 0 {
		kind = vk.IMAGE_VIEW_TYPE_2D_ARRAY
	}
	return made(&im.View, d.VK.CreateImageView(d.Handle, &vk.ImageViewCreateInfo{
		Image: im.Handle, ViewType: kind, Format: im.Format,
		SubresourceRange: vk.ImageSubresourceRange{AspectMask: im.aspect(), LevelCount: im.Levels, LayerCount: max(im.Pages, 1)},
	}, &im.View))
}

// FreeImage destroys an image, which may be nil, once the frames that may use it are done.
func (d *Device) FreeImage(im *Image) {
	if im != nil {
		d.Retire(func() {
			d.VK.DestroyImageView(d.Handle, im.View)
			d.VK.DestroyImage(d.Handle, im.Handle)
			d.release(im.memory)
		})
	}
}

func (im *Image) aspect() uint32 {
	if im.Usage&vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT != 0 {
		return vk.IMAGE_ASPECT_DEPTH_BIT
	}
	return vk.IMAGE_ASPECT_COLOR_BIT
}

func (im *Image) extent() vk.Extent3D {
	return vk.Extent3D{Width: uint32(im.Width), Height: uint32(im.Height), Depth: 1}
}

func (im *Image) level(i uint32) (vk.ImageSubresourceLayers, [2]vk.Offset3D) {
	return vk.ImageSubresourceLayers{AspectMask: im.aspect(), MipLevel: i, LayerCount: 1},
		[2]vk.Offset3D{1: {X: int32(max(im.Width>>i, 1)), Y: int32(max(im.Height>>i, 1)), Z: 1}}
}

// WriteImage replaces an image's pixels, makes its mipmaps, and leaves it ready to sample.
func (d *Device) WriteImage(im *Image, pixels []byte) error {
	from, err := d.Stage(pixels)
	if err != nil {
		return err
	}
	d.discard(im, TransferWrite)
	top, _ := im.level(0)
	d.VK.CmdCopyBufferToImage(d.Cmd, from.Buffer, im.Handle, TransferWrite.Layout, 1,
		&vk.BufferImageCopy{BufferOffset: from.Offset, ImageSubresource: top, ImageExtent: im.extent()})
	d.MakeMipmaps(im)
	return nil
}

// MakeMipmaps fills the other levels of an image whose top one was just copied to, and leaves it ready to sample.
func (d *Device) MakeMipmaps(im *Image) {
	var blit vk.ImageBlit
	for i := range im.Levels {
		if i > 0 {
			blit.SrcSubresource, blit.SrcOffsets = im.level(i - 1)
			blit.DstSubresource, blit.DstOffsets = im.level(i)
			d.VK.CmdBlitImage(d.Cmd, im.Handle, TransferRead.Layout, im.Handle, TransferWrite.Layout, 1, &blit, vk.FILTER_LINEAR)
		}
		d.transitionLevels(im, i, 1, TransferWrite, TransferRead)
	}
	im.use = TransferRead
	d.Transition(im, Sampled)
}

// ReadImage waits for the GPU and copies an image's top level to pixels, which it must fill exactly.
func (d *Device) ReadImage(im *Image, pixels []byte) error {
	b := Buffer{Location: Readback}
	if err := d.Allocate(&b, len(pixels)); err != nil {
		return err
	}
	defer d.Free(&b)
	d.Transition(im, TransferRead)
	top, _ := im.level(0)
	d.VK.CmdCopyImageToBuffer(d.Cmd, im.Handle, TransferRead.Layout, b.Handle, 1, &vk.BufferImageCopy{ImageSubresource: top, ImageExtent: im.extent()})
	d.Barrier(TransferWrite, HostRead)
	if err := d.Finish(); err != nil {
		return err
	}
	err := d.Invalidate(&b)
	copy(pixels, b.Bytes)
	return err
}

// CopyImage copies the bits of the whole of one image to a place in another, whose pixels are of the same size.
func (d *Device) CopyImage(from, to *Image, x, y int) {
	d.Transition(from, TransferRead)
	d.Transition(to, TransferWrite)
	top, _ := from.level(0)
	d.args.imageCopy = vk.ImageCopy{SrcSubresource: top, DstSubresource: top, DstOffset: vk.Offset3D{X: int32(x), Y: int32(y)}, Extent: from.extent()}
	d.VK.CmdCopyImage(d.Cmd, from.Handle, TransferRead.Layout, to.Handle, TransferWrite.Layout, 1, &d.args.imageCopy)
}

// CopyToLevel copies the whole of one image to a mipmap level of another, of the same size.
func (d *Device) CopyToLevel(from, to *Image, level uint32) {
	d.Transition(from, TransferRead)
	d.Transition(to, TransferWrite)
	var blit vk.ImageBlit
	blit.SrcSubresource, blit.SrcOffsets = from.level(0)
	blit.DstSubresource, blit.DstOffsets = to.level(level)
	d.VK.CmdBlitImage(d.Cmd, from.Handle, TransferRead.Layout, to.Handle, TransferWrite.Layout, 1, &blit, vk.FILTER_NEAREST)
}
