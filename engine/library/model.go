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
	materials []Material // in the order of data.Materials, and then any that a reload has dropped
	fallback  Material   // made from data.DefaultMaterial
}

func modelKind() *Kind {
	return kindOf[Model]("model", []string{".gltf", ".glb", ".obj"}, Kind{
		read: func(l *Library, f file) reading {
			if f.source.Part != "" {
				return reading{err: errPart("model", f.source.Part)}
			}
			return l.modelReading(asset.Load(f.fsys, f.name, l.loading))
		},
		placeholder: func(l *Library, e *entry) {
			l.setModel(e, asset.NewModel(asset.Primitive{Mesh: asset.NewBox(asset.BoxOptions{}), Material: new(magenta())}), "")
		},
	})
}

// LoadModel loads a glTF, GLB or OBJ file, with its materials and textures. An error
// is one line that begins with path. Its [asset.Model.Warnings] are logged when it is read.
func (l *Library) LoadModel(path string) (Model, error) { return load[Model](l, path, "") }

func (l *Library) modelReading(data *asset.Model, err error) reading {
	return reading{err: err, install: func(e *entry) error {
		l.setModel(e, data, e.source.Path)
		return nil
	}}
}

// AddModel takes over a model that the program made, which must not change afterwards.
func (l *Library) AddModel(data *asset.Model) (Model, error) {
	if err := checkModel(data); err != nil {
		return 0, fmt.Errorf("add model: %w", err)
	}
	e := l.addModel(data, Source{})
	h := Model(l.added(e))
	for i := -1; i < len(data.Materials); i++ {
		if part := l.entry(l.ModelMaterial(h, i)); part != nil {
			l.setSerial(part, e.serial+"/"+materialPart(i))
		}
	}
	return h, nil
}

func checkModel(data *asset.Model) error {
	if data == nil {
		return errors.New("it is nil; make one with asset.NewModel")
	}
	valid := map[*asset.Mesh]bool{}
	for p := range data.Primitives() {
		if p.Mesh == nil {
			return errors.New("a primitive has no mesh")
		}
		if !valid[p.Mesh] {
			if err := p.Mesh.Validate(); err != nil {
				return err
			}
			valid[p.Mesh] = true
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
	e := l.insert(&entry{kind: kindFor[Model](l), source: source})
	l.setModel(e, data, "")
	return e
}

// setModel gives e the data of the file at path, if there is one. The handles of its materials stay.
func (l *Library) setModel(e *entry, data *asset.Model, path string) {
	for _, warning := range data.Warnings {
		l.logger.Warn("part of a model was passed over", "file", cmp.Or(path, "(added by the program)"), "warning", warning)
	}
	e.model = cmp.Or(e.model, new(modelEntry))
	m := e.model
	m.data = data
	set := func(h *Material, surface *asset.Material, index int) {
		part := l.entry(*h)
		if part == nil {
			part = l.insert(&entry{kind: kindFor[Material](l)})
			*h = Material(e.hold(part))
		} else {
			l.changed(part)
		}
		if path != "" {
			part.source = Source{Path: path, Part: materialPart(index)}
			if owner := l.loaded[key{e.kind, e.source}]; owner == 0 || owner == e.id { // a mended placeholder may have a twin
				l.loaded[key{part.kind, part.source}] = part.id
			}
		}
		l.setSurface(part, *surface, path != "")
	}
	for i, surface := range data.Materials {
		if i == len(m.materials) {
			m.materials = append(m.materials, 0)
		}
		set(&m.materials[i], surface, i)
	}
	if data.DefaultMaterial != nil {
		set(&m.fallback, data.DefaultMaterial, -1)
	}
}

// materialPart returns the [Source.Part] for an index of [Library.ModelMaterial].
func materialPart(index int) string {
	if index < 0 {
		return "material/default"
	}
	return "material/" + strconv.Itoa(index)
}

func (l *Library) loadModelMaterial(source Source) (id, error) {
	model, err := l.LoadModel(source.Path)
	if err != nil {
		return 0, err
	}
	defer l.Release(model)
	whole := l.entry(model)
	source.Path = whole.source.Path
	part, err := l.use(kindFor[Material](l), source)
	if e := l.find(part); err == nil && e.whole == 0 {
		e.whole = Model(whole.use())
	}
	return part, err
}

// readModelMaterial is for a placeholder, whose handle was given out before there was a model to own it.
func (l *Library) readModelMaterial(f file) reading {
	data, err := asset.Load(f.fsys, f.name, asset.Options{Images: l.loading.Images})
	if err != nil {
		return reading{err: err}
	}
	for i, surface := range append([]*asset.Material{data.DefaultMaterial}, data.Materials...) {
		if surface != nil && materialPart(i-1) == f.source.Part {
			return reading{install: func(e *entry) error {
				l.setSurface(e, *surface, true)
				return nil
			}}
		}
	}
	return reading{err: fmt.Errorf("the model has no part %q", f.source.Part)}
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
	case index == -1 && m.data.DefaultMaterial != nil:
		return m.fallback
	case index >= 0 && index < len(m.data.Materials):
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
