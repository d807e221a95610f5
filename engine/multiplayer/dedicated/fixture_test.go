package dedicated_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/multiplayer/dedicated"
	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/quicnet"
)

const (
	tick     = time.Second / 60
	patience = 30 * time.Second
	loopback = "127.0.0.1"
)

var quiet = slog.New(slog.DiscardHandler)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The sound is a fifth of a second of silence, in 16-bit mono at 8 kHz.
var files = fstest.MapFS{"assets/thud.wav": {Data: append(must(binary.Append(
	[]byte("RIFF\xa4\x0c\x00\x00WAVEfmt "), binary.LittleEndian, []uint32{16, 1<<16 | 1, 8000, 16000, 16<<16 | 2, 0x61746164, 3200},
)), make([]byte, 3200)...)}}

func options() dedicated.Options {
	return dedicated.Options{Setup: setUp, Engine: engine.Options{Files: files}, Address: loopback + ":0", Host: loopback, Logger: quiet}
}

func newEngine(t *testing.T) (*engine.Engine, *multiplayer.Session) {
	e := must(engine.New(engine.Options{Files: files, Logger: quiet}))
	t.Cleanup(e.Close)
	return e, must(setUp(e, ""))
}

// game is what bots say that they play.
var game = sync.OnceValue(func() netplay.Game {
	e := must(engine.New(engine.Options{Files: files, Logger: quiet}))
	defer e.Close()
	session := must(setUp(e, ""))
	must(0, errors.Join(session.Play(1), e.Serve(0)))
	return session.Server().Game()
})

// logBuffer is safe for concurrent use.
type logBuffer struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (l *logBuffer) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(data)
}

func (l *logBuffer) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// A bot sends a player's traffic, but simulates nothing. Its hashes are therefore wrong, and its connection keeps it from asking to be mended.
type (
	bot        = netplay.Client[struct{}]
	emptyWorld struct{}
	botConn    struct {
		netplay.Conn
		greeted bool
	}
)

func (emptyWorld) Step(netplay.Step) error                         { return nil }
func (emptyWorld) Save(*struct{}) error                            { return nil }
func (emptyWorld) Restore(*struct{}) error                         { return nil }
func (emptyWorld) Hash(*struct{}) uint64                           { return 0 }
func (emptyWorld) Append(data []byte, _ *struct{}) ([]byte, error) { return data, nil }
func (emptyWorld) Decode([]byte, *struct{}) error                  { return nil }

func (c *botConn) Send(m netplay.Message) {
	if !m.Reliable || !c.greeted {
		c.Conn.Send(m)
	}
	c.greeted = true
}

// mash presses or releases one of the actions, three times a second.
func mash(seed uint64) func([]byte) {
	random, held := rand.New(rand.NewPCG(seed, 0)), [15]byte{}
	return func(input []byte) {
		if random.IntN(20) == 0 {
			action := held[3*random.IntN(5):]
			action[0], action[1] = (action[0]^1)+4*(^action[0]&1), ^action[1]
		}
		copy(input, held[:])
	}
}

// crowd is clients of one server, which one goroutine updates.
type crowd struct {
	t       *testing.T
	dialer  *quicnet.Dialer
	began   time.Time
	bots    []*bot
	engines []*engine.Engine
	last    time.Time
}

func newCrowd(t *testing.T, invitation string) *crowd {
	c := &crowd{t: t, dialer: must(quicnet.NewDialer(invitation)), began: time.Now(), last: time.Now()}
	t.Cleanup(func() {
		for _, b := range c.bots {
			require.NoError(t, b.Close())
		}
		for _, e := range c.engines {
			e.Close()
		}
		c.dialer.Wait()
	})
	return c
}

func (c *crowd) dial(room string, changes ...func(*netplay.ClientOptions)) *bot {
	o := netplay.ClientOptions{
		Game: game(), Room: room, Input: mash(rand.Uint64()), Logger: quiet, Timeout: patience,
		Dial: func() netplay.Conn { return &botConn{Conn: c.dialer.Dial()} },
	}
	for _, change := range changes {
		change(&o)
	}
	b := must(netplay.NewClient(emptyWorld{}, o))
	c.bots = append(c.bots, b)
	return b
}

func (c *crowd) join(room string, changes ...func(*netplay.ClientOptions)) *bot {
	c.t.Helper()
	b := c.dial(room, changes...)
	c.until("it has joined", func() bool { return b.Phase() >= netplay.Running })
	require.NoError(c.t, b.Update(time.Since(c.began)))
	return b
}

// watch adds a spectator with a whole engine, which does check its hashes.
func (c *crowd) watch(room string) *multiplayer.Session {
	e, session := newEngine(c.t)
	require.NoError(c.t, session.Spectate(netplay.ClientOptions{Dial: c.dialer.Dial, Room: room}))
	c.engines = append(c.engines, e)
	return session
}

func (c *crowd) update() {
	now := time.Now()
	for _, b := range c.bots {
		_ = b.Update(time.Since(c.began)) // a test asks again for the error of one that has ended
	}
	for _, e := range c.engines {
		require.NoError(c.t, e.Advance(min(now.Sub(c.last).Seconds(), 1)))
	}
	c.last = now
}

func (c *crowd) until(what string, done func() bool) {
	c.t.Helper()
	for began := time.Now(); !done(); time.Sleep(tick) {
		require.Less(c.t, time.Since(began), patience, "waiting until %s", what)
		c.update()
	}
}

func (c *crowd) playsOn(b *bot) {
	c.t.Helper()
	from := b.Confirmed()
	c.until("it has played on", func() bool { return b.Confirmed() > from+20 || b.Phase() == netplay.Ended })
	require.Equal(c.t, netplay.Running, b.Phase())
}

func (c *crowd) farewell(b *bot) string {
	c.t.Helper()
	c.until("it is sent away", func() bool { return b.Phase() == netplay.Ended })
	return b.Update(0).Error()
}

func start(t *testing.T, o dedicated.Options) (*dedicated.Server, *crowd, *logBuffer) {
	log := &logBuffer{}
	o.Logger = slog.New(slog.NewTextHandler(log, nil))
	s, err := dedicated.Start(o)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s, newCrowd(t, s.Invitation()), log
}

func get(t *testing.T, address, path string) (status int, body string) {
	t.Helper()
	client := http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+path, nil)))
	require.NoError(t, err)
	defer func() { require.NoError(t, response.Body.Close()) }()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}
