package scene_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestTheVersion1FixtureMeansWhatItSays(t *testing.T) {
	p := newProject(t)
	s := p.load("hall.scene")
	assert.Empty(t, s.Warnings())
	assert.Equal(t, 4, s.World().Len())
	assert.Equal(t, math32.Vec3(0, -10, 0), s.Physics().Gravity())
	assert.Equal(t, opt.Float(0), byID[scene.Collider](t, s, "floor").Surface.Friction)
	assert.Equal(t, library.Box, byID[scene.Model](t, s, "front/leaf").Asset)
	assert.Equal(t, physics.JointHinge, byID[scene.Joint](t, s, "front/leaf").Kind)
	assert.EqualValues(t, 35, byID[scene.Body](t, s, "front/leaf").Mass)
	assert.Equal(t, math32.Vec3(2.5, 1.1, 0), s.WorldMatrix(s.ByID("front/leaf")).Translation())
	assert.Equal(t, patrol{
		Target: s.ByID("front/leaf"), Speed: 3, Stops: []patrolStop{{math32.Vec3(1, 0, 1), 0.1, s.ByID("floor")}}, Spawns: s.Tools().PrefabOf(s.ByID("front")),
	}, byID[patrol](t, s, "guard"))
	assert.NoError(t, s.Step(1.0/60))
	assert.Equal(t, upgraded(p.read("hall.scene")), p.text(p.load("hall.scene")))
}

func TestAFileLoadsHoweverItWasSaved(t *testing.T) {
	p := newProject(t)
	clean := p.read("hall.scene")
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	var tree map[string]any
	require.NoError(t, json.Unmarshal([]byte(clean), &tree))
	sorted, err := json.Marshal(tree)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": string(wide), "one line, sorted": string(sorted),
		"by hand": strings.NewReplacer("prefabs/", `.\\prefabs\\`, `"id"`, `"ID"`, "Position", "position", "ingot.Body", "ingot.body", "35", "3.5e1,", `"version": 1`, `"version": 1.0`).Replace(clean),
	} {
		assert.Equal(t, upgraded(clean), p.text(p.keep(p.parse(text))), name)
	}
	assert.Empty(t, p.keep(p.parse(strings.ReplaceAll(clean, "prefabs/door", "Prefabs/DOOR"))).Warnings())
}

type everything struct {
	patrolStop
	Big       uint64
	Floats    []float32
	Text      string `json:"label"`
	Nil, None []int
	Maybe     opt.Value[ecs.Entity]
	Names     map[string]ecs.Entity
	Scores    map[ecs.Entity]int
	Cells     map[[2]int]patrolStop
	Grid      [2][2]int8
	Raw       json.RawMessage
	Length    time.Duration
	Cache     *int `ecs:"transient"`
	Scratch   int  `json:"-"`
}

func TestEveryKindOfFieldComesBack(t *testing.T) {
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Everything", scene.TypeOptions[everything]{}))
	value := func(e ecs.Entity) everything {
		return everything{
			patrolStop: patrolStop{Watch: e}, Big: math.MaxUint64, Text: "\"é\"\n\x00\\%s", None: []int{}, Maybe: opt.Of(e),
			Floats: []float32{0.1, math.MaxFloat32, math.SmallestNonzeroFloat32, float32(math.Inf(-1))},
			Names:  map[string]ecs.Entity{"b": e, "a": ecs.None, "": e}, Scores: map[ecs.Entity]int{e: 7},
			Cells: map[[2]int]patrolStop{{1, 2}: {Watch: e}, {0, -1}: {Wait: 2}}, Grid: [2][2]int8{{1, -128}}, Raw: []byte("[1]"), Length: time.Hour,
		}
	}
	s := p.empty()
	dead := s.Spawn()
	s.Destroy(dead)
	target := s.Spawn()
	saved := value(target)
	saved.Cache, saved.Scratch, saved.Names["a"], saved.Scores[dead] = new(1), 2, dead, 9
	holder := s.Spawn(saved)

	loaded := p.reload(s)
	assert.True(t, json.Valid([]byte(p.text(s))))
	assert.Equal(t, value(loaded.ByID(s.ID(target))), byID[everything](t, loaded, s.ID(holder)))
}

