package program

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// CheckLimits refuses what is too much for a device.
func CheckLimits(s *material.Shader, d *gpu.Device) error {
	limits := &d.Limits
	var all []material.Binding
	for set := range host.Host.Sets {
		all = append(all, layoutBindings(s, set)...)
	}
	for _, b := range all {
		if b.Kind == shaderreflect.StorageImage {
			if _, err := texture.StorageFormat(d, &b); err != nil {
				return err
			}
		}
		if b.Kind == shaderreflect.UniformBuffer && b.Size > int(limits.MaxUniformBufferRange) {
			return fmt.Errorf("block %q has %d bytes, over the device's limit of %d; make it a readonly buffer", b.Name, b.Size, limits.MaxUniformBufferRange)
		}
	}
	for _, p := range s.Programs() {
		if err := cmp.Or(checkProgramLimits(p, limits), checkVaryings(p, limits), checkFeatures(p, d)); err != nil {
			return err
		}
	}
	return checkDescriptorCounts(all, limits)
}

func checkFeatures(p *material.Program, d *gpu.Device) error {
	for _, s := range p.Stages {
		if err := d.CheckStage(gpuStage(s)); err != nil {
			return fmt.Errorf("the %s stage %w", s.Stage, err)
		}
	}
	var cannotWrite shaderreflect.Stage
	if d.Features.VertexPipelineStoresAndAtomics == 0 {
		cannotWrite |= shaderreflect.Vertex
	}
	if d.Features.FragmentStoresAndAtomics == 0 {
		cannotWrite |= shaderreflect.Fragment
	}
	for _, b := range p.Bindings {
		if isWritten(&b) && b.Stages&cannotWrite != 0 {
			return fmt.Errorf("%s cannot write to buffers in the %s stage; declare %q readonly", d.Name, b.Stages&cannotWrite, b.Name)
		}
	}
	return nil
}

func isWritten(b *material.Binding) bool {
	return (b.Kind == shaderreflect.StorageBuffer || b.Kind == shaderreflect.StorageImage) && b.Flags&shaderreflect.ReadOnly == 0
}

func checkProgramLimits(p *material.Program, limits *vk.PhysicalDeviceLimits) error {
	for _, in := range p.Inputs {
		if most := int(limits.MaxVertexInputAttributes) - 1; in.Location > most {
			return fmt.Errorf("vertex input %q is at location %d, past the device's last, %d; leave the number out", in.Name, in.Location, most)
		}
	}
	if p.Stages[0].Stage != shaderreflect.Compute {
		return nil
	}
	size, most := p.Workgroup, limits.MaxComputeWorkGroupSize
	for axis, n := range size {
		if n < 1 || n > int(most[axis]) || size[0]*size[1]*size[2] > int(limits.MaxComputeWorkGroupInvocations) {
			return fmt.Errorf("its workgroup is %d, but the device takes at most %d, and %d invocations in all; change local_size",
				size, most, limits.MaxComputeWorkGroupInvocations)
		}
	}
	return nil
}

func checkDescriptorCounts(all []material.Binding, limits *vk.PhysicalDeviceLimits) error {
	type kinds = []shaderreflect.ResourceKind
	const combined = shaderreflect.CombinedImageSampler
	for _, c := range []struct {
		what            string
		kinds           kinds
		perStage, total uint32
	}{
		{"uniform blocks", kinds{shaderreflect.UniformBuffer}, limits.MaxPerStageDescriptorUniformBuffers, limits.MaxDescriptorSetUniformBuffers},
		{"storage buffers", kinds{shaderreflect.StorageBuffer}, limits.MaxPerStageDescriptorStorageBuffers, limits.MaxDescriptorSetStorageBuffers},
		{"samplers", kinds{combined, shaderreflect.Sampler}, limits.MaxPerStageDescriptorSamplers, limits.MaxDescriptorSetSamplers},
		{"textures", kinds{combined, shaderreflect.SampledImage}, limits.MaxPerStageDescriptorSampledImages, limits.MaxDescriptorSetSampledImages},
		{"storage images", kinds{shaderreflect.StorageImage}, limits.MaxPerStageDescriptorStorageImages, limits.MaxDescriptorSetStorageImages},
		{ // The colour target counts as one more.
			"blocks and textures", kinds{shaderreflect.UniformBuffer, shaderreflect.StorageBuffer, combined, shaderreflect.SampledImage, shaderreflect.StorageImage},
			limits.MaxPerStageResources - 1, math.MaxUint32,
		},
	} {
		count := func(stages shaderreflect.Stage) (n int) {
			for _, b := range all {
				if b.Stages&stages != 0 && slices.Contains(c.kinds, b.Kind) {
					n += b.Count
				}
			}
			return n
		}
		for _, stage := range []shaderreflect.Stage{shaderreflect.Vertex, shaderreflect.Fragment, shaderreflect.Compute} {
			if n := count(stage); n > int(c.perStage) {
				return fmt.Errorf("the %s stage has %d %s, with the renderer's own, over the device's limit of %d", stage, n, c.what, c.perStage)
			}
		}
		if n := count(^shaderreflect.Stage(0)); n > int(c.total) {
			return fmt.Errorf("it has %d %s, with the renderer's own, over the device's limit of %d", n, c.what, c.total)
		}
	}
	return nil
}
