package anim_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func fixture() string { return string(must(os.ReadFile("testdata/v1.graph"))) }

func fixtureModel() *asset.Model {
	return figure(held("idle", 0), slide("run", 0.7, 0, 3, hips, foot), slide("chop", 0.5, 0, 1, hand))
}

func TestVersion1Opens(t *testing.T) {
	want := &anim.Graph{
		Parameters: []anim.Parameter{{Name: "speed", Default: 1, Smooth: 0.1}, {Name: "side"}, {Name: "attack", Trigger: true}},
		Spaces: []anim.BlendSpace{{
			Name: "move", X: "side", Y: "speed", Points: []anim.Point{{Play: "idle"}, {"run", math32.Vec2(0, 4)}, {"run", math32.Vec2(2, 0)}},
		}},
		Layers: []anim.Layer{
			{Name: "body", States: []anim.State{{Name: "move", Play: "move", Speed: opt.Float(1.5), SpeedBy: "speed"}}},
			{
				Name: "arms", Mask: map[string]float32{"shoulder": 1, "hand": 0.5},
				States: []anim.State{{Name: "none"}, {Name: "chop", Play: "chop", Once: true}},
				Transitions: []anim.Transition{
					{To: "chop", When: []string{"attack", "speed < 9"}, Fade: 0.1},
					{From: "chop", To: "none", After: 0.9, Fade: 0.2, Match: true},
				},
			},
			{Name: "breath", Additive: true, Reference: "idle", Weight: opt.Float(0.5), WeightBy: "speed", States: []anim.State{{Name: "pant", Play: "run"}}},
		},
		Events: []anim.Event{{"chop", "hit", 0.4}},
		Root:   anim.RootMotion{Bone: "hips", Rise: true, Turn: true},
	}
	for _, text := range []string{fixture(), "\ufeff" + strings.ReplaceAll(fixture(), "\n", "\r\n")} {
		got, err := anim.ParseGraph([]byte(text))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{`"version": 1`, `"version": 2`, "version 2, and this build reads version 1"},
		{`"version": 1,`, ``, "no graph file"},
		{`"fade": 0.1`, `"fades": 0.1`, `line 17: no key "fades"; did you mean "fade"?`},
		{`"fade": 0.1`, `"fade": "0.1"`, `"fade" must be a number, not a string`},
		{`"fade": 0.1`, `"fade": -1`, `transition from "" to "chop": Fade is -1`},
		{`"fade": 0.1`, `"fade": 1e99`, `"fade" is too large`},
		{`"play": "idle"`, `"play": "move"`, "cycle: move -> move"},
		{`"play": "idle"`, `"play": "idel"`, `no clip "idel"; did you mean "idle"?`},
		{`"x": 2`, `"y": 4`, "two points at"},
		{`"x": "side"`, `"x": "sides"`, `blend space "move": no parameter "sides"`},
		{`speed < 9`, `sped < 9`, `no parameter "sped"`},
		{`speed < 9`, `speed = 9`, `condition "speed = 9": write`},
		{`speed < 9`, `speed < 9 && speed > 1`, "list conditions that must all hold"},
		{`speed < 9`, `speed == true`, "or a flag alone"},
		{`"to": "none"`, `"to": "nine"`, `no state "nine"`},
		{`"after": 0.9`, `"after": 0`, "taken at once"},
		{`"after": 0.9`, `"after": 2`, "a state that plays once"},
		{`"additive": true`, `"additive": false`, "only an Additive layer"},
		{`"hand": 0.5`, `"hnad": 0.5`, `layer "arms": no bone "hnad"`},
		{`"hand": 0.5`, `"hand": 2`, "from 0 to 1"},
		{`"time": 0.4`, `"time": 4`, `clip "chop" ends at 0.5`},
		{`"bone": "hips"`, `"bone": "hip"`, `root motion: no bone "hip"`},
		{`"bone": "hips"`, `"bone": ""`, "needs a Bone"},
		{`{"play": "idle"},`, strings.Repeat(`{"play": "idle"},`, 99), "101 points, and the limit is 64"},
		{`{`, strings.Repeat(" ", anim.MaxFileBytes) + "{", "limit"},
	} {
		g, err := anim.ParseGraph([]byte(strings.Replace(fixture(), c[0], c[1], 1)))
		if err == nil {
			_, err = anim.NewPlayer(g, must(anim.NewSkeleton(fixtureModel())))
		}
		assert.ErrorContains(t, err, c[2])
	}
}

func FuzzGraph(f *testing.F) {
	f.Add(fixture())
	s := must(anim.NewSkeleton(fixtureModel()))
	f.Fuzz(func(t *testing.T, text string) {
		g, err := anim.ParseGraph([]byte(text))
		if err != nil {
			return
		}
		player, err := anim.NewPlayer(g, s)
		if err != nil {
			return
		}
		var h anim.Playhead
		pose := s.NewPose()
		for range 3 {
			step, err := player.Advance(&h, 0.3)
			require.NoError(t, err)
			player.Pose(pose, &h, 0.5)
			require.True(t, step.Move.IsFinite() && pose.Matrices()[hand].Translation().IsFinite())
		}
	})
}