func TestEveryTypeIsListedAndReachedByName(t *testing.T) {
	p := newProject(t)
	s := p.empty()
	e := s.Spawn()
	for _, typ := range s.Tools().Types().All() {
		require.True(t, typ.Add(s, e))
	}
	loaded := p.reload(s)
	for _, typ := range s.Tools().Types().All() {
		assert.Equal(t, typ.New(), typ.Get(loaded, loaded.ByID(s.ID(e))), typ.Name())
	}
	typ := s.Tools().Types().Named("Walker")
	assert.Equal(t, reflect.TypeFor[patrol](), typ.GoType())
	typ.Edit(s, e).(*patrol).Speed++
	assert.EqualValues(t, 4, byID[patrol](t, s, s.ID(e)).Speed)
	typ.Remove(s, e)
	assert.Nil(t, typ.Get(s, e))
}

func TestFormerNamesLoadAndAZeroBeatsItsDefault(t *testing.T) {
	p := newProject(t)
	s := p.keep(p.parse(sceneFile(`{"id": 1, "components": {"Walker": {"Pace": 0}}}`)))
	assert.Zero(t, byID[patrol](t, p.reload(s), "1").Speed)
	assert.JSONEq(t, upgraded(sceneFile(`{"id": "1", "components": {"Patrol": {"Speed": 0}}}`)), p.text(s))
}

func TestWhatIsUnknownSurvives(t *testing.T) {
	p := newProject(t)
	text := `{"format": "ingot.scene", "version": 1, "author": "Ada", "physics": {"Wind": 2}, "entities": [
	{"id": "a", "locked": true, "components": {
		"Mystery": {"Big": 12345678901234567890.50, "Of": ["b"]},
		"Patrol": {"Mood": "calm", "Stops": [{"At": [0, 0, 0], "Wait": 1, "Watch": null, "Song": 4}]},
		"ingot.Collider": {"Surface": {"Sticky": true}}}}]}`
	s := p.keep(p.parse(text))
	require.Len(t, s.Warnings(), 7)
	assert.ErrorContains(t, s.Warnings()[0], `level.scene:1: key "author" is not known`)
	assert.ErrorContains(t, s.Warnings()[1], `level.scene:1: physics: field "Wind" is not known`)
	assert.ErrorContains(t, s.Warnings()[6], `level.scene:5: entity "a": ingot.Collider field "Sticky" is not known`)
	assert.ErrorContains(t, s.Warnings()[3], `level.scene:3: entity "a": component "Mystery" is not known`)
	assert.JSONEq(t, upgraded(text), p.text(p.reload(s)))
	assert.Contains(t, p.text(s), "12345678901234567890.50")

	scene.Edit[patrol](s, s.ByID("a")).Speed = 8
	assert.JSONEq(t, strings.Replace(upgraded(text), `"Mood"`, `"Speed": 8, "Mood"`, 1), p.text(p.keep(s.Clone())))
}

