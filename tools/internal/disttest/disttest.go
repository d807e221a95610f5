// Package disttest lets a test use Ingot as a user does: from a dist, in an empty
// folder. It reaches no host, and leaves the real module cache without Ingot.
package disttest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/tools/internal/git"
	"github.com/ingot3d/ingot/tools/internal/release"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// Build writes a dist of the real checkout, as it is now, in a temporary folder.
// It first fills the real module cache with the libraries that the modules require,
// and with those of the libraries' own tests, which a user's go mod tidy reads.
func Build(t testing.TB) *release.Dist {
	t.Helper()
	root, err := workspace.FindRoot()
	require.NoError(t, err)
	c, err := release.Open(root)
	require.NoError(t, err)
	for _, m := range c.Modules {
		for _, args := range [][]string{{"mod", "graph"}, {"mod", "download"}, {"mod", "tidy", "-diff"}} {
			cmd := exec.CommandContext(t.Context(), "go", args...)
			cmd.Dir, cmd.Env = filepath.Join(root, m.Dir), append(os.Environ(), "GOWORK=off")
			output(t, cmd)
		}
	}
	d, err := c.WriteDist(t.TempDir())
	require.NoError(t, err)
	return d
}

// User is someone who has run one of the setups that make dist prints.
type User struct {
	Dir      string   // where commands run; empty at first
	ModCache string   // their own, and empty at first
	Env      []string // before the setup

	t         testing.TB
	setup     string
	realCache string
}

// NewUser takes the result of [release.Dist.ProxySetup] or [release.Dist.RepositorySetup].
// The user's usual proxy is the real module cache, which holds the libraries.
func NewUser(t testing.TB, setup string) *User {
	t.Helper()
	u := &User{Dir: t.TempDir(), ModCache: modCache(t), t: t, setup: setup}
	u.realCache = strings.TrimSpace(output(t, exec.Command("go", "env", "GOMODCACHE")))
	downloads := filepath.Join(u.realCache, "cache", "download")
	u.Env = append(git.Environ(),
		"GOENV=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOFLAGS=-modcacherw -buildvcs=false", "GOMODCACHE="+u.ModCache,
		"GOCACHE="+strings.TrimSpace(output(t, exec.Command("go", "env", "GOCACHE"))),
		"GOPROXY="+release.FileURL(downloads), "GOSUMDB=off", "GOPRIVATE=", "GONOPROXY=", "GONOSUMDB=", "GOVCS=",
		// The build cache indexes a cached module by its folder alone, and other tests put other files in that one.
		"GODEBUG=goindex=0",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	return u
}

func modCache(t testing.TB) string {
	dir, err := workspace.ScratchDir("modcache")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

// Borrow gives the user the libraries under some paths, in the cache's spelling, as if fetched earlier.
// They are links into the real module cache, so nothing is unzipped, and [User.Downloaded] omits them.
func (u *User) Borrow(paths ...string) {
	u.t.Helper()
	for _, path := range paths {
		for _, dir := range []string{path, "cache/download/" + path} {
			link := filepath.Join(u.ModCache, dir)
			require.NoError(u.t, os.MkdirAll(filepath.Dir(link), 0o777))
			_ = os.Symlink(filepath.Join(u.realCache, dir), link) // with no link, the user fetches them
		}
	}
}

// Command returns a command that runs after the setup, in Dir.
func (u *User) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.t.Context(), "sh", append([]string{"-ec", u.setup + `exec "$@"`, "sh", program}, args...)...)
	cmd.Dir, cmd.Env = u.Dir, u.Env
	return cmd
}

// Run runs a command, which must succeed, and returns its standard output.
func (u *User) Run(program string, args ...string) string {
	u.t.Helper()
	return output(u.t, u.Command(program, args...))
}

// Write writes a file under Dir.
func (u *User) Write(name, content string) {
	u.t.Helper()
	require.NoError(u.t, git.Tree{name: []byte(content)}.Write(u.Dir))
}

// Downloaded returns the paths of the modules whose zips the user has fetched, in the cache's spelling.
func (u *User) Downloaded() []string {
	u.t.Helper()
	var paths []string
	downloads := filepath.Join(u.ModCache, "cache", "download")
	require.NoError(u.t, filepath.WalkDir(downloads, func(name string, _ os.DirEntry, err error) error {
		if filepath.Ext(name) == ".zip" {
			paths = append(paths, filepath.ToSlash(filepath.Dir(filepath.Dir(name[len(downloads)+1:]))))
		}
		return err
	}))
	return paths
}

func output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s%s", cmd, out, &stderr)
	return string(out)
}
