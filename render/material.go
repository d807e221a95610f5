package render

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Material is a shader's values on the GPU: a buffer for each of its blocks
// and a texture for each of its samplers.
type Material struct {
	parameters // of given, or of a stand-in for them while their shader is refused
	given      *material.Values
	serial     int
	state      material.State
	refusal    refusal
	logged     string // what was last said of a missing texture
	drawn      bool   // on a mesh or a layer, whichever its shader is for
}

// refusal is why a material's values could not be drawn with, and how they were then.
type refusal struct {
	err                 error
	shader              *material.Shader
	changes, references uint64
}

// MaterialOptions describes a material.
type MaterialOptions struct {
	// Texture resolves the texture references in the values, for a program that has its own kind.
	// It is called during Render and SetValues, when the material is first drawn and when textures change, and
	// may call NewTexture. Returning nil gives the sampler's neutral default; so does an
	// error, which [Material.Err] then reports.
	//
	// It is not asked about a [*Texture], nor about an [*asset.Image], an [asset.TextureRef] or an
	// [image.Image], which the renderer uploads once, shares, and releases with the last material that has it.
	Texture func(TextureRequest) (*Texture, error)
}

// NewMaterial returns a material that draws with values, which come from [PBR], or from
// [material.NewValues] with a shader from [CompileShader] or [ParseShader].
// It keeps values: whatever is set in them is seen by the next frame.
//
// That includes another shader, from [material.Values.SetShader]. Frames in flight finish with
// the old pipelines, which are then freed unless another material has them. See [Material.Err].
func (r *Renderer) NewMaterial(values *material.Values, o MaterialOptions) (*Material, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	if values == nil {
		return nil, errNoValues
	}
	p, err := r.newParameters(values, shaderreflect.Fragment, o.Texture)
	if err != nil {
		return nil, err
	}
	m := &Material{parameters: p, given: values, serial: r.nextSerial()}
	m.readState()
	r.open[m] = struct{}{}
	return m, nil
}

// Values returns what the material was last given.
func (m *Material) Values() *material.Values { return m.given }

// SetValues makes every instance of the material draw with other values, which may be for
// another shader, and builds its pipelines at once. An error leaves the material as it was.
func (m *Material) SetValues(values *material.Values) error {
	if err := m.r.owns(m, "material"); err != nil {
		return err
	}
	if values == nil {
		return errNoValues
	}
	if err := m.switchTo(values, true); err != nil {
		return err
	}
	return m.r.dev.SubmitIfFull()
}

var errNoValues = errors.New("the material's values are nil; get them from PBR or material.NewValues")

// Err returns why the last frame that drew the material could not draw it as its values say, or nil.
// The error is also logged, once.
//
// If the values were moved to a shader that cannot be used, the material draws with the last good
// one, and the values that the two share. A texture that cannot be had shows the sampler's default.
func (m *Material) Err() error { return cmp.Or(m.refusal.err, m.missing) }

// Close releases the material. Instances that still have it draw nothing.
func (m *Material) Close() {
	if m.r.disown(m) {
		m.release()
		m.r.revision++
	}
}

func (m *Material) blended() bool { return m.state.Blend != material.BlendOff }

func (m *Material) readState() { m.state = m.values.State(m.program.variants[colorVariant].Program) }

// refresh brings the GPU's copy up to date.
func (m *Material) refresh() error {
	if m.program == nil {
		return nil
	}
	if m.given.Shader() != m.program.shader {
		m.reload()
	} else if m.values != m.given {
		m.values, m.current, m.refusal = m.given, false, refusal{}
	}
	if !m.current || m.changes != m.values.Changes() {
		m.readState()
	}
	err := m.update()
	if m.missing == nil {
		m.logged = ""
	} else if text := m.missing.Error(); text != m.logged {
		m.logged = text
		m.r.log.Error("a material shows a default texture", "error", m.missing)
	}
	return err
}

// reload follows the values to their new shader, or else makes a stand-in for them with the old.
func (m *Material) reload() {
	v, last := m.given, m.refusal
	now := refusal{last.err, v.Shader(), v.Changes(), v.ReferenceChanges()}
	if now.shader != last.shader || now.references != last.references { // a buffer may have been the cause
		if m.drawn && drawsSprites(now.shader) != m.program.sprites {
			now.err = fmt.Errorf("%s: a material in use cannot change between meshes and layers; %s, and no other does", now.shader.Name(), spriteIncludes)
		} else if m.drawn && readsPicture(now.shader) {
			now.err = fmt.Errorf("%s: a material in use on meshes cannot become a full-screen pass; take out ingot/post_fragment.glsl", now.shader.Name())
		} else if now.err = m.switchTo(v, false); now.err == nil {
			return
		}
		if now.shader != last.shader {
			m.r.log.Error("a material keeps its last good shader", "error", now.err)
		}
	} else if now.changes == last.changes {
		return
	}
	m.refusal, m.values, m.current = now, v.Clone(), false
	m.values.SetShader(m.program.shader)
}

// switchTo does all that can fail before it lets go of the old shader.
func (m *Material) switchTo(values *material.Values, needsTextures bool) error {
	next, err := m.r.newParameters(values, shaderreflect.Fragment, m.resolve)
	if err != nil {
		return err
	}
	if err = m.r.buildLike(next.program, m.program, values); err == nil {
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
	m.parameters, m.given, m.refusal = next, values, refusal{}
	m.readState()
	m.r.revision++
	return nil
}
