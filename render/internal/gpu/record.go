package gpu

import "github.com/ingot3d/ingot/render/internal/vk"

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
	blit         vk.ImageBlit
	pushed       uint32
	dependency   vk.DependencyInfo
	barrier      vk.MemoryBarrier2
	imageBarrier vk.ImageMemoryBarrier2
	rendering    vk.RenderingInfo
	color, depth vk.RenderingAttachmentInfo
	scissor      vk.Rect2D
	clear        vk.ClearAttachment
	clearRect    vk.ClearRect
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
	// Indirect is a draw's reading of its command, and of what culling has listed for it.
	Indirect = Use{vk.PIPELINE_STAGE_2_DRAW_INDIRECT_BIT | shaderStages, vk.ACCESS_2_INDIRECT_COMMAND_READ_BIT | vk.ACCESS_2_SHADER_READ_BIT, 0}
	Vertices = Use{vk.PIPELINE_STAGE_2_VERTEX_INPUT_BIT, vk.ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT, 0}
	// DepthResolve has the colour stage too, which is where Vulkan resolves depth.
	DepthResolve = Use{DepthTarget.Stages | ColorTarget.Stages, DepthTarget.Access | ColorTarget.Access, DepthTarget.Layout}
	DepthTarget  = Use{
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

// Discard is Transition for an image whose contents are about to be replaced.
func (d *Device) Discard(im *Image, to Use) {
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
		SubresourceRange: im.levels(first, count),
	}
	a.dependency = vk.DependencyInfo{ImageMemoryBarrierCount: 1, PImageMemoryBarriers: &a.imageBarrier}
	d.VK.CmdPipelineBarrier2(d.Cmd, &a.dependency)
}
