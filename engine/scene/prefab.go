package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Prefab is the path of a scene file that has one root. As a field of a
// component it is stored relative to the scene's file, like an asset.
type Prefab string

// template is a prefab as loaded. It never changes, so copies of a scene share it.
type template struct {
	*content
	path     string
	portable string // its path wherever the game is installed
	root     ecs.Entity
	members  []ecs.Entity // all but the root, parents first
	stacking []ecs.Entity // its sprites, bottom first; nil if that is the order of its tree
	missing  error        // why it is only a placeholder
}

// InstanceOptions say where [Scene.Instantiate] puts a prefab's root. The zero
// value makes it a root of the scene, placed as in the prefab.
type InstanceOptions struct {
	Parent ecs.Entity // whose last child it becomes

	// These are relative to Parent. Each that is unset, or all zero, is the prefab's.
	Position opt.Value[math32.Vector3]
	Rotation math32.Quaternion
	Scale    math32.Vector3
}

// Instantiate clones a prefab and returns the copy of its root, which is in its
// place before the copy's bodies and scripts start. A script may call it.
//
// The scene reads each prefab once, or again after [Tools.SavePrefab], and keeps its assets until it closes.
// It saves an instance as the prefab's path and what differs from the prefab.
func (s *Scene) Instantiate(prefab Prefab, o InstanceOptions) (ecs.Entity, error) {
	if s.gone() {
		return ecs.None, errClosed
	}
	t, err := s.template(string(prefab), nil)
	if err == nil {
		err = t.missing
	}
	if err != nil {
		return ecs.None, err
	}
	defer s.world.Begin().End() // so that hooks find it in its place
	root, err := t.instantiate(s.content, s.content.freshID(), o.Parent)
	if at := s.transforms.Write(root); at != nil {
		at.Position, at.Rotation, at.Scale = o.Position.Or(at.Position), cmp.Or(o.Rotation, at.Rotation), cmp.Or(o.Scale, at.Scale)
	}
	return root, err
}

// PrefabOf returns the prefab of which e is the root of an instance, or "".
func (tools Tools) PrefabOf(e ecs.Entity) Prefab {
	s := tools.scene
	if i := s.content.identities.Get(e); i.entity == e && i.prefab != nil && s.world.Alive(e) {
		return Prefab(i.prefab.path)
	}
	return ""
}

// SavePrefab writes root and its descendants to a file, as [Scene.Save] does.
// References to other entities are saved as none. The scene is not changed: its
// instances of that prefab stay as they are, and those made later follow the new file.
func (tools Tools) SavePrefab(root ecs.Entity, path string) error {
	s := tools.scene
	w, err := s.newWriter(path, []ecs.Entity{root})
	if err != nil {
		return err
	}
	data, err := w.write(nil)
	if err != nil {
		return err
	}
	if err := s.assets.WriteFile(path, data); err != nil {
		return err
	}
	s.templates, s.templated = map[string]*template{}, 0 // any of them may hold it
	return nil
}

// template returns the prefab at path. Chain lists the files that are being read.
func (s *Scene) template(typed string, chain []string) (*template, error) {
	path, err := s.assets.Resolve(typed)
	switch {
	case err != nil:
		return nil, err
	case slices.Contains(chain, path):
		return nil, fmt.Errorf("%s contains itself; remove that instance", path)
	case len(chain) > maxPrefabDepth:
		return nil, errNestedTooDeep
	}
	cached := s.templates[path]
	if cached != nil && (cached.missing == nil || chain != nil) {
		return cached, nil
	}
	if len(s.templates) >= maxPrefabs {
		return nil, fmt.Errorf("the scene is over the limit of %d different prefabs; split it", maxPrefabs)
	}
	t := &template{content: newContent(ecs.NewWorld()), path: path, portable: portablePath(s.assets, path)}
	switch doc, err := readDocument(s.assets, typed); {
	case errors.Is(err, fs.ErrNotExist):
		t.missing = err
		if chain == nil {
			return t, nil
		}
		t.fillPlaceholder(s)
	case err != nil:
		return nil, err
	default:
		if err := t.fill(s, doc, chain); err != nil {
			return nil, err
		}
	}
	s.forgetTemplate(path) // a placeholder
	s.templates[path] = t
	s.templated += t.world.Len()
	return t, nil
}

func (s *Scene) forgetTemplate(path string) {
	if t := s.templates[path]; t != nil {
		s.templated -= t.world.Len()
		delete(s.templates, path)
	}
}

func (t *template) fill(s *Scene, doc *document, chain []string) error {
	roots, err := (&reader{scene: s, content: t.content, document: doc, chain: chain}).read()
	if err != nil {
		return err
	}
	if len(roots) != 1 {
		return fmt.Errorf("%s: a prefab has one root, and this has %d; put them under one entity", doc.name, len(roots))
	}
	t.root = roots[0]
	all, err := t.subtrees(roots)
	if err != nil {
		return fmt.Errorf("%s: %w", doc.name, err)
	}
	t.members = all[1:]
	t.findStacking(all)
	return nil
}

// fillPlaceholder puts the cube on a child, out of the reach of overrides that
// were meant for the real root.
func (t *template) fillPlaceholder(s *Scene) {
	cube := s.assets.Host().Placeholder(library.Model(0), library.Source{Path: t.path}).(library.Model)
	s.Own(cube)
	t.root = t.world.Spawn(atOrigin)
	t.members = []ecs.Entity{t.world.Spawn(atOrigin, Model{Asset: cube}, Name{Text: "missing " + t.path[strings.LastIndexByte(t.path, '/')+1:]})}
	_ = t.world.SetParent(t.members[0], t.root) // both are new
	t.assign(t.members[0], "(missing)")
}

func (t *template) instantiate(into *content, id ID, parent ecs.Entity) (ecs.Entity, error) {
	defer into.world.Begin().End() // so that hooks find the ids in place
	copies, err := t.world.Clone(ecs.CloneOptions{Into: into.world, Parent: parent}, t.root)
	if err != nil {
		return ecs.None, fmt.Errorf("%s: %w", t.path, err)
	}
	root := copies.CopyOf(t.root)
	into.assign(root, id).prefab = t
	for _, e := range t.members {
		into.assign(copies.CopyOf(e), t.idIn(id, e))
	}
	for _, e := range t.stacking {
		into.stack.raise(copies.CopyOf(e))
	}
	return root, nil
}

// idIn returns the id that the template's entity e has in an instance.
func (t *template) idIn(instance ID, e ecs.Entity) ID {
	if e == t.root {
		return instance
	}
	return instance + "/" + t.identities.Get(e).id
}

// member returns the entity, other than the root, that has that id in the prefab.
func (t *template) member(id ID) ecs.Entity {
	if e := t.find(id); e != t.root {
		return e
	}
	return ecs.None
}
