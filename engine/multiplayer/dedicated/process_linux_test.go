package dedicated_test

import (
	"bufio"
	"debug/elf"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/multiplayer/dedicated"
)

const childVariable = "DEDICATED_TEST_CHILD"

// TestMain makes the test binary a server's main, for the tests that need a process.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	o := options()
	o.Logger = slog.Default()
	o.Flags(flag.CommandLine)
	flag.Parse()
	go func() {
		for asked := bufio.NewScanner(os.Stdin); asked.Scan(); {
			_ = json.NewEncoder(os.Stdout).Encode(measureSelf()) // the test fails to read it
		}
		os.Exit(3) // the test has gone
	}()
	if err := dedicated.Run(o); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// child is a server in a process of its own.
type child struct {
	*exec.Cmd
	invitation, http string
	log              logBuffer
	ask              io.Writer
	answers          *json.Decoder
	exited           chan struct{}
}

func startChild(t *testing.T, program string, env []string, args ...string) *child {
	p := &child{Cmd: exec.CommandContext(t.Context(), program, append(args, "-http", loopback+":0")...), exited: make(chan struct{})}
	p.Env, p.Stderr = append(append(os.Environ(), childVariable+"=1"), env...), &p.log
	p.ask, p.answers = must(p.StdinPipe()), json.NewDecoder(must(p.StdoutPipe()))
	require.NoError(t, p.Start())
	go func() {
		defer close(p.exited)
		_ = p.Wait() // ProcessState has it
	}()
	t.Cleanup(func() { <-p.exited })
	listening := regexp.MustCompile(`invitation=(\S+) http=(\S+) `)
	require.Eventually(t, func() bool { return listening.MatchString(p.log.String()) || p.hasExited() }, patience, tick)
	found := listening.FindStringSubmatch(p.log.String())
	require.NotNil(t, found, p.log.String())
	p.invitation, p.http = found[1], found[2]
	return p
}

func (p *child) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func TestSIGTERMDrains(t *testing.T) {
	t.Parallel()
	drains(t, os.Args[0])
}

func drains(t *testing.T, program string) {
	p := startChild(t, program, nil, "-grace", "10m")
	c := newCrowd(t, p.invitation)
	player := c.join("a")
	require.NoError(t, p.Process.Signal(syscall.SIGTERM))
	c.until("it is unready", func() bool {
		status, _ := get(t, p.http, "/readyz")
		return status == http.StatusServiceUnavailable
	})
	status, _ := get(t, p.http, "/healthz")
	assert.Equal(t, http.StatusOK, status)
	assert.Equal(t, "the server is shutting down", c.farewell(c.dial("b")))
	friend := c.join("a")
	c.playsOn(player)
	require.NoError(t, player.Close())
	c.playsOn(friend)
	require.NoError(t, friend.Close())
	c.until("it has exited", p.hasExited)
	assert.Zero(t, p.ProcessState.ExitCode(), p.log.String())
}

func TestASecondSignalEndsTheDrain(t *testing.T) {
	t.Parallel()
	p := startChild(t, os.Args[0], nil, "-grace", "10m")
	c := newCrowd(t, p.invitation)
	player := c.join("a")
	require.NoError(t, p.Process.Signal(syscall.SIGTERM))
	c.until("it drains", func() bool { return strings.Contains(p.log.String(), "draining") })
	require.NoError(t, p.Process.Signal(os.Interrupt))
	assert.Equal(t, "the server is shutting down", c.farewell(player))
	c.until("it has exited", p.hasExited)
	assert.Zero(t, p.ProcessState.ExitCode(), p.log.String())
}

func TestTheDocumentedBuildIsStatic(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the engine again")
	}
	program := filepath.Join(t.TempDir(), "server")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-tags", "nogpu", "-o", program)
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=")
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)
	file := must(elf.Open(program))
	defer func() { require.NoError(t, file.Close()) }()
	for _, segment := range file.Progs {
		assert.NotContains(t, []elf.ProgType{elf.PT_INTERP, elf.PT_DYNAMIC}, segment.Type)
	}
	drains(t, program)
}
