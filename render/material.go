package render

import (
	"cmp"
	"errors"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/program"
)

// Material is a shader's values on the GPU: a buffer for each of its blocks
// and a texture for each of its samplers.
type Material struct {
	r   *Renderer
	gpu *program.Material
}

// MaterialOptions describes a material.
type MaterialOptions struct {
	// Texture resolves the texture references in the values, for a program that has its own kind.
	// It is called during Render and SetValues, when the material is first drawn and when its textures change, and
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
	made, err := r.programs.NewMaterial(values, resolver{r, o.Texture})
	if err != nil {
		return nil, err
	}
	m := &Material{r, made}
	r.open[m] = struct{}{}
	return m, nil
}

// Values returns what the material was last given.
func (m *Material) Values() *material.Values { return m.gpu.Values }

// SetValues makes every instance of the material draw with other values, which may be for
// another shader, and builds its pipelines at once. An error leaves the material as it was.
// A texture that cannot be had is one, unless the material lacks it already.
func (m *Material) SetValues(values *material.Values) error {
	if err := m.r.owns(m, "material"); err != nil {
		return err
	}
	if values == nil {
		return errNoValues
	}
	if err := m.gpu.SwitchTo(values); err != nil {
		return err
	}
	return m.r.dev.SubmitIfFull()
}

// Check returns why the material could not go on being drawn as it has been, were its values to become like these:
// a buffer or a texture no longer fits, or the shader is of another kind. It changes nothing, and is for a hot reload
// to ask with a clone before it moves the real values to a new shader.
func (m *Material) Check(values *material.Values) error {
	if err := m.r.owns(m, "material"); err != nil {
		return err
	}
	if values == nil {
		return errNoValues
	}
	m.r.graph.BeginUploads()
	return cmp.Or(m.gpu.Check(values), m.r.dev.SubmitIfFull())
}

var errNoValues = errors.New("the material's values are nil; get them from PBR or material.NewValues")

// Err returns why the last frame that drew the material could not draw it as its values say, or nil.
// The error is also logged, once.
//
// If the values were moved to a shader that cannot be used, the material draws with the last good
// one, and the values that the two share. A texture that cannot be had shows the sampler's default.
func (m *Material) Err() error { return m.gpu.Err() }

// Close releases the material. Instances that still have it draw nothing.
func (m *Material) Close() {
	if m.r.disown(m) {
		m.gpu.Close()
	}
}
