package property_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/editor/internal/property"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

type (
	Mood   uint8
	Level  int
	Senses uint16
)

func (m Mood) String() string { return [...]string{"Calm", "Alert", "Angry"}[m] }

func (l Level) String() string {
	if l < -1 || l > 2 {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return fmt.Sprint("Floor ", int(l))
}

func (s Senses) String() string {
	var names []string
	for bit, name := range []string{"Sight", "Sound", "Smell"} {
		if s&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "|")
}

type stats struct{ MaxHP int8 }

type Stop struct {
	At   math32.Vector3
	Near ecs.Entity
}

type Guard struct {
	stats
	Mood    Mood
	Level   Level
	Senses  Senses
	Wait    time.Duration
	Seed    uint64
	Home    string `json:"-"`
	Route   []Stop
	Loot    map[string]Stop
	Rest    opt.Value[Stop]
	Corners [3]float32
	Born    Date
	Cache   []int `ecs:"transient"`
}

// Date stores itself as text.
type Date struct{ year int }

func (d Date) MarshalText() ([]byte, error) { return fmt.Append(nil, d.year), nil }

func (d *Date) UnmarshalText(text []byte) error {
	_, err := fmt.Sscan(string(text), &d.year)
	return err
}

type bench struct {
	*testing.T
	engine   *engine.Engine
	doc      *document.Document
	entities []ecs.Entity
}

func with(t *testing.T, components ...any) *bench {
	e, err := engine.New(engine.Options{Editing: true, HotReload: true})
	require.NoError(t, err)
	t.Cleanup(e.Close)
	require.NoError(t, engine.Register[Guard](e, "Guard"))
	b := &bench{T: t, engine: e}
	for _, c := range components {
		b.entities = append(b.entities, e.Scene().Spawn(c))
	}
	b.doc, err = document.New(e, document.Options{Folder: t.TempDir()})
	require.NoError(t, err)
	return b
}

func children(f property.Field) (labels []string) {
	for i := range f.Len() {
		labels = append(labels, f.Child(i).Label)
	}
	return labels
}

func descend(t *testing.T, f property.Field, labels ...string) property.Field {
	t.Helper()
	for _, label := range labels {
		require.Contains(t, children(f), label)
		for i := range f.Len() {
			if child := f.Child(i); child.Label == label {
				f = child
				break
			}
		}
	}
	return f
}

func (b *bench) field(component string, labels ...string) property.Field {
	b.Helper()
	return descend(b.T, property.Component(b.doc, b.doc.Scene().Tools().Types().Named(component), b.entities), labels...)
}

func (b *bench) do(c property.Change) {
	b.Helper()
	require.NoError(b, c())
}

func get[T any](b *bench, i int) T {
	value, _ := scene.Get[T](b.doc.Scene(), b.entities[i])
	return value
}

func TestAGamesTypeGivesItsStoredFields(t *testing.T) {
	guard, kinds := with(t, Guard{}).field("Guard"), map[string]property.Kind{}
	for i := range guard.Len() {
		kinds[guard.Child(i).Label] = guard.Child(i).Kind()
	}
	assert.Equal(t, map[string]property.Kind{
		"Max HP": property.Integer, "Mood": property.Enum, "Level": property.Enum, "Senses": property.Bits, "Wait": property.Integer,
		"Seed": property.Integer, "Route": property.Slice, "Loot": property.Map, "Rest": property.Optional,
		"Corners": property.Vector, "Born": property.Text,
	}, kinds)
}

func TestEveryBuiltInFieldCanBeEdited(t *testing.T) {
	var visit func(property.Field)
	visit = func(f property.Field) {
		assert.NotEqual(t, property.Opaque, f.Kind(), f.Label)
		assert.False(t, f.Mixed(), f.Label)
		switch f.Kind() {
		case property.Optional:
			inner, _ := f.Inner()
			visit(inner)
		case property.Struct, property.Vector, property.Array:
			for i := range f.Len() {
				visit(f.Child(i))
			}
		}
	}
	for _, typ := range with(t).engine.Types().All() {
		visit(with(t, typ.New(), typ.New()).field(typ.Name()))
	}
}

func TestNamesOfConstants(t *testing.T) {
	b := with(t, Guard{Senses: 5, Mood: 9})
	assert.Equal(t, []property.Choice{{Name: "Calm", Value: 0}, {Name: "Alert", Value: 1}, {Name: "Angry", Value: 2}}, b.field("Guard", "Mood").Choices())
	assert.Equal(t, []property.Choice{{Name: "Floor 0", Value: 0}, {Name: "Floor 1", Value: 1}, {Name: "Floor 2", Value: 2}, {Name: "Floor -1", Value: -1}}, b.field("Guard", "Level").Choices())
	assert.Equal(t, []property.Choice{{Name: "Sight", Value: 1}, {Name: "Sound", Value: 2}, {Name: "Smell", Value: 4}}, b.field("Guard", "Senses").Choices())
	assert.Equal(t, "Sight, Smell", b.field("Guard", "Senses").Chosen())
	assert.Equal(t, "9", b.field("Guard", "Mood").Chosen())

	assert.Equal(t, "Slider", with(t, scene.Joint{Kind: physics.JointSlider}).field("ingot.Joint", "Kind").Chosen())
	assert.Equal(t, "Decomposed", with(t, scene.Collider{Shape: scene.ShapeDecomposed}).field("ingot.Collider", "Shape").Chosen())
	assert.Equal(t, "Mesh", with(t, scene.Collider{Shape: scene.ShapeMesh}).field("ingot.Collider", "Shape").Chosen())
	assert.Equal(t, "Z, Spin X, Spin Y", with(t, scene.Body{Locks: physics.LockPlane}).field("ingot.Body", "Locks").Chosen())
}

// Rank has names for files, and no String method.
type Rank int

func (r Rank) MarshalText() ([]byte, error) {
	if r < 0 || r > 1 {
		return nil, fmt.Errorf("no rank %d", int(r))
	}
	return []byte([...]string{"private", "captain"}[r]), nil
}

type Soldier struct {
	Rank  Rank
	Pay   []float32
	Badge library.Texture
}

func TestARegistrationReachesElementsAndMissingAssetsAreTold(t *testing.T) {
	b := with(t, scene.Name{})
	s, assets := b.doc.Scene(), b.engine.Assets()
	require.NoError(t, engine.Register(b.engine, "Soldier", scene.TypeOptions[Soldier]{Unsaved: true, Fields: scene.Fields{"Pay": {Min: 1, Max: 9}}}))
	s.World().Add(b.entities[0], Soldier{Pay: []float32{1}})
	assert.Equal(t, []property.Choice{{Name: "private", Value: 0}, {Name: "captain", Value: 1}}, b.field("Soldier", "Rank").Choices())
	b.do(b.field("Soldier", "Pay", "0").SetFloat(20))
	assert.Equal(t, []float32{9}, get[Soldier](b, 0).Pay)

	assert.NoError(t, b.field("Soldier", "Badge").AssetError(assets))
	lost := assets.Host().Placeholder(library.Texture(0), library.Source{Path: filepath.Join(b.doc.Folder(), "lost.png")})
	b.do(property.Set(b.field("Soldier", "Badge"), lost))
	assert.Error(t, b.field("Soldier", "Badge").AssetError(assets))
}

func TestSeveralEntitiesKeepWhatWasNotEdited(t *testing.T) {
	b := with(t, scene.Transform{Position: math32.Vec3(1, 2, 3), Scale: math32.Vec3(1, 1, 1)}, scene.At(4, 2, 6))
	assert.True(t, b.field("ingot.Transform", "Position", "X").Mixed())
	assert.False(t, b.field("ingot.Transform", "Position", "Y").Mixed())
	scene.Edit[scene.Transform](b.doc.Scene(), b.entities[1]).Scale = math32.Vector3{}
	assert.False(t, b.field("ingot.Transform", "Scale").Mixed(), "zero means 1")
	b.do(b.field("ingot.Transform", "Position", "X").SetFloat(9))
	b.do(b.field("ingot.Transform", "Scale", "Y").SetFloat(2))
	assert.Equal(t, scene.Transform{Position: math32.Vec3(9, 2, 3), Rotation: math32.QuatIdentity(), Scale: math32.Vec3(1, 2, 1)}, get[scene.Transform](b, 0))
	assert.Equal(t, scene.Transform{Position: math32.Vec3(9, 2, 6), Rotation: math32.QuatIdentity(), Scale: math32.Vec3(1, 2, 1)}, get[scene.Transform](b, 1))

	b = with(t, Guard{Senses: 1}, Guard{Senses: 4, Route: []Stop{{}}})
	b.do(b.field("Guard", "Senses").SetBits(2, true))
	b.do(b.field("Guard", "Route", "0", "At", "Z").SetFloat(1))
	assert.Equal(t, Guard{Senses: 3}, get[Guard](b, 0))
	assert.Equal(t, Guard{Senses: 6, Route: []Stop{{At: math32.Vec3(0, 0, 1)}}}, get[Guard](b, 1))
}

func TestSlicesMapsAndOptionalsAreEditedAndUndone(t *testing.T) {
	b := with(t, Guard{Route: []Stop{{At: math32.Vec3(1, 0, 0)}}})
	b.do(b.field("Guard", "Route").Append())
	b.do(property.Set(b.field("Guard", "Route", "1", "Near"), b.entities[0]))
	b.do(b.field("Guard", "Route").Remove(0))
	key := b.field("Guard", "Loot").NewKey()
	for _, name := range []string{"sword", "axe", "bow"} {
		b.do(key.SetText(name))
		b.do(b.field("Guard", "Loot").Insert(key))
	}
	assert.Nil(t, b.field("Guard", "Loot").Insert(key))
	entries := b.field("Guard", "Loot").Entries(1, 3)
	b.do(entries[0].Remove)
	b.do(descend(t, entries[1].Value, "At", "Y").SetFloat(2))
	rest, known := b.field("Guard", "Rest").Inner()
	assert.False(t, known)
	b.do(descend(t, rest, "At", "X").SetFloat(3))
	b.do(b.field("Guard", "Born").SetText("1999"))
	b.do(b.field("Guard", "Born").SetText("soon"))
	assert.Equal(t, Guard{
		Route: []Stop{{math32.Vec3(1, 0, 0), b.entities[0]}}, Loot: map[string]Stop{"axe": {}, "sword": {At: math32.Vec3(0, 2, 0)}},
		Rest: opt.Of(Stop{At: math32.Vec3(3, 0, 0)}), Born: Date{1999},
	}, get[Guard](b, 0))
	for b.doc.Undo() {
	}
	assert.Equal(t, Guard{Route: []Stop{{At: math32.Vec3(1, 0, 0)}}}, get[Guard](b, 0))
}

func TestAnOptionalStartsFromItsDefault(t *testing.T) {
	b := with(t, scene.Collider{})
	b.do(b.field("ingot.Collider", "Surface", "Friction").SetPresent(true))
	assert.Equal(t, opt.Float(0.6), get[scene.Collider](b, 0).Surface.Friction)
	b.do(b.field("ingot.Collider", "Surface", "Friction").SetPresent(false))
	assert.Zero(t, get[scene.Collider](b, 0))
}

func TestNumbersStayInTheirTypes(t *testing.T) {
	b := with(t, Guard{})
	b.do(b.field("Guard", "Max HP").SetInt(1000))
	b.do(b.field("Guard", "Seed").SetInt(-1))
	b.do(b.field("Guard", "Corners", "0").SetFloat(1e300))
	b.do(b.field("Guard", "Corners", "1").SetFloat(math.NaN()))
	assert.Equal(t, Guard{stats: stats{127}, Seed: math.MaxUint64}, get[Guard](b, 0))

	b = with(t, scene.Camera{})
	assert.InDelta(t, 60, b.field("ingot.Camera", "Field of view").Float(), 1e-4)
	b.do(b.field("ingot.Camera", "Field of view").SetFloat(90))
	assert.InDelta(t, math.Pi/2, get[scene.Camera](b, 0).FieldOfView, 1e-6)

	b = with(t, scene.Model{})
	b.do(b.field("ingot.Model", "Glow").SetSRGB([4]float32{0.5, 1, 0, 1}))
	assert.InDelta(t, 0.214, get[scene.Model](b, 0).Glow.R, 1e-3, "sRGB's middle grey")
}

func TestAnglesDoNotJumpAsThePitchPasses90(t *testing.T) {
	b := with(t, scene.Transform{Rotation: math32.QuatEuler(0, math32.Pi/6, 0)})
	var angles property.Angles
	for pitch := 0.0; pitch <= 400; pitch += 10 {
		b.do(angles.SetEuler(b.field("ingot.Transform", "Rotation"), 0, pitch))
		for axis, want := range []float64{pitch, 30, 0} {
			got, _ := angles.Euler(b.field("ingot.Transform", "Rotation"), axis)
			require.Equal(t, want, got)
		}
		assert.InDelta(t, math.Sin(pitch*math.Pi/180), get[scene.Transform](b, 0).Forward().Y, 1e-5)
	}
}

const lamps = `#pragma stage fragment
#include "ingot/standard_fragment.glsl"
struct Lamp {
	vec3 glow; // @color
	int steps; // @range(1, 8)
};
uniform Lamps {
	float rimPower; // @default(4) @range(1, 50)
	Lamp lamps[2];
	bvec2 flip;
	mat3 warp;
	// more
};
readonly buffer Points { vec2 points[]; };
uniform sampler2D paint;
void main() { ingotOutput(ingotShade(ingotStandardSurface())); }
`

func TestAMaterialFollowsItsShader(t *testing.T) {
	need.Program(t, "glslc")
	b := with(t)
	write := func(name, text string) string {
		path := filepath.Join(b.doc.Folder(), name)
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	write("lamps.glsl", lamps)
	h, err := document.Load[library.Material](b.doc, write("lamps.material", `{"format": "ingot.material", "version": 1, "shader": "lamps.glsl"}`))
	require.NoError(t, err)
	field := func(labels ...string) property.Field { return descend(t, property.Material(b.doc, h), labels...) }

	assert.Equal(t, property.Hint{Min: 1, Max: 50}, field("Rim power").Hint)
	assert.Equal(t, 4.0, field("Rim power").Float())
	assert.Equal(t, property.Hint{Min: 1, Max: 8}, field("Lamps", "1", "Steps").Hint)
	assert.Equal(t, property.Color, field("Lamps", "1", "Glow").Kind())
	assert.Equal(t, []string{"lamps.glsl", "lamps.material"}, with(t, scene.Model{}).field("ingot.Model", "Material").Candidates(b.engine.Assets(), b.doc.Folder()))
	assert.True(t, field("Paint").Suits(b.engine.Assets(), "A.PNG"))
	b.do(field("Lamps", "1", "Steps").SetInt(5))
	b.do(property.Set(field("Flip", "1"), true))
	b.do(field("Warp", "Column 2", "7").SetFloat(7))
	b.do(field("Points").Append())
	b.do(field("Points", "0", "1").SetFloat(3))

	write("lamps.glsl", strings.Replace(lamps, "// more", "float haze;", 1))
	require.NoError(t, b.engine.Advance(0.1))
	assert.Equal(t, property.Float, field("Haze").Kind())
	values := b.doc.Scene().Assets().Material(h)
	assert.Equal(t, int32(5), read[int32](t, values, "lamps[1].steps"))
	assert.Equal(t, [2]bool{false, true}, read[[2]bool](t, values, "flip"))
	assert.Equal(t, math32.Matrix3{7: 7}, read[math32.Matrix3](t, values, "warp"))
	assert.Equal(t, math32.Vec2(0, 3), read[math32.Vector2](t, values, "points[0]"))
	for b.doc.Undo() {
	}
	assert.Zero(t, read[int32](t, values, "lamps[1].steps"))
	assert.Zero(t, field("Points").Len())
	assert.Contains(t, children(field()), "Haze")
}

func read[T material.Value](t *testing.T, v *material.Values, path string) T {
	p, err := material.Find[T](v, path)
	require.NoError(t, err)
	return p.Get()
}
