package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func play(t *testing.T) (*enginetest.Game, *scene.Scene) {
	t.Helper()
	game := enginetest.New(t, engine.Options{Width: 320, Height: 180, Validate: true}, setup)
	return game, game.Engine().Scene()
}

func dolls(game *enginetest.Game) []ecs.Entity {
	director, _ := enginetest.Find[Director](game)
	return enginetest.Get[Director](game, director).Dolls
}

func TestDollsFallInOnePieceAndWithinTheirLimits(t *testing.T) {
	game, s := play(t)
	joints := ecs.NewQuery1(s.World(), ecs.Read[scene.Joint]())
	var stretch, beyond, bent float32
	for range 600 {
		game.Run(1)
		for e, joint := range joints.All() {
			state, ok := s.Physics().JointState(s.JointOf(e))
			require.True(t, ok)
			stretch = max(stretch, state.AnchorA.Distance(state.AnchorB))
			if limit, _ := joint.Limit.Get(); joint.Kind == physics.JointHinge {
				beyond, bent = max(beyond, limit.Min-state.Position, state.Position-limit.Max), max(bent, math32.Abs(state.Position))
			}
		}
	}
	t.Logf("stretch %.3f m, %.3f rad beyond a limit, %d awake", stretch, beyond, s.Physics().Stats().Awake)
	assert.Equal(t, firstDolls*10, joints.Len())
	assert.Less(t, stretch, float32(0.05))
	assert.Less(t, beyond, float32(0.2))
	assert.Greater(t, bent, float32(1), "no knee or elbow gave way")
	for e := range ecs.NewQuery1(s.World(), ecs.Read[Limb]()).All() {
		assert.InDelta(t, deckHeight/2, s.WorldMatrix(e).Translation().Y, deckHeight/2, "between the ground and the deck")
		assert.Less(t, enginetest.Get[scene.Body](game, e).Velocity.Length(), float32(0.1))
	}
}

func TestTheWalkerGoesUpTheStairAndDownTheRamp(t *testing.T) {
	game, s := play(t)
	walker, _ := enginetest.Find[Walker](game)
	for _, leg := range []struct {
		next int
		feet float32
	}{{2, deckHeight}, {3, 0}, {0, 0}} {
		game.RunUntil(400, func() bool { return enginetest.Get[Walker](game, walker).Goal == leg.next })
		assert.InDelta(t, leg.feet, s.WorldMatrix(walker).Translation().Y-figureHeight/2, 0.05)
	}
}

func TestKeysWalkAndJump(t *testing.T) {
	game, _ := play(t)
	walker, from := enginetest.Find[Walker](game)
	game.Hold(60, input.KeyS)
	game.Run(30)
	_, to := enginetest.Find[Walker](game)
	assert.InDelta(t, 0, to.Distance(from.Add(vec(0, 0, walkSpeed))), 0.05)
	assert.InDelta(t, 1, enginetest.Get[scene.Transform](game, walker).Forward().Z, 0.01)

	game.Tap(input.KeySpace)
	game.RunUntil(60, func() bool { return enginetest.Get[scene.Character](game, walker).Velocity.Y <= 0 })
	_, top := enginetest.Find[Walker](game)
	assert.InDelta(t, jumpSpeed*jumpSpeed/(2*9.81), top.Y-to.Y, 0.06)
}

func TestAClickShovesAndOldDollsMakeWayForNew(t *testing.T) {
	game, s := play(t)
	game.Run(400)
	pelvis := s.World().FirstChild(dolls(game)[0])
	game.Click(game.Pixel(s.WorldMatrix(pelvis).Translation()))
	game.Run(3)
	assert.Greater(t, enginetest.Get[scene.Body](game, pelvis).Velocity.Y, float32(0.5))

	for range maxDolls {
		game.Tap(input.KeyR)
		game.Run(20)
	}
	assert.False(t, s.World().Alive(pelvis))
	assert.Equal(t, maxDolls*10, s.Physics().Stats().Joints)
}

func TestTheWalkerIsSeenInBlueAndADollInRed(t *testing.T) {
	game, s := play(t)
	game.Run(40)
	picture := game.Screenshot()
	_, walker := enginetest.Find[Walker](game)
	at := game.Pixel(walker.Add(vec(0, 0.35, 0)))
	c := picture.RGBAAt(int(at.X), int(at.Y))
	assert.Greater(t, int(c.B), int(c.R)+40, c)
	at = game.Pixel(s.WorldMatrix(s.World().FirstChild(dolls(game)[0])).Translation())
	c = picture.RGBAAt(int(at.X), int(at.Y))
	assert.Greater(t, int(c.R), int(c.B)+40, c)
}

func TestTwoRunsReportTheSameState(t *testing.T) {
	game, _ := play(t)
	game.Screenshot() // skips the test if there is no driver
	game.Run(10)
	var stdout, stderr bytes.Buffer
	require.Zero(t, program().Run([]string{"-headless", "-frames", "10", "-size", "64x36", "-validate", "-json"}, &stdout, &stderr), stderr.String())
	var got map[string]any
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &got))
	assert.Equal(t, report(game.Engine())["state_hash"], got["state_hash"])
	assert.EqualValues(t, 10, got["joints"])
}
