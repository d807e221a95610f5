package render

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// checkShader refuses what compiles but that the renderer could not run on any device.
func checkShader(s *material.Shader) error {
	if err := host.Host.Check(s); err != nil {
		return err
	}
	if err := cmp.Or(checkPrograms(s), checkBindings(s), checkSprites(s)); err != nil {
		return fmt.Errorf("%s: %w", s.Name(), err)
	}
	return nil
}

// lastStage is Fragment for a material, and Compute for a compute shader.
func lastStage(s *material.Shader) shaderreflect.Stage {
	p := cmp.Or(s.Program(host.Color), s.Programs()[0])
	return p.Stages[len(p.Stages)-1].Stage
}

func checkPrograms(s *material.Shader) error {
	if lastStage(s) == shaderreflect.Compute {
		return nil
	}
	for _, name := range variantNames {
		p := s.Program(name)
		if p == nil || p.Stages[0].Stage != shaderreflect.Vertex {
			return fmt.Errorf("it has no %q variant; compile it with CompileShader or the ingot-shader command", name)
		}
		if _, err := newVariant(p); err != nil {
			return err
		}
	}
	for _, out := range s.Program(host.Color).Outputs {
		if out.Location != 0 || !isFloats(out.Type) {
			return fmt.Errorf("fragment output %q is a %s at location %d, but the renderer has one target, a vec4 at 0; use ingotOutput",
				out.Name, out.Type, out.Location)
		}
	}
	return nil
}

// isFloats reports whether t is float, vec2, vec3 or vec4.
func isFloats(t *shaderreflect.Type) bool {
	return t.Kind != shaderreflect.KindMatrix && t.Scalar().Kind == shaderreflect.KindFloat && t.Scalar().Size == 4
}

func checkBindings(s *material.Shader) error {
	for set := range s.MaterialSet() {
		for _, b := range s.Bindings(set) {
			if lastStage(s) == shaderreflect.Compute && b.Name != "IngotFrame" {
				return fmt.Errorf("the compute stage asks for %q in set %d, but the renderer supplies that only while drawing; "+
					"of its files, include only ingot/frame.glsl", b.Name, set)
			}
			if _, err := new(supplies).find(s, b); err != nil {
				return err
			}
		}
	}
	for _, b := range s.Bindings(s.MaterialSet()) {
		t := b.Type.Base()
		if b.Type != t && b.Type.Elem != t {
			return fmt.Errorf("%q is a %s, but Vulkan's arrays of blocks and textures have one dimension; make it [%d]", b.Name, b.Type, b.Count)
		}
		sampled := b.Kind == shaderreflect.CombinedImageSampler || b.Kind == shaderreflect.SampledImage
		plain := sampled && t.Image == (shaderreflect.ImageInfo{Dim: shaderreflect.Dim2D}) && t.Elem.Kind == shaderreflect.KindFloat
		if !plain && bufferUsages[b.Kind] == 0 && b.Kind != shaderreflect.Sampler {
			return fmt.Errorf("%q is a %s, which the renderer cannot fill; use a sampler2D or a buffer", b.Name, t)
		}
	}
	return nil
}

func forSprites(b material.Binding) bool {
	return strings.HasPrefix(strings.ToLower(b.Name), "ingotsprite")
}

func drawsSprites(s *material.Shader) bool {
	for set := range s.MaterialSet() {
		if slices.ContainsFunc(s.Bindings(set), forSprites) {
			return true
		}
	}
	return false
}

func readsPicture(s *material.Shader) bool {
	_, reads := s.Binding("ingotPostSource_")
	return reads
}

// checkSprites refuses a layer's shader that also asks for what only the 3D passes have.
func checkSprites(s *material.Shader) error {
	if !drawsSprites(s) {
		return nil
	}
	for set := range s.MaterialSet() {
		for _, b := range s.Bindings(set) {
			if !forSprites(b) && b.Name != "IngotFrame" {
				return fmt.Errorf("it draws sprites, but asks for %q, which layers lack; %s", b.Name, spriteIncludes)
			}
		}
	}
	if inputs := s.Program(host.Color).Inputs; len(inputs) > 0 {
		return fmt.Errorf("it draws sprites, which have no vertex input %q; %s", inputs[0].Name, spriteIncludes)
	}
	return nil
}

func checkStage(s *material.Shader, want shaderreflect.Stage) error {
	switch has := lastStage(s); {
	case has == want:
		return nil
	case want == shaderreflect.Compute:
		return errors.New(`a compute shader needs a "#pragma stage compute" section`)
	}
	return errors.New(`a material needs a "#pragma stage fragment" section`)
}

// checkLimits refuses what is too much for a device.
func checkLimits(s *material.Shader, d *gpu.Device) error {
	limits := &d.Limits
	var all []material.Binding
	for set := range host.Host.Sets {
		all = append(all, s.Bindings(set)...)
	}
	for _, b := range all {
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
		if b.Kind == shaderreflect.StorageBuffer && b.Flags&shaderreflect.ReadOnly == 0 && b.Stages&cannotWrite != 0 {
			return fmt.Errorf("%s cannot write to buffers in the %s stage; declare %q readonly", d.Name, b.Stages&cannotWrite, b.Name)
		}
	}
	return nil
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
		{ // The colour target counts as one more.
			"blocks and textures", kinds{shaderreflect.UniformBuffer, shaderreflect.StorageBuffer, combined, shaderreflect.SampledImage},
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
