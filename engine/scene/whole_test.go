package scene_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

type hero struct {
	Weapon ecs.Entity
	Act    func(*script.Context) `ecs:"transient"`
}

func (h *hero) OnUpdate(ctx *script.Context) {
	if h.Act != nil {
		h.Act(ctx)
	}
}

func TestWhatAHandlerHasChangedIsInEveryCopyOfTheScene(t *testing.T) {
	path := t.TempDir() + "/game.scene"
	pasted := func(e *engine.Engine, text []byte, err error) (*scene.Scene, error) {
		require.NoError(t, err)
		s, err := e.NewScene(scene.Options{})
		require.NoError(t, err)
		_, err = s.Tools().Paste(text, ecs.None)
		return s, err
	}
	for name, duplicate := range map[string]func(*engine.Engine, ecs.Entity) (*scene.Scene, error){
		"Save": func(e *engine.Engine, _ ecs.Entity) (*scene.Scene, error) {
			require.NoError(t, e.Scene().Save(path))
			return e.LoadScene(path)
		},
		"SavePrefab": func(e *engine.Engine, root ecs.Entity) (*scene.Scene, error) {
			require.NoError(t, e.Scene().Tools().SavePrefab(root, path))
			return e.LoadScene(path)
		},
		"Copy": func(e *engine.Engine, _ ecs.Entity) (*scene.Scene, error) {
			text, err := e.Scene().Tools().Copy(e.Scene().Tools().Roots()...)
			return pasted(e, text, err)
		},
		"Clone":  func(e *engine.Engine, _ ecs.Entity) (*scene.Scene, error) { return e.Scene().Clone() },
		"itself": func(e *engine.Engine, _ ecs.Entity) (*scene.Scene, error) { return e.Scene(), nil },
	} {
		t.Run(name, func(t *testing.T) {
			g := enginetest.New(t, engine.Options{}, func(e *engine.Engine) error { return engine.Register[hero](e, "Hero") })
			s := g.Engine().Scene()
			root := s.Spawn(scene.Name{Text: "Hero"}, hero{}, scene.Sun{})
			coin := s.Spawn(scene.Name{Text: "Coin"})
			require.NoError(t, s.World().SetParent(coin, root))
			var got *scene.Scene
			scene.Edit[hero](s, root).Act = func(ctx *script.Context) {
				s.Destroy(coin)
				sword := s.Spawn(scene.Name{Text: "Sword"})
				ctx.Fail(s.World().SetParent(sword, root))
				script.Edit[hero](ctx).Weapon = sword
				s.World().Add(root, scene.PointLight{Range: 7})
				ecs.StoreOf[scene.Sun](s.World()).Remove(root)
				assert.Equal(t, []ecs.Entity{ecs.None, sword}, []ecs.Entity{s.ByName("Coin"), s.ByName("Sword")})
				var err error
				got, err = duplicate(g.Engine(), root)
				ctx.Fail(err)
			}
			g.Run(1)
			defer got.Close()
			e := got.ByName("Hero")
			assert.Equal(t, 2, got.World().Len())
			assert.NotEqual(t, ecs.None, got.ByName("Sword"))
			assert.Equal(t, got.ByName("Sword"), scene.Edit[hero](got, e).Weapon)
			assert.EqualValues(t, 7, scene.Edit[scene.PointLight](got, e).Range)
			assert.Nil(t, scene.Edit[scene.Sun](got, e))
		})
	}
}

// Kind has text methods, which a struct that embeds it gets too.
type Kind struct{ word string }

func (k Kind) MarshalText() ([]byte, error) { return []byte(k.word), nil }

func (k *Kind) UnmarshalText(text []byte) error {
	k.word = string(text)
	return nil
}

type (
	Base  struct{ HP, Armor int }
	Other struct{ HP int }

	pile struct {
		Kind
		Count int
	}
	dated struct {
		time.Time
		Count int
	}
	maybe struct {
		opt.Value[int]
		Count int
	}
	shadowing struct {
		Base
		HP int
	}
	ambiguous struct {
		Base
		Other
	}
	purse struct {
		gold, Gold int
		owner      ecs.Entity
		gems       map[string][]pile
	}
)

