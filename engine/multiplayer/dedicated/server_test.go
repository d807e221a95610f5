package dedicated_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/multiplayer/dedicated"
	"github.com/ingot3d/ingot/netplay"
)

func TestRoomsAreMadeByNameAndClosedWhenEmpty(t *testing.T) {
	t.Parallel()
	o := options()
	o.MaxRooms, o.Linger = 2, 100*time.Millisecond
	s, c, _ := start(t, o)
	first, second, other := c.join("a"), c.join("a"), c.join("b")
	assert.Equal(t, []int{0, 1, 0}, []int{first.Seat(), second.Seat(), other.Seat()})
	assert.Equal(t, "the server has no space for another room", c.farewell(c.dial("c")))
	assert.Empty(t, s.HTTPAddress())

	watcher := c.watch("a")
	c.until("an engine has followed the room", func() bool { return watcher.Client() != nil && watcher.Client().Confirmed() > 120 })
	assert.Zero(t, watcher.Client().Stats().Desyncs)

	require.NoError(t, other.Close())
	c.until("the empty room has closed", func() bool { return s.Stats().Rooms == 1 })
	c.playsOn(c.join("c"))
	stats := s.Stats()
	assert.Equal(t, []int{2, 3, 1, 3, 1, 0}, []int{stats.Rooms, stats.Players, stats.Spectators, stats.Opened, stats.Refused, stats.Failed})
}

func TestAnEmptyRoomLingers(t *testing.T) {
	t.Parallel()
	s, c, _ := start(t, options())
	require.NoError(t, c.join("a").Close())
	c.until("the player has left", func() bool { return s.Stats().Players == 0 })
	c.join("a")
	assert.Equal(t, 1, s.Stats().Opened)
}

func TestNoRoomIsMadeForSomeoneWhoIsRefused(t *testing.T) {
	t.Parallel()
	o := options()
	o.Admit = func(r *netplay.Request) error {
		if r.Token == "panic" {
			panic("in Admit")
		}
		if r.Token == "wrong" {
			return errors.New("wrong password")
		}
		return nil
	}
	s, c, log := start(t, o)
	for want, change := range map[string]func(*netplay.ClientOptions){
		"wrong password":                 func(o *netplay.ClientOptions) { o.Token = "wrong" },
		"the server has met an error":    func(o *netplay.ClientOptions) { o.Token = "panic" },
		`you have "old"`:                 func(o *netplay.ClientOptions) { o.Game.Build = "old" },
		"nobody is playing in that room": func(o *netplay.ClientOptions) { o.Input = nil },
	} {
		assert.Contains(t, c.farewell(c.dial("a", change)), want)
	}
	assert.Zero(t, s.Stats().Opened)
	assert.Contains(t, log.String(), `panic="in Admit"`)
}

func TestWhatIsSlowDelaysNoOther(t *testing.T) {
	t.Parallel()
	stuck, release := make(chan bool, 2), make(chan bool)
	wait := func(yes bool) {
		if yes {
			stuck <- true
			select {
			case <-release:
			case <-t.Context().Done():
			}
		}
	}
	o := options()
	o.Admit = func(r *netplay.Request) error { wait(r.Room == "admit"); return nil }
	o.Setup = func(e *engine.Engine, room string) (*multiplayer.Session, error) {
		wait(room == "setup")
		return setUp(e, room)
	}
	_, c, _ := start(t, o)
	early, admitted, made := c.join("early"), c.dial("admit"), c.dial("setup")
	c.until("both are stuck", func() bool { return len(stuck) == 2 })
	c.playsOn(early)
	c.playsOn(c.join("late"))
	close(release)
	c.playsOn(admitted)
	c.playsOn(made)
}

func TestARoomThatGoesWrongEndsAlone(t *testing.T) {
	t.Parallel()
	o := options()
	o.Setup = func(e *engine.Engine, room string) (*multiplayer.Session, error) {
		switch room {
		case "setup":
			panic("in Setup")
		case "other":
			assert.NoError(t, e.Actions().Define(input.Action{Name: "extra"}))
		}
		return setUp(e, room)
	}
	s, c, log := start(t, o)
	bystander := c.join("calm")
	for _, room := range []string{"panic", "fail", "setup", "other", "panic"} {
		assert.Equal(t, "the server has met an error", c.farewell(c.dial(room)), room)
	}
	assert.Equal(t, "the game has ended", c.farewell(c.dial("quit")))
	c.playsOn(bystander)
	c.until("they have closed", func() bool { return s.Stats().Rooms == 1 })
	assert.Equal(t, []int{5, 1}, []int{s.Stats().Failed, s.Stats().Players})
	assert.Regexp(t, `room=panic panic="the trap has sprung" stack=.*Trap\).OnFixedUpdate.*game_test.go:\d+`, log.String())
	assert.Regexp(t, `room=fail error=".*the trap has sprung`, log.String())
	assert.Contains(t, log.String(), "its game differs from the first room's")
}

