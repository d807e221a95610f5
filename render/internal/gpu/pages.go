package gpu

import "github.com/ingot3d/ingot/render/internal/vk"

// Patch is a rectangle in one page of an image.
type Patch struct{ X, Y, Width, Height, Page int }

// WritePatch records a copy into part of an image. Patches that are written with no
// Transition of the image between them must not overlap.
func (d *Device) WritePatch(im *Image, p Patch, from Resource) {
	if im.use != TransferWrite {
		d.Transition(im, TransferWrite)
	}
	d.args.patch = vk.BufferImageCopy{
		BufferOffset:     from.Offset,
		ImageSubresource: vk.ImageSubresourceLayers{AspectMask: im.aspect(), BaseArrayLayer: uint32(p.Page), LayerCount: 1},
		ImageOffset:      vk.Offset3D{X: int32(p.X), Y: int32(p.Y)},
		ImageExtent:      vk.Extent3D{Width: uint32(p.Width), Height: uint32(p.Height), Depth: 1},
	}
	d.VK.CmdCopyBufferToImage(d.Cmd, from.Buffer, im.Handle, TransferWrite.Layout, 1, &d.args.patch)
}

// CopyPages copies every page of an image to the top left of the same page of one that is no smaller.
func (d *Device) CopyPages(from, to *Image) {
	d.Transition(from, TransferRead)
	d.Transition(to, TransferWrite)
	pages := vk.ImageSubresourceLayers{AspectMask: from.aspect(), LayerCount: from.Pages}
	d.VK.CmdCopyImage(d.Cmd, from.Handle, TransferRead.Layout, to.Handle, TransferWrite.Layout, 1,
		&vk.ImageCopy{SrcSubresource: pages, DstSubresource: pages, Extent: from.extent()})
	d.Transition(to, Sampled)
}
