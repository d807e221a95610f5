package inspector_test

import (
	"image/color"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/shell"
	"github.com/ingot3d/ingot/editor/internal/shelltest"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

type Pattern struct{ Text string }

// Draught is a resource, which no panel may take for a component.
type Draught float32

type Fan struct {
	Pattern  library.Asset[Pattern]
	Power    float32
	Spread   float32
	Reach    opt.Value[float32]
	Blades   uint8
	Lifetime float32
	Turns    int
	Phase    float32
	Surface  physics.Surface
}

// fans draws a red upright line through each Fan.
func fans() plugin.Plugin {
	return plugin.Plugin{
		Name: "acme.fans",
		Assets: []*library.Kind{library.NewKind("pattern", library.KindOptions[Pattern]{
			Extensions: []string{".pattern"},
			Load: func(fsys fs.FS, name string) (*Pattern, error) {
				text, err := fs.ReadFile(fsys, name)
				return &Pattern{string(text)}, err
			},
		})},
		Components: []plugin.Component{plugin.ComponentOf[Draught]("acme.Draught"), plugin.ComponentOf("acme.Fan", scene.TypeOptions[Fan]{
			Default: func() Fan { return Fan{Power: 40, Blades: 3} },
			Icon:    scene.IconWind,
			Fields: scene.Fields{
				"Power":    {Max: 100, Unit: "%", Tooltip: "How hard it blows"},
				"Spread":   {Min: 0.1, Max: math.Pi / 2, Unit: scene.Radians, Placeholder: math.Pi / 6},
				"Reach":    {Max: math.Inf(1), Unit: "m", Placeholder: 12},
				"Blades":   {Min: 2, Max: 8},
				"Lifetime": {Max: math.Inf(1), Unit: "s", ZeroLabel: "For ever"},
				"Turns":    {ReadOnly: true},
				"Phase":    {Hidden: true},
			},
		})},
		Subsystem: func(s *scene.Scene) (plugin.Subsystem, error) {
			all := ecs.NewQuery1(s.World(), ecs.Read[Fan]())
			return plugin.Subsystem{Extract: func(f *plugin.Frame) {
				for e := range all.All() {
					at := s.DrawnMatrix(e).Translation()
					f.Lines.Add(at, at.Add(math32.Vec3(0, 50, 0)), math32.RGB(1, 0, 0))
				}
			}}, nil
		},
	}
}

const loft = `{"format": "ingot.scene", "version": 1, "entities": [
	{"id": "fan", "components": {"ingot.Name": {"Text": "Blower"}, "ingot.Transform": {}, "acme.Fan": {}}}]}`

func openLoft(t *testing.T, setup func(*engine.Engine)) *shelltest.Editor {
	folder := t.TempDir()
	for name, text := range map[string]string{"loft.scene": loft, "calm.pattern": "calm", "gale.pattern": "gale"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return shelltest.New(t, shelltest.Options{
		Engine: engine.Options{Width: 1440, Height: 860, Samples: 1},
		Shell:  shell.Options{Scene: filepath.Join(folder, "loft.scene")},
		Setup:  func(e *engine.Engine) error { setup(e); return e.Use(fans()) },
	})
}

func TestAPluginsComponentIsShownAsItWasRegistered(t *testing.T) {
	e := openLoft(t, func(*engine.Engine) {})
	_, err := e.Engine.Screenshot() // icons are placed as they are drawn
	require.NoError(t, err)
	icon, _ := e.Shell.View().Project(math32.Vector3{})
	corner := e.Engine.Host().Viewport().Min
	e.ClickAt(icon.Add(math32.Vec2(float32(corner.X), float32(corner.Y))))
	require.Equal(t, e.Entity("Blower"), e.Doc.Primary(), "by its icon")
	e.Click("Surface")
	for _, text := range []string{"Fan (acme)", "40 %", "30°", "12 m", "For ever", "0.6"} {
		assert.True(t, e.Shows(text), text)
	}
	assert.False(t, e.Shows("Phase"))
	e.MoveTo(e.Find("Power"))
	e.Until("the tooltip", func() bool { return e.Shows("How hard it blows") })
	e.Picture("inspector-plugin")

	for label, typed := range map[string]string{"Power": "250 %", "Spread": "400", "Reach": "-3", "Blades": "1"} {
		e.ClickAt(e.Value(label, 0))
		e.Enter(typed)
	}
	at := e.Value("Turns", 0)
	e.Drag(at, at.Add(math32.Vec2(60, 0)))
	assert.Equal(t, Fan{Power: 100, Spread: math.Pi / 2, Reach: opt.Float(0), Blades: 2}, get[Fan](e, "fan"))
	e.ClickAt(e.Value("Spread", 0))
	e.Enter("0")
	assert.Zero(t, get[Fan](e, "fan").Spread, "which is below the range, and means the placeholder")

	e.Click("Add")
	e.Picture("menu-plugin")
	e.Click("Fan")
	added, _ := scene.Get[Fan](e.Doc.Scene(), e.Entity("Fan"))
	assert.Equal(t, Fan{Power: 40, Blades: 3}, added)
}

func TestAPluginsAssetIsListedChosenAndDropped(t *testing.T) {
	e := openLoft(t, func(*engine.Engine) {})
	patternOf := func(label string) string {
		fan, _ := scene.Get[Fan](e.Doc.Scene(), e.Entity(label))
		require.NotZero(t, fan.Pattern)
		return fan.Pattern.Get(e.Engine.Assets()).Text
	}
	e.ClickAt(e.Row("Blower"))
	e.Drag(e.Find("calm.pattern"), e.Value("Pattern", 0))
	assert.Equal(t, "calm", patternOf("Blower"))
	e.Drag(e.Find("gale.pattern"), e.InViewport(0.3, 0.7))
	assert.Equal(t, "gale", patternOf("gale"))
	e.ClickAt(e.Value("Pattern", 0))
	e.Enter("cal")
	assert.Equal(t, "calm", patternOf("gale"))
	require.NoError(t, e.Doc.Save())
	saved, err := os.ReadFile(e.Doc.Path())
	require.NoError(t, err)
	assert.Contains(t, string(saved), `"Pattern": "calm.pattern"`)
}

func redPixels(t *testing.T, e *shelltest.Editor) (count int) {
	picture, err := e.Engine.Screenshot()
	require.NoError(t, err)
	area := e.Engine.Host().Viewport()
	for x := area.Min.X; x < area.Max.X; x++ {
		if c := color.RGBAModel.Convert(picture.At(x, area.Min.Y+area.Dy()/5)).(color.RGBA); c.R > 200 && c.G < 80 && c.B < 80 {
			count++
		}
	}
	return count
}

func TestAPluginDrawsWhileEditingAndAGameKeepsItsHooks(t *testing.T) {
	drawn := 0
	e := openLoft(t, func(e *engine.Engine) { e.Host().SetHooks(engine.Hooks{Draw: func(*render.Frame) { drawn++ }}) })
	assert.Positive(t, redPixels(t, e))
	assert.Positive(t, drawn)
	require.NoError(t, e.Doc.SetEnabled(false, e.Entity("Blower")))
	assert.Zero(t, redPixels(t, e))
}

func TestADisabledEntityIsStillEdited(t *testing.T) {
	e := open(t, "Ann")
	s := e.Doc.Scene()
	enabled := func(id scene.ID) bool { return e.Doc.Scene().Enabled(e.Doc.Scene().ByID(id)) }
	require.NoError(t, e.Doc.Reparent([]ecs.Entity{s.ByID("box")}, s.ByID("ann"), ecs.None))
	e.ClickAt(e.Row("Ann"))
	checkbox := math32.Vec2(float32(e.Engine.Host().Viewport().Max.X)+22, e.Find("Transform").Y-33)
	e.ClickAt(checkbox)
	require.False(t, enabled("ann") || enabled("box"))
	assert.False(t, e.Shows("Disabled"))

	e.Doc.Reveal(s.ByID("box"))
	e.Frames(2)
	e.ClickAt(e.Row("Crate"))
	e.ClickAt(e.Value("Position", 1))
	e.Enter("7")
	e.Picture("inspector-disabled")
	assert.InDelta(t, 9, s.WorldMatrix(s.ByID("box")).Translation().Y, 1e-6)

	require.NoError(t, e.Doc.Play())
	e.Frames(2)
	assert.False(t, enabled("box"))
	assert.Equal(t, "Crate", e.Doc.Label(e.Doc.Primary()))
	require.NoError(t, e.Doc.Stop())

	require.NoError(t, e.Doc.Save())
	saved, err := os.ReadFile(e.Doc.Path())
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(string(saved), "Disabled"))
	assert.Contains(t, string(saved), "Crate")

	e.ClickAt(e.Row("Ann"))
	e.Keys(input.KeyDelete)
	require.Equal(t, ecs.None, s.ByID("box"))
	e.Doc.Undo()
	assert.False(t, enabled("ann") || enabled("box"))
	assert.NotEqual(t, ecs.None, s.ByID("box"))
	e.Doc.Undo()
	assert.Equal(t, "Disable", e.Doc.UndoLabel())
	e.Doc.Undo()
	assert.True(t, enabled("ann") && enabled("box"))
	e.Doc.Redo()
	require.NoError(t, e.Doc.Reparent([]ecs.Entity{s.ByID("box")}, ecs.None, ecs.None))
	assert.True(t, enabled("box"), "out of its disabled parent")
}
