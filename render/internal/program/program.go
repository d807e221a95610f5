// Package program puts shaders on the device, with their pipelines and their parameters.
// Every layout comes from a shader's reflection.
package program

import (
	"fmt"
	"log/slog"
	"slices"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Cache holds a device's programs, one for each shader in use.
type Cache struct {
	// Revision counts the changes to materials that move them in a draw list.
	Revision int

	dev      *gpu.Device
	textures *texture.Store
	log      *slog.Logger
	programs map[*material.Shader]*Program
	kernels  map[*Kernel]*loadedKernel
	warming  []*gpu.Pipeline
	serial   int
	gathered []gpu.Resource
}

// NewCache returns an empty cache. Materials tell the logger what they cannot draw.
func NewCache(d *gpu.Device, textures *texture.Store, log *slog.Logger) *Cache {
	return &Cache{dev: d, textures: textures, log: log, programs: map[*material.Shader]*Program{}, kernels: map[*Kernel]*loadedKernel{}}
}

// Close frees every program.
func (c *Cache) Close() {
	for _, p := range c.programs {
		p.free()
	}
}

// Pipelines counts those that the cache holds.
func (c *Cache) Pipelines() (n int) {
	for _, p := range c.programs {
		n += len(p.pipelines)
	}
	return n
}

func (c *Cache) nextSerial() int {
	c.serial++
	return c.serial
}

// Program is a shader on the device.
type Program struct {
	Shader *material.Shader
	Kind   host.Kind
	Serial int           // by age
	Reads  host.InputSet // in its colour variant
	// ShadowFollows is what its shadow depends on, beside its parameters.
	ShadowFollows Influences

	// CountsVertices says that it has gl_VertexIndex, which must start at 0 for each mesh.
	CountsVertices bool
	// PlainShadow says that its shadow does not depend on its parameters.
	PlainShadow bool
	// WritesNormals is false for a shader of interface 1, and for one with an output of its own.
	WritesNormals bool
	HasFeatures   bool // its code depends on a target's

	hasEffects bool // it writes to buffers or images

	cache     *Cache
	users     int
	layout    *gpu.Layout
	inputs    [][]host.Input // for each set that the renderer fills
	variants  [2]variant
	pipelines map[Key]*gpu.Pipeline
}

// variant is the colour variant, or the shadow's.
type variant struct {
	*material.Program
	stages     []gpu.Stage
	attributes []host.Attribute // for each vertex input
	read       host.AttributeSet
}

// Inputs are the renderer's resources for one pass. A program is bound to those that it asks for.
type Inputs [host.InputCount]gpu.Resource

// acquire returns the program that all users of a shader share.
func (c *Cache) acquire(s *material.Shader) (p *Program, err error) {
	if p = c.programs[s]; p == nil {
		if err := host.Host.Check(s); err != nil {
			return nil, err
		}
		if p, err = c.newProgram(s); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name(), err)
		}
		c.programs[s] = p
	}
	p.users++
	return p, nil
}

func (p *Program) release() {
	if p.users--; p.users == 0 {
		p.free()
	}
}

func (p *Program) free() {
	d := p.cache.dev
	for _, pipeline := range p.pipelines {
		d.FreePipeline(pipeline)
	}
	d.FreeLayout(p.layout)
	delete(p.cache.programs, p.Shader)
}

func (c *Cache) newProgram(s *material.Shader) (*Program, error) {
	if err := CheckLimits(s, c.dev); err != nil {
		return nil, err
	}
	p := &Program{
		Shader: s, Kind: host.KindOf(s), Serial: c.nextSerial(), cache: c, pipelines: map[Key]*gpu.Pipeline{},
		variants: [...]variant{newVariant(host.Variant(s, host.Color)), newVariant(host.Variant(s, host.Shadow))},
	}
	p.study()
	sets := make([][]vk.DescriptorSetLayoutBinding, len(host.Host.Sets))
	p.inputs = make([][]host.Input, s.MaterialSet())
	for set := range sets {
		for _, b := range layoutBindings(s, set) {
			sets[set] = append(sets[set], vk.DescriptorSetLayoutBinding{
				Binding: uint32(b.Binding), DescriptorType: vk.DescriptorType(b.Kind), DescriptorCount: uint32(b.Count), StageFlags: uint32(b.Stages),
			})
			if set < s.MaterialSet() {
				p.inputs[set] = append(p.inputs[set], host.InputNamed(b.Name))
			}
		}
	}
	point, pushed := vk.PipelineBindPoint(vk.PIPELINE_BIND_POINT_GRAPHICS), uint32(0)
	if p.Kind == host.Compute {
		point = vk.PIPELINE_BIND_POINT_COMPUTE
	}
	for _, v := range p.variants {
		if v.PushConstants != nil {
			pushed |= uint32(v.PushConstants.Stages)
		}
	}
	var err error
	p.layout, err = c.dev.NewLayout(point, sets, pushed)
	return p, err
}

