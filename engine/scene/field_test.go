package scene_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

type gust struct {
	Period float32
	Echoes []gust
}

type breeze struct {
	scene.Playback
	Force   opt.Value[float32]
	Count   uint8
	Way     math32.Vector3
	Note    string
	Gusts   []gust
	Surface physics.Surface
}

func TestFieldsAreResolved(t *testing.T) {
	types := scene.NewTypes()
	given := scene.Fields{
		"Force": {Max: 40, Unit: "N", Placeholder: 3},
		"Way":   {Min: -1, Max: 1, Placeholder: math32.Vec3(1, 0, 0)},
		"Once":  {Hidden: true},
		"Gusts": {Fields: scene.Fields{"Period": {Max: math.Inf(1), Placeholder: 0.1}}},
	}
	require.NoError(t, scene.Register(types, "Breeze", scene.TypeOptions[breeze]{Icon: scene.IconWind, Fields: given}))
	fields := types.Named("Breeze").Fields()
	assert.Equal(t, scene.IconWind, types.Named("Breeze").Icon())
	assert.Equal(t, scene.Field{Max: 40, Unit: "N", Placeholder: float32(3)}, fields["Force"])
	assert.True(t, fields["Once"].Hidden)
	assert.Equal(t, float32(0.1), fields["Gusts"].Fields["Period"].Placeholder)
	assert.Equal(t, float32(1), fields["Speed"].Placeholder, "from the embedded Playback")
	assert.Equal(t, float32(0.6), fields["Surface"].Fields["Friction"].Placeholder)
	assert.Equal(t, 3, given["Force"].Placeholder, "the caller's map is left alone")
}

func TestBadFieldsAreRefused(t *testing.T) {
	for want, fields := range map[string]scene.Fields{
		`has no exported field "Forse"; it has [Clip Time`:             {"Forse": {}},
		`field Gusts: scene_test.gust has no exported field "Periode"`: {"Gusts": {Fields: scene.Fields{"Periode": {}}}},
		"field Force: its Min of 1 is not below its Max of 0":          {"Force": {Min: 1}},
		"its Min of NaN":                            {"Force": {Min: math.NaN(), Max: 1}},
		"no whole number":                           {"Count": {Min: 0.2, Max: 0.8}},
		"is for numbers and vectors, not string":    {"Note": {Unit: "m"}},
		"Placeholder of 50 is outside its range":    {"Force": {Max: 40, Placeholder: 50}},
		"Placeholder of 300 does not fit a uint8":   {"Count": {Placeholder: 300}},
		"Placeholder of 1.5 does not fit a uint8":   {"Count": {Placeholder: 1.5}},
		"Placeholder is a int, not a string":        {"Note": {Placeholder: 65}},
		"is a math32.Vector2, not a math32.Vector3": {"Way": {Placeholder: math32.Vec2(1, 1)}},
		"both a Placeholder and a ZeroLabel":        {"Count": {Placeholder: 1, ZeroLabel: "All"}},
		"which is for strings":                      {"Count": {Multiline: true}},
		"which are for structs":                     {"Count": {Fields: scene.Fields{"X": {}}}},
	} {
		types := scene.NewTypes()
		assert.ErrorContains(t, scene.Register(types, "Breeze", scene.TypeOptions[breeze]{Fields: fields}), want)
		assert.Nil(t, types.Named("Breeze"))
	}
	assert.ErrorContains(t, scene.Register(scene.NewTypes(), "Breeze", scene.TypeOptions[breeze]{Icon: 200}), "no icon 200")
}
