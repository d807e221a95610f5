package gpu

import "github.com/ingot3d/ingot/render/internal/vk"

// Patch is a rectangle in one layer of an image's top level.
type Patch struct{ X, Y, Width, Height, Layer int }

// Whole returns all of the first layer.
func (im *Image) Whole() Patch { return Patch{Width: im.Width, Height: im.Height} }

func (im *Image) locate(p Patch) (vk.ImageSubresourceLayers, vk.Offset3D, vk.Extent3D) {
	layer, corner := vk.ImageSubresourceLayers{AspectMask: im.aspect(), LayerCount: 1}, vk.Offset3D{X: int32(p.X), Y: int32(p.Y)}
	if im.Shape == Volume {
		corner.Z = int32(p.Layer)
	} else {
		layer.BaseArrayLayer = uint32(p.Layer)
	}
	return layer, corner, vk.Extent3D{Width: uint32(p.Width), Height: uint32(p.Height), Depth: 1}
}

// WriteImage replaces an image's pixels, makes its mipmaps, and leaves it ready to sample.
func (d *Device) WriteImage(im *Image, from Resource) {
	d.Discard(im, TransferWrite)
	top, _ := im.level(0)
	d.args.patch = vk.BufferImageCopy{BufferOffset: from.Offset, ImageSubresource: top, ImageExtent: im.extent(0)}
	d.VK.CmdCopyBufferToImage(d.Cmd, from.Buffer, im.Handle, TransferWrite.Layout, 1, &d.args.patch)
	d.MakeMipmaps(im)
}

// WritePatch records a copy into part of an image. Patches that are written with no
// Transition of the image between them must not overlap.
func (d *Device) WritePatch(im *Image, p Patch, from Resource) {
	if im.use != TransferWrite {
		d.Transition(im, TransferWrite)
	}
	c := &d.args.patch
	*c = vk.BufferImageCopy{BufferOffset: from.Offset}
	c.ImageSubresource, c.ImageOffset, c.ImageExtent = im.locate(p)
	d.VK.CmdCopyBufferToImage(d.Cmd, from.Buffer, im.Handle, TransferWrite.Layout, 1, c)
}

// ClearImage fills an image with one colour, and leaves it ready to bind.
func (d *Device) ClearImage(im *Image, color [4]float32) {
	d.Discard(im, TransferWrite)
	all := im.levels(0, im.Levels)
	d.VK.CmdClearColorImage(d.Cmd, im.Handle, TransferWrite.Layout, &color, 1, &all)
	d.Rest(im)
}

// MakeMipmaps fills the other levels of an image from its top one, and leaves it ready to sample.
func (d *Device) MakeMipmaps(im *Image) {
	if im.use != TransferWrite {
		d.Transition(im, TransferWrite)
	}
	blit := &d.args.blit
	for i := range im.Levels {
		if i > 0 {
			blit.SrcSubresource, blit.SrcOffsets = im.level(i - 1)
			blit.DstSubresource, blit.DstOffsets = im.level(i)
			d.VK.CmdBlitImage(d.Cmd, im.Handle, TransferRead.Layout, im.Handle, TransferWrite.Layout, 1, blit, vk.FILTER_LINEAR)
		}
		d.transitionLevels(im, i, 1, TransferWrite, TransferRead)
	}
	im.use = TransferRead
	d.Rest(im)
}

// ReadImage waits for the GPU and copies every layer of an image's top level to pixels, which it must fill exactly.
func (d *Device) ReadImage(im *Image, pixels []byte) error {
	b := Buffer{Location: Readback}
	if err := d.Allocate(&b, len(pixels)); err != nil {
		return err
	}
	defer d.Free(&b)
	d.Transition(im, TransferRead)
	top, _ := im.level(0)
	d.VK.CmdCopyImageToBuffer(d.Cmd, im.Handle, TransferRead.Layout, b.Handle, 1, &vk.BufferImageCopy{ImageSubresource: top, ImageExtent: im.extent(0)})
	d.Barrier(TransferWrite, HostRead)
	d.Rest(im)
	if err := d.Finish(); err != nil {
		return err
	}
	err := d.Invalidate(&b)
	copy(pixels, b.Bytes)
	return err
}

// CopyPatch copies bits between images whose pixels are of one size. Both must be ready for the transfer.
func (d *Device) CopyPatch(from *Image, source Patch, to *Image, place Patch) {
	c := &d.args.imageCopy
	c.DstSubresource, c.DstOffset, _ = to.locate(place)
	c.SrcSubresource, c.SrcOffset, c.Extent = from.locate(source)
	d.VK.CmdCopyImage(d.Cmd, from.Handle, TransferRead.Layout, to.Handle, TransferWrite.Layout, 1, c)
}

// ConvertPatch is CopyPatch for the colours of a whole plain image, in any format.
func (d *Device) ConvertPatch(from, to *Image, place Patch) {
	b := &d.args.blit
	b.SrcSubresource, b.SrcOffsets = from.level(0)
	b.DstSubresource, b.DstOffsets[0], _ = to.locate(place)
	b.DstOffsets[1] = vk.Offset3D{X: int32(place.X + place.Width), Y: int32(place.Y + place.Height), Z: 1}
	d.VK.CmdBlitImage(d.Cmd, from.Handle, TransferRead.Layout, to.Handle, TransferWrite.Layout, 1, b, vk.FILTER_NEAREST)
}

// FlipLayer copies the top level of a layer, left to right or else upside down. Both images must be ready for the transfer.
func (d *Device) FlipLayer(from *Image, source int, to *Image, layer int, vertically bool) {
	b, width, height := &d.args.blit, int32(from.Width), int32(from.Height)
	b.SrcSubresource, _, _ = from.locate(Patch{Layer: source})
	b.DstSubresource, _, _ = to.locate(Patch{Layer: layer})
	b.SrcOffsets, b.DstOffsets = [2]vk.Offset3D{{}, {X: width, Y: height, Z: 1}}, [2]vk.Offset3D{{X: width}, {Y: height, Z: 1}}
	if vertically {
		b.DstOffsets = [2]vk.Offset3D{{Y: height}, {X: width, Z: 1}}
	}
	d.VK.CmdBlitImage(d.Cmd, from.Handle, TransferRead.Layout, to.Handle, TransferWrite.Layout, 1, b, vk.FILTER_NEAREST)
}

// CopyLayers copies every layer of an array to the top left of the same layer of one that is no smaller.
func (d *Device) CopyLayers(from, to *Image) {
	d.Transition(from, TransferRead)
	d.Transition(to, TransferWrite)
	layers, _ := from.level(0)
	d.VK.CmdCopyImage(d.Cmd, from.Handle, TransferRead.Layout, to.Handle, TransferWrite.Layout, 1,
		&vk.ImageCopy{SrcSubresource: layers, DstSubresource: layers, Extent: from.extent(0)})
	d.Rest(to)
}
