package multiplayer

import (
	"errors"
	"io"
	"time"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/netplay"
)

// match is one game of a session. One of server, client and replay is set once it has opened.
type match struct {
	session  *Session
	open     func(*match) error
	game     netplay.Game
	controls *controls
	offline  bool // so the scene's pause and time scale act

	server *Server
	client *Client
	replay *Replay

	table   *table
	stepper plugin.Stepper // nil between frames
	how     plugin.Stepping
	now     time.Duration
	tempo   tempo
	local   *input.State // of the step whose inputs are being read

	due           float64 // steps of a replay
	seek          uint64
	seeking, over bool

	simulation
	overlay  *overlay
	smoother *smoother
	cameras  *cameras
}

func (m *match) frame(t *table, stepper plugin.Stepper) (err error) {
	m.stepper = stepper
	defer func() { m.stepper = nil }()
	seconds := float64(stepper.Context().RealDelta())
	m.tempo = tempoOf(t.scene)
	t.scene.Tools().SetNudge(nil)
	if m.table == nil {
		if err = m.begin(t); err != nil {
			return err
		}
	}
	passed := time.Duration(seconds * float64(time.Second))
	if m.offline {
		if passed = time.Duration(float64(passed) * m.tempo.scale); m.tempo.paused {
			passed = 0
		}
	}
	blend, confirmed, err := m.update(passed)
	if t.settled = max(t.settled, confirmed); t.scene.Closed() {
		return err
	}
	if !stepper.Framed() {
		m.touched, m.framed = false, false
		return err
	}
	if m.client != nil && m.client.Phase() != netplay.Running || len(m.controls.locals) == 0 {
		stepper.Input() // what is pressed meanwhile is not for the game
	}
	if m.touched {
		err = errors.Join(err, m.keepLast())
		m.cameras.arrange(m) // so that this is no write of the game's
		m.overlay.apply()
	}
	m.tempo.set(t.scene)
	m.smoother.show(float32(seconds))
	m.touched, m.framed = false, true
	stepper.Show(blend)
	return err
}

func (m *match) begin(t *table) error {
	m.table, m.game.StepRate = t, m.stepper.Rate()
	m.overlay, m.smoother, m.cameras = newOverlay(t.scene), newSmoother(t.scene, &m.session.options), newCameras(t.scene)
	m.how = plugin.Stepping{Input: m.inputOf, ChangeScene: m.changeScene}
	t.waiting, t.settled = nil, 0
	// The players of an earlier game have gone.
	for e, o := range t.owned.All() {
		if o.spawned {
			t.scene.Destroy(e)
		}
	}
	t.kept = m.blank()
	steady.set(t.scene)
	return m.open(m)
}

func (m *match) blank() kept {
	seats := m.game.Players
	return kept{Statuses: make([]netplay.Status, seats), Seated: make([]bool, seats), Inputs: make([]byte, seats*m.game.InputSize)}
}

func (m *match) close() error {
	if m.table != nil {
		m.table.scene.Tools().SetNudge(nil)
	}
	switch {
	case m.server != nil:
		return m.server.Close("the host has ended the game")
	case m.client != nil:
		return m.client.Close()
	}
	return nil
}

// localOf returns which of the players at this machine is in a seat, or -1.
func (m *match) localOf(seat int) int {
	switch {
	case m.client != nil && seat >= 0 && seat == m.client.Seat():
		return 0
	case m.server != nil && seat >= 0 && seat < len(m.controls.locals):
		return seat
	}
	return -1
}

func (m *match) readLocal(local int, to []byte) {
	if local == 0 {
		m.local = m.stepper.Input()
	}
	m.controls.pack(to, &m.controls.locals[local], m.local)
}

func (m *match) warnOfRawInput() {
	if m.table != nil {
		m.table.scene.Warn(ecs.None, "a fixed step read a key, a button or the mouse, which other machines cannot see, so it gets nothing; use an action, or multiplayer.SetValue")
	}
}

// update takes the steps that are due, and returns the blend to draw at, and the last step that is confirmed.
func (m *match) update(passed time.Duration) (blend float32, confirmed uint64, err error) {
	switch m.now += passed; {
	case m.server != nil:
		err = m.server.Update(m.now)
		return m.server.Blend(), m.number, err
	case m.client != nil:
		err = m.client.Update(m.now)
		return m.client.Blend(), m.client.Confirmed(), err
	case m.seeking:
		err = m.replay.Seek(m.seek)
		m.seeking, m.over, m.due = false, false, 0
		m.table.waiting, m.table.settled = nil, m.replay.Step()
	}
	for m.due += float64(passed.Seconds() * float64(m.game.StepRate)); m.due > 0.01 && err == nil; m.due-- {
		err = m.replay.Next()
	}
	if errors.Is(err, io.EOF) {
		m.over, m.due, err = true, 0, nil
	}
	return float32(min(1+m.due, 1)), m.replay.Step(), err
}
