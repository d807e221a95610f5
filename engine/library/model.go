package library

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/ingot3d/ingot/asset"
)

type modelEntry struct {
	data      *asset.Model
	materials []Material // in the order of data.Materials
	fallback  Material   // made from data.DefaultMaterial
}

// LoadModel loads a glTF, GLB or OBJ file, with its materials and textures. An error
// is one line that begins with path. Its [asset.Model.Warnings] are logged when it is read.
func (l *Library) LoadModel(path string) (Model, error) {
	return l.loadModel(path, func(f file) (*asset.Model, error) { return asset.Load(f.fsys, f.name, l.loadOptions()) })
}

func (l *Library) loadModel(path string, read func(file) (*asset.Model, error)) (Model, error) {
	i, err := l.load(path, func(e *entry) bool { return e.model != nil }, func(f file) (*entry, error) {
		data, err := read(f)
		if err != nil {
			return nil, err
		}
		return l.addModel(data, f.source), nil
	})
	return Model(i), err
}

// AddModel takes over a model that the program made, which must not change afterwards.
func (l *Library) AddModel(data *asset.Model) (Model, error) {
	if err := checkModel(data); err != nil {
		return 0, fmt.Errorf("add model: %w", err)
	}
	return Model(l.addModel(data, Source{}).use()), nil
}

func checkModel(data *asset.Model) error {
	if data == nil {
		return errors.New("it is nil; make one with asset.NewModel")
	}
	for p := range data.Primitives() {
		if p.Mesh == nil {
			return errors.New("a primitive has no mesh")
		}
		if err := p.Mesh.Validate(); err != nil {
			return err
		}
		if p.Material != nil && !slices.Contains(data.Materials, p.Material) {
			return fmt.Errorf("material %q is not listed in Materials; make the model with asset.NewModel", p.Material.Name)
		}
	}
	for _, m := range data.Materials {
		if err := checkSurface(m); err != nil {
			return err
		}
	}
	if data.DefaultMaterial != nil {
		return checkSurface(data.DefaultMaterial)
	}
	return nil
}

func (l *Library) addModel(data *asset.Model, source Source) *entry {
	e := l.insert(&entry{source: source, model: &modelEntry{data: data}})
	for _, warning := range data.Warnings {
		l.logger.Warn("part of a model was passed over", "file", cmp.Or(source.Path, "(added by the program)"), "warning", warning)
	}
	add := func(surface *asset.Material, name string) Material {
		if source.Path != "" {
			source.Part = "material/" + name
		}
		return Material(e.hold(l.addSurface(*surface, source)))
	}
	for i, surface := range data.Materials {
		e.model.materials = append(e.model.materials, add(surface, strconv.Itoa(i)))
	}
	if data.DefaultMaterial != nil {
		e.model.fallback = add(data.DefaultMaterial, "default")
	}
	return e
}

// Model returns h's data, for reading, or nil if h is not alive.
func (l *Library) Model(h Model) *asset.Model {
	if m := l.model(h); m != nil {
		return m.data
	}
	return nil
}

// ModelMaterial returns the material made from item index of the model's
// [asset.Model.Materials], or for -1 from its DefaultMaterial, or zero if there is
// none. It lives as long as the model.
func (l *Library) ModelMaterial(h Model, index int) Material {
	switch m := l.model(h); {
	case m == nil:
	case index == -1:
		return m.fallback
	case index >= 0 && index < len(m.materials):
		return m.materials[index]
	}
	return 0
}

func (l *Library) model(h Model) *modelEntry {
	if e := l.find(id(h)); e != nil {
		return e.model
	}
	return nil
}
