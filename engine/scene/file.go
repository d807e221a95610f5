package scene

import (
	"errors"
	"fmt"
	"hash/crc64"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/jsontree"
)

const (
	formatName    = "ingot.scene"
	formatVersion = 2

	maxEntities    = 2_000_000 // with those of prefabs and their instances
	maxTreeDepth   = 1000
	maxPrefabDepth = 16
	maxPrefabs     = 10_000
)

var errClosed = errors.New("the scene is closed")

// Save writes the scene to a file, atomically. The same scene gives the same
// bytes. It fails for a component or resource that is not registered, for an asset that
// the program made and has not named, and if the file would contain itself.
//
// In a handler, it has what the handler has spawned, added, removed and destroyed so far.
func (s *Scene) Save(path string) error {
	data, err := s.Marshal(path)
	if err != nil {
		return err
	}
	return s.assets.WriteFile(path, data)
}

// Marshal returns what [Scene.Save] would write to path.
func (s *Scene) Marshal(path string) ([]byte, error) {
	w, err := s.newWriter(path, s.content.roots())
	if err != nil {
		return nil, err
	}
	resources, err := w.resources()
	if err != nil {
		return nil, w.explain(err)
	}
	var head jsontree.Node
	head.Put("physics", s.encodeSettings(w.placed))
	head.Put("resources", resources)
	for _, member := range s.keptMembers {
		head.Put(member.Key, w.placed(member))
	}
	s.content.filed = true
	return w.write(head.Items)
}

// Copy returns the roots and their descendants as text, for [Tools.Paste].
// A root that is beneath another is copied once.
func (tools Tools) Copy(roots ...ecs.Entity) ([]byte, error) {
	s := tools.scene
	w, err := s.writerOf(location{name: "copy", library: s.assets}, roots)
	if err != nil {
		return nil, err
	}
	return w.write(nil)
}

// Paste adds what [Tools.Copy] gave, beneath parent or as roots, and returns
// the new entities that stand for Copy's roots. After an error it has added none.
//
// An entity keeps its [ID] if that is free, as it is after a cut or a delete,
// and gets a new one otherwise. A reference to an entity that was not copied
// leads to the one in this scene with its id, or to none.
func (tools Tools) Paste(data []byte, parent ecs.Entity) ([]ecs.Entity, error) {
	s := tools.scene
	if s.gone() {
		return nil, errClosed
	}
	if parent != ecs.None && !s.world.Alive(parent) {
		return nil, fmt.Errorf("paste: parent %v %w", parent, ecs.ErrNotAlive)
	}
	doc, err := parseDocument(location{name: "paste", library: s.assets}, data)
	if err != nil {
		return nil, err
	}
	return (&reader{scene: s, content: s.content, document: doc, top: parent}).read()
}

// Warnings returns what was amiss in the files that the scene has read: missing
// assets and prefabs, and unknown components, fields and keys. Each was also logged.
func (s *Scene) Warnings() []error { return slices.Clone(s.warnings) }

// warn reports one warning for each subject.
func (s *Scene) warn(subject string, err error) {
	if !s.warned[subject] {
		s.warned[subject], s.warnings = true, append(s.warnings, err)
		s.options.Logger.Warn(err.Error())
	}
}

// document is a scene file whose version is known to be readable.
type document struct {
	location
	entities            []jsontree.Node
	raised              []jsontree.Node
	version             int
	settings, resources jsontree.Node
	unknown             []jsontree.Node
	hash                uint64

	resolved map[string]string
	anchored map[string]bool
}

func readDocument(assets *library.Library, path string) (*document, error) {
	data, err := assets.ReadFile(path, jsontree.MaxBytes)
	if err != nil {
		return nil, err
	}
	return parseFile(assets, path, data)
}

func parseFile(assets *library.Library, name string, data []byte) (*document, error) {
	path, err := assets.Resolve(name)
	if err != nil {
		return nil, err
	}
	return parseDocument(location{name, path, assets}, data)
}

