package document

import (
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/files"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// Load loads an asset, which stays alive for as long as the scene and its history.
func (d *Document) Load(handleType reflect.Type, path string) (library.Handle, error) {
	h, err := d.scene.Assets().Load(handleType, library.Source{Path: d.resolve(path)})
	if err == nil {
		d.scene.Own(h)
	}
	return h, err
}

// Load is [Document.Load] for a type of handle that is known.
func Load[H library.HandleType](d *Document, path string) (H, error) {
	h, err := d.Load(reflect.TypeFor[H](), path)
	loaded, _ := h.(H)
	return loaded, err
}

func (d *Document) kindOf(path string) *library.Kind {
	return files.AssetKind(d.scene.Assets().Kinds(), path)
}

// IsMaterial reports whether a file loads as a material, as a bare shader does.
func (d *Document) IsMaterial(path string) bool {
	k := d.kindOf(path)
	return k != nil && k.HandleType() == reflect.TypeFor[library.Material]()
}

// CanAdd reports whether a file is a prefab, or an asset that some component can hold.
func (d *Document) CanAdd(path string) bool {
	holder, _ := d.holderOf(d.kindOf(path))
	return holder != nil || files.KindOf(path) == files.Prefab
}

// holderOf returns the first type with a field for a kind of asset, and that field's index, or nil.
func (d *Document) holderOf(k *library.Kind) (*scene.Type, []int) {
	if k == nil {
		return nil, nil
	}
	for _, t := range d.scene.Tools().Types().All() {
		if !IsComponent(t) {
			continue
		}
		for f := range t.GoType().Fields() {
			if shown := t.Fields()[f.Name]; f.IsExported() && f.Type == k.HandleType() && !shown.Hidden && !shown.ReadOnly {
				return t, f.Index
			}
		}
	}
	return nil, nil
}

// AddAsset is [Document.Create] for a file: a model, a prefab's instance, a sound's source, a texture's
// sprite, a font's text, a sphere that wears a material, or the component that holds a plugin's asset.
func (d *Document) AddAsset(path string, parent ecs.Entity, at math32.Vector3) (ecs.Entity, error) {
	return d.create("Add "+filepath.Base(path), parent, at, func() (ecs.Entity, error) {
		if kind := files.KindOf(path); kind == files.Prefab || kind == files.Scene {
			if d.resolve(path) == d.file.path {
				return ecs.None, fmt.Errorf("%s: a scene cannot contain itself", path)
			}
			return d.scene.Instantiate(scene.Prefab(path), scene.InstanceOptions{})
		}
		component, err := d.componentFor(path)
		if err != nil {
			return ecs.None, err
		}
		return d.scene.Spawn(scene.Name{Text: stem(path)}, component), nil
	})
}

func (d *Document) componentFor(path string) (component any, err error) {
	kind := d.kindOf(path)
	holder, field := d.holderOf(kind)
	if holder == nil {
		return nil, fmt.Errorf("%s: it is not a prefab, or an asset that a component can hold", path)
	}
	h, err := d.Load(kind.HandleType(), path)
	if err != nil {
		return nil, err
	}
	switch h := h.(type) { // several components hold each of these
	case library.Model:
		return scene.Model{Asset: h}, nil
	case library.Material:
		return scene.Model{Asset: library.Sphere, Material: h}, nil
	case library.Texture:
		return scene.Sprite{Texture: h}, nil
	case library.Sound:
		return scene.SoundSource{Sound: h}, nil
	case library.Font:
		return scene.Text{Text: stem(path), Font: h}, nil
	}
	component = holder.New()
	reflect.ValueOf(component).Elem().FieldByIndex(field).Set(reflect.ValueOf(h))
	return component, nil
}

// Drop does what dropping a file on the scene should, where onto is the entity
// under the cursor or none: a material goes on that entity's Model, and all else
// is added as a root.
func (d *Document) Drop(path string, onto ecs.Entity, at math32.Vector3) (ecs.Entity, error) {
	if _, ok := scene.Get[scene.Model](d.scene, onto); ok && d.IsMaterial(path) {
		return onto, d.SetMaterial(path, onto)
	}
	return d.AddAsset(path, ecs.None, at)
}
