package gpu

import (
	"image"

	"github.com/ingot3d/ingot/render/internal/vk"
)

// arguments holds the structs that commands point to, so that a frame allocates none.
type arguments struct {
	begin        vk.CommandBufferBeginInfo
	submit       vk.SubmitInfo2
	submitted    vk.CommandBufferSubmitInfo
	wait, signal vk.SemaphoreSubmitInfo
	mapped       vk.MappedMemoryRange
	copy         vk.BufferCopy
	imageCopy    vk.ImageCopy
	patch        vk.BufferImageCopy
	dependency   vk.DependencyInfo
	barrier      vk.MemoryBarrier2
	imageBarrier vk.ImageMemoryBarrier2
	rendering    vk.RenderingInfo
	color, depth vk.RenderingAttachmentInfo
	scissor      vk.Rect2D
	viewport     vk.Viewport
	allocateSet  vk.DescriptorSetAllocateInfo
	set          vk.DescriptorSet
	writes       []vk.WriteDescriptorSet
	buffers      []vk.DescriptorBufferInfo
	images       []vk.DescriptorImageInfo
}

// Use is one side of a barrier. Layout matters only for images.
type Use struct {
	Stages, Access uint64
	Layout         vk.ImageLayout
}

const shaderStages = vk.PIPELINE_STAGE_2_VERTEX_SHADER_BIT | vk.PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT | vk.PIPELINE_STAGE_2_COMPUTE_SHADER_BIT

// The ways in which a frame uses memory.
var (
	Anything      = Use{vk.PIPELINE_STAGE_2_ALL_COMMANDS_BIT, vk.ACCESS_2_MEMORY_READ_BIT | vk.ACCESS_2_MEMORY_WRITE_BIT, vk.IMAGE_LAYOUT_GENERAL}
	TransferRead  = Use{vk.PIPELINE_STAGE_2_ALL_TRANSFER_BIT, vk.ACCESS_2_TRANSFER_READ_BIT, vk.IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL}
	TransferWrite = Use{vk.PIPELINE_STAGE_2_ALL_TRANSFER_BIT, vk.ACCESS_2_TRANSFER_WRITE_BIT, vk.IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL}
	HostRead      = Use{vk.PIPELINE_STAGE_2_HOST_BIT, vk.ACCESS_2_HOST_READ_BIT, vk.IMAGE_LAYOUT_GENERAL}
	Compute       = Use{vk.PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, vk.ACCESS_2_SHADER_READ_BIT | vk.ACCESS_2_SHADER_WRITE_BIT, vk.IMAGE_LAYOUT_GENERAL}
	Sampled       = Use{shaderStages, vk.ACCESS_2_SHADER_READ_BIT, vk.IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}
	ColorTarget   = Use{
		vk.PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
		vk.ACCESS_2_COLOR_ATTACHMENT_READ_BIT | vk.ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
		vk.IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
	}
	DepthTarget = Use{
		vk.PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | vk.PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
		vk.ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | vk.ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
		vk.IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
	}
)

// Barrier orders one use of all buffers before another.
func (d *Device) Barrier(from, to Use) {
	a := &d.args
	a.barrier = vk.MemoryBarrier2{SrcStageMask: from.Stages, SrcAccessMask: from.Access, DstStageMask: to.Stages, DstAccessMask: to.Access}
	a.dependency = vk.DependencyInfo{MemoryBarrierCount: 1, PMemoryBarriers: &a.barrier}
	d.VK.CmdPipelineBarrier2(d.Cmd, &a.dependency)
}

// Transition readies an image for a use, after its last one.
func (d *Device) Transition(im *Image, to Use) {
	if im.use != to || to != Sampled {
		d.transitionLevels(im, 0, im.Levels, im.use, to)
		im.use = to
	}
}

// discard is Transition for an image whose contents are about to be replaced.
func (d *Device) discard(im *Image, to Use) {
	im.use.Layout = vk.IMAGE_LAYOUT_UNDEFINED
	d.Transition(im, to)
}