func parseDocument(at location, data []byte) (*document, error) {
	root, err := jsontree.Parse(data)
	if err != nil {
		return nil, at.explain(err)
	}
	d := &document{location: at, resolved: map[string]string{}, anchored: map[string]bool{}, hash: crc64.Checksum(data, crc64.MakeTable(crc64.ECMA))}
	var format, version, entities, raised jsontree.Node
	d.unknown, err = pick(root, []string{"format", "version", "entities", "physics", "resources", "raised"}, &format, &version, &entities, &d.settings, &d.resources, &raised)
	number, _ := strconv.ParseFloat(version.Text, 64)
	switch {
	case err != nil:
	case !strings.EqualFold(format.Text, formatName):
		err = root.Errorf(`it is not a scene file, which has "format": %q`, formatName)
	case number > formatVersion:
		err = version.Errorf("version %.20s is newer than the %d that this program reads; update Ingot", version.Text, formatVersion)
	case number < 1 || number != float64(int(number)):
		err = root.Errorf(`the version is missing or not valid; write "version": %d`, formatVersion)
	case entities.Kind != jsontree.Array:
		err = root.Errorf(`"entities" must be an array, not %v`, entities.Kind)
	case d.resources.Kind > jsontree.Null && d.resources.Kind != jsontree.Object:
		err = d.resources.Errorf(`"resources" must be an object, not %v`, d.resources.Kind)
	case raised.Kind > jsontree.Null && raised.Kind != jsontree.Array:
		err = raised.Errorf(`"raised" must be an array of ids, not %v`, raised.Kind)
	}
	for i := 0; i < len(raised.Items) && err == nil; i++ {
		if _, err = idOf(raised.Items[i]); err != nil {
			err = fmt.Errorf("raised: %w", err)
		}
	}
	if err != nil {
		return nil, at.explain(err)
	}
	d.version, d.entities, d.raised = int(number), entities.Items, raised.Items
	return d, nil
}

// pick stores the members of an object that have the given keys, in any letter
// case, and returns the others.
func pick(object jsontree.Node, keys []string, into ...*jsontree.Node) (others []jsontree.Node, err error) {
	if err := object.Expect(jsontree.Object); err != nil {
		return nil, err
	}
	for _, member := range object.Items {
		switch i := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, member.Key) }); {
		case i < 0:
			others = append(others, member)
		case into[i].Kind != jsontree.Absent:
			return nil, member.Errorf("key %q is given twice; remove one", keys[i])
		default:
			*into[i] = member
		}
	}
	return others, nil
}

func (d *document) scene(f *Factory, o Options) (*Scene, error) {
	settings := settingsOf(o.Physics)
	var unknown *codec.Unknown
	if d.settings.Kind > jsontree.Null {
		var err error
		if unknown, err = settingsPlan().Decode(d.settings, reflect.ValueOf(&settings).Elem(), &reader{document: d}); err != nil {
			return nil, d.explain(fmt.Errorf("physics: %w", err))
		}
	}
	o.Physics = settings.apply(o.Physics)
	s, err := f.New(o)
	if err != nil {
		return nil, d.explain(d.settings.Errorf("%w", err))
	}
	s.keptSettings, s.keptMembers = unknown, d.anchorAll(d.unknown)
	s.content.sequence ^= d.hash
	s.content.filed = true
	for _, n := range d.unknown {
		s.warn("file key "+n.Key, d.explain(n.Errorf("key %.80q is not known; it is kept, and does nothing", n.Key)))
	}
	unknown.Each(func(n jsontree.Node) {
		s.warn("physics "+n.Key, d.explain(n.Errorf("physics: field %.80q is not known; it is kept, and does nothing", n.Key)))
	})
	if _, err := (&reader{scene: s, content: s.content, document: d, whole: true}).read(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}