func TestAReplayIsKeptWhateverTheRoomIsCalled(t *testing.T) {
	t.Parallel()
	o, folder := options(), t.TempDir()
	o.Replays = filepath.Join(folder, "replays")
	s, c, log := start(t, o)
	b := c.join("../%s%n*")
	c.until("it has played", func() bool { return b.Confirmed() > 60 })
	require.NoError(t, s.Close())
	assert.Equal(t, "the server is shutting down", c.farewell(b))
	assert.Contains(t, log.String(), "room=../%s%n* ")

	assert.Len(t, must(os.ReadDir(folder)), 1)
	replays := must(os.ReadDir(o.Replays))
	require.Len(t, replays, 1)
	assert.Regexp(t, `^\d{8}-\d{6}-\d+\.replay$`, replays[0].Name())
	_, session := newEngine(t)
	require.NoError(t, session.Verify(must(os.ReadFile(filepath.Join(o.Replays, replays[0].Name())))))
	assert.GreaterOrEqual(t, session.Replay().Step(), b.Confirmed())
}

func TestHealthAndFigures(t *testing.T) {
	t.Parallel()
	o := options()
	o.HTTP = loopback + ":0"
	s, c, _ := start(t, o)
	c.join("secret")
	c.playsOn(c.join("secret"))
	for path, want := range map[string]int{"/healthz": http.StatusOK, "/readyz": http.StatusOK, "/debug/pprof/": http.StatusNotFound} {
		status, _ := get(t, s.HTTPAddress(), path)
		assert.Equal(t, want, status, path)
	}
	_, text := get(t, s.HTTPAddress(), "/metrics")
	assert.Regexp(t, `^(# HELP \w+ .+\n# TYPE \w+ (gauge|counter)\n\w+ [\d.]+\n)+$`, text)
	assert.Contains(t, text, "\ningot_rooms 1\n")
	assert.Contains(t, text, "\ningot_players 2\n")
	assert.NotContains(t, text, "secret")
}

func TestADrainEndsAtItsDeadline(t *testing.T) {
	t.Parallel()
	o := options()
	o.Grace = 200 * time.Millisecond
	s, c, _ := start(t, o)
	b := c.join("a")
	require.NoError(t, s.Drain())
	assert.Equal(t, "the server is shutting down", c.farewell(b))
	assert.Zero(t, s.Stats().Rooms)
}

func TestAStuckRoomDoesNotKeepTheServerOpen(t *testing.T) {
	t.Parallel()
	o := options()
	o.Setup = func(e *engine.Engine, room string) (*multiplayer.Session, error) {
		if room == "stuck" {
			<-t.Context().Done()
		}
		return setUp(e, room)
	}
	s, c, log := start(t, o)
	b := c.dial("stuck")
	c.until("it is being made", func() bool { return s.Stats().Rooms == 1 })
	require.NoError(t, s.Close())
	assert.Equal(t, "the server has closed", c.farewell(b))
	assert.Contains(t, log.String(), "rooms are stuck")
}

func TestAnIdentityKeepsTheInvitation(t *testing.T) {
	t.Parallel()
	fingerprint := func(o dedicated.Options) string {
		s, c, _ := start(t, o)
		c.join("a")
		_, key, _ := strings.Cut(s.Invitation(), "#")
		return key
	}
	kept, given := options(), options()
	kept.Identity = filepath.Join(t.TempDir(), "identity.pem")
	given.Certificate, given.Key = kept.Identity, kept.Identity
	first := fingerprint(kept)
	assert.Equal(t, first, fingerprint(kept))
	assert.Equal(t, first, fingerprint(given))
	assert.NotEqual(t, first, fingerprint(options()))
	if runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), must(os.Stat(kept.Identity)).Mode())
	}
}

func TestBadOptionsFailAtTheStart(t *testing.T) {
	junk := filepath.Join(t.TempDir(), "junk")
	require.NoError(t, os.WriteFile(junk, []byte("junk"), 0o600))
	for want, change := range map[string]func(*dedicated.Options){
		"need a Setup":       func(o *dedicated.Options) { o.Setup = nil },
		"cannot be negative": func(o *dedicated.Options) { o.MaxRooms = -1 },
		"give both":          func(o *dedicated.Options) { o.Key = junk },
		"not several":        func(o *dedicated.Options) { o.Certificate, o.Key, o.Identity = junk, junk, junk },
		"the certificate":    func(o *dedicated.Options) { o.Certificate, o.Key = junk, junk },
		"the identity":       func(o *dedicated.Options) { o.Identity = junk },
		"folder for replays": func(o *dedicated.Options) { o.Replays = junk },
		"the HTTP address":   func(o *dedicated.Options) { o.HTTP = loopback },
		"thud.wav":           func(o *dedicated.Options) { o.Engine.Files = os.DirFS(filepath.Dir(junk)) },
	} {
		o := options()
		change(&o)
		_, err := dedicated.Start(o)
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, "junk", string(must(os.ReadFile(junk))))
}
