package program

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
)

// Material is a drawing shader's values on the GPU.
type Material struct {
	parameters // of Values, or of a stand-in for them while their shader is refused
	Values     *material.Values
	Serial     int // by age
	State      material.State

	refusal refusal
	logged  string // what was last said of a missing texture
	drawn   bool   // on a mesh or a layer, whichever its shader is for
}

// refusal is why a material's values could not be drawn with, and how they were then.
type refusal struct {
	err                 error
	shader              *material.Shader
	changes, references uint64
}

// NewMaterial returns a material that follows values.
func (c *Cache) NewMaterial(values *material.Values, resolve Resolver) (*Material, error) {
	p, err := c.newParameters(values, false, resolve)
	if err != nil {
		return nil, err
	}
	m := &Material{parameters: p, Values: values, Serial: c.nextSerial()}
	m.State = m.stateOf(values)
	return m, nil
}

// Err returns why the material could not be drawn as its values say, or nil.
func (m *Material) Err() error { return cmp.Or(m.refusal.err, m.missing) }

// Close releases the material, which leaves its Program nil.
func (m *Material) Close() {
	m.release()
	m.cache.Revision++
}

// Sorted reports whether surfaces of the material are drawn after the opaque ones, in order of distance.
func (m *Material) Sorted() bool {
	return m.State.Blend != material.BlendOff || m.Program != nil && m.Program.ReadsScene()
}

// Shows reports whether the material samples a target.
func (m *Material) Shows(target *gpu.Image) bool { return slices.Contains(m.targets, target) }

func (p *parameters) stateOf(values *material.Values) material.State {
	return values.State(p.Program.variants[0].Program)
}

// RefreshAs is Refresh for a material that is about to draw meshes or sprites.
func (m *Material) RefreshAs(kind host.Kind) error {
	if err := m.Refresh(); err != nil || m.Program == nil {
		return err
	}
	if m.Program.Kind == kind {
		m.drawn = true
		return nil
	}
	switch name := m.Program.Shader.Name(); {
	case kind == host.Sprites:
		return fmt.Errorf("%s does not draw sprites; %s", name, host.SpriteAdvice)
	case m.Program.Kind == host.Sprites:
		return fmt.Errorf("%s draws sprites, but a mesh has it; give it to a layer", name)
	default:
		return fmt.Errorf("%s is a full-screen pass, but a mesh has it; put it in Frame.Post", name)
	}
}

// Refresh brings the GPU's copy up to date.
func (m *Material) Refresh() error {
	v := m.Values
	switch {
	case m.Program == nil:
		return nil
	case v.Shader() != m.Program.Shader:
		m.reload()
	case m.values != v:
		m.values, m.current, m.refusal = v, false, refusal{}
	case m.current && m.changes == v.Changes() && m.bindingRevision == m.cache.textures.Revision:
		return nil
	}
	if !m.current || m.changes != m.values.Changes() {
		was := m.State
		if m.State = m.stateOf(m.values); (was.Blend == material.BlendOff) != (m.State.Blend == material.BlendOff) {
			m.cache.Revision++
		}
	}
	err := m.update()
	if m.missing == nil {
		m.logged = ""
	} else if text := m.missing.Error(); text != m.logged {
		m.logged = text
		m.cache.log.Error("a material shows a default texture", "error", m.missing)
	}
	return err
}

// reload follows the values to their new shader, or else makes a stand-in for them with the old.
func (m *Material) reload() {
	v, last := m.Values, m.refusal
	now := refusal{last.err, v.Shader(), v.Changes(), v.ReferenceChanges()}
	if now.shader != last.shader || now.references != last.references { // a buffer may have been the cause
		if kind := host.KindOf(now.shader); m.drawn && (kind == host.Sprites) != (m.Program.Kind == host.Sprites) {
			now.err = fmt.Errorf("%s: a material in use cannot change between meshes and layers; %s, and no other does", now.shader.Name(), host.SpriteAdvice)
		} else if m.drawn && kind == host.Post {
			now.err = fmt.Errorf("%s: a material in use on meshes cannot become a full-screen pass; take out ingot/post_fragment.glsl", now.shader.Name())
		} else if now.err = m.SwitchTo(v, false); now.err == nil {
			return
		}
		if now.shader != last.shader {
			m.cache.log.Error("a material keeps its last good shader", "error", now.err)
		}
	} else if now.changes == last.changes {
		return
	}
	m.refusal, m.values, m.current = now, v.Clone(), false
	m.values.SetShader(m.Program.Shader)
}

// SwitchTo moves the material to other values. It does all that can fail before it lets go of the old shader.
func (m *Material) SwitchTo(values *material.Values, needsTextures bool) error {
	next, err := m.cache.newParameters(values, false, m.resolve)
	if err != nil {
		return err
	}
	state := next.stateOf(values)
	if err = next.Program.buildLike(m.Program, state); err == nil {
		err = next.update()
	}
	if err == nil && needsTextures {
		err = next.missing
	}
	if err != nil {
		next.release()
		return err
	}
	m.release()
	m.parameters, m.Values, m.State, m.refusal = next, values, state, refusal{}
	m.cache.Revision++
	return nil
}
