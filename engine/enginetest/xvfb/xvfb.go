// Package xvfb gives a test an X display of its own, and drives the windows on
// it with a real pointer and keyboard.
//
//	display := xvfb.New(t, xvfb.Options{})
//	game := exec.Command("./game")
//	game.Env = append(os.Environ(), "DISPLAY="+display.Name())
//	game.Start()
//
//	id := display.Window("My game")
//	display.Do("mousemove", "--window", id, "40", "30", "click", "1")
//
// It runs Xvfb, xdotool and, if asked, openbox. Where one is missing the test
// is skipped, unless the environment has CI=true, and then it fails.
package xvfb

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ingot3d/ingot/internal/need"
)

// patience is how long anything may take on a loaded machine.
const patience = time.Minute

// Options describe a [Display].
type Options struct {
	Width, Height int // of the screen, in pixels; 0 means 1600 and 900
	// WindowManager runs openbox, without which nothing has focus, goes
	// fullscreen or is minimised. It draws no frames around windows, and
	// alt+F4 asks the focused one to close.
	WindowManager bool
}

// Display is a running X server. Its methods fail the test that made it, so
// call them on that test's goroutine.
type Display struct {
	t    testing.TB
	name string
	dir  string
}

// New starts an X server on a free display number. It stops when t ends.
func New(t testing.TB, o Options) *Display {
	t.Helper()
	needProgram(t, "Xvfb", "xvfb")
	needProgram(t, "xdotool", "xdotool")
	d := &Display{t: t, dir: t.TempDir()}
	d.startServer(cmp.Or(o.Width, 1600), cmp.Or(o.Height, 900))
	if o.WindowManager {
		needProgram(t, "openbox", "openbox")
		d.startWindowManager()
	}
	return d
}

// Name returns the value for the DISPLAY variable, such as ":3".
func (d *Display) Name() string { return d.name }

// Do runs xdotool on the display and returns what it printed, trimmed.
func (d *Display) Do(args ...string) string {
	d.t.Helper()
	out, err := d.xdotool(args...)
	if err != nil {
		d.t.Fatalf("xvfb: xdotool %q: %v: %s", args, err, out)
	}
	return out
}

// Window waits for a visible window with exactly this title, and returns its
// id in the form that xdotool takes.
func (d *Display) Window(title string) string {
	d.t.Helper()
	ids := d.retry(fmt.Sprintf("a window titled %q", title),
		"search", "--onlyvisible", "--name", "^"+regexp.QuoteMeta(title)+"$")
	id, _, _ := strings.Cut(ids, "\n")
	return id
}

func (d *Display) startServer(width, height int) {
	d.t.Helper()
	ready, report, err := os.Pipe()
	if err != nil {
		d.t.Fatalf("xvfb: %v", err)
	}
	defer ready.Close()
	server := exec.Command("Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-noreset",
		"-fbdir", d.dir, "-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	server.ExtraFiles = []*os.File{report}
	log := d.start(server)
	_ = report.Close() // so that the read below ends if the server does

	_ = ready.SetReadDeadline(time.Now().Add(patience))
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		output, _ := os.ReadFile(log)
		d.t.Fatalf("xvfb: the server did not start: %v: %s", err, output)
	}
	d.name = ":" + strings.TrimSpace(number)
}

const openboxConfig = `<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><keepBorder>no</keepBorder><animateIconify>no</animateIconify></theme>
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
<applications><application class="*"><decor>no</decor><focus>yes</focus></application></applications>
</openbox_config>`

func (d *Display) startWindowManager() {
	d.t.Helper()
	config, ready := filepath.Join(d.dir, "rc.xml"), filepath.Join(d.dir, "ready")
	if err := os.WriteFile(config, []byte(openboxConfig), 0o600); err != nil {
		d.t.Fatalf("xvfb: %v", err)
	}
	manager := exec.Command("openbox", "--sm-disable", "--config-file", config, "--startup", "touch ready")
	manager.Dir = d.dir
	manager.Env = append(os.Environ(), "DISPLAY="+d.name, "HOME="+d.dir, "XDG_CACHE_HOME="+d.dir, "XDG_CONFIG_HOME="+d.dir)
	d.start(manager)
	d.wait("openbox to start", func() error {
		_, err := os.Stat(ready)
		return err
	})
}

// start runs cmd until the test ends, and returns the file that takes its output.
func (d *Display) start(cmd *exec.Cmd) string {
	d.t.Helper()
	log, err := os.CreateTemp(d.dir, "log")
	if err != nil {
		d.t.Fatalf("xvfb: %v", err)
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		d.t.Fatalf("xvfb: %v", err)
	}
	d.t.Cleanup(func() {
		// Interrupted, the server removes its socket; killed, it would leave it behind.
		_ = cmd.Process.Signal(os.Interrupt)
		kill := time.AfterFunc(5*time.Second, func() { _ = cmd.Process.Kill() })
		defer kill.Stop()
		_ = cmd.Wait()
	})
	return log.Name()
}

func (d *Display) xdotool(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xdotool", args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.name, "LC_ALL=C.UTF-8")
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// retry runs xdotool until it succeeds.
func (d *Display) retry(what string, args ...string) (out string) {
	d.t.Helper()
	d.wait(what, func() (err error) {
		out, err = d.xdotool(args...)
		return err
	})
	return out
}

func (d *Display) wait(what string, try func() error) {
	d.t.Helper()
	deadline := time.Now().Add(patience)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			d.t.Fatalf("xvfb: waited %v for %s: %v", patience, what, err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func needProgram(t testing.TB, program, debianPackage string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		need.Missing(t, "xvfb: %s is missing; on Debian and Ubuntu, install %s", program, debianPackage)
	}
}
