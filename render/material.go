package render

import (
	"errors"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Material is a shader's values on the GPU: a buffer for each of its blocks
// and a texture for each of its samplers.
type Material struct {
	parameters
	serial int
	state  material.State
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
	m := &Material{parameters: parameters{r: r, resolve: o.Texture}, serial: r.nextSerial()}
	p, err := m.parametersFor(values)
	if err != nil {
		return nil, err
	}
	m.parameters = p
	m.readState()
	r.open[m] = struct{}{}
	return m, nil
}

func (m *Material) parametersFor(values *material.Values) (parameters, error) {
	if values == nil {
		return parameters{}, errors.New("the material's values are nil; get them from PBR or material.NewValues")
	}
	return m.r.newParameters(values, shaderreflect.Fragment, m.resolve)
}

// Values returns what the material draws with.
func (m *Material) Values() *material.Values { return m.values }

// SetValues makes every instance of the material draw with other values, which may be for
// another shader: that is how one is reloaded. Frames in flight finish with the old pipelines,
// which are then freed unless another material has them. An error leaves the material as it was.
func (m *Material) SetValues(values *material.Values) error {
	r := m.r
	if err := r.owns(m, "material"); err != nil {
		return err
	}
	next, err := m.parametersFor(values)
	if err != nil {
		return err
	}
	// Now, rather than in Render, where a failure would cost the frame.
	if err = r.buildLike(next.program, m.program, values); err == nil && m.current {
		err = next.update()
	}
	if err != nil {
		next.release()
		return err
	}
	m.release()
	m.parameters = next
	m.readState()
	r.revision++
	return nil
}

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
	if m.changes != m.values.Changes() {
		m.readState()
	}
	return m.update()
}
