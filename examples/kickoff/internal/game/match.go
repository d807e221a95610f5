package game

import (
	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Team is blue or orange. Seats alternate between them.
type Team int

// The teams.
const (
	Blue Team = iota
	Orange
)

var (
	teamNames  = [2]string{"Blue", "Orange"}
	teamColors = [2]math32.Color{math32.Hex(0x2a7bff), math32.Hex(0xff7a1a)}
)

// end is the sign of Z at the goal that the team defends.
func (t Team) end() float32 { return float32(1 - 2*t) }

// Phase is what a match is doing.
type Phase int

// The phases.
const (
	Countdown Phase = iota
	Playing
	Celebrating
	Over // until the next match
)

// Times are in steps.
const (
	second      = 60
	matchLength = 180 * second
	target      = 3 // goals
)

var phaseLengths = [...]int{Countdown: 3 * second, Celebrating: 3 * second, Over: 8 * second}

// Match is the referee. It is a component, so the score rolls back with the ball.
type Match struct {
	Phase Phase
	Wait  int // until the phase ends
	Clock int // of play that is left; at 0, the next goal settles a draw
	Score [2]int

	Ball     ecs.Entity
	Cars     [seats]ecs.Entity // the players'
	Bots     [2]ecs.Entity     // for a side with no player
	Confetti [2]ecs.Entity
	Sounds   Sounds
	Kit      Kit
}

func spawnMatch(s *scene.Scene, w *workshop) {
	m := Match{Wait: phaseLengths[Countdown], Clock: matchLength, Ball: spawnBall(s, w), Sounds: makeSounds(w), Kit: makeKit(w)}
	for team, color := range teamColors {
		m.Confetti[team] = s.Spawn(particles.Emitter{
			Rate: opt.Float(0), Shape: particles.Sphere, Radius: ballRadius, Gravity: vec(0, -4, 0), Drag: 1.2,
			Lifetime: particles.Between(1.2, 2.6), Speed: opt.Of(particles.Between(4, 26)), Size: particles.Between(0.2, 0.45),
			Shading: particles.Additive, Stretch: 0.06, Brightness: 8, Color: opt.Of(color.Alpha(1)),
		})
	}
	s.Spawn(scene.Name{Text: "Match"}, m)
}

func matchOf(s *scene.Scene) Match {
	m, _ := scene.Get[Match](s, s.ByName("Match"))
	return m
}

// OnJoined starts the match afresh for a player who takes over from a bot.
func (m *Match) OnJoined(ctx *script.Context, j multiplayer.Joined) {
	if m.Cars[j.Seat] = j.Entity; m.Bots[j.Seat%2] != ecs.None {
		ctx.Scene().Destroy(m.Bots[j.Seat%2])
		m.Bots[j.Seat%2] = ecs.None
		m.restart(ctx)
	}
}

// OnLeft forgets the player's car, which the plugin destroys.
func (m *Match) OnLeft(_ *script.Context, l multiplayer.Left) { m.Cars[l.Seat] = ecs.None }

// OnFixedUpdate keeps the time and the score.
func (m *Match) OnFixedUpdate(ctx *script.Context) {
	for team, bot := range m.Bots {
		if bot == ecs.None && m.Cars[team] == ecs.None && m.Cars[team+2] == ecs.None {
			m.Bots[team] = spawnCar(ctx, m, Car{Seat: team, Bot: true})
		}
	}
	if m.Phase == Playing {
		m.referee(ctx)
		return
	}
	if m.Phase == Countdown && m.Wait%second == 0 {
		ctx.PlaySound(m.Sounds.Beep, audio.PlayOptions{})
	}
	switch m.Wait--; {
	case m.Wait > 0:
	case m.Phase == Countdown:
		m.enter(Playing)
		ctx.PlaySound(m.Sounds.Beep, audio.PlayOptions{Pitch: 2})
	case m.Phase == Over:
		m.restart(ctx)
	case m.decided():
		m.finish(ctx)
	default:
		m.kickOff(ctx)
	}
}

func (m *Match) enter(p Phase) { m.Phase, m.Wait = p, phaseLengths[p] }

func (m *Match) referee(ctx *script.Context) {
	m.Clock = max(m.Clock-1, 0)
	switch ball := ctx.Scene().Local(m.Ball).Position; {
	case math32.Abs(ball.Z) > halfLength+ballRadius:
		scorer := scorerAt(ball)
		m.Score[scorer]++
		m.enter(Celebrating)
		particles.EmitAt(ctx, m.Confetti[scorer], 900, ball)
		ctx.PlaySound(m.Sounds.Horn, audio.PlayOptions{})
		scene.Edit[scene.Body](ctx.Scene(), m.Ball).Velocity.Z /= 4
	case m.decided():
		m.finish(ctx)
	}
}

func scorerAt(ball math32.Vector3) Team {
	if ball.Z < 0 {
		return Blue
	}
	return Orange
}

func (m *Match) decided() bool {
	return max(m.Score[Blue], m.Score[Orange]) >= target || m.Clock == 0 && m.Score[Blue] != m.Score[Orange]
}

// finish names the winner only once no correction can take a goal away.
func (m *Match) finish(ctx *script.Context) {
	m.enter(Over)
	winner, fanfare := Blue, m.Sounds.Fanfare
	if m.Score[Orange] > m.Score[Blue] {
		winner = Orange
	}
	multiplayer.WhenConfirmed(ctx, func(ctx *script.Context) {
		scene.Service[*hud](ctx.Scene()).announce(ctx, winner)
		ctx.PlaySound(fanfare, audio.PlayOptions{})
	})
}

func (m *Match) restart(ctx *script.Context) {
	m.Score, m.Clock = [2]int{}, matchLength
	m.kickOff(ctx)
}

func (m *Match) kickOff(ctx *script.Context) {
	m.enter(Countdown)
	s := ctx.Scene()
	put(s, m.Ball, scene.At(0, ballRadius, 0).WithScale(ballScale))
	for seat, car := range m.Cars {
		put(s, car, spot(seat))
	}
	for seat, car := range m.Bots {
		put(s, car, spot(seat))
	}
}

// put stands a body still at a place.
func put(s *scene.Scene, e ecs.Entity, place scene.Transform) {
	if e != ecs.None {
		*scene.Edit[scene.Transform](s, e) = place
		body := scene.Edit[scene.Body](s, e)
		body.Velocity, body.Spin = math32.Vector3{}, math32.Vector3{}
	}
}

// spot is where a seat's car kicks off, facing the ball.
func spot(seat int) scene.Transform {
	return scene.At([2]float32{4, -10}[seat/2], rideHeight, 18*Team(seat%2).end()).LookAt(vec(0, rideHeight, 0))
}
