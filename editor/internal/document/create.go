package document

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/files"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// Kind is something that [Document.Create] can make.
type Kind uint8

// The kinds, in the order of a menu. Kinds counts them.
const (
	Empty Kind = iota
	Box
	Sphere
	Capsule
	Cylinder
	Plane
	Sun
	PointLight
	SpotLight
	Camera
	Kinds
)

func (k Kind) String() string {
	return [...]string{"Empty", "Box", "Sphere", "Capsule", "Cylinder", "Plane", "Sun", "Point light", "Spot light", "Camera"}[k]
}

func (k Kind) model() library.Model {
	return [...]library.Model{Box: library.Box, Sphere: library.Sphere, Capsule: library.Capsule, Cylinder: library.Cylinder, Plane: library.Plane}[k]
}

// Create adds an entity as the last child of parent, or as a root, at a point of
// the world, and selects it. A shape comes with a Collider.
func (d *Document) Create(kind Kind, parent ecs.Entity, at math32.Vector3) (ecs.Entity, error) {
	components, rotation := []any{scene.Name{Text: kind.String()}}, math32.Quaternion{}
	switch kind {
	case Empty:
	case Sun:
		components, rotation = append(components, scene.Sun{}), math32.QuatEuler(math32.DegToRad(-50), math32.DegToRad(30), 0)
	case PointLight:
		components = append(components, scene.PointLight{})
	case SpotLight:
		components, rotation = append(components, scene.SpotLight{}), math32.QuatEuler(-math32.Pi/2, 0, 0)
	case Camera:
		components = append(components, scene.Camera{})
	default:
		components = append(components, scene.Model{Asset: kind.model()}, scene.Collider{})
	}
	return d.create("Create "+strings.ToLower(kind.String()), parent, at, func() (ecs.Entity, error) {
		return d.scene.Spawn(append(components, scene.Transform{Rotation: rotation})...), nil
	})
}

var errNoParent = errors.New("the parent is no longer in the scene")

func (d *Document) checkParent(parent ecs.Entity) error {
	if parent != ecs.None && !d.world.Alive(parent) {
		return errNoParent
	}
	return nil
}

func (d *Document) create(label string, parent ecs.Entity, at math32.Vector3, spawn func() (ecs.Entity, error)) (e ecs.Entity, err error) {
	err = d.command(label, func() (err error) {
		if err := d.checkParent(parent); err != nil {
			return err
		}
		if e, err = spawn(); err != nil {
			return err
		}
		d.admit(e, parent, ecs.None)
		t, _ := scene.Get[scene.Transform](d.scene, e)
		if inverse, ok := d.scene.WorldMatrix(parent).Inverse(); ok {
			t.Position = inverse.MulPoint(at)
		}
		setValue(d.session, e, t)
		d.Select(e)
		d.Reveal(e)
		return nil
	})
	return e, err
}

// Load loads an asset, which stays alive for as long as the scene and its history.
func Load[H library.HandleType](d *Document, path string) (H, error) {
	h, err := library.Load[H](d.scene.Assets(), library.Source{Path: d.resolve(path)})
	if err == nil {
		d.scene.Own(h)
	}
	return h, err
}

// AddAsset is [Document.Create] for a file: a model, a prefab's instance, a sound's
// source, a texture's sprite, or a sphere that wears a material.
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
	switch files.KindOf(path) {
	case files.Model:
		h, err := Load[library.Model](d, path)
		return scene.Model{Asset: h}, err
	case files.Material, files.Shader:
		h, err := Load[library.Material](d, path)
		return scene.Model{Asset: library.Sphere, Material: h}, err
	case files.Image:
		h, err := Load[library.Texture](d, path)
		return scene.Sprite{Texture: h}, err
	case files.Sound:
		h, err := Load[library.Sound](d, path)
		return scene.SoundSource{Sound: h}, err
	}
	return nil, fmt.Errorf("%s: it is not a model, prefab, material, texture or sound", path)
}

// Drop does what dropping a file on the scene should, where onto is the entity
// under the cursor or none: a material goes on that entity's Model, and all else
// is added as a root.
func (d *Document) Drop(path string, onto ecs.Entity, at math32.Vector3) (ecs.Entity, error) {
	if _, ok := scene.Get[scene.Model](d.scene, onto); ok && files.KindOf(path).IsMaterial() {
		return onto, d.SetMaterial(path, onto)
	}
	return d.AddAsset(path, ecs.None, at)
}
