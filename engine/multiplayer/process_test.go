package multiplayer_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/quicnet"
)

// A player's process is this test again, with these in its environment.
const invitationVariable, ticketVariable, flawVariable = "INGOT_TEST_INVITATION", "INGOT_TEST_TICKET", "INGOT_TEST_FLAW"

// longest is how long any of the processes runs.
const longest = 3 * time.Minute

// inRealTime advances a machine by the clock.
func inRealTime(t *testing.T, advance func(float64) error, done func() bool) {
	t.Helper()
	for start, last := time.Now(), time.Now(); !done(); time.Sleep(4 * time.Millisecond) {
		require.Less(t, time.Since(start), longest)
		passed := time.Since(last)
		last = last.Add(passed)
		require.NoError(t, advance(passed.Seconds()))
	}
}

// playAsAProcess runs and jumps among the balls, and prints its ticket and each confirmed hash, until its input ends.
func playAsAProcess(t *testing.T) {
	m := newMachine(t, nil)
	dialer := must(quicnet.NewDialer(os.Getenv(invitationVariable)))
	require.NoError(t, m.Join(netplay.ClientOptions{Dial: dialer.Dial, Ticket: os.Getenv(ticketVariable), Timeout: longest}))
	ended := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // any end will do
		close(ended)
	}()
	var printed uint64
	inRealTime(t, m.Advance, func() bool {
		require.NoError(t, m.Err())
		if m.Phase() != netplay.Running {
			return false
		}
		if step, hash := m.Client().Checked(); step > printed {
			if printed == 0 && os.Getenv(flawVariable) != "" {
				m.flawAt = m.Scene().Steps() + 30
			}
			printed = step
			fmt.Println("check", m.Client().Ticket(), step, hash)
			m.tap(input.KeySpace)
			m.Input().SetPadButton(1, input.PadLeftStickRight, float32(step%7)/6)
		}
		select {
		case <-ended:
			return true
		default:
			return false
		}
	})
}

type process struct {
	*exec.Cmd
	lines  chan string
	ticket string
	hashes map[uint64]uint64
}

func startProcess(t *testing.T, program []string, env ...string) *process {
	p := &process{lines: make(chan string, 4096), hashes: map[uint64]uint64{}}
	p.Cmd = exec.CommandContext(t.Context(), program[0], append(program[1:], "-test.run", "^TestProcessesPlayOverQUIC$")...)
	p.Env, p.Stderr = append(os.Environ(), env...), os.Stderr
	must(p.StdinPipe())
	out := bufio.NewScanner(must(p.StdoutPipe()))
	require.NoError(t, p.Start())
	go func() {
		for out.Scan() {
			p.lines <- out.Text()
		}
	}()
	t.Cleanup(func() { _ = p.Wait() }) // the context has killed it
	return p
}

func (p *process) listen(t *testing.T) {
	for len(p.lines) > 0 {
		var step, hash uint64
		line := <-p.lines
		if _, err := fmt.Sscanf(line, "check %s %d %d", &p.ticket, &step, &hash); err != nil {
			require.NotContains(t, line, "FAIL")
			t.Log(line)
		}
		p.hashes[step] = hash
	}
}

func TestProcessesPlayOverQUIC(t *testing.T) {
	if os.Getenv(invitationVariable) != "" {
		playAsAProcess(t)
		return
	}
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("arm64 is reached from linux/amd64, and not with -short")
	}
	need.Program(t, "qemu-aarch64")
	native, arm64 := os.Args[:1:1], []string{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", filepath.Join(t.TempDir(), "arm64.test")}
	build := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-c", "-o", arm64[3])
	build.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0", "GOFLAGS=")
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)

	listener := must(quicnet.Listen("127.0.0.1:0", quicnet.ListenOptions{}))
	defer func() { assert.NoError(t, listener.Close()) }()
	server, invitation := newMachine(t, nil), invitationVariable+"="+listener.Invitation("127.0.0.1")
	var desyncs []netplay.Desync
	require.NoError(t, server.Session.Host(netplay.ServerOptions{
		Listener: listener, Timeout: longest, OnDesync: func(d netplay.Desync) { desyncs = append(desyncs, d) },
	}))
	var players []*process
	hashes := map[uint64]uint64{}
	until := func(done func() bool) {
		t.Helper()
		inRealTime(t, server.Serve, func() bool {
			for _, p := range players {
				p.listen(t)
			}
			if server.Server() == nil {
				return false
			}
			step, hash := server.Server().Checked()
			hashes[step] = hash
			return done()
		})
	}

	players = append(players, startProcess(t, native, invitation))
	until(func() bool {
		c, _ := scene.Get[scene.Character](server.Scene(), server.hero(0))
		return server.jumps(0) > 1 && !c.Grounded && players[0].ticket != ""
	})
	players = append(players, startProcess(t, arm64, invitation)) // while the first is in the air
	until(func() bool { return server.jumps(1) > 2 })

	require.NoError(t, players[0].Process.Kill())
	jumps := server.jumps(0)
	players[0] = startProcess(t, native, invitation, ticketVariable+"="+players[0].ticket, flawVariable+"=1")
	until(func() bool { return len(desyncs) > 0 && server.jumps(0) > jumps+4 })

	end := server.Server().Stats().Step
	until(func() bool {
		for step, hash := range hashes {
			if a, b := players[0].hashes[step], players[1].hashes[step]; step > end && a != 0 && b != 0 {
				require.Equal(t, [2]uint64{hash, hash}, [2]uint64{a, b})
				return true
			}
		}
		return false
	})
	assert.Equal(t, 2, server.Server().Stats().Players)
	require.Len(t, desyncs, 1)
	assert.Zero(t, desyncs[0].Seat)
	assert.Contains(t, desyncs[0].Difference, "Hero.Jumps")
}
