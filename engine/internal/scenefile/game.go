package scenefile

import (
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"strings"
	"sync"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/jsontree"
)

// The top-level keys that make a scene file a saved game.
const (
	gameKey            = "savedGame"
	engineResourcesKey = "engineResources"
)

func isGameKey(member jsontree.Node) bool {
	return strings.EqualFold(member.Key, gameKey) || strings.EqualFold(member.Key, engineResourcesKey)
}

// findGame takes the members of a saved game from those that are not known.
func (d *document) findGame() error {
	var game, resources jsontree.Node
	others, err := pick(jsontree.Node{Kind: jsontree.Object, Items: d.unknown}, []string{gameKey, engineResourcesKey}, &game, &resources)
	if d.version == 1 || game.Kind == jsontree.Absent {
		return nil
	}
	if err == nil && resources.Kind > jsontree.Null && resources.Kind != jsontree.Object {
		err = resources.Errorf("%q must be an object, not %v", engineResourcesKey, resources.Kind)
	}
	d.unknown, d.game, d.engineResources = others, game, resources
	return err
}

// Progress is what a saved game holds of a scene's scripts, bodies and sounds beyond their components.
// Its fields, and those of the types in it, are part of the format.
type Progress struct {
	Contacts  []Contact
	Asleep    []ecs.Entity
	Unstarted []Script
	Sounds    []Playhead
}

// Playhead is how far a source has got.
type Playhead struct {
	Source  ecs.Entity
	Seconds float64
}

// Contact is one that has had its Enter and not its Exit. An entity that has been destroyed is none.
type Contact struct {
	Bodies [2]ecs.Entity
	Parts  [2]ecs.Entity // on which it began
	Sensor bool
}

// Script is one on an entity, by its registered name.
type Script struct {
	Entity ecs.Entity
	Type   string
}

// gameState is the value of gameKey.
type gameState struct {
	Steps     uint64
	Lead      float64
	Paused    bool
	TimeScale float64
	Random    string // math/rand/v2's binary form of a PCG, in hex
	Progress
}

var gamePlan = sync.OnceValue(func() *codec.Plan {
	plan, _ := codec.NewPlan(reflect.TypeFor[gameState](), codecRules) // every field can be stored
	return plan
})

// gameLocation has the paths of a saved game count from the game's folder, wherever the save is kept.
func gameLocation(assets *library.Library, name string) (location, error) {
	path, err := assets.Resolve(gameFile)
	return location{name, path, assets}, err
}

// MarshalGame returns a saved game, with those of the engine's resources that are registered and saved. Name is for errors.
func (f *Files) MarshalGame(name string, progress Progress, resources iter.Seq2[reflect.Type, any]) ([]byte, error) {
	at, err := gameLocation(f.assets, name)
	if err != nil {
		return nil, err
	}
	w, err := f.writerOf(at, f.ids.Roots())
	if err != nil {
		return nil, err
	}
	registered := func(yield func(reflect.Type, any) bool) {
		for typ, value := range resources {
			if f.types.Of(typ) != nil && !yield(typ, value) {
				return
			}
		}
	}
	state, errState := w.gameState(progress)
	lasting, errLasting := w.resources(registered, &f.keptEngineResources)
	if err := errors.Join(errState, errLasting); err != nil {
		return nil, w.explain(err)
	}
	var game jsontree.Node
	game.Put(gameKey, state)
	game.Put(engineResourcesKey, lasting)
	return w.writeScene(game.Items)
}

func (w *writer) gameState(progress Progress) (jsontree.Node, error) {
	s := w.files.scene
	random, err := s.Tools().RandomSource().MarshalBinary()
	if err != nil {
		return null, err
	}
	state := gameState{s.Steps(), s.Tools().Clock().Lead, s.Paused(), s.TimeScale(), hex.EncodeToString(random), progress}
	whole, errWhole := gamePlan().Encode(reflect.ValueOf(&state).Elem(), references{writer: w})
	base, errBase := gamePlan().Encode(reflect.ValueOf(&gameState{TimeScale: 1}).Elem(), references{writer: w})
	return whole.Changes(base), errors.Join(errWhole, errBase)
}

// Game is a saved game that has been read, and has yet to be run.
type Game struct {
	Scene    *scene.Scene
	Progress Progress

	reader *reader
}

// ParseGame reads what [Files.MarshalGame] gave. It changes nothing of the engine's.
func (f *Factory) ParseGame(name string, data []byte, o scene.Options) (*Game, error) {
	at, err := gameLocation(f.Assets, name)
	if err != nil {
		return nil, err
	}
	d, err := parseDocument(at, data)
	if err != nil {
		return nil, err
	}
	if d.game.Kind == jsontree.Absent {
		return nil, d.explain(errors.New("it is a scene and not a saved game; load it with LoadScene, or write one with SaveGame"))
	}
	r, err := f.fill(d, o, nil)
	if err != nil {
		return nil, err
	}
	g := &Game{Scene: r.files.scene, reader: r}
	if err := g.read(); err != nil {
		g.Scene.Close()
		return nil, d.explain(err)
	}
	return g, nil
}

func (g *Game) read() (err error) {
	r, s, state := g.reader, g.Scene, gameState{TimeScale: 1}
	unknown, err := gamePlan().Decode(r.game, reflect.ValueOf(&state).Elem(), r)
	if err != nil {
		return fmt.Errorf("%s: %w", gameKey, err)
	}
	unknown.Each(func(n jsontree.Node) {
		r.files.warn(gameKey+" "+n.Key, r.explain(n.Errorf("%s: field %.80q is not known, and does nothing", gameKey, n.Key)))
	})
	random, err := hex.DecodeString(state.Random)
	if err == nil && len(random) > 0 {
		err = s.Tools().RandomSource().UnmarshalBinary(random)
	}
	if err != nil {
		return r.game.Errorf("%s: Random: %w", gameKey, err)
	}
	if !(state.Lead >= 0 && state.Lead <= 1) { // it was saved with steps of its frame still to come
		state.Lead = 0
	}
	clock := s.Tools().Clock()
	clock.Steps, clock.Lead, g.Progress = state.Steps, state.Lead, state.Progress
	s.SetPaused(state.Paused)
	s.SetTimeScale(state.TimeScale)
	r.files.keptEngineResources, err = r.readResources(r.engineResources, func(any) {})
	return err
}

// SetResources writes the engine's resources at the addresses that it is given for their types. Fields that files
// do not hold keep their values. The assets that they name stay loaded, since the resources outlive the scene.
func (g *Game) SetResources(address func(reflect.Type) any) error {
	r := g.reader
	r.retains = true
	for _, n := range r.engineResources.Items {
		t := r.typeOf(n)
		if t == nil {
			continue
		}
		defaults, err := r.plainly(t)
		for _, stored := range [...]jsontree.Node{defaults, n} {
			if err == nil {
				_, err = r.files.factory.plan(t).Decode(stored, reflect.ValueOf(address(t.GoType())).Elem(), r)
			}
		}
		if err != nil {
			return r.explain(fmt.Errorf("resource %s: %w", t.Name(), err))
		}
	}
	return nil
}

// plainly returns a type's default as the document would have it, with every field that can be stored.
func (r *reader) plainly(t *scene.Type) (jsontree.Node, error) {
	whole, err := references{writer: r.files.writerAt(r.location, r.Table)}.encode(t, t.New())
	if err != nil {
		return null, err
	}
	return jsontree.Parse(whole.JSON())
}