func TestABadFileIsAnErrorThatNamesThePlace(t *testing.T) {
	p := newProject(t)
	var chain strings.Builder
	for i := 2000; i > 0; i-- {
		fmt.Fprintf(&chain, `{"id": %d, "parent": %d},`, i, i-1)
	}
	component := func(text string) string { return sceneFile(`{"id": "a", "components": {` + text + `}}`) }
	for want, text := range map[string]string{
		`:1: version 3 is newer than the 2`:                              `{"format": "ingot.scene", "version": 3}`,
		`:1: the version is missing`:                                     `{"format": "ingot.scene", "entities": []}`,
		`:1: it is not a scene file`:                                     `{"asset": {}}`,
		`:1: the file ends where a value should be`:                      ``,
		`:2: there is a merge conflict`:                                  sceneFile("<<<<<<< HEAD"),
		`:1: it is nested past the limit of 100`:                         strings.Repeat("[", 1<<20),
		`past the limit of 1000 levels`:                                  sceneFile(chain.String() + `{"id": 0}`),
		`:2: entity 1 of the list: it has no "id"`:                       sceneFile(`{}`),
		`:3: id "a" is also that of the entity at line 2`:                sceneFile("{\"id\": \"a\"},\n{\"id\": \"a\"}"),
		`:2: entity "a": parent: there is no entity "b"`:                 sceneFile(`{"id": "a", "parent": "b"}`),
		`:2: entity "a": parent: there is a cycle, a under a;`:           sceneFile(`{"id": "a", "parent": "a"}`),
		`:2: entity "b": parent: there is a cycle, b under a under b;`:   sceneFile(`{"id": "a", "parent": "b"}, {"id": "b", "parent": "a"}`),
		`:2: entity "a": Patrol: Stops[1].Watch: there is no entity "z"`: component(`"Patrol": {"Stops": [{}, {"Watch": "z"}]}`),
		`:2: entity "a": Patrol: Speed: want a number, not a string`:     component(`"Patrol": {"Speed": "3"}`),
		`Speed: 1e99 does not fit`:                                       component(`"Patrol": {"Speed": 1e99}`),
		`Shape: 256 does not fit`:                                        component(`"ingot.Model": {"Asset": "gone.glb"}, "ingot.Collider": {"Shape": 256}`),
		`field Speed is given twice`:                                     component(`"Patrol": {"Speed": 1, "Pace": 2}`),
		`key "Patrol" is given twice`:                                    component(`"Patrol": {}, "Patrol": {}`),
		`component Patrol is given twice`:                                component(`"Patrol": {}, "Walker": {}`),
		`Position: want an array of 3 numbers`:                           component(`"ingot.Transform": {"Position": [1, 2]}`),
		`Asset: want an asset`:                                           component(`"ingot.Model": {"Asset": 7}`),
	} {
		_, err := p.parse(text)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "level.scene")
	}
	assert.EqualValues(t, 2, p.assets.Freed(), "the failed load's placeholder, and its material")

	whole := strings.TrimSpace(p.read("hall.scene"))
	for n := range len(whole) {
		_, err := p.parse(whole[:n])
		require.Error(t, err)
	}
}

type skin struct{ Texture library.Texture }

func TestAssetsAreRelativeSharedAndReleased(t *testing.T) {
	p := newProject(t)
	require.NoError(t, scene.Register(p.types, "Skin", scene.TypeOptions[skin]{}))
	var picture strings.Builder
	require.NoError(t, png.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 2, 2))))
	p.write("wall #1.png", picture.String())
	p.write("paint.gltf", `{"asset": {"version": "2.0"}, "materials": [{}, {}]}`)
	text := sceneFile(`{"id": "a", "components": {"Skin": {"Texture": "wall #1.png"}, "ingot.Model": {"Material": {"file": "paint.gltf", "part": "material/1"}}}}`)
	first, second := p.keep(p.parse(text)), p.keep(p.parse(text))
	require.Empty(t, first.Warnings())
	assert.JSONEq(t, upgraded(text), p.text(first))
	require.NoError(t, first.Save(p.path("prefabs/moved.scene")))
	assert.Contains(t, p.read("prefabs/moved.scene"), `"../wall #1.png"`)

	wall, paint := byID[skin](t, first, "a").Texture, byID[scene.Model](t, first, "a").Material
	assert.Equal(t, wall, byID[skin](t, second, "a").Texture)
	assert.Equal(t, paint, byID[scene.Model](t, second, "a").Material)
	first.Close()
	assert.Zero(t, p.assets.Freed())
	second.Close()
	assert.EqualValues(t, 4, p.assets.Freed(), "a texture, a model and its two materials")
}

func TestAMissingAssetIsAPlaceholderThatSavesAsItWas(t *testing.T) {
	p := newProject(t)
	text := sceneFile(`{"id": "a", "components": {"ingot.Model": {"Asset": "art/gone.glb", "Material": {"name": "gold"}}}}`)
	s := p.keep(p.parse(text))
	require.Len(t, s.Warnings(), 2)
	assert.ErrorIs(t, s.Warnings()[0], os.ErrNotExist)
	assert.ErrorContains(t, s.Warnings()[0], "level.scene:2: ")
	assert.NotEmpty(t, p.assets.Model(byID[scene.Model](t, s, "a").Asset).Points())
	assert.JSONEq(t, upgraded(text), p.text(s))
}

