package render

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// parameters is the GPU's copy of a shader's own set, for a material or a compute shader.
type parameters struct {
	r       *Renderer
	values  *material.Values
	program *program // nil once closed
	resolve resolver

	slots   []slot
	shared  []*sharedTexture
	targets []*Texture // those of its textures that frames are drawn to
	set     gpu.Set
	missing error // why the first texture that shows its default instead could not be had

	// What the copy was made from.
	changes, references uint64
	bindingRevision     int
	current             bool
}

// slot is one descriptor.
type slot struct {
	binding *material.Binding
	element int

	// For a block, unless it was given a Buffer.
	own  gpu.Buffer
	sent []byte
}

var bufferUsages = map[shaderreflect.ResourceKind]uint32{
	shaderreflect.UniformBuffer: vk.BUFFER_USAGE_UNIFORM_BUFFER_BIT,
	shaderreflect.StorageBuffer: vk.BUFFER_USAGE_STORAGE_BUFFER_BIT,
}

func (r *Renderer) newParameters(values *material.Values, stage shaderreflect.Stage, resolve resolver) (parameters, error) {
	shader := values.Shader()
	bindings := values.Bindings()
	if len(bindings) != len(shader.Bindings(shader.MaterialSet())) || len(bindings) > 0 && bindings[0].Set != shader.MaterialSet() {
		return parameters{}, fmt.Errorf("%s: the values are for a set of the renderer's; get them from material.NewValues", shader.Name())
	}
	program, err := r.acquireProgram(shader, stage)
	if err != nil {
		return parameters{}, err
	}
	p := parameters{r: r, values: values, program: program, resolve: resolve}
	for i := range bindings {
		for element := range bindings[i].Count {
			p.slots = append(p.slots, slot{binding: &bindings[i], element: element, own: gpu.Buffer{Usage: bufferUsages[bindings[i].Kind]}})
		}
	}
	return p, nil
}

// release frees all that p has, once the frames that may use it are done.
func (p *parameters) release() {
	r := p.r
	for i := range p.slots {
		r.dev.Free(&p.slots[i].own)
	}
	r.dev.FreeSet(p.set)
	r.unshare(p.shared...)
	r.releaseProgram(p.program)
	*p = parameters{r: r, values: p.values, resolve: p.resolve}
}

// update brings the copy up to date. The caller places the barriers.
func (p *parameters) update() error {
	v, d := p.values, p.r.dev
	// Making a texture can submit, and so stop the device, and neither a reload nor resolve passes that on.
	if d.Err != nil {
		return d.Err
	}
	rebind := !p.current || p.references != v.ReferenceChanges() || p.bindingRevision != p.r.bindingRevision
	var err error
	if rebind || p.changes != v.Changes() {
		var resized bool
		resized, err = p.writeBlocks()
		rebind = rebind || resized
	}
	if rebind && err == nil {
		err = cmp.Or(p.rebind(), d.Err)
	}
	p.changes, p.references, p.bindingRevision, p.current = v.Changes(), v.ReferenceChanges(), p.r.bindingRevision, err == nil
	if err != nil {
		return fmt.Errorf("%s: %w", v.Shader().Name(), err)
	}
	return nil
}

// writeBlocks sends the blocks that differ from what was last sent.
func (p *parameters) writeBlocks() (resized bool, err error) {
	d := p.r.dev
	for i := range p.slots {
		s := &p.slots[i]
		if s.own.Usage == 0 {
			continue
		}
		if given, ok := p.reference(s).(bindable); ok && given.isOpen() {
			d.Free(&s.own)
			continue
		}
		data := p.values.Bytes(s.binding.Binding, s.element)
		if size := max(len(data), 1); size != s.own.Size {
			if err := d.Allocate(&s.own, size); err != nil {
				return false, fmt.Errorf("block %q: %w", s.binding.Name, err)
			}
			s.sent, resized = s.sent[:0], true
		}
		if !bytes.Equal(s.sent, data) {
			if err := d.Write(&s.own, 0, data); err != nil {
				return false, err
			}
			s.sent = append(s.sent[:0], data...)
		}
	}
	return resized, nil
}

func (p *parameters) reference(s *slot) material.Reference {
	return p.values.Reference(s.binding.Binding, s.element)
}

// rebind makes a new descriptor set, as a frame in flight may be using the old.
func (p *parameters) rebind() error {
	r, before := p.r, p.shared
	p.shared, p.targets, p.missing = nil, nil, nil
	resources, err := p.gather()
	var set gpu.Set
	if err == nil {
		set, err = r.dev.NewSet(&p.program.layout.Sets[p.program.shader.MaterialSet()], resources)
	}
	if err != nil {
		r.unshare(p.shared...)
		p.shared = before
		return err
	}
	r.unshare(before...)
	r.dev.FreeSet(p.set)
	p.set = set
	return nil
}

func (p *parameters) gather() (resources []gpu.Resource, err error) {
	resources = make([]gpu.Resource, len(p.slots))
	for i := range p.slots {
		s := &p.slots[i]
		what, find := "texture", p.image
		if s.own.Usage != 0 {
			what, find = "block", p.block
		}
		if resources[i], err = find(s); err != nil {
			return nil, fmt.Errorf("%s %q: %w", what, s.binding.Name, err)
		}
	}
	return resources, nil
}

func (p *parameters) block(s *slot) (gpu.Resource, error) {
	switch ref := p.reference(s).(type) {
	case nil:
	case bindable:
		if ref.isOpen() {
			return ref.bind(p.r, p.program.shader, s.binding)
		}
	default:
		return gpu.Resource{}, fmt.Errorf("a %T is no buffer; set a *render.Buffer, or the block's members", ref)
	}
	whole := s.own.Whole()
	if runtimeArray(s.binding) != nil && s.own.Size <= padded(s.binding.Size) {
		whole.Size = uint64(max(s.binding.Size, 1)) // or the padding would count towards its length
	}
	return whole, nil
}

// runtimeArray returns the member that takes its length from the buffer, or nil.
func runtimeArray(b *material.Binding) *shaderreflect.Member {
	members := b.Type.Base().Members
	if n := len(members) - 1; n >= 0 && members[n].Type.Kind == shaderreflect.KindRuntimeArray {
		return &members[n]
	}
	return nil
}