func comesBack[T any](t *testing.T, value T) {
	t.Helper()
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Thing", scene.TypeOptions[T]{}))
	s := p.empty()
	id := s.ID(s.Spawn(value))
	ecs.SetResource(s.World(), value)
	loaded := p.reload(s)
	assert.Equal(t, value, byID[T](t, loaded, id))
	assert.Equal(t, &value, ecs.Resource[T](loaded.World()))
	assert.Empty(t, append(s.Warnings(), loaded.Warnings()...))
}

func TestEveryFieldComesBack(t *testing.T) {
	comesBack(t, pile{Kind{"arrow"}, 20})
	comesBack(t, dated{time.Date(2001, 2, 3, 4, 5, 6, 7, time.UTC), 3})
	comesBack(t, maybe{opt.Of(0), 4})
	comesBack(t, shadowing{Base{1, 2}, 3})
	comesBack(t, ambiguous{Base{1, 2}, Other{3}})
	comesBack(t, purse{gold: 500, Gold: 2, gems: map[string][]pile{"red": {{Kind{"ruby"}, 2}}}})
}

func TestAnUnexportedReferenceLeadsToTheLoadedEntity(t *testing.T) {
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Purse", scene.TypeOptions[purse]{}))
	s := p.empty()
	s.Destroy(s.Spawn())
	ecs.SetResource(s.World(), purse{owner: s.Spawn(scene.Name{Text: "Thief"})})
	loaded := p.reload(s)
	assert.Equal(t, loaded.ByName("Thief"), ecs.Resource[purse](loaded.World()).owner)
}

func TestAHandleThatALoadCouldNotHonourIsWarnedOf(t *testing.T) {
	type pusher struct {
		body  physics.Body
		force int
	}
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Pusher", scene.TypeOptions[pusher]{}))
	s := p.empty()
	id := s.ID(s.Spawn(pusher{s.BodyOf(s.Spawn(scene.Collider{})), 3}))
	require.NoError(t, s.Save(p.path("a.scene")))
	assert.Equal(t, pusher{force: 3}, byID[pusher](t, p.load("a.scene"), id))
	assert.Contains(t, fmt.Sprint(s.Warnings()), "pusher.body is not saved")
}

func TestVersion1KeepsWhatEmbeddedMethodsWrote(t *testing.T) {
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Pile", scene.TypeOptions[pile]{}))
	s := p.keep(p.parse(sceneFile(`{"id": "a", "components": {"Pile": "arrow", "ingot.Transform": {"Scale": [0, 0, 0]}}}`)))
	assert.Equal(t, pile{Kind: Kind{"arrow"}}, byID[pile](t, p.reload(s), "a"))
	assert.Equal(t, vec(1, 1, 1), byID[scene.Transform](t, s, "a").Scale)
}

func TestTheVersion2FixtureMeansWhatItSays(t *testing.T) {
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Purse", scene.TypeOptions[purse]{}))
	require.NoError(t, scene.Register(p.types, "Twins", scene.TypeOptions[ambiguous]{}))
	text, err := os.ReadFile("testdata/v2/vault.scene")
	require.NoError(t, err)
	s := p.keep(p.parse(string(text)))
	assert.Empty(t, s.Warnings())
	assert.Equal(t, &purse{gold: 500, owner: s.ByID("thief"), gems: map[string][]pile{"red": {{Kind{"ruby"}, 2}}}}, ecs.Resource[purse](s.World()))
	assert.Equal(t, ambiguous{Base{1, 2}, Other{3}}, byID[ambiguous](t, s, "thief"))
	assert.Equal(t, "\xff", byID[scene.Name](t, s, "speck").Text)
	assert.Zero(t, s.WorldMatrix(s.ByID("speck")).Column(0))
	assert.Equal(t, string(text), p.text(s))
}

