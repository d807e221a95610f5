package inspector_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/editor/internal/shell"
	"github.com/ingot3d/ingot/editor/internal/shelltest"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

type Mood uint8

func (m Mood) String() string { return [...]string{"Calm", "100%s ##angry"}[m] }

type Guard struct {
	Mood     Mood
	Speed    opt.Value[float32]
	Target   ecs.Entity
	Password string
	Lives    uint8
	Route    []math32.Vector3
	Loot     map[string]int
	gold     int
}

const hall = `{"format": "ingot.scene", "version": 1, "entities": [
	{"id": "ann", "components": {"ingot.Name": {"Text": "Ann"}, "ingot.Transform": {"Position": [1, 2, 3]}, "Guard": {"Lives": 3}}},
	{"id": "bob", "components": {"ingot.Name": {"Text": "Bob"}, "ingot.Transform": {"Position": [4, 2, 6]}, "Guard": {}}},
	{"id": "box", "components": {"ingot.Name": {"Text": "Crate"}, "ingot.Transform": {}, "ingot.Model": {"Asset": {"builtin": "box"}}}}]}`

func open(t *testing.T, row string) *shelltest.Editor {
	folder := t.TempDir()
	for name, text := range map[string]string{"hall.scene": hall, "tile.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	e := shelltest.New(t, shelltest.Options{
		Engine: engine.Options{Width: 1440, Height: 860, Samples: 1},
		Shell:  shell.Options{Scene: filepath.Join(folder, "hall.scene")},
		Setup:  func(e *engine.Engine) error { return engine.Register[Guard](e, "Guard") },
	})
	e.ClickAt(e.Row(row))
	return e
}

func get[T any](e *shelltest.Editor, id scene.ID) T {
	value, _ := scene.Get[T](e.Doc.Scene(), e.Doc.Scene().ByID(id))
	return value
}

// buttonOf returns the place of the small button at the end of a row.
func buttonOf(e *shelltest.Editor, label string) math32.Vector2 {
	return math32.Vec2(1440-20, e.Find(label).Y)
}

func undoAll(e *shelltest.Editor) (steps int) {
	for ; e.Doc.Undo(); steps++ {
	}
	return steps
}

func TestADragAndATypedEditAreEachOneStep(t *testing.T) {
	e := open(t, "Ann")
	at := e.Value("Rotation", 0)
	e.Drag(at, at.Add(math32.Vec2(240, 0)))
	assert.True(t, e.Shows("120°"), "half a degree to a point, with no jump at 90")
	e.ClickAt(e.Value("Position", 2))
	e.Enter("-12.125")
	e.ClickAt(e.Find("Password").Add(math32.Vec2(200, 0)))
	e.Enter("50%d ##x")
	e.ClickAt(e.Value("Lives", 0))
	e.Enter("300")
	e.ClickAt(e.Value("Position", 0))
	e.Type("77")
	e.Keys(input.KeyEscape)
	assert.Equal(t, math32.Vec3(1, 2, -12.125), get[scene.Transform](e, "ann").Position)
	assert.Equal(t, Guard{Password: "50%d ##x", Lives: 255}, get[Guard](e, "ann"))
	assert.True(t, e.Shows("50%d ##x"))
	assert.Equal(t, 4, undoAll(e))
}

func TestArithmeticTypedIntoANumberIsWorkedOut(t *testing.T) {
	e := open(t, "Ann")
	e.ClickAt(e.Value("Position", 0))
	e.Enter("20*3")
	e.ClickAt(e.Value("Position", 1))
	e.Enter("20*")
	e.ClickAt(e.Value("Lives", 0))
	e.Enter("(1+6) * 2")
	assert.Equal(t, math32.Vec3(60, 2, 3), get[scene.Transform](e, "ann").Position)
	assert.Equal(t, Guard{Lives: 14}, get[Guard](e, "ann"))
	assert.Equal(t, 2, undoAll(e))
}

func TestAnUnexportedFieldIsHiddenAndKept(t *testing.T) {
	e := open(t, "Bob")
	assert.False(t, e.Shows("gold") || e.Shows("Gold"))
	scene.Edit[Guard](e.Doc.Scene(), e.Doc.Scene().ByID("bob")).gold = 500
	e.ClickAt(e.Value("Lives", 0))
	e.Enter("9")
	assert.Equal(t, Guard{Lives: 9, gold: 500}, get[Guard](e, "bob"))
}

func TestHalfTypedTextStaysWithItsEntity(t *testing.T) {
	e := open(t, "Ann")
	e.ClickAt(e.Find("Password").Add(math32.Vec2(200, 0)))
	e.Type("swordfish")
	e.ClickAt(e.Row("Bob"))
	assert.Equal(t, "swordfish", get[Guard](e, "ann").Password)
	assert.Zero(t, get[Guard](e, "bob"))
}

