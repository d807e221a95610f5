package library

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/shaderreflect"
)

type materialEntry struct {
	values   *material.Values
	base     *material.Values // what its file gave, before the program's changes; nil if it is never reloaded
	document *material.File   // of the latest good reading, if it has a file of its own; its Shader is a library's path, or built in

	kind   render.ShaderKind
	kindOf *material.Shader // that kind was found for
}

func materialKind() *Kind {
	return kindOf[Material]("material", []string{".material", ".glsl", ".shader"}, Kind{
		read:        (*Library).readMaterial,
		loadPart:    (*Library).loadModelMaterial,
		placeholder: func(l *Library, e *entry) { l.setSurface(e, magenta(), true) },
	})
}

// LoadMaterial loads a ".material" file, which names a shader and values for it
// as [material.File] describes, or a shader with its parameters at their defaults.
// A ".shader" file is the output of render/cmd/ingot-shader. Any other is
// one-file GLSL, and needs glslc on the path. It may be a compute shader.
//
// A value that does not fit the shader, or a missing texture, is logged and
// reported by [Library.MaterialError]; the material still loads.
func (l *Library) LoadMaterial(path string) (Material, error) { return load[Material](l, path, "") }

// AddMaterial takes over a material that the program made. Its texture
// parameters hold [Texture] handles, which it does not keep alive. A plugin may
// also give any material a *render.Texture or a *render.Buffer of its own.
func (l *Library) AddMaterial(values *material.Values) (Material, error) {
	if values == nil {
		return 0, errors.New("add material: it is nil; make one with material.NewValues")
	}
	if err := checkStages(values.Shader()); err != nil {
		return 0, fmt.Errorf("add material: %s: %w", values.Shader().Name(), err)
	}
	return Material(l.added(l.insert(&entry{kind: kindFor[Material](l), material: &materialEntry{values: values}}))), nil
}

// checkStages refuses a shader that could be neither drawn with nor dispatched.
func checkStages(s *material.Shader) error {
	if stage := lastStage(s); stage != shaderreflect.Fragment && stage != shaderreflect.Compute {
		return errors.New(`a material needs a "#pragma stage fragment" or "#pragma stage compute" section`)
	}
	return nil
}

func lastStage(s *material.Shader) shaderreflect.Stage {
	stages := s.Programs()[0].Stages
	return stages[len(stages)-1].Stage
}

// AddPBR makes a material of the built-in shader, as a model's own are made.
func (l *Library) AddPBR(surface asset.Material) (Material, error) {
	if err := checkSurface(&surface); err != nil {
		return 0, fmt.Errorf("add material: %w", err)
	}
	e := l.insert(&entry{kind: kindFor[Material](l)})
	l.setSurface(e, surface, false)
	return Material(l.added(e)), nil
}

func checkSurface(m *asset.Material) error {
	if m == nil {
		return errors.New("a listed material is nil")
	}
	for ref := range m.Textures() {
		if err := ref.Image.Validate(); err != nil {
			return err
		}
	}
	return nil
}

func (l *Library) setSurface(e *entry, surface asset.Material, fromFile bool) {
	var textures entry
	values := render.PBR(surface, render.PBROptions{Texture: func(ref asset.TextureRef) any {
		key := textureKey{image: ref.Image, sampler: ref.Sampler}
		if !fromFile { // what a model's file holds is its own, whatever other file has the same bytes
			key = l.keyOf(ref.Image, ref.Sampler)
		}
		return Texture(textures.hold(l.texture(key)))
	}})
	l.setValues(e, values, textures.holds)
}

// setValues gives e values, and the textures that are held for them. It keeps what the program changed in e.
func (l *Library) setValues(e *entry, values *material.Values, textures []id) {
	switch m := e.material; {
	case m != nil:
		m.values.Rebase(m.base, values)
		m.base = values
	case l.hotReload:
		e.material = &materialEntry{values: values.Clone(), base: values}
	default:
		e.material = &materialEntry{values: values}
	}
	textures, e.holds = e.holds, textures
	l.letGo(textures)
}

// Material returns h's values, for reading, or nil if h is not alive.
func (l *Library) Material(h Material) *material.Values {
	if e := l.find(id(h)); e != nil && e.material != nil {
		return e.material.values
	}
	return nil
}

// ShaderKind returns what h's shader is for, and whether h is alive. A reload can change it. A placeholder's is a surface shader.
func (l *Library) ShaderKind(h Material) (render.ShaderKind, bool) {
	e := l.find(id(h))
	if e == nil || e.material == nil {
		return 0, false
	}
	m := e.material
	if s := m.values.Shader(); s != m.kindOf {
		m.kind, m.kindOf = render.KindOfShader(s), s
	}
	return m.kind, true
}

// EditMaterial returns h's values for writing, or nil if h is not alive. Every
// model that uses the material shows the change.
//
// What is written during Play is undone by Stop.
func (l *Library) EditMaterial(h Material) *material.Values { return l.Material(h) }
