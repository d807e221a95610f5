package gpu

import (
	"image"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// Load is what an attachment holds when a pass starts.
type Load uint8

// The loads.
const (
	Clear     Load = iota
	Keep           // what was drawn before
	Overwrite      // anything, as every pixel will be drawn
)

// Attachment is an image that a pass draws to, or one level and layer of it.
type Attachment struct {
	Image        *Image // nil for none
	Level, Layer uint32
	Load         Load
	Clear        [4]float32 // depth is cleared to the first, and 0 is farthest
	Drop         bool       // nothing reads it after the pass
	Resolve      *Image     // takes the average of colour samples, or the first of depth
}

// BeginPass starts drawing to the whole of its attachments, which must be ready for that.
func (d *Device) BeginPass(color, depth *Attachment) (err error) {
	a := &d.args
	a.rendering = vk.RenderingInfo{LayerCount: 1}
	if color.Image != nil {
		a.rendering.ColorAttachmentCount, a.rendering.PColorAttachments = 1, &a.color
		err = d.attach(&a.color, color, ColorTarget.Layout, vk.RESOLVE_MODE_AVERAGE_BIT)
	}
	if depth.Image != nil && err == nil {
		a.rendering.PDepthAttachment = &a.depth
		err = d.attach(&a.depth, depth, DepthTarget.Layout, vk.RESOLVE_MODE_SAMPLE_ZERO_BIT)
	}
	if err == nil {
		d.VK.CmdBeginRendering(d.Cmd, &a.rendering)
		d.DrawInColumn(0, 1)
	}
	return err
}

func (d *Device) attach(info *vk.RenderingAttachmentInfo, to *Attachment, layout vk.ImageLayout, resolve uint32) error {
	view, err := d.partOf(to.Image, to.Level, to.Layer)
	loads := [...]vk.AttachmentLoadOp{Clear: vk.ATTACHMENT_LOAD_OP_CLEAR, Keep: vk.ATTACHMENT_LOAD_OP_LOAD, Overwrite: vk.ATTACHMENT_LOAD_OP_DONT_CARE}
	*info = vk.RenderingAttachmentInfo{ImageView: view, ImageLayout: layout, LoadOp: loads[to.Load], ClearValue: to.Clear}
	if to.Drop {
		info.StoreOp = vk.ATTACHMENT_STORE_OP_DONT_CARE
	}
	if to.Resolve != nil {
		info.ResolveMode, info.ResolveImageView, info.ResolveImageLayout = resolve, to.Resolve.View, layout
	}
	size := to.Image.extent(to.Level)
	d.args.rendering.RenderArea.Extent = vk.Extent2D{Width: size.Width, Height: size.Height}
	return err
}

// DrawInColumn confines the draws that follow to one of n equal columns of the pass's attachments.
func (d *Device) DrawInColumn(i, n int) {
	size := d.args.rendering.RenderArea.Extent
	width := int(size.Width) / n
	d.DrawIn(image.Rect(i*width, 0, (i+1)*width, int(size.Height)))
}

// DrawIn fits the draws that follow to a rectangle within the pass's attachments.
func (d *Device) DrawIn(r image.Rectangle) {
	d.args.viewport = vk.Viewport{X: float32(r.Min.X), Y: float32(r.Min.Y), Width: float32(r.Dx()), Height: float32(r.Dy()), MaxDepth: 1}
	d.VK.CmdSetViewport(d.Cmd, 0, 1, &d.args.viewport)
	d.Clip(r)
}

// ClearDepth makes such a rectangle as far as can be.
func (d *Device) ClearDepth(r image.Rectangle) {
	a := &d.args
	a.clear, a.clearRect = vk.ClearAttachment{AspectMask: vk.IMAGE_ASPECT_DEPTH_BIT}, vk.ClearRect{Rect: rectOf(r), LayerCount: 1}
	d.VK.CmdClearAttachments(d.Cmd, 1, &a.clear, 1, &a.clearRect)
}

func rectOf(r image.Rectangle) vk.Rect2D {
	return vk.Rect2D{Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())}}
}

// Clip confines the draws that follow to a rectangle within the pass's attachments.
func (d *Device) Clip(r image.Rectangle) {
	d.args.scissor = rectOf(r)
	d.VK.CmdSetScissor(d.Cmd, 0, 1, &d.args.scissor)
}

// EndPass ends what BeginPass started.
func (d *Device) EndPass() { d.VK.CmdEndRendering(d.Cmd) }

// CommandSize is that of an indirect command. One without indices leaves its last word unread.
const CommandSize = 20

// Draw draws vertices with no indices.
func (d *Device) Draw(vertices, instances uint32) {
	d.VK.CmdDraw(d.Cmd, vertices, instances, 0, 0)
	d.Draws++
}

// DrawIndexed draws from the index buffer.
func (d *Device) DrawIndexed(c vk.DrawIndexedIndirectCommand) {
	d.VK.CmdDrawIndexed(d.Cmd, c.IndexCount, c.InstanceCount, c.FirstIndex, c.VertexOffset, c.FirstInstance)
	d.Draws++
}

// DrawIndirect runs the first command of a buffer, with no indices.
func (d *Device) DrawIndirect(commands vk.Buffer) {
	d.VK.CmdDrawIndirect(d.Cmd, commands, 0, 1, CommandSize)
	d.Draws++
}

// MultiDraw runs a buffer's indexed commands from first up to end, in as few calls as the device allows.
func (d *Device) MultiDraw(commands vk.Buffer, first, end uint32) {
	most := uint32(1)
	if d.Features.MultiDrawIndirect != 0 {
		most = d.Limits.MaxDrawIndirectCount
	}
	for first < end {
		n := min(end-first, most)
		d.VK.CmdDrawIndexedIndirect(d.Cmd, commands, uint64(first)*CommandSize, n, CommandSize)
		first += n
		d.Draws++
	}
}
