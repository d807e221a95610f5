package render

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// program is a shader on the device. All of it comes from the shader's reflection.
type program struct {
	shader    *material.Shader
	serial    int
	users     int
	layout    *gpu.Layout
	sources   [][]*gpu.Resource // for each set that the renderer fills, a supply for each descriptor
	variants  [len(variantNames)]variant
	pipelines map[pipelineKey]vk.Pipeline
}

const (
	colorVariant = iota
	depthVariant
)

var variantNames = [...]string{colorVariant: host.Color, depthVariant: host.Depth}

type variant struct {
	*material.Program
	attributes []int // for each vertex input, an index into attributes
}

type pipelineKey struct {
	variant  int
	topology vk.PrimitiveTopology
	color    vk.Format      // of a full-screen pass
	state    material.State // without Cull, which is set while drawing
}

// acquireProgram returns the program that all materials of a shader share.
func (r *Renderer) acquireProgram(s *material.Shader) (*program, error) {
	p := r.programs[s]
	if p == nil {
		err := host.Host.Check(s)
		if err != nil {
			return nil, err
		}
		if err = checkMaterialShader(s, &r.dev.Limits); err == nil {
			p, err = r.newProgram(s, s.MaterialSet())
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name(), err)
		}
	}
	p.users++
	return p, nil
}

func (r *Renderer) releaseProgram(p *program) {
	if p.users--; p.users == 0 {
		r.freeProgram(p)
	}
}

func (r *Renderer) freeProgram(p *program) {
	for _, pipeline := range p.pipelines {
		r.dev.FreePipeline(pipeline)
	}
	r.dev.FreeLayout(p.layout)
	delete(r.programs, p.shader)
}

// newProgram makes a program whose sets below supplied are filled by the renderer.
func (r *Renderer) newProgram(s *material.Shader, supplied int) (*program, error) {
	if err := checkDescriptorCounts(s, &r.dev.Limits); err != nil {
		return nil, err
	}
	p := &program{shader: s, serial: r.nextSerial(), sources: make([][]*gpu.Resource, supplied), pipelines: map[pipelineKey]vk.Pipeline{}}
	for i, name := range variantNames {
		var err error
		if p.variants[i], err = newVariant(s.Program(name)); err != nil {
			return nil, err
		}
	}
	sets := make([][]vk.DescriptorSetLayoutBinding, len(host.Host.Sets))
	for set := range sets {
		for _, b := range s.Bindings(set) {
			sets[set] = append(sets[set], vk.DescriptorSetLayoutBinding{
				Binding: uint32(b.Binding), DescriptorType: vk.DescriptorType(b.Kind), DescriptorCount: uint32(b.Count), StageFlags: uint32(b.Stages),
			})
			if set < supplied {
				source, err := r.supplies.find(s, b)
				if err != nil {
					return nil, err
				}
				p.sources[set] = append(p.sources[set], source)
			}
		}
	}
	point := vk.PipelineBindPoint(vk.PIPELINE_BIND_POINT_GRAPHICS)
	if p.variants[colorVariant].Stages[0].Stage == shaderreflect.Compute {
		point = vk.PIPELINE_BIND_POINT_COMPUTE
	}
	var err error
	if p.layout, err = r.dev.NewLayout(point, sets); err != nil {
		return nil, err
	}
	r.programs[s] = p
	return p, nil
}

func newVariant(p *material.Program) (variant, error) {
	v := variant{Program: p}
	for _, in := range p.Inputs {
		i := slices.IndexFunc(attributes[:], func(a attribute) bool { return a.name == in.Name })
		if i < 0 {
			var names []string
			for _, a := range attributes {
				names = append(names, a.name)
			}
			return v, fmt.Errorf("vertex input %q is not something that meshes have; use one of %q", in.Name, names)
		}
		if in.Type.Kind == shaderreflect.KindMatrix || in.Type.Scalar().Kind != shaderreflect.KindFloat {
			return v, fmt.Errorf("vertex input %q is a %s; declare it as float, vec2, vec3 or vec4", in.Name, in.Type)
		}
		v.attributes = append(v.attributes, i)
	}
	return v, nil
}

// checkMaterialShader refuses what would compile but could not be drawn.
func checkMaterialShader(s *material.Shader, limits *vk.PhysicalDeviceLimits) error {
	for _, name := range variantNames {
		if s.Program(name) == nil {
			return fmt.Errorf("it has no %q variant; compile it with CompileShader or the ingot-shader command", name)
		}
	}
	if !slices.ContainsFunc(s.Program(host.Color).Stages, func(st material.Stage) bool { return st.Stage == shaderreflect.Fragment }) {
		return fmt.Errorf("a material needs a %q section", "#pragma stage fragment")
	}
	for _, b := range s.Bindings(s.MaterialSet()) {
		if err := checkMaterialBinding(b, limits); err != nil {
			return err
		}
	}
	return nil
}

func checkDescriptorCounts(s *material.Shader, limits *vk.PhysicalDeviceLimits) error {
	counts := map[shaderreflect.ResourceKind]int{}
	for set := range host.Host.Sets {
		for _, b := range s.Bindings(set) {
			counts[b.Kind] += b.Count
		}
	}
	combined := counts[shaderreflect.CombinedImageSampler]
	for _, c := range []struct {
		what  string
		count int
		limit uint32
	}{
		{"uniform blocks", counts[shaderreflect.UniformBuffer], limits.MaxPerStageDescriptorUniformBuffers},
		{"storage buffers", counts[shaderreflect.StorageBuffer], limits.MaxPerStageDescriptorStorageBuffers},
		{"samplers", combined + counts[shaderreflect.Sampler], limits.MaxPerStageDescriptorSamplers},
		{"textures", combined + counts[shaderreflect.SampledImage], limits.MaxPerStageDescriptorSampledImages},
	} {
		if c.count > int(c.limit) {
			return fmt.Errorf("%d %s, with the renderer's own, is over the device's limit of %d", c.count, c.what, c.limit)
		}
	}
	return nil
}

func checkMaterialBinding(b material.Binding, limits *vk.PhysicalDeviceLimits) error {
	t := b.Type.Base()
	switch {
	case b.Count == 0:
		return fmt.Errorf("%q is an array of no fixed length; give it one", b.Name)
	case b.Kind == shaderreflect.UniformBuffer && b.Size > int(limits.MaxUniformBufferRange):
		return fmt.Errorf("block %q has %d bytes, over the device's limit of %d; make it a readonly buffer", b.Name, b.Size, limits.MaxUniformBufferRange)
	case bufferUsages[b.Kind] != 0, b.Kind == shaderreflect.Sampler:
		return nil
	case b.Kind == shaderreflect.CombinedImageSampler, b.Kind == shaderreflect.SampledImage:
		if t.Image == (shaderreflect.ImageInfo{Dim: shaderreflect.Dim2D}) && t.Elem.Kind == shaderreflect.KindFloat {
			return nil
		}
	}
	return fmt.Errorf("%q is a %s, which a material cannot fill; use a sampler2D", b.Name, t)
}

// bindSupplied binds a program's renderer-filled sets to the supplies as they are now.
func (r *Renderer) bindSupplied(p *program) error {
	for set, sources := range p.sources {
		r.gathered = r.gathered[:0]
		for _, s := range sources {
			r.gathered = append(r.gathered, *s)
		}
		handle, err := r.dev.FrameSet(&p.layout.Sets[set], r.gathered)
		if err != nil {
			return err
		}
		r.dev.BindSet(p.layout, set, handle)
	}
	return nil
}
