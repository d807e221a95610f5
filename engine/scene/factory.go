package scene

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"reflect"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/identity"
	"github.com/ingot3d/ingot/engine/library"
)

// Factory makes scenes for a loop that runs them. A game gets its scenes from the engine, which has one.
type Factory struct {
	Assets *library.Library
	Types  *Types
	// Start gives an empty scene its subsystems, which must provide [Bodies] and [Files]. The scene calls
	// stop when it has closed.
	Start func(*Scene) (stop func(), err error)
}

// New returns an empty scene.
func (f *Factory) New(o Options) (*Scene, error) {
	w := ecs.NewWorld()
	o.Logger = cmp.Or(o.Logger, slog.Default())
	s := &Scene{
		world: w, assets: f.Assets, types: f.Types, factory: f, options: o, services: map[reflect.Type]any{},
		transforms: ecs.StoreOf[Transform](w),
		cameras:    ecs.NewQuery1(w, ecs.Read[Camera]()),
		models:     ecs.NewQuery1(w, ecs.Read[Model]()),
		names:      ecs.NewQuery1(w, ecs.Read[Name](), ecs.IncludeDisabled()),
		sprites:    newSprites(w),
		rigs:       rigs{of: map[library.Model]*Rig{}},
		poses:      newPoses(w),
		clock:      Clock{Blend: 1},
		pace:       pace{scale: 1},
		complaints: map[string]map[ecs.Entity]bool{},
		warned:     map[string]bool{},
		ids:        identity.New[Sprite, Text](w),
	}
	s.ids.Sequence = cmp.Or(o.IDSeed, rand.Uint64())
	Provide(s, s.ids)
	s.random = rand.New(&s.pace.random)
	s.disabler.watch(w)
	err := s.keepClock()
	if err == nil {
		s.onClose, err = f.Start(s)
	}
	if err != nil {
		return nil, fmt.Errorf("new scene: %w", err)
	}
	if s.bodies, s.files = Service[Bodies](s), Service[Files](s); s.bodies == nil || s.files == nil {
		s.onClose()
		return nil, errors.New("new scene: its subsystems do not provide both Bodies and Files")
	}
	s.firstGravity = s.bodies.World().Gravity()
	return s, nil
}
