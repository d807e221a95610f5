package library

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/shaderreflect"
)

// LoadMaterial loads a ".material" file, which names a shader and values for it
// as [material.File] describes, or a shader with its parameters at their defaults.
// A ".shader" file is the output of render/cmd/ingot-shader. Any other is
// one-file GLSL, and needs glslc on the path. A compute shader is refused.
//
// A value that does not fit the shader, or a missing texture, is logged and
// reported by [Library.MaterialError]; the material still loads.
func (l *Library) LoadMaterial(path string) (Material, error) {
	i, err := l.load(path, func(e *entry) bool { return e.material != nil }, func(f file) (*entry, error) {
		r := l.readMaterial(f)
		if r.err != nil {
			return nil, r.err
		}
		e := l.insert(&entry{source: f.source, origin: &origin{file: f}})
		e.origin.inputs = r.inputs
		l.adopt(e, l.fill(f, r))
		return e, nil
	})
	return Material(i), err
}

// AddMaterial takes over a material that the program made. Its texture
// parameters hold [Texture] handles, which it does not keep alive.
func (l *Library) AddMaterial(values *material.Values) (Material, error) {
	if values == nil {
		return 0, errors.New("add material: it is nil; make one with material.NewValues")
	}
	if err := checkDraws(values.Shader()); err != nil {
		return 0, fmt.Errorf("add material: %s: %w", values.Shader().Name(), err)
	}
	return Material(l.insert(&entry{material: values}).use()), nil
}

// checkDraws refuses a shader that no mesh, layer or full-screen pass could have.
func checkDraws(s *material.Shader) error {
	stages := s.Programs()[0].Stages
	switch stages[len(stages)-1].Stage {
	case shaderreflect.Fragment:
		return nil
	case shaderreflect.Compute:
		return errors.New(`it is a compute shader, and a material needs a "#pragma stage fragment" section; run it with render's NewCompute`)
	}
	return errors.New(`a material needs a "#pragma stage fragment" section`)
}

// AddPBR makes a material of the built-in shader, as a model's own are made.
func (l *Library) AddPBR(surface asset.Material) (Material, error) {
	if err := checkSurface(&surface); err != nil {
		return 0, fmt.Errorf("add material: %w", err)
	}
	return Material(l.addSurface(surface, Source{}).use()), nil
}

func checkSurface(m *asset.Material) error {
	if m == nil {
		return errors.New("a listed material is nil")
	}
	for _, ref := range []asset.TextureRef{m.BaseColorTexture, m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture} {
		if ref.Image == nil {
			continue
		}
		if err := ref.Image.Validate(); err != nil {
			return err
		}
	}
	return nil
}

func (l *Library) addSurface(surface asset.Material, source Source) *entry {
	e := l.insert(&entry{source: source})
	e.material = render.PBR(surface, render.PBROptions{Texture: func(ref asset.TextureRef) any {
		key := textureKey{image: ref.Image, sampler: ref.Sampler}
		if source.Path == "" { // what a model's file holds is its own, whatever other file has the same bytes
			key = l.keyOf(ref.Image, ref.Sampler)
		}
		return Texture(e.hold(l.texture(key, Source{})))
	}})
	return e
}

// Material returns h's values, for reading, or nil if h is not alive.
func (l *Library) Material(h Material) *material.Values {
	if e := l.find(id(h)); e != nil {
		return e.material
	}
	return nil
}

// EditMaterial returns h's values for writing, or nil if h is not alive. Every
// model that uses the material shows the change.
//
// What is written during Play is undone by Stop.
func (l *Library) EditMaterial(h Material) *material.Values { return l.Material(h) }
