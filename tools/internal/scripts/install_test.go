//go:build unix

package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// system maps the programs on a made-up machine's PATH to their shell code.
// The script reaches nothing else, so no test touches the real apt.
type system map[string]string

// debian is a machine on which root runs the script and nothing is installed.
func debian() system {
	return system{
		"id":         "echo 0",
		"dpkg":       "echo amd64",
		"dpkg-query": "exit 1",
		"apt-cache":  "echo '  Candidate: 1.0'",
		"apt-get":    `echo "apt-get $*" >>"$CALLS"`,
		"env":        `export "$1"; shift; exec "$@"`,
	}
}

type outcome struct {
	failed bool
	said   string // standard error
	calls  string // of apt-get and sudo, a line each
}

func (s system) install(t *testing.T, groups ...string) outcome {
	t.Helper()
	root, err := workspace.FindRoot()
	require.NoError(t, err)
	bin := t.TempDir()
	for name, code := range s {
		require.NoError(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+code+"\n"), 0o700))
	}
	calls := filepath.Join(bin, "calls")
	var stdout, stderr strings.Builder
	cmd := exec.Command(filepath.Join(root, "scripts", "install-packages"), groups...)
	cmd.Env = []string{"PATH=" + bin, "CALLS=" + calls}
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	failed := cmd.Run() != nil
	assert.Empty(t, stdout.String(), "standard output belongs to the sandbox's JSON")
	made, _ := os.ReadFile(calls) // absent if there were none
	return outcome{failed, stderr.String(), string(made)}
}

func lastLine(s string) string {
	s = strings.TrimSpace(s)
	return s[strings.LastIndex(s, "\n")+1:]
}

func TestInstallsAndNamesWhatTestsNeed(t *testing.T) {
	got := debian().install(t, "test")
	require.False(t, got.failed, got.said)
	assert.Regexp(t, `^apt-get .* update\napt-get .* install -y `, got.calls)
	for _, name := range strings.Fields("gcc libvulkan1 mesa-vulkan-drivers vulkan-validationlayers glslc xorg-dev libasound2-dev xvfb xdotool fonts-dejavu-core lame mpg123 gcc-mingw-w64-x86-64-win32") {
		assert.Contains(t, strings.Fields(got.calls), name)
		assert.Contains(t, strings.Fields(got.said), name)
	}
}

func TestRunningNeedsLessThanTesting(t *testing.T) {
	got := debian().install(t, "run")
	assert.Contains(t, got.calls, "mesa-vulkan-drivers")
	assert.NotContains(t, got.calls, "xvfb")
	assert.NotContains(t, got.calls, "validationlayers")
	assert.Contains(t, debian().install(t, "run", "validate").calls, "validationlayers")
}

func TestWhateverCompilesTheSpeakerGetsALSA(t *testing.T) {
	for _, group := range []string{"build", "run", "generate"} {
		assert.Subset(t, strings.Fields(debian().install(t, group).calls), []string{"pkg-config", "libasound2-dev"}, group)
	}
}

func TestIsSilentWhenNothingIsMissing(t *testing.T) {
	s := debian()
	s["dpkg-query"] = "echo '<i386 installed><amd64 installed>'"
	assert.Equal(t, outcome{}, s.install(t, "test"))
}

func TestInstallsOnlyWhatIsMissing(t *testing.T) {
	s := debian()
	s["glslc"] = "" // from the Vulkan SDK, unknown to dpkg
	s["dpkg-query"] = `case $4 in
		glslc) exit 1 ;;
		libvulkan1) echo '<i386 installed>' ;;
		xvfb) echo '<amd64 config-files>' ;;
		*) echo '<all installed>' ;;
	esac`
	assert.Regexp(t, `--no-install-recommends libvulkan1 xvfb$`, lastLine(s.install(t, "test").calls))
}

func TestUsesSudoOnlyWhenNotRoot(t *testing.T) {
	s := debian()
	s["sudo"] = `echo sudo >>"$CALLS"; exec "$@"`
	assert.NotContains(t, s.install(t, "run").calls, "sudo")

	s["id"] = "echo 1000"
	assert.Regexp(t, `^sudo\napt-get .*\nsudo\napt-get .* install `, s.install(t, "run").calls)

	delete(s, "sudo")
	got := s.install(t, "run")
	assert.True(t, got.failed)
	assert.Empty(t, got.calls)
	assert.Regexp(t, `^install-packages: .*as root, run: apt-get install .*libvulkan1.*\n$`, got.said)
}

func TestGoesOnAfterAFailedUpdate(t *testing.T) {
	s := debian()
	s["apt-get"] += `; case "$*" in *update) exit 100 ;; esac`
	got := s.install(t, "run")
	assert.False(t, got.failed, got.said)
	assert.Contains(t, got.calls, " install ")
}

func TestReportsAFailedInstall(t *testing.T) {
	s := debian()
	s["apt-get"] = "exit 100"
	got := s.install(t, "run")
	assert.True(t, got.failed)
	assert.Contains(t, lastLine(got.said), "could not install: gcc")
}

func TestInstallsTheRestWhenAptLacksAPackage(t *testing.T) {
	s := debian()
	s["apt-cache"] = `[ "$2" = glslc ] || echo '  Candidate: 1.0'`
	got := s.install(t, "test")
	assert.True(t, got.failed)
	assert.Contains(t, got.calls, "libvulkan1")
	assert.NotContains(t, got.calls, "glslc")
	assert.Contains(t, lastLine(got.said), "no package for: glslc;")
}

func TestNamesTheNeedsWhereThereIsNoApt(t *testing.T) {
	got := system{"gcc": ""}.install(t, "run")
	assert.False(t, got.failed, "make goes on, since they may well be there")
	assert.Contains(t, got.said, "the Vulkan loader")
	assert.NotContains(t, got.said, "gcc")
}

func TestRefusesAnUnknownGroup(t *testing.T) {
	got := debian().install(t, "tests")
	assert.True(t, got.failed)
	assert.Contains(t, got.said, `no group "tests"`)
	assert.Empty(t, got.calls)
}