func (d *Device) transitionLevels(im *Image, first, count uint32, from, to Use) {
	a := &d.args
	a.imageBarrier = vk.ImageMemoryBarrier2{
		SrcStageMask: from.Stages, SrcAccessMask: from.Access, OldLayout: from.Layout,
		DstStageMask: to.Stages, DstAccessMask: to.Access, NewLayout: to.Layout,
		SrcQueueFamilyIndex: vk.QUEUE_FAMILY_IGNORED, DstQueueFamilyIndex: vk.QUEUE_FAMILY_IGNORED,
		Image:            im.Handle,
		SubresourceRange: vk.ImageSubresourceRange{AspectMask: im.aspect(), BaseMipLevel: first, LevelCount: count, LayerCount: vk.REMAINING_ARRAY_LAYERS},
	}
	a.dependency = vk.DependencyInfo{ImageMemoryBarrierCount: 1, PImageMemoryBarriers: &a.imageBarrier}
	d.VK.CmdPipelineBarrier2(d.Cmd, &a.dependency)
}

// Pass names the images that a run of draws replaces. Any may be nil.
type Pass struct {
	Color     *Image
	Resolve   *Image // receives the average of Color's samples, which are then dropped
	Depth     *Image // cleared to 0, which is farthest
	KeepDepth bool
	Over      bool // draws over what Color holds, and does not clear it
	Clear     [4]float32
}

// BeginPass clears the targets and starts drawing to the whole of them.
func (d *Device) BeginPass(p Pass) {
	a := &d.args
	a.rendering = vk.RenderingInfo{LayerCount: 1}
	attach := func(info *vk.RenderingAttachmentInfo, im *Image, use Use, keep bool) *vk.RenderingAttachmentInfo {
		*info = vk.RenderingAttachmentInfo{ImageView: im.View, ImageLayout: use.Layout, LoadOp: vk.ATTACHMENT_LOAD_OP_CLEAR}
		if p.Over && im == p.Color {
			d.Transition(im, use)
			info.LoadOp = vk.ATTACHMENT_LOAD_OP_LOAD
		} else {
			d.discard(im, use)
		}
		if !keep {
			info.StoreOp = vk.ATTACHMENT_STORE_OP_DONT_CARE
		}
		a.rendering.RenderArea.Extent = vk.Extent2D{Width: uint32(im.Width), Height: uint32(im.Height)}
		return info
	}
	if p.Color != nil {
		a.rendering.ColorAttachmentCount, a.rendering.PColorAttachments = 1, attach(&a.color, p.Color, ColorTarget, p.Resolve == nil)
		a.color.ClearValue = p.Clear
	}
	if p.Resolve != nil {
		d.discard(p.Resolve, ColorTarget)
		a.color.ResolveMode, a.color.ResolveImageView, a.color.ResolveImageLayout = vk.RESOLVE_MODE_AVERAGE_BIT, p.Resolve.View, ColorTarget.Layout
	}
	if p.Depth != nil {
		a.rendering.PDepthAttachment = attach(&a.depth, p.Depth, DepthTarget, p.KeepDepth)
	}
	d.VK.CmdBeginRendering(d.Cmd, &a.rendering)
	size := a.rendering.RenderArea.Extent
	a.viewport = vk.Viewport{Width: float32(size.Width), Height: float32(size.Height), MaxDepth: 1}
	d.VK.CmdSetViewport(d.Cmd, 0, 1, &a.viewport)
	d.VK.CmdSetScissor(d.Cmd, 0, 1, &a.rendering.RenderArea)
}

// DrawInColumn confines the draws that follow to one of n equal columns of the pass's targets.
func (d *Device) DrawInColumn(i, n int) {
	a := &d.args
	a.viewport.Width = float32(a.rendering.RenderArea.Extent.Width / uint32(n))
	a.viewport.X = float32(i) * a.viewport.Width
	a.scissor = a.rendering.RenderArea
	a.scissor.Offset.X, a.scissor.Extent.Width = int32(a.viewport.X), uint32(a.viewport.Width)
	d.VK.CmdSetViewport(d.Cmd, 0, 1, &a.viewport)
	d.VK.CmdSetScissor(d.Cmd, 0, 1, &a.scissor)
}

// Clip confines the draws that follow to a rectangle within the pass's targets.
func (d *Device) Clip(r image.Rectangle) {
	d.args.scissor = vk.Rect2D{Offset: vk.Offset2D{X: int32(r.Min.X), Y: int32(r.Min.Y)}, Extent: vk.Extent2D{Width: uint32(r.Dx()), Height: uint32(r.Dy())}}
	d.VK.CmdSetScissor(d.Cmd, 0, 1, &d.args.scissor)
}

// EndPass ends what BeginPass started.
func (d *Device) EndPass() { d.VK.CmdEndRendering(d.Cmd) }
