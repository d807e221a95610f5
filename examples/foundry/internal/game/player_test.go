package game

import (
	"math"
	"testing"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

const second = 60 // frames

// player is the game under a test's hands.
type player struct {
	*enginetest.Game
	state *Game
}

func open(t *testing.T, eo engine.Options, o Options) player {
	t.Helper()
	eo.Files = Files
	game := enginetest.New(t, eo, func(e *engine.Engine) error { return Setup(e, o) })
	game.Run(1)
	return player{game, engine.Resource[Game](game.Engine())}
}

func (p player) sees(text string) bool { return p.Engine().UI().Find(text) != nil }

func (p player) smith() math32.Vector3 {
	_, at := enginetest.Find[Smith](p.Game)
	return at
}

// playWell follows the pilot's advice on a gamepad, for that many frames or until the round is lost.
func (p player) playWell(frames int) {
	r, pad := p.state.Round, p.Engine().Input()
	for ; frames > 0 && r.Lives > 0; frames-- {
		run, jump := scene.Service[pilot](p.Engine().Scene()).steer(r.smith)
		pad.SetStick(1, input.PadLeftStick, math32.Vec2(run, 0))
		if smith := enginetest.Get[Smith](p.Game, r.smith); jump && (smith.Footing <= 0 || frames%2 == 0) {
			pad.Press(input.PadSouth)
		} else {
			pad.Release(input.PadSouth)
		}
		p.Run(1)
	}
	pad.ReleaseAll()
}

// lose runs off the end of the quay until the game is over.
func (p player) lose() {
	p.Engine().Input().Press(input.KeyRight)
	p.RunUntil(30*second, func() bool { return p.sees("Game over") })
	p.Engine().Input().Release(input.KeyRight)
}

// slide clicks a slider at a share of its length.
func (p player) slide(label string, to float32) {
	track := p.Engine().UI().Find(label).Widget().(interface{ Track() math32.Box2 }).Track()
	p.Click(math32.Vec2(math32.Lerp(track.Min.X, track.Max.X, to), track.Center().Y))
}

func rms(samples []float32) float64 {
	sum := 0.0
	for _, v := range samples {
		sum += float64(v * v)
	}
	return math.Sqrt(sum / float64(len(samples)))
}
