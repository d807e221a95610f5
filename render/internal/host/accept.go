package host

import (
	"fmt"
	"unsafe"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/shaderreflect"
)

const useIncludes = "use the functions of ingot/*.glsl"

// accept refuses what compiles, but that the renderer could not run on any device.
func accept(s *material.Shader) (culprit string, err error) {
	kind := KindOf(s)
	if kind != Compute {
		if culprit, err := checkVariants(s, kind); err != nil {
			return culprit, err
		}
	}
	for _, b := range declaredInputs(s) {
		if err := checkInput(s, kind, &b); err != nil {
			return b.Name, err
		}
	}
	for _, b := range s.Bindings(s.MaterialSet()) {
		if err := checkParameter(&b); err != nil {
			return b.Name, err
		}
	}
	for _, p := range s.Programs() {
		if b := p.PushConstants; b != nil && (b.Size != 4 || kind == Compute) {
			return b.Name, fmt.Errorf("the push constants %q are not the renderer's; %s", b.Name, useIncludes)
		}
	}
	return "", nil
}

func checkVariants(s *material.Shader, kind Kind) (culprit string, err error) {
	for _, name := range []string{Color, Shadow} {
		p := s.Program(name)
		if p == nil || p.Stages[0].Stage != shaderreflect.Vertex {
			return "", fmt.Errorf("it has no %q variant; compile it with CompileShader or the ingot-shader command", name)
		}
		for _, in := range p.Inputs {
			if err := checkAttribute(kind, &in); err != nil {
				return in.Name, err
			}
		}
	}
	for _, out := range s.Program(Color).Outputs {
		if out.Location != 0 || !isFloats(out.Type) {
			return out.Name, fmt.Errorf("fragment output %q is a %s at location %d, but the renderer has one target, a vec4 at 0; use ingotOutput",
				out.Name, out.Type, out.Location)
		}
	}
	return "", nil
}

func checkAttribute(kind Kind, in *material.Input) error {
	switch _, found := AttributeNamed(in.Name); {
	case kind == Sprites:
		return fmt.Errorf("it draws sprites, which have no vertex input %q; %s", in.Name, SpriteAdvice)
	case !found:
		return fmt.Errorf("vertex input %q is not something that meshes have; use one of %q", in.Name, attributeNames)
	case !isFloats(in.Type):
		return fmt.Errorf("vertex input %q is a %s; declare it as float, vec2, vec3 or vec4", in.Name, in.Type)
	case in.Component != 0:
		return fmt.Errorf("vertex input %q starts at component %d, but each takes a whole location; leave the component out", in.Name, in.Component)
	}
	return nil
}

// isFloats reports whether t is float, vec2, vec3 or vec4.
func isFloats(t *shaderreflect.Type) bool {
	return t.Kind != shaderreflect.KindMatrix && t.Scalar().Kind == shaderreflect.KindFloat && t.Scalar().Size == 4
}

func checkInput(s *material.Shader, kind Kind, b *material.Binding) error {
	id := InputNamed(b.Name)
	want, everywhere := &inputs[id], id == Frame || id == View
	switch {
	case kind == Compute && !everywhere:
		return fmt.Errorf("the compute stage asks for %q in set %d, but the renderer supplies that only while drawing; "+
			"of its files, include only ingot/frame.glsl and ingot/indirect.glsl", b.Name, b.Set)
	case kind == Sprites && !everywhere && !forSprites(*b):
		return fmt.Errorf("it draws sprites, but asks for %q, which layers lack; %s", b.Name, SpriteAdvice)
	case b.Type != b.Type.Base():
		return fmt.Errorf("the shader has %q in set %d as a %s (%s), but the renderer supplies one %s; %s", b.Name, b.Set, b.Kind, b.Type, want.kind, useIncludes)
	case want.sampler != "" && b.Type.String() != want.sampler:
		return fmt.Errorf("the shader has %q in set %d as a %s, but the renderer supplies a %s; %s", b.Name, b.Set, b.Type, want.sampler, useIncludes)
	case want.mirror != nil:
		if err := want.mirror(s); err != nil {
			return fmt.Errorf("the shader's %q in set %d is not laid out as the renderer's (%w); %s", b.Name, b.Set, err, useIncludes)
		}
	case id == Transforms:
		if has, size := b.Type.Members[0].Type.Stride, int(unsafe.Sizeof(Transform{})); has != size {
			return fmt.Errorf("the items of %q have %d bytes, not the renderer's %d; %s", b.Name, has, size, useIncludes)
		}
	}
	return nil
}

// Samples names the multisampled image of the renderer's own resolve. No material can fill it.
const Samples = "ingotSamples_"

func checkParameter(b *material.Binding) error {
	t := b.Type.Base()
	if b.Type != t && b.Type.Elem != t {
		return fmt.Errorf("%q is a %s, but Vulkan's arrays of blocks and textures have one dimension; make it [%d]", b.Name, b.Type, b.Count)
	}
	switch b.Kind {
	case shaderreflect.UniformBuffer, shaderreflect.StorageBuffer, shaderreflect.Sampler:
		return nil
	case shaderreflect.CombinedImageSampler, shaderreflect.SampledImage, shaderreflect.StorageImage:
		switch im := t.Image; {
		case im.Depth || im.Multisampled && b.Name != Samples || t.Elem.Size != 4:
		case im.Dim != shaderreflect.Dim2D && (im.Arrayed || im.Dim != shaderreflect.Dim3D && im.Dim != shaderreflect.DimCube):
		case im.Storage && im.Format == 0:
			return fmt.Errorf("storage image %q has no format; declare it with one, such as layout(rgba8)", b.Name)
		default:
			return nil
		}
	}
	return fmt.Errorf("%q is a %s, which the renderer cannot fill; use a buffer, or a sampler2D, sampler2DArray, sampler3D, samplerCube or the image of those shapes", b.Name, t)
}
