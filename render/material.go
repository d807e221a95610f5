package render

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Material is a shader's values on the GPU: a buffer for each of its blocks
// and a texture for each of its samplers.
type Material struct {
	r       *Renderer
	serial  int
	values  *material.Values
	options MaterialOptions
	program *program // nil once closed
	state   material.State

	buffers []gpu.Buffer // one for each descriptor, and empty for a texture's
	shared  []*sharedTexture
	set     gpu.Set

	// What the GPU's copy was made from.
	changes, references uint64
	textureRevision     int
	current             bool
}

// MaterialOptions describes a material.
type MaterialOptions struct {
	// Texture resolves the texture references in the values, for a program that has its own kind.
	// It is called during Render, when the material is first drawn and when textures change, and
	// may call NewTexture. Linear is true unless the sampler is marked @color. Returning nil
	// gives the sampler's neutral default.
	//
	// It is not asked about a [*Texture], nor about an [*asset.Image] or [asset.TextureRef],
	// which the renderer uploads once, shares, and releases with the last material that has it.
	Texture func(ref material.Reference, linear bool) *Texture
}

// NewMaterial returns a material that draws with values, which come from [PBR], or from
// [material.NewValues] with a shader from [CompileShader] or [LoadShader].
// It keeps values: whatever is set in them is seen by the next frame.
func (r *Renderer) NewMaterial(values *material.Values, o MaterialOptions) (*Material, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	if values == nil {
		return nil, errors.New("the material's values are nil; get them from PBR or material.NewValues")
	}
	p, err := r.acquireProgram(values.Shader())
	if err != nil {
		return nil, err
	}
	m := &Material{r: r, serial: r.nextSerial(), values: values, options: o, program: p}
	m.state = values.State(p.variants[colorVariant].Program)
	for _, b := range values.Bindings() {
		for range b.Count {
			m.buffers = append(m.buffers, gpu.Buffer{Usage: bufferUsages[b.Kind]})
		}
	}
	r.open[m] = struct{}{}
	return m, nil
}

var bufferUsages = map[shaderreflect.ResourceKind]uint32{
	shaderreflect.UniformBuffer: vk.BUFFER_USAGE_UNIFORM_BUFFER_BIT,
	shaderreflect.StorageBuffer: vk.BUFFER_USAGE_STORAGE_BUFFER_BIT,
}

// Values returns what the material was made with.
func (m *Material) Values() *material.Values { return m.values }

// Close releases the material. Instances that still have it draw nothing.
func (m *Material) Close() {
	r := m.r
	if !r.disown(m) {
		return
	}
	for i := range m.buffers {
		r.dev.Free(&m.buffers[i])
	}
	r.dev.FreeSet(m.set)
	r.unshare(m.shared)
	r.releaseProgram(m.program)
	m.program, m.shared = nil, nil
	r.revision++
}

func (m *Material) blended() bool { return m.state.Blend != material.BlendOff }

// refresh brings the GPU's copy up to date.
func (m *Material) refresh() error {
	if m.program == nil {
		return nil
	}
	v := m.values
	rebind := !m.current || m.references != v.ReferenceChanges() || m.textureRevision != m.r.textureRevision
	var err error
	if !m.current || m.changes != v.Changes() {
		m.state = v.State(m.program.variants[colorVariant].Program)
		var resized bool
		resized, err = m.writeBuffers()
		rebind = rebind || resized
	}
	if rebind && err == nil {
		err = m.rebind()
	}
	m.changes, m.references, m.textureRevision, m.current = v.Changes(), v.ReferenceChanges(), m.r.textureRevision, err == nil
	if err != nil {
		return fmt.Errorf("%s: %w", v.Shader().Name(), err)
	}
	return nil
}

func (m *Material) writeBuffers() (resized bool, err error) {
	d, next := m.r.dev, 0
	for _, b := range m.values.Bindings() {
		for element := range b.Count {
			buffer := &m.buffers[next]
			if next++; buffer.Usage == 0 {
				continue
			}
			if ref := m.values.Reference(b.Binding, element); ref != nil {
				return false, fmt.Errorf("block %q: a %T is no buffer of the renderer's; set the block's members instead", b.Name, ref)
			}
			data := m.values.Bytes(b.Binding, element)
			// Exactly, as a shader takes the length of an array from its buffer.
			if size := max(len(data), 1); size != buffer.Size {
				if err := d.Allocate(buffer, size); err != nil {
					return false, err
				}
				resized = true
			}
			if err := d.Write(buffer, 0, data); err != nil {
				return false, err
			}
		}
	}
	return resized, nil
}

// rebind makes a new descriptor set, as a frame in flight may be using the old.
func (m *Material) rebind() error {
	r, before := m.r, m.shared
	m.shared = nil
	defer r.unshare(before)
	resources := make([]gpu.Resource, 0, len(m.buffers))
	for _, b := range m.values.Bindings() {
		for element := range b.Count {
			resource := m.buffers[len(resources)].Whole()
			if resource.Buffer == 0 {
				t, err := m.texture(m.values.Reference(b.Binding, element), b.Hint)
				if err != nil {
					return fmt.Errorf("texture %q: %w", b.Name, err)
				}
				resource = gpu.Resource{View: t.image.View, Sampler: t.sampler}
			}
			resources = append(resources, resource)
		}
	}
	set, err := r.dev.NewSet(&m.program.layout.Sets[m.values.Shader().MaterialSet()], resources)
	if err == nil {
		r.dev.FreeSet(m.set)
		m.set = set
	}
	return err
}

// texture returns an open texture for a reference.
func (m *Material) texture(ref material.Reference, hint material.Hint) (*Texture, error) {
	key := sharedKey{options: TextureOptions{Linear: !hint.Color}}
	var t *Texture
	switch ref := ref.(type) {
	case nil:
	case *Texture:
		t = ref
	case *asset.Image:
		key.image = ref
	case asset.TextureRef:
		key.image, key.options.Sampler = ref.Image, ref.Sampler
	default:
		if m.options.Texture == nil {
			return nil, fmt.Errorf("a %T is no texture; set a *render.Texture or an *asset.Image, or give MaterialOptions.Texture", ref)
		}
		t = m.options.Texture(ref, key.options.Linear)
	}
	switch {
	case t != nil && t.r != m.r:
		return nil, errors.New("it belongs to another renderer")
	case t != nil && t.image != nil:
		return t, nil
	case key.image == nil:
		key = sharedKey{neutralImages[cmp.Or(hint.Texture, "white")], TextureOptions{Linear: true, Sampler: asset.Sampler{NoMipmaps: true}}}
	}
	s, err := m.r.share(key)
	if err != nil {
		return nil, err
	}
	m.shared = append(m.shared, s)
	return s.Texture, nil
}
