package material_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
)

func keepTexture(t material.TextureFile) (material.Reference, error) { return t, nil }
func nameTexture(r material.Reference) (material.TextureFile, error) {
	return r.(material.TextureFile), nil
}

func applied(s *material.Shader, text string) (*material.File, *material.Values, error) {
	f, err := material.ParseFile("a.material", []byte(text))
	if err != nil {
		return nil, nil, err
	}
	v := material.NewValues(s)
	return f, v, f.Apply(v, keepTexture)
}

func valueAt[T material.Value](t *testing.T, v *material.Values, path string) T {
	t.Helper()
	x, err := material.Get[T](v, path)
	require.NoError(t, err)
	return x
}

func storedWater(t *testing.T) *material.Shader {
	data, err := os.ReadFile("testdata/water.v1.shader")
	require.NoError(t, err)
	s, err := material.ParseShader(data)
	require.NoError(t, err)
	return s
}

func TestVersion1FileHoweverItWasSaved(t *testing.T) {
	data, err := os.ReadFile("testdata/pond.v1.material")
	require.NoError(t, err)
	clean := strings.ReplaceAll(string(data), "\r", "")
	for _, text := range []string{
		clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.NewReplacer("}\n", "},\n", "\n}\n", "\n}", "  ", "\u00a0\t", `"shader"`, `"Shader"`).Replace(strings.TrimSpace(clean)),
		strings.Replace(clean, `"ripples[1].center": [3, -4]`, `"Water": {"ripples": [null, {"center": [3.0, -4e0]}]}`, 1),
	} {
		f, v, err := applied(storedWater(t), text)
		require.NoError(t, err, text)
		assert.Equal(t, math32.Vec2(3, -4), valueAt[math32.Vector2](t, v, "ripples[1].center"))
		assert.Equal(t, float32(2), valueAt[float32](t, v, "speed"), "the default")
		assert.False(t, valueAt[bool](t, v, "foam"))
		assert.Equal(t, material.State{Blend: material.BlendAlpha, DepthTest: material.CompareLessEqual, DepthWrite: true}, v.State(v.Shader().Program("")))
		require.NoError(t, f.Capture(v, nameTexture))
		assert.Equal(t, clean, string(f.Marshal()))
	}
}

func TestEveryKindOfValueSurvivesAFile(t *testing.T) {
	s := declaring(t, `#extension GL_ARB_gpu_shader_int64 : require
		uniform A { layout(row_major) mat3 m; int i; uint64_t big; double d; bvec2 b; vec3 odd; float w[2][2]; };
		uniform B { int i; } many[2];`)
	v := material.NewValues(s)
	for _, err := range []error{
		material.Set(v, "m", math32.Matrix3{1, 2, 3, 4, 5, 6, 7, 8, 9}), material.Set(v, "i", -7), material.Set(v, "big", uint64(math.MaxUint64)),
		material.Set(v, "d", math.Pi), material.Set(v, "b", [2]bool{false, true}), material.Set(v, "w[1][0]", 0.1), material.Set(v, "many[1].i", 3),
		material.Set(v, "odd", math32.Vec3(float32(math.Inf(-1)), math.MaxFloat32, math.SmallestNonzeroFloat32)),
	} {
		require.NoError(t, err)
	}
	var f material.File
	require.NoError(t, f.Capture(v, nil))
	assert.Contains(t, string(f.Marshal()), `"m": [1, 2, 3, 4, 5, 6, 7, 8, 9]`)
	_, again, err := applied(s, string(f.Marshal()))
	require.NoError(t, err)
	assert.Equal(t, v.Bytes(0, 0), again.Bytes(0, 0))
	assert.Equal(t, int32(3), valueAt[int32](t, again, "many[1].i"))
}

func TestAFilesMistakesHaveALine(t *testing.T) {
	const head = "{\"version\": 1,\n"
	for text, want := range map[string]string{
		"":                                          "a.material:1: the file ends where a value should be",
		"[]":                                        `with "version": 1`,
		`{"version": 2}`:                            `version "2"`,
		`{"format": "ingot.scene"}`:                 "no material file",
		strings.Repeat("[", 1<<20):                  "limit of 64 levels",
		strings.Repeat(" ", 17<<20):                 "limit of 16 MiB",
		head + "// why\n}":                          ":2: JSON has no comments",
		head + `"valeus": {}}`:                      `:2: a material file has no key "valeus"; did you mean "values"?`,
		head + `"version": 1}`:                      `:2: key "version" is given twice`,
		head + `"state": {"blend": "alhpa"}}`:       `:2: blend has no mode "alhpa"; did you mean "alpha"?`,
		head + `"defines": {"A": "1\n#x"}}`:         ":2: the define A",
		head + `"values": {"sped": 1}}`:             `:2: no parameter "sped" in set 0; did you mean "speed"?`,
		head + `"values": {"tint": [1, 2]}}`:        "takes 3 numbers, not 2",
		head + `"values": {"speed": 1e39}}`:         `cannot hold "1e39"`,
		head + `"values": {"foam": 2}}`:             "true or false",
		head + `"values": {"bumps": 3}}`:            "path of an image",
		head + `"values": {"ripples": [{},{},{}]}}`: "elements 0 to 1",
	} {
		_, _, err := applied(storedWater(t), text)
		assert.ErrorContains(t, err, want)
	}
}

func TestValuesThatNoLongerFitAreKeptInTheFile(t *testing.T) {
	f, v, err := applied(storedWater(t), `{"version": 1, "values": {"gone": [1, 2], "speed": 5}}`)
	require.Error(t, err)
	require.NoError(t, f.Capture(v, nil))
	assert.JSONEq(t, `{"format": "ingot.material", "version": 1, "values": {"gone": [1, 2], "speed": 5}}`, string(f.Marshal()))
}