func TestASaveThatWouldLoseSomethingIsRefused(t *testing.T) {
	p := newProject(t)
	s, before := p.empty(), p.read("hall.scene")
	gold, err := p.assets.AddPBR(asset.Material{Metallic: 1})
	require.NoError(t, err)
	e := s.Spawn(scene.Model{Material: gold})
	assert.ErrorContains(t, s.Save(p.path("hall.scene")), "ingot.Model: Material: the asset was made by the program")
	require.NoError(t, p.assets.SetName(gold, "gold"))

	s.World().Add(e, skin{})
	assert.ErrorContains(t, s.Save(p.path("hall.scene")), "scene_test.skin is not registered")
	assert.Equal(t, before, p.read("hall.scene"))
	require.NoError(t, scene.Register(p.types, "Skin", scene.TypeOptions[skin]{Unsaved: true}))
	assert.Equal(t, gold, byID[scene.Model](t, p.reload(s), s.ID(e)).Material)
	assert.ErrorContains(t, s.Save(p.path("no/such.scene")), "such.scene: cannot be written")
}

func TestAFieldThatCannotBeClonedIsNamed(t *testing.T) {
	type hooked struct{ Then func() }
	assert.ErrorContains(t, scene.Register(scenetest.NewTypes(), "Hooked", scene.TypeOptions[hooked]{}), "hooked.Then")
}

func TestPasteRestoresWhatWasDeletedAndDuplicatesWhatWasNot(t *testing.T) {
	p := newProject(t)
	s := p.load("hall.scene")
	before, roots := p.text(s), s.Tools().Roots()
	copied, err := s.Tools().Copy(roots[1], roots[2], s.ByID("front/leaf"))
	require.NoError(t, err)
	s.Destroy(roots[1])
	s.Destroy(roots[2])
	back, err := s.Tools().Paste(copied, ecs.None)
	require.NoError(t, err)
	assert.Equal(t, before, p.text(s))

	twins, err := s.Tools().Paste(copied, roots[0])
	require.NoError(t, err)
	require.Len(t, twins, 2)
	guard := byID[patrol](t, s, s.ID(twins[1]))
	assert.Equal(t, s.World().FirstChild(twins[0]), guard.Target)
	assert.Equal(t, roots[0], guard.Stops[0].Watch)
	assert.EqualValues(t, 35, byID[scene.Body](t, s, s.ID(guard.Target)).Mass)

	count := s.World().Len()
	_, err = s.Tools().Paste([]byte(strings.Replace(string(copied), `"Mass": 35`, `"Mass": true`, 1)), ecs.None)
	assert.ErrorContains(t, err, "Mass: want a number")
	assert.Equal(t, count, s.World().Len())

	s.Tools().OrderRoots([]ecs.Entity{back[1], roots[0]})
	loaded := p.reload(s)
	assert.Equal(t, []ecs.Entity{loaded.ByID("front"), loaded.ByID("guard"), loaded.ByID("floor")}, loaded.Tools().Roots())
}

func TestSlipsOfTheHandAreWarnedOf(t *testing.T) {
	p := newProject(t)
	for entity, want := range map[string]string{
		`{"id": "a", "parnet": "b"}`:                   `level.scene:2: entity "a": key "parnet" is not known`,
		`{"id": "a", "Patrol": {}}`:                    `level.scene:2: entity "a": key "Patrol" is not known`,
		`{"id": "a", "components": {"transform": {}}}`: `did you mean "ingot.Transform"?`,
		`{"id": "a", "overrides": {"Patrol": {}}}`:     `level.scene:2: entity "a" is no part of an instance`,
		`{"id": "a", "prefab": "absent.prefab"}`:       `level.scene:2: entity "a": `,
	} {
		warnings := p.keep(p.parse(sceneFile(entity))).Warnings()
		require.Len(t, warnings, 1, entity)
		assert.ErrorContains(t, warnings[0], want)
	}
}

func TestARefusedEntityIsNamedAsItsFileNamesIt(t *testing.T) {
	p := newProject(t)
	s := p.keep(p.parse(sceneFile(`{"id": "b7", "components": {"ingot.Name": {"Text": "Ball"}, "ingot.Collider": {"Shape": 2, "Radius": -1}}}`)))
	assert.ErrorContains(t, s.Sync(), `"Ball" (id "b7"): `)
}