// layoutBindings returns all of a shader's own set, and of the renderer's only what its code uses.
func layoutBindings(s *material.Shader, set int) []material.Binding {
	return slices.DeleteFunc(slices.Clone(s.Bindings(set)), func(b material.Binding) bool {
		return set != s.MaterialSet() && !slices.ContainsFunc(s.Programs(), func(p *material.Program) bool { return uses(p, &b) })
	})
}

func uses(p *material.Program, b *material.Binding) bool {
	return slices.ContainsFunc(p.Bindings, func(used material.Binding) bool { return used.Set == b.Set && used.Binding == b.Binding })
}

func newVariant(p *material.Program) variant {
	v := variant{Program: p}
	for _, s := range p.Stages {
		v.stages = append(v.stages, gpuStage(s))
	}
	for _, in := range p.Inputs {
		a, _ := host.AttributeNamed(in.Name)
		v.attributes, v.read = append(v.attributes, a), v.read|1<<a
	}
	return v
}

func gpuStage(s material.Stage) gpu.Stage {
	return gpu.Stage{Kind: uint32(s.Stage), Code: s.Code, Entry: s.Entry}
}

// study finds what the code needs, and drops a shadow's fragment stage if it has no effect.
func (p *Program) study() {
	color, shadow, own := &p.variants[0], &p.variants[1], p.Shader.MaterialSet()
	for _, b := range color.Bindings {
		if b.Set != own {
			p.Reads |= 1 << host.InputNamed(b.Name)
		}
	}
	p.CountsVertices = color.stages[0].CountsVertices() || shadow.stages[0].CountsVertices()
	p.WritesNormals = color.stages[len(color.stages)-1].HasConstant(host.NormalsConstant)
	p.HasFeatures = color.stages[len(color.stages)-1].HasConstant(p.Kind.FeaturesConstant())
	p.hasEffects = slices.ContainsFunc(color.Bindings, func(b material.Binding) bool { return isWritten(&b) })
	writes := func(b material.Binding) bool { return b.Stages&shaderreflect.Fragment != 0 && isWritten(&b) }
	if len(shadow.stages) == 2 && !shadow.stages[1].AffectsDepth() && !slices.ContainsFunc(shadow.Bindings, writes) {
		shadow.stages = shadow.stages[:1]
	}
	p.ShadowFollows = shadow.influences(own)
	p.PlainShadow = len(shadow.stages) == 1 && !slices.ContainsFunc(shadow.Bindings, func(b material.Binding) bool {
		return b.Set == own && b.Stages&shaderreflect.Vertex != 0
	})
}

// ReadsScene reports whether the program reads what was drawn before it.
func (p *Program) ReadsScene() bool {
	return p.Reads.Has(host.SceneDepth) || p.Reads.Has(host.SceneColor) || p.Reads.Has(host.SceneMipmaps)
}

// Attributes returns what each vertex input reads in a pass.
func (p *Program) Attributes(pass Pass) []host.Attribute { return p.variant(pass).attributes }

func (p *Program) variant(pass Pass) *variant {
	if pass == ShadowPass {
		return &p.variants[1]
	}
	return &p.variants[0]
}

// BindInputs binds the sets that the renderer fills.
func (p *Program) BindInputs(in *Inputs) error {
	c := p.cache
	for set, wanted := range p.inputs {
		c.gathered = c.gathered[:0]
		for _, input := range wanted {
			c.gathered = append(c.gathered, in[input])
		}
		if err := p.bindGathered(set); err != nil {
			return err
		}
	}
	return nil
}

func (p *Program) bindGathered(set int) error {
	d := p.cache.dev
	handle, err := d.FrameSet(&p.layout.Sets[set], p.cache.gathered)
	if err == nil {
		d.BindSet(p.layout, set, handle)
	}
	return err
}

// SetRow has all the instances that follow share one transform and look, or if it is negative, take those of the visible list.
func (p *Program) SetRow(row int32) {
	if p.layout.Pushed != 0 {
		p.cache.dev.Push(p.layout, uint32(row))
	}
}
