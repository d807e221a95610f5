package program

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// parameters is the GPU's copy of a shader's own set, for a material or a compute shader.
type parameters struct {
	Program *Program // nil once closed

	cache   *Cache
	values  *material.Values
	resolve Resolver

	slots   []slot
	shared  []*texture.Shared
	targets []*gpu.Image // those of its textures that frames are drawn to
	set     gpu.Set
	missing error // why the first texture that shows its default instead could not be had
	// The first block in use whose runtime array has no elements; and the first that was not even told to have none.
	empty, unsized *material.Binding

	// What the copy was made from.
	changes, references uint64
	sources             sources
	bindingRevision     int
	bound               int // the cache's serial when the set was written
	current             bool
}

// Resolver finds what the references in a shader's values stand for, other than images.
type Resolver interface {
	// Texture may return nil, for the default.
	Texture(ref material.Reference, linear bool) (*texture.Texture, error)
	Buffer(ref material.Reference) (*Buffer, error)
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

func (c *Cache) newParameters(values *material.Values, compute bool, resolve Resolver) (parameters, error) {
	shader := values.Shader()
	bindings := values.Bindings()
	if len(bindings) != len(shader.Bindings(shader.MaterialSet())) || len(bindings) > 0 && bindings[0].Set != shader.MaterialSet() {
		return parameters{}, fmt.Errorf("%s: the values are for a set of the renderer's; get them from material.NewValues", shader.Name())
	}
	if is := host.KindOf(shader) == host.Compute; is && !compute {
		return parameters{}, fmt.Errorf(`%s: a material needs a "#pragma stage fragment" section`, shader.Name())
	} else if compute && !is {
		return parameters{}, fmt.Errorf(`%s: a compute shader needs a "#pragma stage compute" section`, shader.Name())
	}
	if _, ok := shader.Binding(host.Samples); ok {
		return parameters{}, fmt.Errorf("%s: the name %q is the renderer's; choose another", shader.Name(), host.Samples)
	}
	program, err := c.acquire(shader)
	if err != nil {
		return parameters{}, err
	}
	p := parameters{cache: c, values: values, Program: program, resolve: resolve}
	for i := range bindings {
		for element := range bindings[i].Count {
			p.slots = append(p.slots, slot{binding: &bindings[i], element: element, own: gpu.Buffer{Usage: bufferUsages[bindings[i].Kind]}})
		}
	}
	return p, nil
}

// release frees all that p has, once the frames that may use it are done.
func (p *parameters) release() {
	c := p.cache
	for i := range p.slots {
		c.dev.Free(&p.slots[i].own)
	}
	c.dev.FreeSet(p.set)
	c.textures.Unshare(p.shared...)
	p.Program.release()
	*p = parameters{cache: c, values: p.values, resolve: p.resolve}
}

// BindSet binds the parameters.
func (p *parameters) BindSet() {
	p.cache.dev.BindSet(p.Program.layout, p.Program.Shader.MaterialSet(), p.set.Handle)
}

// update brings the copy up to date. The caller places the barriers.
func (p *parameters) update() error {
	v, d := p.values, p.cache.dev
	// Making a texture can submit, and so stop the device, and neither a reload nor resolve passes that on.
	if d.Err != nil {
		return d.Err
	}
	rebind := !p.current || p.references != v.ReferenceChanges() || p.bindingRevision != p.cache.textures.Revision && p.outdated()
	var err error
	if rebind || p.changes != v.Changes() {
		var resized bool
		resized, err = p.writeBlocks()
		rebind = rebind || resized
	}
	if rebind && err == nil {
		err = cmp.Or(p.rebind(), d.Err)
	}
	p.changes, p.references, p.bindingRevision, p.current = v.Changes(), v.ReferenceChanges(), p.cache.textures.Revision, err == nil
	if err != nil {
		return fmt.Errorf("%s: %w", v.Shader().Name(), err)
	}
	return nil
}

// writeBlocks sends the blocks that differ from what was last sent.
func (p *parameters) writeBlocks() (resized bool, err error) {
	d := p.cache.dev
	for i := range p.slots {
		s := &p.slots[i]
		if s.own.Usage == 0 {
			continue
		}
		if given, _ := p.buffer(s); given != nil {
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
	c, before := p.cache, p.shared
	p.shared, p.targets, p.missing, p.sources = nil, nil, nil, sources{}
	p.empty, p.unsized = nil, nil
	resources, err := p.gather()
	var set gpu.Set
	if err == nil {
		set, err = c.dev.NewSet(&p.Program.layout.Sets[p.Program.Shader.MaterialSet()], resources)
	}
	if err != nil {
		c.textures.Unshare(p.shared...)
		p.shared = before
		return err
	}
	c.textures.Unshare(before...)
	c.dev.FreeSet(p.set)
	p.set, p.bound = set, c.nextSerial()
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

// buffer returns the open buffer that a block has been given, or nil.
func (p *parameters) buffer(s *slot) (*Buffer, error) {
	ref := p.reference(s)
	if ref == nil {
		return nil, nil
	}
	b, err := p.resolve.Buffer(ref)
	if err != nil || b == nil || b.Memory.Handle == 0 {
		return nil, err
	}
	return b, nil
}

func (p *parameters) block(s *slot) (gpu.Resource, error) {
	if given, err := p.buffer(s); err != nil {
		return gpu.Resource{}, err
	} else if given != nil {
		p.sources.buffers = append(p.sources.buffers, given)
		return given.bind(p.Program.Shader, s.binding)
	}
	whole := s.own.Whole()
	if runtimeArray(s.binding) != nil && s.own.Size <= gpu.Padded(s.binding.Size) {
		whole.Size = uint64(max(s.binding.Size, 1)) // or the padding would count towards its length
	}
	if b := s.binding; runtimeArray(b) != nil && len(p.values.Bytes(b.Binding, s.element)) <= b.Size && uses(p.Program.variants[0].Program, b) {
		if p.empty = cmp.Or(p.empty, b); !p.values.Sized(b.Binding) {
			p.unsized = cmp.Or(p.unsized, b)
		}
	}
	return whole, nil
}

func (p *parameters) errNoBuffer(b *material.Binding) error {
	return fmt.Errorf("%s: %s.%s has no fixed length; give %q an open *render.Buffer with SetBuffer, or the array elements with SetLength",
		p.Program.Shader.Name(), b.Name, runtimeArray(b).Name, b.Name)
}

// missingSince returns p.missing, unless the parameters that p is to replace lack the same.
func (p *parameters) missingSince(old *parameters) error {
	if p.missing != nil && old.missing != nil && p.missing.Error() == old.missing.Error() {
		return nil
	}
	return p.missing
}

// runtimeArray returns the member that takes its length from the buffer, or nil.
func runtimeArray(b *material.Binding) *shaderreflect.Member {
	members := b.Type.Base().Members
	if n := len(members) - 1; n >= 0 && members[n].Type.Kind == shaderreflect.KindRuntimeArray {
		return &members[n]
	}
	return nil
}
