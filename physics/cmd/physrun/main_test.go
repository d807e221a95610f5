package main

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const small = `# a ball on a string, and a rock on a triangle
world 120 0.0166666667 0 -10 0 1
sphere 0.1
hull 4 0 0.75 0 -1 -0.25 -1 1 -0.25 -1 0 -0.25 2
vertex -9 0 -9
vertex 0 0 9
vertex 9 0 -9
triangle 0 1 2
mesh
body 2 static 0 0 0 0 0 0 1 0 0.6 0 0 0 0 0 0 0
body 1 dynamic 0 2 0 0 0 0 1 1000 0.6 0 0 0 0 0 0 0
body 0 dynamic 0 5 0 0 0 0 1 1000 0.6 0 0 0 0 0 0 0
ball 0 2 0 6 0
`

func outcome(t *testing.T, scene string) (r result) {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, run([]string{write(t, []byte(scene))}, &out))
	require.NoError(t, json.Unmarshal(out.Bytes(), &r))
	return r
}

func TestASceneRunsHoweverItWasSaved(t *testing.T) {
	want := outcome(t, small)
	assert.InDelta(t, 0.25, want.Positions[1][1], 0.005)
	assert.InDelta(t, 5, want.Positions[2][1], 0.005)
	assert.Zero(t, want.Awake)
	for _, scene := range []string{
		"\ufeff" + strings.ReplaceAll(small, "\n", "\r\n"), strings.ReplaceAll(small, "\n", "\r"), strings.ToUpper(small),
		strings.ReplaceAll(small, " ", " \t"), strings.TrimSpace(small), strings.ReplaceAll(small, "\n", " # naïve\n\n  "),
	} {
		assert.Equal(t, want.StateHash, outcome(t, scene).StateHash)
	}
}

// Two balls stick out a metre sideways, on joints that let them drop half a radian. A table stands on its legs.
const furnished = `world 240 0.0166666667 0 -10 0 1
box 9 1 9
sphere 0.2
box 0.5 0.05 0.5
box 0.05 0.3 0.5
compound 3 2 0 0 0 0 0 0 1 3 -0.4 -0.35 0 0 0 0 1 3 0.4 -0.35 0 0 0 0 1
body 0 static 0 -1 0 0 0 0 1 0 0.6 0 0 0 0 0 0 0
body 1 dynamic 1 5 0 0 0 0 1 1000 0.6 0 0 0 0 0 0 0
body 1 dynamic 1 5 3 0 0 0 1 1000 0.6 0 0 0 0 0 0 0
body 4 dynamic 5 1 0 0 0 0 1 1000 0.6 0 0 0 0 0 0 0
hinge 0 1 0 5 0 0 0 1 -0.5 0.1
cone 0 2 0 5 3 1 0 0 0.5 0.1
`

func TestJointsHaveTheirLimitsAndCompoundsTheirParts(t *testing.T) {
	got := outcome(t, furnished).Positions
	assert.InDelta(t, 5-math.Sin(0.5), got[1][1], 0.02, "hinge")
	assert.InDelta(t, 5-math.Sin(0.5), got[2][1], 0.02, "cone")
	assert.InDelta(t, 0.65, got[3][1], 0.005, "compound")
}

func TestBadInputIsOneClearLine(t *testing.T) {
	for scene, want := range map[string]string{
		"":                                     "no world record",
		"ball 0 1 0 0 0":                       "before the world",
		small + "torus 1 2":                    `line 14: "torus": there is no such record`,
		small + "cone 1 2 0 0 0":               "too few fields",
		small + "compound 1 7 0 0 0 0 0 0 1":   `shape is "7"`,
		small + "compound 9 0 0 0 0 0 0 0 1":   "part count",
		small + "sphere":                       "too few fields",
		small + "sphere 1 2":                   "too many fields",
		small + "sphere 0,5":                   `"0,5" is not a finite number`,
		small + "sphere -1":                    "radius is -1",
		small + "hull 2000000000 1 2 3":        "point count",
		small + "ball 0 9 0 0 0":               `body is "9"`,
		small + "triangle 0 1 2\nmesh":         "uses vertex 0 of 0",
		"world 1 0 0 0 0 0":                    "time step is 0",
		small + "#" + strings.Repeat("x", 2e7): "a line is longer",
	} {
		err := run([]string{write(t, []byte(scene))}, &bytes.Buffer{})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\n")
	}
	assert.ErrorContains(t, run([]string{"-threads", "0", "x"}, nil), "at least 1")
	assert.ErrorContains(t, run(nil, nil), "usage")
}
