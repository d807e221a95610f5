package scene

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
)

// Factory makes scenes for a loop that runs them. A game gets its scenes from the engine, which has one.
type Factory struct {
	Assets *library.Library
	Types  *Types
	// Start gives an empty scene its subsystems, one of which must provide [Bodies]. The scene calls
	// stop when it has closed.
	Start func(*Scene) (stop func(), err error)
}

// New returns an empty scene.
func (f *Factory) New(o Options) (*Scene, error) {
	w := ecs.NewWorld()
	s := &Scene{
		world: w, assets: f.Assets, factory: f, services: map[reflect.Type]any{},
		transforms: ecs.StoreOf[Transform](w),
		cameras:    ecs.NewQuery1(w, ecs.Read[Camera]()),
		models:     ecs.NewQuery1(w, ecs.Read[Model]()),
		names:      ecs.NewQuery1(w, ecs.Read[Name](), ecs.IncludeDisabled()),
		sprites:    newSprites(w),
		clock:      Clock{Blend: 1},
		pace:       pace{scale: 1},
		complaints: map[string]map[ecs.Entity]bool{},
	}
	s.stored = newStored(s, f.Types, o)
	s.random = rand.New(&s.pace.random)
	s.disabler.watch(w)
	err := errors.Join(s.keepClock(), s.attachIdentities())
	if err == nil {
		s.onClose, err = f.Start(s)
	}
	if err != nil {
		return nil, fmt.Errorf("new scene: %w", err)
	}
	if s.bodies = Service[Bodies](s); s.bodies == nil {
		s.onClose()
		return nil, errors.New("new scene: no subsystem provides its Bodies")
	}
	s.firstGravity = s.bodies.World().Gravity()
	return s, nil
}

// Load returns the scene in a file, whose physics settings take the place of o's.
func (f *Factory) Load(path string, o Options) (*Scene, error) {
	doc, err := readDocument(f.Assets, path)
	if err != nil {
		return nil, err
	}
	return doc.scene(f, o)
}

// Parse is [Factory.Load] for data that stands for the file at path.
func (f *Factory) Parse(path string, data []byte, o Options) (*Scene, error) {
	doc, err := parseFile(f.Assets, path, data)
	if err != nil {
		return nil, err
	}
	return doc.scene(f, o)
}
