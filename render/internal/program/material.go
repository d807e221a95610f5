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
	logged  string   // what was last said of a missing texture
	uses    Use      // so far, which another shader must suit too
	checked *Program // kept from Check, so that its pipelines are built once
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
	m.keepChecked(nil)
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

// RefreshFor is Refresh for a material that is about to be drawn, and checks that it can be.
func (m *Material) RefreshFor(u Use) error {
	if err := m.Refresh(); err != nil || m.Program == nil {
		return err
	}
	err := m.suits(u)
	if err == nil {
		m.uses |= u
	}
	return err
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
		var next parameters
		if next, now.err = m.prepare(v, m.uses, false); now.err == nil {
			m.adopt(next)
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

// SwitchTo moves the material to other values, which may be for other uses. An error leaves it as it was.
func (m *Material) SwitchTo(values *material.Values) error {
	next, err := m.prepare(values, 0, true)
	if err == nil {
		m.adopt(next)
		m.uses = 0
	}
	return err
}

// Check returns why the material could not go on being drawn as it has been, if its values became like these.
func (m *Material) Check(values *material.Values) error {
	_ = m.Refresh() // to learn what it lacks already; a draw meets the error
	next, err := m.prepare(values, m.uses, true)
	if err == nil {
		m.keepChecked(next.Program)
		next.release()
	}
	return err
}

func (m *Material) keepChecked(p *Program) {
	if p != nil {
		p.users++
	}
	if m.checked != nil {
		m.checked.release()
	}
	m.checked = p
}

// prepare does all that can fail in a move to other values.
func (m *Material) prepare(values *material.Values, u Use, needsTextures bool) (parameters, error) {
	name, kind := values.Shader().Name(), host.KindOf(values.Shader())
	switch {
	case u&OnSprites != 0 && kind != host.Sprites, u&OnSurfaces != 0 && kind == host.Sprites:
		return parameters{}, fmt.Errorf("%s: a material in use cannot change between meshes and layers; %s, and no other does", name, host.SpriteAdvice)
	case u&OnSurfaces != 0 && kind == host.Post:
		return parameters{}, fmt.Errorf("%s: a material in use on meshes cannot become a full-screen pass; take out ingot/post_fragment.glsl", name)
	}
	next, err := m.cache.newParameters(values, false, m.resolve)
	if err != nil {
		return parameters{}, err
	}
	if err = next.update(); err == nil {
		err = next.suits(u)
	}
	if err == nil && needsTextures {
		err = next.missingSince(&m.parameters)
	}
	if err == nil {
		err = next.Program.buildLike(m.Program, next.stateOf(values))
	}
	if err != nil {
		next.release()
	}
	return next, err
}

func (m *Material) adopt(next parameters) {
	m.release()
	m.keepChecked(nil)
	m.parameters, m.Values, m.State, m.refusal = next, next.values, next.stateOf(next.values), refusal{}
	m.cache.Revision++
}
