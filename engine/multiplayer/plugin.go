package multiplayer

import (
	"errors"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// Name is the plugin's, for others to order themselves by.
const Name = "ingot.multiplayer"

// Options describe a game. Every machine must give the same, apart from Devices and the two of smoothing.
type Options struct {
	Name    string // of the game
	Build   string // as in [netplay.Game]
	Players int    // seats; 0 means 4
	// Assets are the folders whose files must be the same on every machine. Nil means "assets", if there is one.
	Assets []string

	// Spawn makes a player's entity, in the step in which they join and in the first of each later scene.
	// It is given an [Owner], and destroyed when they leave. It may be nil, or return none.
	Spawn func(ctx *script.Context, seat int) ecs.Entity

	// Actions are those that are sent; nil means all that are defined when a game starts.
	Actions []string
	// Values name numbers that are sent with them, such as where a player aims. See [SetValue].
	Values []string
	// Devices are those of each player in split screen. Nil gives the first the keyboard and the last gamepad,
	// and the others gamepads 1, 2 and 3. An action such as "p2.jump", on any device, is also the second's "jump".
	Devices []input.Devices

	// Smoothing is the seconds in which a body that a correction has moved is drawn 63% of the way to its new place.
	// 0 means 0.1, and less means at once. One that has moved over Snap metres always goes at once; 0 means 3.
	Smoothing, Snap float32

	// Alone starts a game for one player whenever none is going on, as an editor's Play needs.
	Alone bool
}

// Owner gives its entity, and those beneath it, to the player in a seat. Their scripts read that player's actions,
// and their cameras are used only at that player's machine.
type Owner struct {
	Seat int

	spawned bool // by Options.Spawn
}

// Local marks an entity whose components keep what this machine writes to them in frames, as a camera's do with no mark. The
// steps, and other machines, see them without those writes. It does not cover a component that has a slice or a map, or the place of a body.
type Local struct{}

// RequiredPlugin makes it a [plugin.Dependent].
func (Owner) RequiredPlugin() string { return Name }

// RequiredPlugin makes it a [plugin.Dependent].
func (Local) RequiredPlugin() string { return Name }

// Joined goes to the OnJoined of every script, in the step in which a player joins, and for each player in the first step of a later scene.
type Joined struct {
	Seat   int
	Entity ecs.Entity // from Options.Spawn
}

// Left goes to the OnLeft of every script, in the step in which a player's seat is given up.
type Left struct{ Seat int }

// Use adds the plugin to an engine, and returns the engine's one session. Until that starts a game, the engine runs as it would without.
func Use(e *engine.Engine, o Options) (*Session, error) {
	if len(slices.Compact(slices.Sorted(slices.Values(o.Values)))) != len(o.Values) {
		return nil, errors.New("multiplayer: two Values have one name")
	}
	s := &Session{engine: e, options: o}
	return s, e.Use(plugin.Plugin{
		Name: Name, Before: []string{plugin.Scripts},
		Components: []plugin.Component{
			plugin.ComponentOf("ingot.Owner", scene.TypeOptions[Owner]{Fields: scene.Fields{"Seat": {Max: 63, Tooltip: "Of the player, from 0"}}}),
			plugin.ComponentOf[Local]("ingot.Local"),
		},
		Subsystem: s.subsystem,
		Pace:      s.pace,
		Close:     func() { s.end(nil) },
	})
}

func (s *Session) subsystem(sc *scene.Scene) (plugin.Subsystem, error) {
	t := newTable(s, sc)
	scene.Provide(sc, t)
	return plugin.Subsystem{
		Tasks: []plugin.Task{{Phase: plugin.PreStep, Run: t.seatPlayers}, {Phase: plugin.Update, Run: t.announce}},
		Close: func() {
			if s.match != nil && s.match.table == t {
				s.end(nil)
			}
		},
	}, ecs.Keep(sc.World(), Name, &t.kept)
}

// Of returns the session of a script's engine, or nil if that lacks the plugin.
func Of(ctx *script.Context) *Session {
	if t := scene.Service[*table](ctx.Scene()); t != nil {
		return t.session
	}
	return nil
}