func TestAResourceThatIsNotRegisteredIsAsSuchAComponent(t *testing.T) {
	p := newProject(t)
	s := p.empty()
	ecs.SetResource(s.World(), Base{HP: 1})
	require.ErrorContains(t, s.Save(p.path("a.scene")), "resource scene_test.Base is not registered")
	assert.NoFileExists(t, p.path("a.scene"))
	require.NoError(t, scene.Register(p.types, "Base", scene.TypeOptions[Base]{Unsaved: true}))
	assert.NotContains(t, p.text(s), "resources")

	s = p.keep(p.parse(`{"format": "ingot.scene", "version": 2, "resources": {"Score": {"Best": 12}}, "entities": []}`))
	assert.Contains(t, fmt.Sprint(s.Warnings()), `"Score" is not known`)
	assert.Contains(t, p.text(s), `"Best": 12`)
}

func TestUnknownFieldsStayWithTheirElement(t *testing.T) {
	for name, c := range map[string]struct {
		edit func([]patrolStop) []patrolStop
		want string
	}{
		"the first is deleted": {func(s []patrolStop) []patrolStop { return s[1:] }, "2 second"},
		"they are swapped":     {func(s []patrolStop) []patrolStop { return []patrolStop{s[1], s[0]} }, "2 second 1 first"},
		"one is put before":    {func(s []patrolStop) []patrolStop { return []patrolStop{{Wait: 9}, s[0], s[1]} }, "9 1 first 2 second"},
		"one is edited":        {func(s []patrolStop) []patrolStop { s[0].Wait = 5; return s }, "5 first 2 second"},
	} {
		p := newProject(t)
		s := p.keep(p.parse(sceneFile(`{"id": "a", "components": {"Patrol": {"Stops": [
			{"Wait": 1, "Note": "first"}, {"Wait": 2, "Note": "second"}]}}}`)))
		guard := scene.Edit[patrol](s, s.ByID("a"))
		guard.Stops = c.edit(guard.Stops)
		var got []string
		for words := strings.Fields(p.text(s)); len(words) > 0; words = words[1:] {
			if words[0] == `"Wait":` || words[0] == `"Note":` {
				got = append(got, strings.Trim(words[1], `",{}[]`))
			}
		}
		assert.Equal(t, c.want, strings.Join(got, " "), name)
	}
}

func TestATypedRotationOfAnyLengthOnlyTurns(t *testing.T) {
	p := newProject(t)
	s := p.keep(p.parse(sceneFile(`{"id": "a", "components": {"ingot.Transform": {"Rotation": [0, 1, 0, 1]}}}`)))
	written := s.Spawn(scene.Transform{Rotation: math32.Quaternion{Y: 1, W: 1}})
	for _, e := range []ecs.Entity{s.ByID("a"), written} {
		near(t, vec(0, 0, -1), s.WorldMatrix(e).Column(0).XYZ(), 1e-6)
	}
}

func TestTypeGetShowsAVelocityGivenThroughPhysics(t *testing.T) {
	p := newProject(t)
	s := p.empty()
	e := s.Spawn(scene.Character{})
	require.NoError(t, s.Physics().SetVelocity(s.BodyOf(e), vec(1, 2, 3)))
	assert.Equal(t, vec(1, 2, 3), p.types.Named("ingot.Character").Get(s, e).(*scene.Character).Velocity)
	require.NoError(t, s.Physics().SetVelocity(s.BodyOf(e), vec(4, 5, 6)))
	assert.Equal(t, vec(4, 5, 6), byID[scene.Character](t, p.reload(s), s.ID(e)).Velocity)
}

func TestPutBackMendsReferences(t *testing.T) {
	s := newProject(t).empty()
	a, b := s.Spawn(), s.Spawn(patrol{})
	guard := s.Spawn(patrol{Target: b})
	scene.Edit[patrol](s, b).Target = a
	takenB, takenA := s.Tools().Take(b), s.Tools().Take(a)
	a, err := s.Tools().PutBack(takenA, ecs.None)
	require.NoError(t, err)
	b, err = s.Tools().PutBack(takenB, ecs.None)
	require.NoError(t, err)
	assert.Equal(t, []ecs.Entity{b, a}, []ecs.Entity{scene.Edit[patrol](s, guard).Target, scene.Edit[patrol](s, b).Target})
}
