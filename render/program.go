package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	sprites   bool // it draws layers, and nothing else
	post      bool // it reads the picture, so is only a full-screen pass
	layout    *gpu.Layout
	sources   [][]*gpu.Resource // for each set that the renderer fills, a supply for each descriptor
	variants  [len(variantNames)]variant
	pipelines map[pipelineKey]vk.Pipeline
}

const (
	colorVariant = iota
	shadowVariant
)

var variantNames = [...]string{colorVariant: host.Color, shadowVariant: host.Shadow}

type variant struct {
	*material.Program
	attributes []int // for each vertex input, an index into attributes
}

type pipelineKey struct {
	variant  int
	topology vk.PrimitiveTopology
	color    vk.Format // of a full-screen pass or a layer
	sprites  bool
	state    material.State // without Cull, which is set while drawing
}

// acquireProgram returns the program that all users of a shader share. Its last stage must be the one given.
func (r *Renderer) acquireProgram(s *material.Shader, stage shaderreflect.Stage) (p *program, err error) {
	if p = r.programs[s]; p == nil {
		if err := checkShader(s); err != nil {
			return nil, err
		}
	}
	if err = checkStage(s, stage); err == nil && p == nil {
		p, err = r.newProgram(s, s.MaterialSet())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name(), err)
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
	if err := checkLimits(s, r.dev); err != nil {
		return nil, err
	}
	p := &program{shader: s, serial: r.nextSerial(), sprites: drawsSprites(s), post: readsPicture(s), sources: make([][]*gpu.Resource, supplied), pipelines: map[pipelineKey]vk.Pipeline{}}
	for i, name := range variantNames {
		var err error
		if p.variants[i], err = newVariant(cmp.Or(s.Program(name), s.Programs()[0])); err != nil {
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
		i := slices.IndexFunc(attributes[:], func(a attribute) bool {
			// ingot/standard_vertex.glsl has private names for them, such as ingotMeshUV2_.
			return a.name == in.Name || strings.EqualFold("ingotMesh"+a.name+"_", in.Name)
		})
		if i < 0 {
			var names []string
			for _, a := range attributes {
				names = append(names, a.name)
			}
			return v, fmt.Errorf("vertex input %q is not something that meshes have; use one of %q", in.Name, names)
		}
		if !isFloats(in.Type) {
			return v, fmt.Errorf("vertex input %q is a %s; declare it as float, vec2, vec3 or vec4", in.Name, in.Type)
		}
		if in.Component != 0 {
			return v, fmt.Errorf("vertex input %q starts at component %d, but each takes a whole location; leave the component out", in.Name, in.Component)
		}
		v.attributes = append(v.attributes, i)
	}
	return v, nil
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