func TestSeveralEntitiesAreEditedTogether(t *testing.T) {
	e := open(t, "Ann")
	e.ClickAt(e.Row("Bob"), shelltest.Ctrl)
	assert.Len(t, e.FindAll("—"), 3, "X, Z and Lives")
	e.Picture("inspector-several")
	e.ClickAt(e.Value("Position", 0))
	e.Enter("9")
	e.Click("Calm", "100%s ##angry")
	e.Click("Add component")
	e.Type("point l")
	e.Picture("inspector-add")
	e.Keys(input.KeyEnter)
	e.ClickAt(e.Value("Intensity", 0))
	e.Enter("2")
	for id, z := range map[scene.ID]float32{"ann": 3, "bob": 6} {
		assert.Equal(t, math32.Vec3(9, 2, z), get[scene.Transform](e, id).Position)
		assert.Equal(t, Mood(1), get[Guard](e, id).Mood)
		assert.Equal(t, opt.Float(2), get[scene.PointLight](e, id).Intensity)
	}
	e.ClickAt(buttonOf(e, "Guard"))
	e.Click("Remove component")
	assert.False(t, e.Shows("Guard"))
	assert.Equal(t, 5, undoAll(e))
}

func TestAReferenceIsDraggedPickedOrSearchedFor(t *testing.T) {
	e := open(t, "Ann")
	e.Drag(e.Row("Bob"), e.Value("Target", 0))
	assert.Equal(t, e.Entity("Bob"), get[Guard](e, "ann").Target)
	e.ClickAt(buttonOf(e, "Target"))
	e.ClickAt(e.Row("Crate"))
	assert.Equal(t, e.Entity("Crate"), get[Guard](e, "ann").Target)
	assert.Equal(t, []ecs.Entity{e.Entity("Ann")}, e.Doc.Selection())
	e.ClickAt(e.Value("Target", 0))
	e.Enter("an")
	assert.Equal(t, e.Entity("Ann"), get[Guard](e, "ann").Target)
}

func TestSlicesAndMapsGrowAndShrink(t *testing.T) {
	e := open(t, "Bob")
	e.ClickAt(buttonOf(e, "Loot"))
	e.ClickAt(e.Find("Key").Add(math32.Vec2(120, 0)))
	e.Enter("%s##gold")
	e.Picture("inspector-key")
	e.Click("Add")
	e.ClickAt(e.Value("%s##gold", 0))
	e.Enter("12")
	e.ClickAt(buttonOf(e, "Route"))
	e.ClickAt(buttonOf(e, "Route"))
	e.Picture("inspector-lists")
	assert.Equal(t, Guard{Route: make([]math32.Vector3, 2), Loot: map[string]int{"%s##gold": 12}}, get[Guard](e, "bob"))
	e.ClickAt(buttonOf(e, "%s##gold"))
	e.ClickAt(buttonOf(e, "Route").Add(math32.Vec2(0, 28)))
	assert.Equal(t, Guard{Route: make([]math32.Vector3, 1)}, get[Guard](e, "bob"))
}

func TestAssetsAreDroppedChosenAndMade(t *testing.T) {
	e := open(t, "Crate")
	e.Drag(e.Find("tile.obj"), e.Value("Asset", 0))
	source, _ := e.Engine.Assets().Source(get[scene.Model](e, "box").Asset)
	assert.Equal(t, "tile.obj", filepath.Base(source.Path))
	e.ClickAt(e.Value("Asset", 0))
	e.Enter("sph")
	assert.Equal(t, library.Sphere, get[scene.Model](e, "box").Asset)

	e.ClickAt(buttonOf(e, "Material"))
	e.ClickAt(e.Value("Roughness", 0))
	e.Enter("0.125")
	e.ClickAt(e.Find("Base color").Add(math32.Vec2(180, 0)))
	e.Picture("inspector-material")
	require.NoError(t, e.Doc.Save())
	saved, err := os.ReadFile(filepath.Join(e.Doc.Folder(), "crate.material"))
	require.NoError(t, err)
	assert.Contains(t, string(saved), `"roughness": 0.125`)
}

func TestEveryBuiltInComponentIsShown(t *testing.T) {
	e := open(t, "Crate")
	crate := e.Doc.Primary()
	require.NoError(t, e.Doc.AddComponent(e.Doc.Scene().Tools().Types().Named("ingot.Collider"), crate)) // which a joint needs
	e.Frames(2)
	e.Click("Model", "Transform")
	for _, typ := range e.Doc.Scene().Tools().Types().All() {
		if typ.Get(e.Doc.Scene(), crate) == nil && !document.IsHeading(typ) {
			before := len(e.Texts())
			require.NoError(t, e.Doc.AddComponent(typ, crate))
			e.Frames(2)
			assert.Greater(t, len(e.Texts()), before, typ.Name())
			e.Doc.Undo()
			e.Frames(2)
		}
	}
	for _, name := range []string{"ingot.Body", "ingot.SpotLight"} {
		require.NoError(t, e.Doc.AddComponent(e.Doc.Scene().Tools().Types().Named(name), crate))
	}
	e.Click("Surface")
	e.Picture("inspector-built-in")
}
